; Single pixels of 1 to 8 bits.

%include "far.inc"
%include "planar.inc"

; Starts a routine that takes (x, y, &rows, bits in CL). Points ES:BX at the row, and leaves x in AX
; and the bits in DL.
%macro find_row 0
    push ax
    xchg ax, dx
    mul word [bx + rows.pitch]
    add ax, [bx + rows.start]
    adc dx, [bx + rows.start + 2]
    mov bl, al
    mov bh, 0
    mov al, dl
    mov dl, cl
    mov cl, 4
    ror ax, cl
    mov es, ax
    pop ax
%endmacro

; Moves BX on to pixel AX, of DL bits. Rotates its byte into AL by CL, so that the pixel is lowest,
; and leaves its mask in DH.
%macro find_bits 0
    mov cl, dl
    mov dh, 1
    shl dh, cl
    shr cl, 1
    shl ax, cl
    mov cl, al
    and cl, 7
    add cl, dl
%rep 3
    shr ax, 1
%endrep
    add bx, ax
    mov al, [es:bx]
    rol al, cl
    dec dh
%endmacro

; Arguments: (x, y, &rows, bits). Returns the pixel.
routine m2v_read_pixel, 4
    find_row
    cmp dl, 8
    jb .small
    add bx, ax
    mov al, [es:bx]
    mov ah, 0
    ret
.small:
    find_bits
    and al, dh
    mov ah, 0
    ret

; Arguments: (x, y, &rows, bits in the low byte and the pixel in the high one)
routine m2v_plot_pixel, 4
    find_row
    cmp dl, 8
    jb .small
    add bx, ax
    mov [es:bx], ch
    ret
.small:
    find_bits
    xor al, ch
    and al, dh
    ror al, cl
    xor [es:bx], al
    ret

; Starts a routine that takes (x, y, &planes). Points ES:BX at the pixel's byte in plane 0, and
; leaves its place within that in CL, and the distance between lines in SI. Keeps CH.
%macro find_planes 0
    push si
    mov si, [bx + planar.line_bytes]
    find_row
    mov cl, al
    and cl, 7
    times 3 shr ax, 1
    add bx, ax
%endmacro

; Arguments: (x, y, &planes). Returns the pixel.
routine m2v_read_planar_pixel, 3
    find_planes
    inc cx
%rep 2
    mov dl, [es:bx]
    mov dh, [es:bx + si]
    shl dl, cl
    rcr ah, 1
    shl dh, cl
    rcr ah, 1
    times 2 add bx, si
%endrep
    mov cl, 12
    shr ax, cl
    pop si
    ret

; Arguments: (x, y, &planes, index)
routine m2v_plot_planar_pixel, 4
    mov ch, cl
    find_planes
    mov al, 80h
    shr al, cl
    paint_planes bx, si, al, ch
    pop si
    ret
