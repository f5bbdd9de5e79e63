; Stays resident, and calls IRQ 7's vector on each tick, as a controller does for a request that
; has gone away. None is then in service.
org 100h

        mov ax, 3508h
        int 21h
        mov [old_timer], bx
        mov [old_timer + 2], es
        mov ax, 2508h
        mov dx, on_timer
        int 21h
        mov ax, 3100h
        mov dx, 20h
        int 21h

on_timer:
        pushf
        call far [cs:old_timer]
        int 0Fh
        iret

old_timer: dd 0
