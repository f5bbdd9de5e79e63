; Takes its time to draw x + y + (keys so far) in mode 13h, in greys. Polls for keys until Esc.
    call dawdle
    mov ax, 13h
    int 10h
    mov dx, 3C8h
    xor al, al
    out dx, al
    inc dx
palette:
    times 3 out dx, al
    inc al
    jnz palette
    push 0A000h
    pop es
    xor si, si
draw:
    call dawdle
    xor di, di
    xor bx, bx
.row:
    lea ax, [bx + si]
    mov cx, 320
.pixel:
    stosb
    inc al
    loop .pixel
    inc bx
    cmp bx, 200
    jb .row
poll:
    mov ah, 1
    int 16h
    jz poll
    mov ah, 0
    int 16h
    inc si
    push ax
    mov ah, 1                   ; as if to drain the keyboard
    int 16h
    pop ax
    cmp al, 27
    jne draw
    mov ax, 3
    int 10h
    mov ax, 4C00h
    int 21h

dawdle:                         ; for 440 ms
    mov cx, 8
.tick:
    hlt
    loop .tick
    ret
