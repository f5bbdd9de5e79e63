; Prints DOS's chain of memory blocks, after joining free neighbours: each header's kind, owner and
; size. Exits with 1 if the chain is broken.
    cpu 8086
    org 100h
    mov ah, 48h
    mov bx, 0FFFFh
    int 21h
    mov ah, 52h
    int 21h
    mov bp, [es:bx - 2]
block:
    mov es, bp
    xor si, si
.byte:
    mov al, [es:si]
    mov cl, 4
    shr al, cl
    call letter
    mov al, [es:si]
    call letter
    inc si
    cmp si, 5
    jb .byte
    stc
    adc bp, [es:3]
    cmp byte [es:0], 'M'
    je block
    mov ax, 4C00h
    cmp byte [es:0], 'Z'
    je .exit
    inc ax
.exit:
    int 21h

letter:
    and al, 15
    add al, 'a'
    xchg dx, ax
    mov ah, 2
    int 21h
    ret
