; Makes Q: a drive with no disk. Opening a file there raises INT 24h, as a real DOS would.

FAIL            equ 3

        hook 0x21, on_dos, old_dos
        stay_resident end

on_dos: cmp ah, 0x3D
        jne .chain
        push bx
        mov bx, dx
        cmp word [bx], "Q:"
        pop bx
        je .not_ready
.chain: jmp far [cs:old_dos]
.not_ready:
        push di
        mov ax, 0x3800 + "Q" - "A"      ; on reading; any answer is allowed
        mov di, 2                       ; drive not ready
        int 0x24
        pop di
        cmp al, FAIL
        mov ax, 0x4CFF
        jne .chain
        mov ax, 3                       ; DOS itself says only "path not found"
        stc
        sti
        retf 2

old_dos:        dd 0
end:
