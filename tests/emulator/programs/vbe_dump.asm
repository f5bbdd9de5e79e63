; Writes VBE.BIN: the 512 bytes of 4F00h, then 256 bytes of 4F01h for each listed mode that has
; them. Without a VESA BIOS the file is empty.

    mov ah, 3Ch
    xor cx, cx
    mov dx, file_name
    int 21h
    mov [handle], ax

    mov ax, 4F00h
    mov di, controller
    int 10h
    cmp ax, 004Fh
    jne done
    mov dx, controller
    mov cx, 512
    call write

    lfs si, [controller + 14]
next_mode:
    fs lodsw
    cmp ax, 0FFFFh
    je done
    mov cx, ax
    mov ax, 4F01h
    mov di, mode
    int 10h
    cmp ax, 004Fh
    jne next_mode
    mov dx, mode
    mov cx, 256
    call write
    jmp next_mode

done:
    mov ax, 4C00h
    int 21h

write:
    mov ah, 40h
    mov bx, [handle]
    int 21h
    ret

file_name   db "VBE.BIN", 0
handle      dw 0
controller  db "VBE2"
            times 508 db 0
mode        times 256 db 0
