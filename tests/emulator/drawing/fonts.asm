; Writes the VGA's 8x8, 8x14 and 8x16 fonts to FONTS.BIN.
    mov ah, 3Ch
    xor cx, cx
    mov dx, name
    int 21h
    xchg di, ax
    mov bh, 3
    mov si, 128 * 8
    call write_table
    mov bh, 4
    call write_table
    mov bh, 2
    mov si, 256 * 14
    call write_table
    mov bh, 6
    mov si, 256 * 16
    call write_table
    mov ax, 4C00h
    int 21h

write_table:
    mov ax, 1130h
    int 10h
    push es
    pop ds
    mov dx, bp
    mov cx, si
    mov bx, di
    mov ah, 40h
    int 21h
    ret

name: db "FONTS.BIN", 0
