/* 3D polygons and raycasters. src/loops/reference/raster.rs says what each loop does.
 *
 * Each loop is unrolled. Its first pass is entered part of the way through, by a table,
 * so that no pixels are left over. */

/* The `steps` of a loop, from the label `name`_top on. Each is `body` with the number of steps left.
 * Entry n of the table `name`_entries leaves n + 1 steps. */
.macro unrolled name, body, steps=32
\name\()_top:
.irp eights, 7, 6, 5, 4, 3, 2, 1, 0
.irp ones, 8, 7, 6, 5, 4, 3, 2, 1
.if \eights * 8 < \steps
\name\()_\eights\ones:
        \body (\eights*8+\ones)
.endif
.endr
.endr
        .pushsection .rodata.\name, "a", @progbits
        .p2align 2
\name\()_entries:
.irp eights, 0, 1, 2, 3, 4, 5, 6, 7
.irp ones, 1, 2, 3, 4, 5, 6, 7, 8
.if \eights * 8 < \steps
        .long \name\()_\eights\ones
.endif
.endr
.endr
        .popsection
.endm

/* EDX has the fraction in its high half, and the whole number in its low half. The fraction's carry
 * reaches the whole number one step late, so the fraction runs one step ahead. */
.macro ramp_pixel left
        mov [edi - \left], dl
        adc edx, ebx
.endm

/* Takes EDI = to, ECX = count, EDX = value and EBX = the step with its halves swapped. Keeps EBX,
 * ESI and EBP. */
routine m2v_ramp
        dec ecx
        mov eax, ecx
        and eax, 31
        lea edi, [edi + eax + 1]
        shr ecx, 5
        /* From the middle of its range, the whole number carries out just when the step is negative. */
        rol edx, 16
        mov dh, 0x80
        push edx
        add edx, ebx
        mov dx, [esp]
        lea esp, [esp + 4]
        jmp dword ptr [.Lramp_entries + eax * 4]
        unrolled .Lramp, ramp_pixel
        lea edi, [edi + 32]
        dec ecx
        jns .Lramp_top
        ret

/* Puts the index of the texel at EDX in EBX, and moves on. */
.macro next_texel
        shld ebx, edx, cl
        shld bx, dx, cl
        add edx, [esp]
        and ebx, ebp
.endm

.macro two_bytes left
        next_texel
        mov al, [esi + ebx]
        next_texel
        mov ah, [esi + ebx]
        mov [edi - 2 * \left], ax
.endm

.macro one_word left
        next_texel
        mov ax, [esi + ebx * 2]
        mov [edi - 2 * \left], ax
.endm

.macro one_dword left
        next_texel
        mov eax, [esi + ebx * 4]
        mov [edi - 4 * \left], eax
.endm

/* Starts a routine that takes EDI = to, ECX = count, EAX = texels, EDX = place and EBX = step, and
 * keeps ESI and EBP. */
.macro enter_sampling name
routine \name
        push esi
        push ebp
        push ebx
        mov esi, [eax]
        mov ebp, [eax + 4]
.endm

/* Runs `body` ECX + 1 times, each for `bytes` bytes, and returns. CH counts the passes. */
.macro sample_and_leave name, body, bytes, step_bits=5
        mov ebx, ecx
        and ebx, (1 << \step_bits) - 1
        lea edi, [edi + ebx * \bytes + \bytes]
        shl ecx, 8 - \step_bits
        mov cl, [eax + 8]
        jmp dword ptr [\name\()_entries + ebx * 4]
        unrolled \name, \body, (1<<\step_bits)
        add edi, \bytes << \step_bits
        dec ch
        jns \name\()_top
\name\()_done:
        pop ebx
        pop ebp
        pop esi
        ret
.endm

enter_sampling m2v_sample_bytes
        shr ecx, 1
        jc .Lodd_byte
.Lpairs:
        dec ecx
        sample_and_leave .Lbytes, two_bytes, 2, 6
.Lodd_byte:
        mov ch, cl
        mov cl, [eax + 8]
        next_texel
        mov bl, [esi + ebx]
        mov [edi], bl
        inc edi
        shr ecx, 8
        jnz .Lpairs
        jmp .Lbytes_done

enter_sampling m2v_sample_words
        dec ecx
        sample_and_leave .Lwords, one_word, 2

enter_sampling m2v_sample_dwords
        dec ecx
        sample_and_leave .Ldwords, one_dword, 4

/* The routines below follow cdecl. Their first argument is at ESP + 20. */
.macro enter_raster name
routine \name
        push esi
        push edi
        push ebx
        push ebp
.endm

.macro leave_raster
        pop ebp
        pop ebx
        pop edi
        pop esi
        ret
.endm

/* AH is the level. Its fraction is in the high half of EDX, and its step is in CL and EBP. */
.macro even_shade left
        mov al, [ebx - \left]
        mov al, [esi + eax]
        mov [edi - \left], al
.endm

.macro ramp_shade left
        even_shade \left
        add edx, ebp
        adc ah, cl
.endm

/* Takes (to, from, count, table, value, step). */
.macro shading name, body
enter_raster \name
        mov ecx, [esp + 28]
        dec ecx
        mov edx, ecx
        and edx, 31
        lea edi, [edx + 1]
        mov ebx, [esp + 24]
        add ebx, edi
        add edi, [esp + 20]
        mov esi, [esp + 32]
        shl ecx, 3
        mov cl, [esp + 42]
        mov ebp, [esp + 40]
        shl ebp, 16
        movzx eax, word ptr [esp + 37]
        mov edx, [.L\name\()_entries + edx * 4]
        mov [esp + 28], edx
        mov edx, [esp + 36]
        shl edx, 16
        jmp dword ptr [esp + 28]
        unrolled .L\name, \body
        add ebx, 32
        add edi, 32
        dec ch
        jns .L\name\()_top
        leave_raster
.endm

shading m2v_shade_evenly, even_shade
shading m2v_shade_by_ramp, ramp_shade

/* BL is the texel's row, and CH masks it. Its fraction is in the high half of EDX. The whole part
 * of its step is in CL. */
.macro column_pixel left, is_shaded=0
        and bl, ch
        mov al, [esi + ebx]
.if \is_shaded
        mov al, [ebp + eax]
.endif
        mov [edi], al
        add edi, [esp + 20]
        add edx, [esp + 28]
        adc bl, cl
.endm

.macro shaded_column_pixel left
        column_pixel \left, 1
.endm

/* Takes (to, count, from) and perhaps the shade. The first three arguments' places then hold the
 * pitch, the passes left and the step's fraction. */
.macro column name, body
enter_raster \name
        mov eax, [esp + 20]
        mov edi, [eax]
        mov eax, [eax + 4]
        mov [esp + 20], eax
        mov eax, [esp + 28]
        mov esi, [eax]
        mov edx, [eax + 4]
        shl edx, 16
        movzx ebx, byte ptr [eax + 6]
        mov ecx, [eax + 8]
        shl ecx, 16
        mov [esp + 28], ecx
        mov cl, [eax + 10]
        mov ch, [eax + 12]
        mov ebp, [esp + 32]
        mov eax, [esp + 24]
        dec eax
        and eax, 31
        jmp dword ptr [.L\name\()_entries + eax * 4]
        unrolled .L\name, \body
        sub dword ptr [esp + 24], 32
        jg .L\name\()_top
        leave_raster
.endm

column m2v_texel_column, column_pixel
column m2v_shaded_texel_column, shaded_column_pixel
