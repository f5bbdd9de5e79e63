; Shuts the A20 gate after every timer tick and every read from a file, as a DOS in the HMA may.

        hook 0x08, on_timer, old_timer
        hook 0x21, on_dos, old_dos
        stay_resident end

on_timer:
        pushf
        call far [cs:old_timer]
        call shut
        iret

on_dos: cmp ah, 0x3F
        je .read
        jmp far [cs:old_dos]
.read:  pushf
        call far [cs:old_dos]
        call shut
        sti
        retf 2

shut:   pushf
        push ax
        in al, 0x92
        and al, ~3
        out 0x92, al
        pop ax
        popf
        ret

old_timer:      dd 0
old_dos:        dd 0
end:
