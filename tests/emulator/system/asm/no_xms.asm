; Hides the XMS driver, so that a VCPI server's own pages are all that there is.

        hook 0x2F, on_multiplex, old_multiplex
        stay_resident end

on_multiplex:
        cmp ax, 0x4300
        je .deny
        jmp far [cs:old_multiplex]
.deny:  iret

old_multiplex:  dd 0
end:
