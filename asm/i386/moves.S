/* src/sys/loops/moves.rs says what this does. */
#include "routine.h"

#define STEPS 16
#define STEP_BYTES 10

/* (&to, &from, bytes, rows). Each row enters the unrolled steps at the point that leaves enough of
 * them, so the pointers stand at its end. Words suit an ISA card, and waste half as many pixels at
 * a patch's edges as dwords would. */
routine m2v_gather_rows
        push esi
        push edi
        push ebx
        push ebp
        mov eax, [esp + 28]
        mov edi, [esp + 20]
        mov esi, [esp + 24]
        mov ebp, [edi + 4]
        mov ebx, [esi + 4]
        mov edi, [edi]
        mov esi, [esi]
        add edi, eax
        lea esi, [esi + eax * 4]
        imul edx, eax, -STEP_BYTES / 2
        add edx, offset .Lstepped
        mov ecx, [esp + 32]
        jmp edx
        .set step, -STEPS
        .rept STEPS
        mov al, [esi + step * 8]
        mov ah, [esi + step * 8 + 4]
        mov [edi + step * 2], ax
        .set step, step + 1
        .endr
.Lstepped:
        add edi, ebp
        add esi, ebx
        dec ecx
        jz 1f
        jmp edx
1:      pop ebp
        pop ebx
        pop edi
        pop esi
        ret
