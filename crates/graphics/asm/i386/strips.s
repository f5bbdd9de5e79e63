/* Loops that go down a rectangle in strips, so that a narrow one has one loop where rows would need
 * three. src/loops/i386/mixing.rs and src/loops/i386/plain_rays.rs say what each routine does.
 *
 * All take (to, to_pitch, from, from_pitch, width, rows), and then arguments of their own. Neither
 * side may be 0. */

.set STRIP_ROWS_LEFT, 0
.set STRIP_TO, 24
.set STRIP_TO_PITCH, 28
.set STRIP_FROM, 32
.set STRIP_FROM_PITCH, 36
.set STRIP_WIDTH, 40
.set STRIP_ROWS, 44

.macro enter_strips
        push esi
        push edi
        push ebx
        push ebp
        push eax
.endm

.macro leave_strips
        pop eax
        pop ebp
        pop ebx
        pop edi
        pop esi
        ret
.endm

/* Starts a loop over strips of that many bytes. What follows it draws one row from ESI to EDI. */
.macro begin_strips to_bytes, from_bytes
1:      mov edi, [esp + STRIP_TO]
        mov esi, [esp + STRIP_FROM]
        mov eax, [esp + STRIP_ROWS]
        mov [esp + STRIP_ROWS_LEFT], eax
        add dword ptr [esp + STRIP_TO], \to_bytes
        add dword ptr [esp + STRIP_FROM], \from_bytes
2:
.endm

/* Ends that loop, whose strips are `pixels` wide, and which is entered at the label 3. */
.macro end_strips pixels
        add esi, [esp + STRIP_FROM_PITCH]
        add edi, [esp + STRIP_TO_PITCH]
        dec dword ptr [esp + STRIP_ROWS_LEFT]
        jnz 2b
3:      sub dword ptr [esp + STRIP_WIDTH], \pixels
        jae 1b
        add dword ptr [esp + STRIP_WIDTH], \pixels
.endm

/* The mixing routines also take (key, table). EBP has the table. Each has a version for no key, for
 * the key 0 and for any other. A key of one byte is repeated in all four. */
.set MIX_KEY, 48
.set MIX_TABLE, 52
.set NO_KEY, 0
.set ZERO_KEY, 1
.set ANY_KEY, 2

.macro look_up_one at
        movzx eax, byte ptr [esi + \at]
        mov al, [ebp + eax]
        mov [edi + \at], al
.endm

.macro look_up_two at
        movzx eax, byte ptr [esi + \at]
        mov dl, [ebp + eax]
        movzx eax, byte ptr [esi + \at + 1]
        mov dh, [ebp + eax]
        mov [edi + \at], dx
.endm

.macro blend_one at
        movzx eax, byte ptr [edi + \at]
        mov ah, [esi + \at]
        mov al, [ebp + eax]
        mov [edi + \at], al
.endm

/* One exchange turns two words of pixels into the two places in the table. */
.macro blend_two at
        movzx eax, word ptr [esi + \at]
        movzx ecx, word ptr [edi + \at]
        xchg al, ch
        mov dl, [ebp + ecx]
        mov dh, [ebp + eax]
        mov [edi + \at], dx
.endm

.macro mirror_one at
        mov al, [esi - (\at)]
        mov [edi + \at], al
.endm

.macro mirror_two at
        mov ax, [esi - (\at) - 1]
        xchg al, ah
        mov [edi + \at], ax
.endm

/* Mixes one pixel unless `byte`, which is its difference from the key, is 0. */
.macro unless_zero byte, mix, at
        test \byte, \byte
        jz 9f
        \mix\()_one \at
9:
.endm

/* Four pixels go together if none is the key, which is found as in `masked_dword`. */
.macro mix_dword mix, key, pixels, at
        .if \key != NO_KEY
        mov edx, [esi + \at - MIRRORED * (2 * \at + 3)]
        .if \key == ANY_KEY
        xor edx, [esp + MIX_KEY]
        .endif
        lea ebx, [edx - 0x01010101]
        xor ebx, edx
        test ebx, 0x80808080
        jnz .Lsome_\mix\()_\key\()_\pixels\()_\at
        .endif
        \mix\()_two \at
        \mix\()_two \at+2
.Lnext_\mix\()_\key\()_\pixels\()_\at:
.endm

.macro mix_some_of_dword mix, key, pixels, at
.Lsome_\mix\()_\key\()_\pixels\()_\at:
        test edx, edx
        jz .Lnext_\mix\()_\key\()_\pixels\()_\at
        unless_zero dl, \mix, \at+MIRRORED*3
        unless_zero dh, \mix, \at+1+MIRRORED
        shr edx, 16
        unless_zero dl, \mix, \at+2-MIRRORED
        test dh, dh
        jz .Lnext_\mix\()_\key\()_\pixels\()_\at
        \mix\()_one \at+3-MIRRORED*3
        jmp .Lnext_\mix\()_\key\()_\pixels\()_\at
.endm

.macro dword_strips mix, key, pixels, offsets:vararg
        jmp 3f
        .if \key != NO_KEY
        .irp at, \offsets
        mix_some_of_dword \mix, \key, \pixels, \at
        .endr
        .endif
        begin_strips \pixels, \pixels*(1-2*MIRRORED)
        .irp at, \offsets
        mix_dword \mix, \key, \pixels, \at
        .endr
        end_strips \pixels
.endm

/* The versions of a routine for one-byte pixels, and their table. If it is `mirrored`, its source
 * runs to the left. */
.macro byte_routines mix, mirrored
        .set MIRRORED, \mirrored
        .irp key, 0, 1, 2
routine m2v_\mix\()_\key
        enter_strips
        mov ebp, [esp + MIX_TABLE]
        dword_strips \mix, \key, 16, 0, 4, 8, 12
        jz 4f
        dword_strips \mix, \key, 4, 0
        jmp 3f
        begin_strips 1, 1-2*MIRRORED
        .if \key == NO_KEY
        \mix\()_one 0
        .else
        mov dl, [esi]
        xor dl, [esp + MIX_KEY]
        unless_zero dl, \mix, 0
        .endif
        end_strips 1
4:      leave_strips
        .endr
table m2v_\mix
        .long m2v_\mix\()_0, m2v_\mix\()_1, m2v_\mix\()_2
.endm

byte_routines look_up, 0
byte_routines blend, 0
byte_routines mirror, 1

/* The columns of a row of levels for two-byte pixels: see mixing.rs. */
.set LOW_LEVELS, 0
.set HIGH_LEVELS, 32
.set MIDDLE_LEVELS, 96

/* Loads a two-byte pixel into ECX, or skips to the label 9. */
.macro load_word masked, at
        movzx ecx, word ptr [esi + \at]
        .if \masked
        cmp ecx, [esp + MIX_KEY]
        je 9f
        .endif
.endm

.macro shade_words_pixel size, masked, at
        load_word \masked, \at
        mov eax, ecx
        and eax, 0x1F
        mov dl, [ebp + eax + LOW_LEVELS]
        mov eax, ecx
        shr eax, 10
        mov dh, [ebp + eax + HIGH_LEVELS]
        shr ecx, 4
        and ecx, 0x7E
        or dx, [ebp + ecx + MIDDLE_LEVELS]
        mov [edi + \at], dx
.endm

.macro blend_words_pixel size, masked, at
        load_word \masked, \at
        movzx edx, word ptr [edi + \at]
        mov al, dl
        mov ah, cl
        and eax, 0x1F1F
        mov bl, [ebp + eax + LOW_LEVELS]
        mov al, dh
        mov ah, ch
        shr eax, 2
        and eax, 0x3F3F
        mov bh, [ebp + eax + HIGH_LEVELS]
        shl ecx, 3
        shr edx, 4
        mov cl, dl
        and ecx, 0x3F7E
        or bx, [ebp + ecx + MIDDLE_LEVELS]
        mov [edi + \at], bx
.endm

/* Skips to the label 9 if a pixel of three or four bytes is the key, which EBX has. */
.macro skip_key size, masked, at
        .if \masked
        .if \size == 4
        cmp [esi + \at], ebx
        .else
        movzx eax, byte ptr [esi + \at + 2]
        shl eax, 16
        mov ax, [esi + \at]
        cmp eax, ebx
        .endif
        je 9f
        .endif
.endm

/* Stores DL as a pixel's third byte. DH, which must be 0, goes to a fourth. */
.macro store_third size, at
        .if \size == 4
        mov [edi + \at + 2], dx
        .else
        mov [edi + \at + 2], dl
        .endif
.endm

.macro look_up_bytes_pixel size, masked, at
        skip_key \size, \masked, \at
        look_up_two \at
        movzx eax, byte ptr [esi + \at + 2]
        movzx edx, byte ptr [ebp + eax]
        store_third \size, \at
.endm

.macro blend_byte at
        movzx eax, byte ptr [esi + \at]
        movzx edx, byte ptr [edi + \at]
        sub eax, edx
        add dl, [ebp + eax]
.endm

.macro blend_bytes_pixel size, masked, at
        skip_key \size, \masked, \at
        blend_byte \at
        mov [edi + \at], dl
        blend_byte \at+1
        mov [edi + \at + 1], dl
        blend_byte \at+2
        store_third \size, \at
.endm

.macro weigh_byte at, channel
        movzx edx, byte ptr [esi + \at + \channel]
        imul edx, [ebp]
        add edx, [ebp + 4 + 4 * \channel]
        shr edx, 16
.endm

.macro weigh_bytes_pixel size, masked, at
        skip_key \size, \masked, \at
        weigh_byte \at, 0
        mov [edi + \at], dl
        weigh_byte \at, 1
        mov [edi + \at + 1], dl
        weigh_byte \at, 2
        store_third \size, \at
.endm

.macro pixel_strips mix, size, masked, pixels, places:vararg
        jmp 3f
        begin_strips \pixels*\size, \pixels*\size
        .irp place, \places
        \mix\()_pixel \size, \masked, \place*\size
9:
        .endr
        end_strips \pixels
.endm

.macro pixel_routine mix, size, masked
routine m2v_\mix\()_\size\()_\masked
        enter_strips
        mov ebx, [esp + MIX_KEY]
        mov ebp, [esp + MIX_TABLE]
        pixel_strips \mix, \size, \masked, 4, 0, 1, 2, 3
        pixel_strips \mix, \size, \masked, 1, 0
        leave_strips
.endm

.macro pixel_versions mix, size
        .long m2v_\mix\()_\size\()_0, m2v_\mix\()_\size\()_1, m2v_\mix\()_\size\()_1
.endm

/* The versions of a routine for pixels of each of `sizes` bytes, and their table. */
.macro pixel_routines mix, sizes:vararg
        .irp size, \sizes
        pixel_routine \mix, \size, 0
        pixel_routine \mix, \size, 1
        .endr
table m2v_\mix
        .irp size, \sizes
        pixel_versions \mix, \size
        .endr
.endm

pixel_routines shade_words, 2
pixel_routines blend_words, 2
pixel_routines look_up_bytes, 3, 4
pixel_routines blend_bytes, 3, 4
pixel_routines weigh_bytes, 3, 4

/* Deals eight pixels out as a word for each plane. EBX, ECX and EBP lead from the first plane to
 * the others. */
.macro deal_eight at
        mov ax, [esi + \at * 4]
        mov dx, [esi + \at * 4 + 4]
        xchg ah, dl
        mov [edi + \at], ax
        mov [edi + ebx + \at], dx
        mov ax, [esi + \at * 4 + 2]
        mov dx, [esi + \at * 4 + 6]
        xchg ah, dl
        mov [edi + ecx + \at], ax
        mov [edi + ebp + \at], dx
.endm

.macro deal_strips groups, offsets:vararg
        jmp 3f
        begin_strips \groups, \groups*4
        .irp at, \offsets
        deal_eight \at
        .endr
        end_strips \groups
.endm

/* It also takes the distances to the other three planes. The width counts groups of four pixels. */
routine m2v_deal_groups
        enter_strips
        mov ebx, [esp + STRIP_ROWS + 4]
        mov ecx, [esp + STRIP_ROWS + 8]
        mov ebp, [esp + STRIP_ROWS + 12]
        deal_strips 8, 0, 2, 4, 6
        deal_strips 4, 0, 2
        deal_strips 2, 0
        jmp 3f
        begin_strips 1, 4
        mov eax, [esi]
        mov [edi], al
        mov [edi + ebx], ah
        shr eax, 16
        mov [edi + ecx], al
        mov [edi + ebp], ah
        end_strips 1
        leave_strips
