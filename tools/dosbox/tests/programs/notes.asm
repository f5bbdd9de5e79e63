; Starts a note on the OPL, and ends it ten ticks later.
org 100h

%macro write 2
    mov dx, 388h
    mov al, %1
    out dx, al
    inc dx
    mov al, %2
    out dx, al
%endmacro

    hlt
    write 0A0h, 44h
    write 0B0h, 32h
    times 10 hlt
    write 0B0h, 12h
    ret
