/* Checking and expanding one chunk of a pack of assets. src/assets/cpu/i386.rs has the reference
 * implementations. */
#include "routine.h"

#define SHORTEST_MATCH 4

/* (the sum so far, bytes, the number of their words) -> the checksum */
routine m2v_sum_words
        mov eax, [esp + 4]
        mov edx, [esp + 8]
        mov ecx, [esp + 12]
        jmp 2f
1:
        .irp at, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
        rol ax, 1
        add ax, [edx + \at]
        .endr
        add edx, 32
2:      sub ecx, 16
        jae 1b
        add ecx, 16
        jz 4f
3:      rol ax, 1
        add ax, [edx]
        add edx, 2
        loop 3b
4:      ret

/* Adds the bytes that lengthen a nibble of 15 to ECX. Uses EAX. */
.macro more_length
1:      cmp esi, ebp
        jae .Ldamaged
        movzx eax, byte ptr [esi]
        inc esi
        add ecx, eax
        inc al
        jz 1b
.endm

/* Goes to .Ldamaged unless the output has room for ECX bytes. Uses EAX. */
.macro check_room
        lea eax, [edi + ecx]
        cmp eax, ebx
        ja .Ldamaged
.endm

/* (an LZ4 block, its length, the output, its length) -> the bytes written, or 0 if it is damaged
 * ESI and EBP are the next and the end of the input, and EDI and EBX those of the output. */
routine m2v_expand_lz4
        push ebx
        push esi
        push edi
        push ebp
#define OUTPUT dword ptr [esp + 28]
        mov esi, [esp + 20]
        mov ebp, [esp + 24]
        add ebp, esi
        mov edi, OUTPUT
        mov ebx, [esp + 32]
        add ebx, edi
        jmp .Lnext
.Ltoken:
        movzx edx, byte ptr [esi]
        inc esi
        mov ecx, edx
        shr ecx, 4
        jz .Lmatch
        and edx, 15
        cmp ecx, 15
        je .Lmany_literals
        lea eax, [esi + ecx]
        cmp eax, ebp
        ja .Ldamaged
        check_room
.Llast_literals:
        rep movsb
.Lmatch:
        add esi, 2
        cmp esi, ebp
        ja .Lended
        lea ecx, [edx + SHORTEST_MATCH]
        cmp edx, 15
        movzx edx, word ptr [esi - 2]
        je .Llong_match
.Lshort_match:
        check_room
        /* With a distance of 0, these comparisons fail too. */
        mov eax, edi
        sub eax, edx
        cmp eax, edi
        jae .Ldamaged
        cmp eax, OUTPUT
        jb .Ldamaged
        xchg esi, eax
        rep movsb                       /* byte by byte, since a match may overlap its own output */
        xchg esi, eax
.Lnext:
        cmp esi, ebp
        jb .Ltoken
.Ldamaged:
        mov edi, OUTPUT
        jmp .Ldone
.Lended:
        sub esi, 2
        cmp esi, ebp
        jne .Ldamaged
.Ldone:
        mov eax, edi
        sub eax, OUTPUT
        pop ebp
        pop edi
        pop esi
        pop ebx
        ret

.Lmany_literals:
        more_length
        lea eax, [esi + ecx]
        cmp eax, ebp
        ja .Ldamaged
        check_room
        mov eax, ecx
        shr ecx, 2
        rep movsd
        and eax, 3
        mov ecx, eax
        jmp .Llast_literals

/* All but its last few bytes go four at a time, if it repeats one byte or starts far enough back. */
.Llong_match:
        more_length
        check_room
        mov eax, edi
        sub eax, OUTPUT
        cmp edx, eax
        ja .Ldamaged
        push ecx
        shr ecx, 2
        cmp edx, 4
        jae 2f
        cmp edx, 1
        je 3f
        pop ecx
        jmp .Lshort_match
2:      mov eax, esi
        mov esi, edi
        sub esi, edx
        rep movsd
        mov esi, eax
        jmp 4f
3:      movzx eax, byte ptr [edi - 1]
        imul eax, eax, 0x01010101
        rep stosd
4:      pop ecx
        and ecx, 3
        jmp .Lshort_match
