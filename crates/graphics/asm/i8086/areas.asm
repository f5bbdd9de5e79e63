; Clipping, copying and filling areas. src/loops/reference/blits.rs says what each one does.

%include "areas.inc"

; Arguments: (&rect, &limits, &inside). Returns whether anything is inside.
; Its reference implementation is `clip` in src/cpu/i386.rs.
routine m2v_clip, 3
    push si
    push di
    xchg si, ax
    mov di, dx
    call .axis
    jbe .nothing
    add si, 4
    inc di
    inc di
    inc bx
    inc bx
    call .axis
.nothing:
    mov ax, 0
    jbe .done
    inc ax
.done:
    pop di
    pop si
    ret

; Clips the start and length at SI to those at DI, and stores them at BX.
; Returns with the flags set for JA if any pixel remains.
.axis:
    mov cx, [di]
    add cx, [di + 4]
    mov dx, [si + 10]
    test dx, dx
    js .empty
    mov ax, [si + 8]
    add ax, [si]
    adc dx, [si + 2]
    jl .empty
    jnz .cut
    cmp ax, cx
    jbe .ended
.cut:
    xchg ax, cx
.ended:
    mov cx, [di]
    cmp word [si + 2], 0
    jg .empty
    jl .started
    cmp cx, [si]
    jae .started
    mov cx, [si]
.started:
    sub ax, cx
    mov [bx], cx
    mov [bx + 4], ax
    ret
.empty:
    xor ax, ax
    ret

; Masks for a row's ends: first the bits from each position to the right end of a byte, and then
; the bits from the left end up to each position.
datum m2v_edge_masks
    db 0FFh, 7Fh, 3Fh, 1Fh, 0Fh, 07h, 03h, 01h
    db 80h, 0C0h, 0E0h, 0F0h, 0F8h, 0FCh, 0FEh, 0FFh

; Turns AX bits from bit DI on into the first byte in DI, the masks of a Cover in DL and DH, and
; the number of bytes between those two in AX. BX must be DI's low three bits. Leaves 3 in CL.
%macro cover 0
    mov dl, [m2v_edge_masks + bx]
    add ax, di
    dec ax
    mov bl, al
    and bl, 7
    mov dh, [m2v_edge_masks + 8 + bx]
    mov cl, 3
    shr di, cl
    shr ax, cl
    stc
    sbb ax, di
    jnc %%several
    and dl, dh
    xor ax, ax
    mov dh, al
%%several:
%endmacro

; Turns BX, the number of bytes in the middle, into the last byte's distance from the second.
%macro last_byte 0
    cmp dh, 1
    sbb bx, 0
%endmacro

; Tables that are indexed by half a pixel's bits: log2 of those bits, the mask of one pixel, and the
; factor that repeats a pixel across a byte.
datum m2v_pixel_sizes
    db 0, 1, 2, 0, 3
    db 1, 3, 15, 0, 0FFh
    db 0FFh, 55h, 11h, 0, 1

; Below this many bytes, aligning the target to a word costs more than it saves.
WORTH_ALIGNING equ 16

; Arguments: (&to, &area, bits, index)
routine m2v_fill_indexed, 4
    push bp
    push si
    push di
    xchg si, ax
    mov bp, dx
    shr bx, 1
    xchg ax, cx
    mov cl, [m2v_pixel_sizes + bx]
    and al, [m2v_pixel_sizes + 5 + bx]
    mul byte [m2v_pixel_sizes + 10 + bx]
    mov ah, al
    push ax
    mov di, [bp + area.x]
    mov ax, [bp + area.width]
    shl di, cl
    shl ax, cl
    mov bx, di
    and bx, 7
    cover
    xchg bx, ax
    push dx
    inc cx
    mov ax, [bp + area.y]
    locate es, di, si
    pop dx
    pop ax
    inc di
    mov cx, [si + rows.pitch]
    sub cx, bx
    push cx
    mov si, [bp + area.height]
    push bx
    mov bp, sp
    last_byte
.row:
    mov cl, [es:di - 1]
    mov ch, [es:di + bx]
    xor cx, ax
    and cx, dx
    xor [es:di - 1], cl
    xor [es:di + bx], ch
    mov cx, [bp]
    cmp cx, WORTH_ALIGNING
    jae .align
.aligned:
    shr cx, 1
    rep stosw
    jnc .filled
    stosb
.filled:
    advance es, di, [bp + 2]
    dec si
    jnz .row
    pop ax
    pop ax
    pop di
    pop si
    pop bp
    ret
.align:
    test di, 1
    jz .aligned
    stosb
    dec cx
    jmp .aligned

; The locals of m2v_copy_area. Once the masks are in DX, the rows that remain take their place.
%define to_gap [bp]
%define from_gap [bp + 2]
%define middle [bp + 4]
%define masks [bp + 6]
%define rows_left [bp + 6]

; Draws the pixels of a row's first byte, and leaves in AH what its last must be XORed with.
%macro first_byte 0
    mov al, [si - 1]
    mov ah, [si + bx]
    xor al, [es:di - 1]
    xor ah, [es:di + bx]
    and ax, dx
    xor [es:di - 1], al
%endmacro

; Jumps back to %2 if the counter %1 has rows left, which must not leave the segment.
%macro next_near_row 2
    add si, from_gap
    add di, to_gap
    dec %1
    jnz %2
%endmacro

; Copies a row of %1 bytes, or else of BX words.
%macro whole_row 1
%if %1
    times %1 / 2 movsw
%else
    mov cx, bx
    rep movsw
%endif
    add si, from_gap
    add di, to_gap
%endmacro

; Replaces the bits %3 at DI + %2 with those of %1, which is AL or AX.
%macro merge_at 3
    xor %1, [es:di + %2]
    and %1, %3
    xor [es:di + %2], %1
%endmacro

%macro copy_under 3
    mov %1, [si + %2]
    merge_at %1, %2, %3
%endmacro

; Leaves the shifted source for the target's byte %1 in AL.
%macro shift_byte 1
    mov ax, [si + %1 - 1]
    rol ax, cl
%endmacro

; Stores the next %1 shifted bytes.
%macro shift_bytes 1
%assign at 1
%rep %1
    shift_byte at
    stosb
%assign at at + 1
%endrep
    add si, %1
%endmacro

; Does that if BX has the bit %1.
%macro shift_bytes_if 1
    test bl, %1
    jz %%shifted
    shift_bytes %1
%%shifted:
%endmacro

; Ends a loop over BX rows whose gaps are still their pitches.
%macro next_narrow_row 1
    next_near_row bx, %1
    jmp .done
%endmacro

; Arguments: (&to, &from, &blit, bits)
routine m2v_copy_area, 4
    push bp
    push si
    push di
    push ds
    mov es, ax
    push dx
    mov bp, bx
    mov di, [bp + area.x]
    mov si, [bp + area.from_x]
    mov ax, [bp + area.width]
    cmp cl, 8
    jb .small
    je .bytes
    mov bx, cx
    mov cl, 3
    shr bx, cl
%rep 3
    mul bx
    xchg ax, si
    xchg si, di
%endrep
.bytes:
    mov dx, -1
    sub ax, 2
    jnc .measured
    inc ax
    mov dh, al
    jmp .measured
.small:
    shr cl, 1
    shl di, cl
    shl si, cl
    shl ax, cl
    mov bx, di
    and bx, 7
    sub si, bx
    mov cx, si
    mov ch, cl
    cover
    add si, 7                           ; with a shift, the second of the bytes that make the first
    shr si, cl
.measured:
    pop bx
    push dx
    push ax
    push word [bx + rows.pitch]
    mov cl, 4
    mov ax, [bp + area.from_y]
    locate ds, si, bx
    mov bx, es
    push word [ss:bx + rows.pitch]
    mov ax, [bp + area.y]
    locate es, di, ss:bx
    mov ax, [bp + area.height]
    mov bp, sp
    mov bx, middle
    and ch, 7
    jnz .shifted
    xchg cx, ax
    mov ax, to_gap
    or ax, from_gap
    imul cx
    mov dx, masks
    jo .far
    cmp dx, -1
    je .whole
    cmp bx, 2
    ja .ragged
    xchg bx, cx
    je .four
    loop .one_or_two
    mov cl, dh
    mov dh, 0FFh
.three_row:
    copy_under ax, 0, dx
    copy_under al, 2, cl
    next_narrow_row .three_row
.one_or_two:
    test dh, dh
    jz .one_row
.two_row:
    copy_under ax, 0, dx
    next_narrow_row .two_row
.one_row:
    copy_under al, 0, dl
    next_narrow_row .one_row
.four:
    mov cl, 0FFh
    mov ch, dh
    mov dh, cl
.four_row:
    copy_under ax, 0, dx
    copy_under ax, 2, cx
    next_narrow_row .four_row

.ragged:
    mov rows_left, cx
    inc si
    inc di
    sub to_gap, bx
    sub from_gap, bx
    shr word middle, 1
    jc .odd
    last_byte
.even_row:
    first_byte
    xor [es:di + bx], ah
    mov cx, middle
    rep movsw
    next_near_row word rows_left, .even_row
.done:
    lea sp, [bp + 8]
    leave_copy

; The last word brings the whole last byte along, and the bits that were not to change are put back.
.odd:
    not dh
    inc word middle
    dec word to_gap
    dec word from_gap
.odd_row:
    first_byte
    mov cx, middle
    rep movsw
    xor [es:di - 1], ah
    next_near_row word rows_left, .odd_row
    jmp .done

.whole:
    mov dx, cx
    inc bx
    inc bx
    sub to_gap, bx
    sub from_gap, bx
    shr bx, 1
    jc .whole_odd_row
    cmp bx, 1
    je .whole_word
    in_pairs dx, whole_row 0
    jmp .done
.whole_word:
    in_pairs dx, whole_row 2
    jmp .done
.whole_odd_row:
    mov cx, bx
    rep movsw
    movsb
    next_near_row dx, .whole_odd_row
    jmp .done

; This path is for rows that may cross the end of a segment.
.far:
    mov rows_left, cx
    cmp dx, -1
    jne .far_ragged
    inc bx
    inc bx
    mov middle, bx
    inc dx
    jmp .far_gaps
.far_ragged:
    inc si
    inc di
.far_gaps:
    sub to_gap, bx
    sub from_gap, bx
    last_byte
.far_row:
    test dx, dx
    jz .far_middle
    first_byte
    xor [es:di + bx], ah
.far_middle:
    mov cx, middle
    copy_bytes
    call .step
    jnz .far_row
    jmp .done

; The source and the target start at different bits, so each byte is shifted together from two
; neighbouring ones. One byte beyond either end of a row may be read.
.shifted:
    mov cl, ch
    mov dx, masks
    mov rows_left, ax
    mov ax, ds
    dec ax
    mov ds, ax
    add si, 16
    cmp bx, 1
    ja .shifted_wide
    push dx
    mov ax, to_gap
    or ax, from_gap
    imul word rows_left
    pop dx
    jo .shifted_wide
    dec bx
    mov bx, rows_left
    jz .shifted_three
    test dh, dh
    jz .shifted_one
.shifted_two:
    shift_byte 0
    merge_at al, 0, dl
    shift_byte 1
    merge_at al, 1, dh
    next_narrow_row .shifted_two
.shifted_one:
    shift_byte 0
    merge_at al, 0, dl
    next_narrow_row .shifted_one
.shifted_three:
    shift_byte 0
    merge_at al, 0, dl
    shift_byte 1
    mov [es:di + 1], al
    shift_byte 2
    merge_at al, 2, dh
    next_narrow_row .shifted_three

.shifted_wide:
    last_byte
    inc bx
    mov middle, bx
    sub to_gap, bx
    sub from_gap, bx
.shifted_row:
    shift_byte 0
    merge_at al, 0, dl
    mov bx, middle
    dec bx
    js .shifted_step
    inc di
    sub bx, 8
    jb .shifted_rest
.shifted_eight:
    shift_bytes 8
    sub bx, 8
    jae .shifted_eight
.shifted_rest:
    shift_bytes_if 4
    shift_bytes_if 2
    shift_bytes_if 1
    lodsw
    dec si
    rol ax, cl
    merge_at al, 0, dh
.shifted_step:
    call .step
    jnz .shifted_row
    jmp .done

.step:
    advance ds, si, from_gap
    advance es, di, to_gap
    dec word rows_left
    ret
