; src/video/moves says what these do.

%include "far.inc"

extern m2v_split_address

BANK_BYTES equ 2000h

struc interleaving
.start:       resd 1
.pitch:       resb 1
.bank_shift:  resb 1
.pixel_shift: resb 1
endstruc

struc patch
.left:   resw 1
.top:    resw 1
.right:  resw 1
.bottom: resw 1
endstruc

struc copying
.pitch:       resw 1
.bank_shift:  resb 1
.pixel_shift: resb 1
.wrap:        resw 1
.left:        resw 1
endstruc

; The registers are all taken, and no interrupt draws.
zeros m2v_copying
    resb copying_size
%define state(field) [ss:m2v_copying + copying. %+ field]

; Turns %1:AX, a multiple of 16 below 1 MB, into a segment in AX. CL must be 4.
%macro to_segment 1
    or al, %1
    ror ax, cl
%endmacro

; (from, &to, count, patches). On a PCjr all of this has to fit between two pictures. The last bank
; is made to end at offset 8000h, so that the sign flag tells when to go back to the first.
routine m2v_copy_interleaved, 5
    test cx, cx
    jnz .some
    ret
.some:
    push bp
    push si
    push di
    push ds
    mov bp, sp
    mov bp, [bp + 10]
    mov state(left), cx
    mov cx, 4
    to_segment dl
    mov ds, ax
    mov ax, [ss:bx + interleaving.start]
    to_segment [ss:bx + interleaving.start + 2]
    mov dx, [ss:bx + interleaving.bank_shift]
    mov state(bank_shift), dx
    mov di, 8000h
    cmp dl, 2
    je .biased
    mov di, 8000h + 2 * BANK_BYTES
    sub ah, 2 * BANK_BYTES >> 12
.biased:
    mov es, ax
    mov cl, [ss:bx + interleaving.pitch]
    mov state(pitch), cx
    add di, cx
    mov state(wrap), di
.patch:
    mov cl, state(pixel_shift)
    mov si, [bp + patch.left]
    shr si, cl
    mov dx, [bp + patch.right]
    dec dx
    shr dx, cl
    sub dx, si
    shr dx, 1
    inc dx                              ; DL: words
    mov bx, state(pitch)
    sub bx, dx
    sub bx, dx                          ; BX: the source's gap
    cmp si, bx
    jbe .in_row
    mov si, bx
.in_row:
    mov ax, [bp + patch.top]
    mov dh, [bp + patch.bottom]
    sub dh, al                          ; DH: rows
    mov cl, state(bank_shift)
    ror ax, cl                          ; the bank in the top bits, and its row in AL
    mov di, ax
    and di, 0C000h
    xor cl, 3
    cmp state(bank_shift), cl           ; with two banks, a carry skips two more
    rcr di, cl
    mul byte state(pitch)
    add di, ax
    add di, si
    mov al, [bp + patch.top]
    mul byte state(pitch)
    add si, ax
    lea ax, [bx + BANK_BYTES]
    sub ax, state(pitch)                ; AX: from a row's end to its start in the next bank
.row:
    mov cl, dl
    rep movsw
    add si, bx
    add di, ax
    js .first_bank
    dec dh
    jnz .row
.next:
    add bp, patch_size
    dec word state(left)
    jnz .patch
    pop ds
    pop di
    pop si
    pop bp
    ret
.first_bank:
    add di, state(wrap)
    dec dh
    jnz .row
    jmp .next

; Moves a row of BX words. AX is the gap.
%macro packed_row 0
    mov cx, bx
    rep movsw
    add si, ax
    add di, ax
%endmacro

; (&to, &from, patches, count). Both have bytes for pixels and the same even pitch, and fit a segment.
routine m2v_copy_packed, 4
    push bp
    push si
    push di
    push ds
    jcxz .done
    mov bp, bx
    xchg bx, ax
    mov si, dx
    point_at es, di, bx + rows.start
    mov bx, [bx + rows.pitch]
    point_at ds, si, si + rows.start
.patch:
    push cx
    push si
    push di
    push bx
    mov ax, [bp + patch.top]
    mul bx
    mov cx, [bp + patch.left]
    and cl, ~1
    add ax, cx
    add si, ax
    add di, ax
    mov ax, [bp + patch.right]
    inc ax
    and al, ~1
    sub ax, cx
    xchg bx, ax
    sub ax, bx
    shr bx, 1
    mov dx, [bp + patch.bottom]
    sub dx, [bp + patch.top]
    test ax, ax
    jnz .rows
    xchg ax, bx                         ; without gaps, all the rows make one
    mul dx
    xchg bx, ax
    inc dx
.rows:
    inc dx
    shr dx, 1
    jnc .second
.pair:
    packed_row
.second:
    packed_row
    dec dx
    jnz .pair
    pop bx
    pop di
    pop si
    pop cx
    add bp, patch_size
    loop .patch
.done:
    leave_copy

; (&to, &from, bytes, rows)
routine m2v_gather_rows, 4
    push bp
    push si
    push di
    push ds
    push bx
    xchg bx, ax
    mov bp, dx
    point_at es, di, bx + rows.start
    mov bx, [bx + rows.pitch]
    point_at ds, si, bp + rows.start
    mov bp, [bp + rows.pitch]
    pop dx
    sub bx, dx                          ; pitches become gaps
    shl dx, 1
    sub bp, dx
    sub bp, dx
    shr dx, 1
    shr dx, 1
.row:
    push cx
    mov cx, dx
.pair:
    mov al, [si]
    mov ah, [si + 4]
    stosw
    add si, 8
    loop .pair
    pop cx
    add si, bp
    jns .step_target
    rebase ds, si
.step_target:
    add di, bx
    jns .stepped
    rebase es, di
.stepped:
    loop .row
    leave_copy

; (segment, word)
routine m2v_poke_first_word, 2
    mov es, ax
    mov [es:0], dx
    ret

; The locals of m2v_copy_bit_planes, above a copy of the buffer's Planar.
%define line_bytes [bp + 6]
%define page_pitch [bp + 8]
%define page_start [bp + 10]
%define next_patch [bp + 12]
%define patches_left [bp + 14]
%define column [bp - 2]
%define width [bp - 4]
%define band_top [bp - 6]
%define rows_left [bp - 8]
%define band_rows [bp - 10]
%define from_corner [bp - 12]
%define to_corner [bp - 14]
%define map_mask [bp - 16]
%define mover [bp - 18]

; As in src/video/moves/plain.rs. So many of the widest rows also fit one segment.
BAND_ROWS equ 48

; Moves CX rows of %1 bytes. AX and DX are the gaps.
%macro narrow_rows 1
.rows_of_%1:
    times %1 / 2 movsw
    times %1 % 2 movsb
    add si, ax
    add di, dx
    loop .rows_of_%1
    jmp .moved
%endmacro

; Arguments: (&page, &buffer, patches, count)
routine m2v_copy_bit_planes, 4
    test cx, cx
    jnz .some
    ret
.some:
    push bp
    push si
    push di
    push ds
    push cx
    push bx
    xchg si, ax
    push word [si + rows.start]
    push word [si + rows.pitch]
    mov si, dx
%assign at 6
%rep 4
    push word [si + at]
%assign at at - 2
%endrep
    mov bp, sp
    sub sp, 18
    mov ax, 0A000h
    mov es, ax
.patch:
    mov bx, next_patch
    mov si, [ss:bx + patch.left]
    mov dx, [ss:bx + patch.right]
    add dx, 7
    mov cl, 3
    shr si, cl
    shr dx, cl
    mov ax, [ss:bx + patch.top]
    mov di, [ss:bx + patch.bottom]
    sub di, ax
    mov bx, dx
    sub bx, si
    mov cx, .rows_of_3
    cmp bx, 3
    je .chosen
    mov cx, .rows_of_2
    cmp bx, 2
    je .chosen
    mov cx, .rows_of_1
    jb .chosen
    mov cx, .rows_of_4
    cmp bx, 4
    je .chosen
    mov cx, .wide_rows
    and si, -2
    inc dx
    and dx, -2
    mov bx, dx
    sub bx, si
.chosen:
    mov mover, cx
    mov column, si
    mov width, bx
.band:                                  ; AX has the top row, and DI the rows that remain
    mov cx, di
    cmp cx, BAND_ROWS
    jbe .counted
    mov cx, BAND_ROWS
.counted:
    sub di, cx
    mov rows_left, di
    mov band_rows, cx
    mov band_top, ax
    mul word page_pitch
    add ax, page_start
    add ax, si
    mov to_corner, ax
    mov ax, band_top
    mul word [bp + rows.pitch]
    add ax, [bp + rows.start]
    adc dx, [bp + rows.start + 2]
    add ax, si
    adc dl, 0
    mov si, ax
    and si, 0FFh
    mov al, dl
    mov cl, 4
    ror ax, cl
    mov ds, ax
    mov from_corner, si
    mov ax, 0102h
.plane:
    mov map_mask, ax
    mov dx, 3C4h
    out dx, ax
    mov di, to_corner
    mov cx, band_rows
    mov ax, [bp + rows.pitch]
    mov dx, page_pitch
    sub ax, bx
    sub dx, bx
    jmp mover
    narrow_rows 1
    narrow_rows 2
    narrow_rows 4
    narrow_rows 3
.wide_rows:
    push bp
    mov bp, cx
    shr bx, 1
    and cx, 3
    or cx, dx
    jnz .wide_row
.four_whole_rows:
%rep 4
    mov cx, bx
    rep movsw
    add si, ax
%endrep
    sub bp, 4
    jnz .four_whole_rows
    jmp .wide_moved
.wide_row:
    mov cx, bx
    rep movsw
    add si, ax
    add di, dx
    dec bp
    jnz .wide_row
.wide_moved:
    pop bp
    mov bx, width
.moved:
    mov si, from_corner
    add si, line_bytes
    mov from_corner, si
    mov ax, map_mask
    add ah, ah
    cmp ah, 10h
    jb .plane
    mov di, rows_left
    test di, di
    jz .patch_moved
    mov si, column
    mov ax, band_top
    add ax, BAND_ROWS
    jmp .band
.patch_moved:
    add word next_patch, 8
    dec word patches_left
    jnz .patch
    lea sp, [bp + 16]
    leave_copy
