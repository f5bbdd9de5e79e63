/* The inner loops that copy and fill rows. src/loops/reference/mod.rs says what each one does.
 *
 * All of them write aligned dwords wherever they can: on a real PC the video bus sets the pace,
 * and a dword that straddles two costs it double. */

/* Below this many bytes, aligning the target to a dword costs more than it saves. */
.set WORTH_ALIGNING, 12

/* Copies EDX bytes from ESI to EDI, and moves both on. Uses ECX and EDX. */
.macro copy_run
        cmp edx, WORTH_ALIGNING
        jb 8f
        mov ecx, edi
        neg ecx
        and ecx, 3
        jz 7f
        sub edx, ecx
        rep movsb
7:      mov ecx, edx
        shr ecx, 2
        rep movsd
        and edx, 3
        jz 9f
8:      mov ecx, edx
        rep movsb
9:
.endm

/* The arguments of m2v_copy_rows that are on the stack, below three saved registers */
.set COPY_TO_PITCH, 16
.set COPY_FROM_PITCH, 20
.set COPY_BYTES, 24
.set COPY_ROWS, 28

/* Rows of up to this many bytes are all taken to be aligned like the first, whatever the pitch. */
.set NARROW, 128

.macro leave_copy
        pop ebx
        pop edi
        pop esi
        ret 16
.endm

/* Copies all the rows, as the macros `four` and `one` do that many. `count` is their argument. */
.macro unrolled_rows count, four, one
        sub dword ptr [esp + \count], 4
        jb 6f
5:      \four
        sub dword ptr [esp + \count], 4
        jae 5b
6:      and dword ptr [esp + \count], 3
        jz 8f
7:      \one
        dec dword ptr [esp + \count]
        jnz 7b
8:
.endm

.macro four_times row
        .rept 4
        \row
        .endr
.endm

/* One row of EBX aligned dwords. EAX and EDX are the gaps. */
.macro aligned_row
        mov ecx, ebx
        rep movsd
        add edi, eax
        add esi, edx
.endm

/* One row whose ragged ends go as dwords that overlap the aligned ones, which takes no more bus
 * cycles than a byte and a word would. EBP and EDX lead to them, and EBX counts the others. */
.macro ragged_row
        mov eax, [esi + ebp]
        mov [edi + ebp], eax
        mov ecx, ebx
        rep movsd
        mov eax, [esi + edx]
        mov [edi + edx], eax
        add edi, [esp + COPY_TO_PITCH + 4]
        add esi, [esp + COPY_FROM_PITCH + 4]
.endm

/* One row that fits the register `item`. EAX and EDX are the pitches. */
.macro item_row item
        mov \item, [esi]
        mov [edi], \item
        add edi, eax
        add esi, edx
.endm

.macro four_item_rows item
        .rept 2
        mov \item, [esi]
        mov [edi], \item
        mov \item, [esi + edx]
        mov [edi + eax], \item
        lea edi, [edi + eax * 2]
        lea esi, [esi + edx * 2]
        .endr
.endm

/* One row of two dwords that may overlap. The second is EBX bytes on. */
.macro pair_row
        mov ecx, [esi + ebx]
        mov [edi + ebx], ecx
        item_row ecx
.endm

.macro item_rows item
        unrolled_rows COPY_ROWS, "four_item_rows \item", "item_row \item"
        leave_copy
.endm

/* Arguments, as fastcall: (to, from, to_pitch, from_pitch, bytes, rows) */
routine m2v_copy_rows
        push esi
        push edi
        push ebx
        mov edi, ecx
        mov esi, edx
        mov eax, [esp + COPY_TO_PITCH]
        mov edx, [esp + COPY_FROM_PITCH]
        mov ebx, [esp + COPY_BYTES]
        cmp ebx, 8
        jbe .Lshort_rows
        sub edx, ebx                    /* pitches become gaps */
        sub eax, ebx
        jz .Lgapless_target
.Lrows_with_gaps:
        or ecx, eax
        or ecx, ebx
        test cl, 3
        jnz .Lragged_rows
        shr ebx, 2
        unrolled_rows COPY_ROWS, "four_times aligned_row", aligned_row
        leave_copy

.Lgapless_target:
        test edx, edx
        jnz .Lrows_with_gaps
        mov edx, [esp + COPY_ROWS]
        imul edx, ebx
        copy_run
        leave_copy

.Lragged_rows:
        cmp ebx, NARROW
        jbe 1f
        test byte ptr [esp + COPY_TO_PITCH], 3
        jnz .Lany_rows
1:      push ebp
        mov ebp, edi
        neg ebp
        and ebp, 3
        add esi, ebp
        add edi, ebp
        sub ebx, ebp
        mov edx, ebx
        and ebx, -4
        sub [esp + COPY_TO_PITCH + 4], ebx
        sub [esp + COPY_FROM_PITCH + 4], ebx
        shr ebx, 2
        or edx, -4
        neg ebp
        unrolled_rows COPY_ROWS+4, "four_times ragged_row", ragged_row
        pop ebp
        leave_copy

.Lshort_rows:
        sub ebx, 4
        jbe 1f
        unrolled_rows COPY_ROWS, "four_times pair_row", pair_row
        leave_copy
1:      jb 2f
        item_rows ecx
2:      add ebx, 2
        jnz 3f
        item_rows cx
3:      inc ebx
        jnz 4f
        item_rows cl
4:      mov ebx, [esp + COPY_BYTES]
        sub eax, ebx
        sub edx, ebx
.Lany_rows:
        mov [esp + COPY_FROM_PITCH], edx
        jmp 2f
1:      mov edx, ebx
        copy_run
        add edi, eax
        add esi, [esp + COPY_FROM_PITCH]
2:      dec dword ptr [esp + COPY_ROWS]
        jns 1b
        leave_copy

/* Stores EDX bytes of the pattern EAX at EDI, and moves it on. Uses EAX, ECX and EDX. */
.macro fill_run
        jmp 6f
5:      stosb
        ror eax, 8
        dec edx
        jz 9f
6:      test edi, 3
        jnz 5b
        mov ecx, edx
        shr ecx, 2
        rep stosd
        and edx, 3
        jz 9f
8:      stosb
        shr eax, 8
        dec edx
        jnz 8b
9:
.endm

/* Arguments: (to, pitch, pattern, bytes, rows) */
routine m2v_fill_rows
        push esi
        push edi
        push ebx
        mov edi, [esp + 16]
        mov esi, [esp + 28]
        mov ebx, [esp + 32]
        test esi, esi
        jz 2f
        test ebx, ebx
        jz 2f
        sub [esp + 20], esi             /* the pitch becomes a gap */
        jnz 1f
        test esi, 3
        jnz 1f
        imul esi, ebx                   /* no gap, and the pattern runs on: one long run */
        mov ebx, 1
1:      mov eax, [esp + 24]
        mov edx, esi
        fill_run
        add edi, [esp + 20]
        dec ebx
        jnz 1b
2:      pop ebx
        pop edi
        pop esi
        ret

/* Moves a three-byte pattern on by one byte. Its fourth byte repeats its first. */
.macro next_triple register, low, high
        mov \low, \high
        ror \register, 8
.endm

/* Arguments: (to, pitch, pattern, bytes, rows). Four pixels make three dwords. */
routine m2v_fill_triples
        push esi
        push edi
        push ebx
        mov edi, [esp + 16]
        mov esi, [esp + 28]
        sub [esp + 20], esi
        jmp 7f
1:      mov eax, [esp + 24]
        mov esi, [esp + 28]
2:      test edi, 3
        jz 3f
        dec esi
        js 6f
        stosb
        next_triple eax, al, ah
        jmp 2b
3:      sub esi, 12
        jb 5f
        mov ebx, eax
        next_triple ebx, bl, bh
        mov edx, ebx
        next_triple edx, dl, dh
4:      mov [edi], eax
        mov [edi + 4], ebx
        mov [edi + 8], edx
        add edi, 12
        sub esi, 12
        jae 4b
5:      add esi, 12
        jz 6f
8:      stosb
        next_triple eax, al, ah
        dec esi
        jnz 8b
6:      add edi, [esp + 20]
7:      dec dword ptr [esp + 32]
        jns 1b
        pop ebx
        pop edi
        pop esi
        ret

/* Stores four pixels as one dword. Byte loads never read past the last of them. */
.macro gather_four to, from
        mov al, [\from + 8]
        mov ah, [\from + 12]
        shl eax, 16
        mov al, [\from]
        mov ah, [\from + 4]
        mov [\to], eax
.endm

/* Stores sixteen such dwords, which is as far as one-byte displacements from `middle` reach. */
.macro gather_sixty_four to, middle
        .irp at, 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60
        gather_four \to+\at, \middle+\at*4-128
        .endr
.endm

/* Gathers EDX pixels from ESI to EDI, and moves both on. Uses EAX, EBX, ECX and EDX. */
routine m2v_gather_run
1:      test edi, 3
        jz 2f
        dec edx
        js 9f
        movsb
        add esi, 3
        jmp 1b

2:      mov ecx, edx
        and ecx, -128
        jz 4f
        /* ECX counts up to 0 and is the index too, which leaves two instructions of loop. */
        add edi, ecx
        lea esi, [esi + ecx * 4 + 128]
        lea ebx, [esi + 256]
        neg ecx
3:      gather_sixty_four edi+ecx, esi+ecx*4
        gather_sixty_four edi+ecx+64, ebx+ecx*4
        add ecx, 128
        jnz 3b
        add esi, -128
        and edx, 127
        jz 9f

4:      sub edx, 4
        jb 6f
5:      gather_four edi, esi
        add edi, 4
        add esi, 16
        sub edx, 4
        jae 5b
6:      and edx, 3
        jz 9f
7:      movsb
        add esi, 3
        dec edx
        jnz 7b
9:      ret

/* Arguments: (to, from, count) */
routine m2v_gather
        push esi
        push edi
        push ebx
        mov edi, [esp + 16]
        mov esi, [esp + 20]
        mov edx, [esp + 24]
        call m2v_gather_run
        pop ebx
        pop edi
        pop esi
        ret

routine m2v_copy_run
        copy_run
        ret

/* (packed, row, pixels) -> the bytes read in the high word, and those written in the low one */
routine m2v_expand_runs
        push esi
        push edi
        mov esi, [esp + 12]
        mov edi, [esp + 16]
        mov ecx, [esp + 20]
        jecxz 4f
1:      cmp byte ptr [esi], 0xC0
        jae 2f
        movsb
        loop 1b
        jmp 4f
2:      lodsb
        sub al, 0xC1
        jnz 3f
        movsb
        loop 1b
        jmp 4f
3:      jb 5f
        movzx eax, al
        inc eax
        sub ecx, eax
        jb 5f
        mov edx, ecx
        mov ecx, eax
        lodsb
        rep stosb
        or ecx, edx
        jnz 1b
        inc esi
5:      dec esi
4:      sub esi, [esp + 12]
        sub edi, [esp + 16]
        shl esi, 16
        lea eax, [esi + edi]
        pop edi
        pop esi
        ret
