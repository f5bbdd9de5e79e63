; Sets the A20 gate: `A20 1` opens it and `A20 0` shuts it. It asks the XMS driver, unless there is
; none or BY_PORT is defined.

%ifndef BY_PORT
        mov ax, 0x4300
        int 0x2F
        cmp al, 0x80
        jne by_port
        mov ax, 0x4310
        int 0x2F
        push es
        push bx
        mov bp, sp
        mov ah, 4 + "0"                 ; global enable is 3, and disable 4
        sub ah, [0x82]
        call far [bp]
        int 0x20
%endif

by_port:
        in al, 0x92
        and al, ~3
        mov ah, [0x82]
        and ah, 1
        add ah, ah
        or al, ah
        out 0x92, al
        ret
