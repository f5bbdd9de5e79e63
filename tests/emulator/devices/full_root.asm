; Stays resident, and acts as if the folder were full once it has let a few new names through.
; With FREEDOS defined, the error is then "too many open files", as in that kernel's fatfs.c. With
; MS_DOS, it is "access denied", and the extended error is "cannot make directory entry".

cpu 8086
%include "hook.asm"

    hook 21h, on_dos, old_dos
    mov ax, 3100h
    mov dx, (resident_end - $$ + 100h + 15) / 16
    int 21h

old_dos     dd 0
names_left  dw 9
has_refused db 0

on_dos:
    shr byte [cs:has_refused], 1
    jnc .not_after_refusal
    cmp ah, 59h
    jne .not_after_refusal
    mov ax, 52h
    iret
.not_after_refusal:
    cmp ah, 39h
    je .count
    cmp ah, 3Ch
    je .count
    cmp ah, 56h
    je .count
.chain:
    jmp far [cs:old_dos]
.count:
    push bx
    mov bx, dx
    cmp byte [bx + 1], ":"      ; the harness names the drive of its own files
    pop bx
    je .chain
    cmp word [cs:names_left], 0
    je .refuse
    dec word [cs:names_left]
    jmp .chain
.refuse:
%ifdef FREEDOS
    mov ax, 4
%else
    mov ax, 5
    inc byte [cs:has_refused]
%endif
    sti
    stc
    retf 2
resident_end:
