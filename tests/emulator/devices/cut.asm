; Stays resident, and after a set number of file calls lets none reach DOS, as if the power were off.
; INT 21h with AX = F1F1h swaps CX with that number, which is negative once a call was refused.
; Closing is always let through, or the program would run out of handles.

cpu 8086
%include "hook.asm"

    hook 21h, on_dos, old_dos
    mov ax, 3100h
    mov dx, (resident_end - $$ + 100h + 15) / 16
    int 21h

old_dos     dd 0
calls_left  dw 7FFFh

on_dos:
    cmp ax, 0F1F1h
    je .swap
%macro counted 1-*
%rep %0
    cmp ah, %1
    je .count
%rotate 1
%endrep
%endmacro
    counted 3Ch, 3Dh, 40h, 41h, 43h, 56h, 68h   ; all that `save` asks of the disk
.chain:
    jmp far [cs:old_dos]
.count:
    dec word [cs:calls_left]
    jns .chain
    mov ax, 15h                 ; drive not ready
    sti
    stc
    retf 2
.swap:
    xchg cx, [cs:calls_left]
    iret
resident_end:
