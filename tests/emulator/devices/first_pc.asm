; Stays resident, and makes the BIOS look like the first PC's: it has no INT 15h beyond the cassette,
; no flag for a 101-key keyboard and no pointers to the keyboard's buffer.

cpu 8086

    mov ax, 2515h
    mov dx, on_system_service
    int 21h
    xor ax, ax
    mov es, ax
    mov [es:480h], ax
    mov [es:482h], ax
    mov [es:496h], al
    mov ax, 3100h
    mov dx, (resident_end - $$ + 100h + 15) / 16
    int 21h

; DOSBox-X's IRQ 1 still calls the intercept, and goes on with AL if carry is set.
on_system_service:
    mov ah, 80h
    stc
    retf 2
resident_end:
