; In mode 13h, moves a white row down by one in every retrace, for 150 frames.
    mov ax, 13h
    int 10h
    push 0A000h
    pop es
    xor di, di
frame:
    mov dx, 3DAh
.shown:
    in al, dx
    test al, 8
    jnz .shown
.retrace:
    in al, dx
    test al, 8
    jz .retrace
    xor al, al
    mov cx, 320
    rep stosb
    mov al, 15
    mov cx, 320
    rep stosb
    sub di, 320
    cmp di, 150 * 320
    jb frame
    mov ax, 3
    int 10h
    mov ax, 4C00h
    int 21h
