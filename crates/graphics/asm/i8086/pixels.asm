; Single pixels of 1 to 8 bits.

%include "far.inc"
%include "pixels.inc"
%include "planar.inc"

; Arguments: (x, y, &rows, bits). Returns the pixel.
routine m2v_read_pixel, 4
    find_row bx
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

; Starts a routine that takes (x, y, &planes). Points ES:BX at the pixel's byte in plane 0, and
; leaves its place within that in CL, and the distance between lines in SI. Keeps CH.
%macro find_planes 0
    push si
    mov si, [bx + planar.line_bytes]
    find_row bx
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
