; IDLE.COM, for DOSBox 0.74: creates C:\IDLE once for each program, when that has polled the
; keyboard during several ticks. By then what it drew is on the screen.

org 100h

POLLING_TICKS   equ 4

    mov ax, 3516h
    int 21h
    mov [old_keyboard], bx
    mov [old_keyboard + 2], es
    mov ax, 2516h
    mov dx, on_keyboard
    int 21h
    mov ax, 3521h
    int 21h
    mov [old_dos], bx
    mov [old_dos + 2], es
    mov ax, 2521h
    mov dx, on_dos
    int 21h
    mov ax, 3100h
    mov dx, (resident_end - $$ + 100h + 15) / 16
    int 21h

on_dos:
    cmp ax, 4B00h
    jne .chain
    mov byte [cs:ticks_left], POLLING_TICKS
.chain:
    jmp far [cs:old_dos]

on_keyboard:
    pusha
    push ds
    push 40h
    pop ds
    mov al, [6Ch]
    push cs
    pop ds
    cmp al, [last_tick]
    je .chain
    mov [last_tick], al
    cmp byte [ticks_left], 0
    je .chain
    dec byte [ticks_left]
    jnz .chain
    mov ah, 3Ch
    xor cx, cx
    mov dx, file_name
    int 21h
    mov bx, ax
    mov ah, 3Eh
    int 21h
.chain:
    pop ds
    popa
    jmp far [cs:old_keyboard]

old_keyboard    dd 0
old_dos         dd 0
last_tick       db 0
ticks_left      db 0
file_name       db "C:\IDLE", 0
resident_end:
