; Macros for the test programs, whose output is raw bytes for the host to read.

    jmp start

block   times 512 db 0
saved   times 4 dw 0

; vbe AX, BX, CX, DX, with ES:DI at `block`.
%macro vbe 1-4 0, 0, 0
    mov dx, %4
    mov cx, %3
    mov bx, %2
    mov ax, %1
    push cs
    pop es
    mov di, block
    int 10h
    push cs
    pop ds
%endmacro

; Writes CX bytes from DS:DX.
write:
    mov ah, 40h
    mov bx, 1
    int 21h
    push cs
    pop ds
    ret

%macro emit 1-*
%rep %0
    pusha
    mov word [saved], %1
    mov dx, saved
    mov cx, 2
    call write
    popa
%rotate 1
%endrep
%endmacro

%macro emit_block 0
    mov dx, block
    mov cx, 256
    call write
%endmacro

; Makes colour n show as red n / 4 and green n % 4, by the DAC's ports.
%macro palette_by_ports 0
    mov dx, 3C8h
    xor al, al
    out dx, al
    inc dx
    xor bl, bl
%%colour:
    mov al, bl
    shr al, 2
    out dx, al
    mov al, bl
    and al, 3
    out dx, al
    xor al, al
    out dx, al
    inc bl
    jnz %%colour
%endmacro

finish:
    mov ax, 3
    int 10h
    mov ax, 4C00h
    int 21h

%macro await_key 0
    xor ah, ah
    int 16h
%endmacro

start:
