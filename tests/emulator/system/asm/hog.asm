; Takes all conventional memory but LEAVE_KB.

        mov ax, 0x3100
        mov dx, [2]                     ; the end of our block
        mov bx, cs
        sub dx, bx
        sub dx, LEAVE_KB * 64
        int 0x21
