; Prints each key as the two bytes that INT 16h gives, until Esc or Ctrl-C.
next:
    mov ah, 10h
    int 16h
    mov [key], ax
    mov ah, 40h
    mov bx, 1
    mov cx, 2
    mov dx, key
    int 21h
    cmp byte [key], 3
    je done
    cmp byte [key], 27
    jne next
done:
    mov ax, 4C00h
    int 21h
key dw 0
