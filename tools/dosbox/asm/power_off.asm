; Ends the emulator from a booted DOS, through the APM BIOS.

org 100h

    mov ah, 0Dh                 ; flush the disks
    int 21h
    mov ax, 5301h               ; connect
    xor bx, bx
    int 15h
    mov ax, 530Eh               ; as a driver of version 1.2
    xor bx, bx
    mov cx, 0102h
    int 15h
    mov ax, 5307h               ; all devices off
    mov bx, 1
    mov cx, 3
    int 15h
    ret
