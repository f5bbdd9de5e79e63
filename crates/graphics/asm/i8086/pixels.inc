; Finding single pixels of 1 to 8 bits.

; Points ES:BX at row DX of the Rows at %1, and moves CL to DL. Keeps AX and CH.
%macro find_row 1
    push ax
    xchg ax, dx
    mul word [%1 + rows.pitch]
    add ax, [%1 + rows.start]
    adc dx, [%1 + rows.start + 2]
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
