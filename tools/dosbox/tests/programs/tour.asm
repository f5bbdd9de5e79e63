; Shows mode 13h, a text mode, VESA mode 103h and mode 12h, for a second each, and stays in the last.
    mov ax, 13h
    call show
    mov ax, 3
    call show
    mov ax, 4F02h
    mov bx, 103h
    call show
    mov ax, 12h
    call show
    mov ax, 4C00h
    int 21h
show:
    int 10h
    mov cx, 18
.tick:
    hlt
    loop .tick
    ret
