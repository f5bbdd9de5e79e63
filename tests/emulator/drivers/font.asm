; Writes the BIOS's font to FONT.BIN.

        mov ah, 3Ch
        xor cx, cx
        mov dx, name
        int 21h
        xchg bx, ax
        mov ax, 0F000h
        mov ds, ax
        mov dx, 0FA6Eh
        mov cx, 1024
        mov ah, 40h
        int 21h
        mov ax, 4C00h
        int 21h

name:   db "FONT.BIN", 0
