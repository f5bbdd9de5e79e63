; Makes the memory manager deny VCPI, as EMM386 NOVCPI does.

        hook 0x67, on_ems, old_ems
        stay_resident end

on_ems: cmp ah, 0xDE
        je .deny
        jmp far [cs:old_ems]
.deny:  mov ah, 0x84                    ; no such function
        iret

old_ems:        dd 0
end:
