/* Moves to video memory. src/video/moves/plain.rs says what each does. */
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

/* (to, from, bytes, rows, to_gap, from_gap). The bytes are whole words, and the rows are not 0. */
routine m2v_copy_bank
        push esi
        push edi
        mov edi, [esp + 12]
        mov esi, [esp + 16]
        mov eax, [esp + 20]
        mov edx, [esp + 24]
        shr eax, 2
        jc 2f
1:      mov ecx, eax
        rep movsd
        add edi, [esp + 28]
        add esi, [esp + 32]
        dec edx
        jnz 1b
        jmp 3f
2:      mov ecx, eax
        rep movsd
        movsw
        add edi, [esp + 28]
        add esi, [esp + 32]
        dec edx
        jnz 2b
3:      pop edi
        pop esi
        ret

/* Loads `register` with the colour of the index `at` bytes after ESI. EBX has the table. */
.macro color_of register, at
        movzx eax, byte ptr [esi + \at]
        mov \register, [ebx + eax * 4]
.endm

/* Expands four pixels. Those of two and three bytes are joined into dwords. */
.macro expand_four size, at
        .if \size == 2
        .irp pair, 0, 2
        color_of edx, \at+\pair+1
        color_of dx, \at+\pair
        mov [edi + (\at + \pair) * 2], edx
        .endr
        .elseif \size == 3
        color_of ebp, \at
        shl ebp, 8
        .irp next, 1, 2, 3
        color_of edx, \at+\next
        shrd ebp, edx, 8 * \next
        mov [edi + \at * 3 + \next * 4 - 4], ebp
        .if \next < 3
        mov ebp, edx
        shl ebp, 8
        .endif
        .endr
        .else
        .irp next, 0, 1, 2, 3
        color_of edx, \at+\next
        mov [edi + (\at + \next) * 4], edx
        .endr
        .endif
.endm

/* (to, from, count, &colors) */
.macro expand_routine size
routine m2v_expand_\size
        push esi
        push edi
        push ebx
        push ebp
        mov edi, [esp + 20]
        mov esi, [esp + 24]
        mov ecx, [esp + 28]
        mov ebx, [esp + 32]
        jmp 2f
1:      .irp first, 0, 4, 8, 12
        expand_four \size, \first
        .endr
        add esi, 16
        add edi, 16 * \size
2:      sub ecx, 16
        jae 1b
        and ecx, 15
        jz 4f
3:      color_of edx, 0
        .if \size == 4
        mov [edi], edx
        .else
        mov [edi], dx
        .endif
        .if \size == 3
        shr edx, 16
        mov [edi + 2], dl
        .endif
        inc esi
        add edi, \size
        dec ecx
        jnz 3b
4:      pop ebp
        pop ebx
        pop edi
        pop esi
        ret
.endm

expand_routine 2
expand_routine 3
expand_routine 4

#define SEQUENCER 0x3C4
#define MAP_MASK 2

/* (to, from0, from1, from2, from3, count, band, run). `run` is m2v_gather_run or m2v_copy_run.
 * A frame has dozens of runs, and a call from Rust for each would cost as much as 100 pixels do.
 */
routine m2v_move_planes
        push esi
        push edi
        push ebx
        push ebp
        mov ebp, [esp + 44]
        mov edi, [esp + 20]
1:      cmp ebp, [esp + 40]
        jbe 2f
        mov ebp, [esp + 40]             /* the last band is what remains */
2:      mov [esp + 20], edi
        .irp plane, 0, 1, 2, 3
        mov edx, SEQUENCER
        mov eax, (0x100 << \plane) + MAP_MASK
        out dx, ax
        .if \plane
        mov edi, [esp + 20]
        .endif
        mov esi, [esp + 24 + \plane * 4]
        mov edx, ebp
        call [esp + 48]
        mov [esp + 24 + \plane * 4], esi
        .endr
        sub [esp + 40], ebp
        jnz 1b
        pop ebp
        pop ebx
        pop edi
        pop esi
        ret
