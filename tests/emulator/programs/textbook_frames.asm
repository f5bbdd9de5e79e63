; The textbook's loop for mode 13h, FRAMES times over, for the emulator's own clock to time.
; The emulator charges the same for any memory, so it copies this segment onto itself.

    mov bp, FRAMES
frame:
    xor si, si
    xor di, di
    mov cx, 64000 / 8
eight_bytes:
    mov eax, [si]
    mov ebx, [si + 4]
    mov [di], eax
    mov [di + 4], ebx
    add si, 8
    add di, 8
    dec cx
    jnz eight_bytes
    dec bp
    jnz frame
    mov ax, 4C00h
    int 21h
