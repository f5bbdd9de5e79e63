; Prints its arguments in brackets, writes "oops" to handle 2 and exits with code 213.
    mov bl, [80h]
    xor bh, bh
    mov byte [80h], '['
    mov word [81h + bx], `]\r`
    mov byte [83h + bx], `\n`
    lea cx, [bx + 4]
    mov ah, 40h
    mov bx, 1
    mov dx, 80h
    int 21h
    mov ah, 40h
    mov bx, 2
    mov cx, 6
    mov dx, message
    int 21h
    mov ax, 4C00h + 213
    int 21h
message db `oops\r\n`
