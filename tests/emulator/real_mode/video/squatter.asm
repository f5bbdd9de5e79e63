; Stays resident with 4 KB at the very top of DOS's memory.
    cpu 8086
    org 100h
    mov ah, 4Ah
    mov bx, 20h
    mov sp, 200h
    int 21h
    mov ax, 5801h                       ; last fit
    mov bx, 2
    int 21h
    mov ah, 48h
    mov bx, 100h
    int 21h
    mov ax, 5801h
    xor bx, bx
    int 21h
    mov ax, 3100h
    mov dx, 20h
    int 21h
