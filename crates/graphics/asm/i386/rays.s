/* Scaled and rotated pictures. src/loops/i386/plain_rays.rs says what each routine does. */

/* Copies a pixel of `size` bytes from ESI to the address `to`, unless it is masked and is `key`.
 * Uses EAX. */
.macro ray_pixel size, masked, key, to
        .if \size == 1
        movzx eax, byte ptr [esi]
        .elseif \size == 2
        movzx eax, word ptr [esi]
        .elseif \size == 3
        movzx eax, byte ptr [esi + 2]
        shl eax, 16
        mov ax, [esi]
        .else
        mov eax, [esi]
        .endif
        .if \masked
        cmp eax, [ebp + \key]
        je 9f
        .endif
        store_pixel \size, \to
9:
.endm

.macro store_pixel size, to
        .if \size == 1
        mov [\to], al
        .elseif \size == 4
        mov [\to], eax
        .else
        mov [\to], ax
        .endif
        .if \size == 3
        shr eax, 16
        mov [\to + 2], al
        .endif
.endm

.macro enter_ray
        push esi
        push edi
        push ebx
        push ebp
        mov ebp, [esp + 20]
.endm

.macro leave_ray
        pop ebp
        pop ebx
        pop edi
        pop esi
        ret
.endm

/* Every version of one loop, and a table of them. */
.macro ray_routines kind, table
        .irp bytes, 1, 2, 3, 4
        \kind\()_routine \bytes, 0
        \kind\()_routine \bytes, 1
        .endr
table \table
        .long m2v_\kind\()_1_0, m2v_\kind\()_1_1, m2v_\kind\()_2_0, m2v_\kind\()_2_1
        .long m2v_\kind\()_3_0, m2v_\kind\()_3_1, m2v_\kind\()_4_0, m2v_\kind\()_4_1
.endm

/* The offsets of the fields of Rust's Ray */
.set RAY_TO, 0
.set RAY_TO_PITCH, 4
.set RAY_FROM, 8
.set RAY_COUNT, 12
.set RAY_KEY, 16
.set RAY_STRIDES, 20
.set RAY_FRACTION, 28
.set RAY_STEP, 32

/* One pixel of a column. EBX is the fraction, and its carry picks one of two strides. */
.macro column_step size, masked, to
        ray_pixel \size, \masked, RAY_KEY, \to
        add ebx, [ebp + RAY_STEP]
        sbb eax, eax
        add esi, [ebp + eax * 4 + RAY_STRIDES + 4]
.endm

/* Arguments: (&mut ray) */
.macro column_routine size, masked
routine m2v_column_\size\()_\masked
        enter_ray
        mov edi, [ebp + RAY_TO]
        mov edx, [ebp + RAY_TO_PITCH]
        mov esi, [ebp + RAY_FROM]
        mov ebx, [ebp + RAY_FRACTION]
        lea ecx, [edx + edx * 2]
        sub dword ptr [ebp + RAY_COUNT], 8
        jb 2f
1:      .rept 2
        column_step \size, \masked, edi
        column_step \size, \masked, edi+edx
        column_step \size, \masked, edi+edx*2
        column_step \size, \masked, edi+ecx
        lea edi, [edi + edx * 4]
        .endr
        sub dword ptr [ebp + RAY_COUNT], 8
        jae 1b
2:      mov ecx, [ebp + RAY_COUNT]
        and ecx, 7
        jz 4f
3:      column_step \size, \masked, edi
        add edi, edx
        dec ecx
        jnz 3b
4:      leave_ray
.endm

ray_routines column, m2v_columns

/* The offsets of the fields of Rust's Fan */
.set FAN_TO, 0
.set FAN_TO_PITCH, 4
.set FAN_FROM, 8
.set FAN_FROM_PITCH, 12
.set FAN_EXTENTS, 16
.set FAN_ROWS, 20
.set FAN_KEY, 24
.set FAN_PLACE, 28
.set FAN_RIGHT, 36
.set FAN_DOWN, 44
.set FAN_FRACTIONS, 52
.set FAN_STRIDES, 60

/* Pixel `index` of a row. EDX and EBX are the fractions of the source's column and row. They carry
 * into the address, which saves a multiplication for each pixel. */
.macro slant_step size, masked, index
        ray_pixel \size, \masked, FAN_KEY, edi+\index*\size
        add edx, [ebp + FAN_FRACTIONS]
        .if \size == 1
        adc esi, [ebp + FAN_STRIDES + 8]
        add ebx, [ebp + FAN_FRACTIONS + 4]
        jnc 8f
        add esi, [ebp + FAN_FROM_PITCH]
8:
        .else
        sbb eax, eax
        add ebx, [ebp + FAN_FRACTIONS + 4]
        adc eax, eax
        add esi, [ebp + eax * 4 + FAN_STRIDES + 8]
        .endif
.endm

/* Draws `count` pixels, which have those `indices`. */
.macro slant_steps size, masked, count, indices:vararg
        .irp index, \indices
        slant_step \size, \masked, \index
        .endr
        add edi, \count * \size
.endm

/* Sets `to` to `base` plus `index` pixels. */
.macro pixel_address size, to, base, index
        .if \size == 3
        lea \index, [\index + \index * 2]
        lea \to, [\base + \index]
        .else
        lea \to, [\base + \index * \size]
        .endif
.endm

/* Arguments: (&mut fan) */
.macro slant_routine size, masked
routine m2v_slant_\size\()_\masked
        enter_ray
5:      mov ecx, [ebp + FAN_EXTENTS]
        movzx eax, word ptr [ecx]
        movzx ecx, word ptr [ecx + 2]
        sub ecx, eax
        jbe 4f
        mov edx, [ebp + FAN_RIGHT]
        mov ebx, [ebp + FAN_RIGHT + 4]
        imul edx, eax
        imul ebx, eax
        add edx, [ebp + FAN_PLACE]
        add ebx, [ebp + FAN_PLACE + 4]
        mov edi, [ebp + FAN_TO]
        pixel_address \size, edi, edi, eax
        mov esi, ebx
        shr esi, 16
        imul esi, [ebp + FAN_FROM_PITCH]
        add esi, [ebp + FAN_FROM]
        mov eax, edx
        shr eax, 16
        pixel_address \size, esi, esi, eax
        shl edx, 16
        shl ebx, 16
        sub ecx, 8
        jb 2f
1:      slant_steps \size, \masked, 8, 0, 1, 2, 3, 4, 5, 6, 7
        sub ecx, 8
        jae 1b
2:      and ecx, 7
        jz 4f
3:      slant_steps \size, \masked, 1, 0
        dec ecx
        jnz 3b
4:      mov eax, [ebp + FAN_DOWN]
        add [ebp + FAN_PLACE], eax
        mov eax, [ebp + FAN_DOWN + 4]
        add [ebp + FAN_PLACE + 4], eax
        mov eax, [ebp + FAN_TO_PITCH]
        add [ebp + FAN_TO], eax
        add dword ptr [ebp + FAN_EXTENTS], 4
        dec dword ptr [ebp + FAN_ROWS]
        jnz 5b
        leave_ray
.endm

ray_routines slant, m2v_slants

/* Where a row of a stretch enters the unrolled steps, and the count that it starts with */
.set ENTRY, 0
.set TWICE_ENTRY, 4
.set FIRST_COUNT, 8
/* The fields of Rust's Stretch, which is passed by value, and the key */
.set STRETCH_TO, 32
.set STRETCH_TO_PITCH, 36
.set STRETCH_FROM, 40
.set STRETCH_FROM_PITCH, 44
.set STRETCH_COLUMNS, 48
.set STRETCH_WIDTH, 52
.set STRETCH_ROWS, 56
.set STRETCH_HEIGHT, 60
.set STRETCH_KEY, 64

/* EBX is the end of the table of columns and EDI that of the row, and ECX counts up to 0. If
 * `rows` is 2, the pixel also goes to the row that ends at EBP. Unmasked bytes go in pairs. */
.macro stretch_step size, masked, rows, index
        .if \size == 1 && \masked == 0
        .if \index % 2 == 0
        movzx eax, word ptr [ebx + ecx * 2 + \index * 2]
        mov dl, [esi + eax]
        movzx eax, word ptr [ebx + ecx * 2 + \index * 2 + 2]
        mov dh, [esi + eax]
        mov [edi + ecx + \index], dx
        .endif
        .else
        movzx eax, word ptr [ebx + ecx * 2 + \index * 2]
        .if \size == 1
        movzx eax, byte ptr [esi + eax]
        .elseif \size == 2
        movzx eax, word ptr [esi + eax * 2]
        .else
        mov eax, [esi + eax * 4]
        .endif
        .if \masked
        cmp eax, edx
        je 9f
        .endif
        store_pixel \size, edi+ecx*\size+\index*\size
        .if \rows == 2
        store_pixel \size, ebp+ecx*\size+\index*\size
        .endif
9:
        .endif
.endm

/* Draws the source row ESI. Its first pass enters the steps at the point that leaves enough. */
.macro stretch_row size, masked, rows, entry
        imul esi, [esp + STRETCH_FROM_PITCH]
        add esi, [esp + STRETCH_FROM]
        .if \size == 1 && \masked == 0
        /* The first pixel may be in no pair. */
        mov ecx, [esp + STRETCH_WIDTH]
        neg ecx
        movzx eax, word ptr [ebx + ecx * 2]
        mov al, [esi + eax]
        mov [edi + ecx], al
        .endif
        mov ecx, [esp + FIRST_COUNT]
        jmp [esp + \entry]
        .irp index, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
.Lstep_\size\()_\masked\()_\rows\()_\index:
        stretch_step \size, \masked, \rows, \index
        .endr
.Lstep_\size\()_\masked\()_\rows\()_16:
        add ecx, 16
        jnz .Lstep_\size\()_\masked\()_\rows\()_0
.endm

.macro stretch_entries size, masked, rows
table m2v_entries_\size\()_\masked\()_\rows
        .irp index, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
        .long .Lstep_\size\()_\masked\()_\rows\()_\index
        .endr
.endm

/* Arguments: (stretch, key). With a key, two rows that are the same are drawn together. Without,
 * the second is a copy of the first. */
.macro stretch_routine size, masked
routine m2v_stretch_\size\()_\masked
        push esi
        push edi
        push ebx
        push ebp
        mov eax, [esp + STRETCH_WIDTH - 12]
        mov ebx, [esp + STRETCH_COLUMNS - 12]
        mov edi, [esp + STRETCH_TO - 12]
        lea ebx, [ebx + eax * 2]
        lea edi, [edi + eax * \size]
        mov ecx, eax
        not ecx
        and ecx, -16
        push ecx
        and eax, 15
        .if \masked
        push dword ptr [m2v_entries_\size\()_1_2 + eax * 4]
        .else
        push eax
        .endif
        push dword ptr [m2v_entries_\size\()_\masked\()_1 + eax * 4]
        mov edx, [esp + STRETCH_KEY]
1:      mov eax, [esp + STRETCH_ROWS]
        movzx esi, word ptr [eax]
        .if \masked
        add dword ptr [esp + STRETCH_ROWS], 2
        dec dword ptr [esp + STRETCH_HEIGHT]
        jz 2f
        cmp si, [eax + 2]
        jne 2f
        add dword ptr [esp + STRETCH_ROWS], 2
        dec dword ptr [esp + STRETCH_HEIGHT]
        mov ebp, edi
        add edi, [esp + STRETCH_TO_PITCH]
        stretch_row \size, 1, 2, TWICE_ENTRY
        jmp 3f
2:      stretch_row \size, 1, 1, ENTRY
3:      add edi, [esp + STRETCH_TO_PITCH]
        cmp dword ptr [esp + STRETCH_HEIGHT], 0
        jnz 1b
        .else
        mov ebp, esi
        stretch_row \size, 0, 1, ENTRY
2:      dec dword ptr [esp + STRETCH_HEIGHT]
        jz 3f
        mov esi, edi
        add edi, [esp + STRETCH_TO_PITCH]
        add dword ptr [esp + STRETCH_ROWS], 2
        mov eax, [esp + STRETCH_ROWS]
        cmp bp, [eax]
        jne 1b
        mov edx, [esp + STRETCH_WIDTH]
        lea edx, [edx * \size]
        sub esi, edx
        sub edi, edx
        copy_run
        jmp 2b
3:
        .endif
        add esp, 12
        leave_ray
        stretch_entries \size, \masked, 1
        .if \masked
        stretch_entries \size, 1, 2
        .endif
.endm

.irp bytes, 1, 2, 4
stretch_routine \bytes, 0
stretch_routine \bytes, 1
.endr
table m2v_stretches
        .long m2v_stretch_1_0, m2v_stretch_1_1, m2v_stretch_2_0, m2v_stretch_2_1
        .long m2v_stretch_4_0, m2v_stretch_4_1

/* Arguments: (to, pitch, from, bytes, rows) */
routine m2v_slide_rows
        push esi
        push edi
        mov edi, [esp + 12]
        mov esi, [esp + 20]
        mov eax, [esp + 16]
        sub eax, [esp + 24]
1:      mov edx, [esp + 24]
        copy_run
        add edi, eax
        add esi, eax
        dec dword ptr [esp + 28]
        jnz 1b
        pop edi
        pop esi
        ret
