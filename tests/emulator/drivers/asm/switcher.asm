; A switcher that counts the calls that come out of turn. With TINT, its shutters are palette
; entry 0: red while the left eye sees, and blue for the right.

        times 16 db 0
        push bp
        mov bp, sp
        mov bx, [bp + 6]
        mov cx, [bp + 8]
        shl bx, 1
        call [cs:operations + bx]
        pop bp
        retf

operations: dw init, quit, advance, sync
wrong:      dw 0
syncs:      dw 0
is_open:    db 0
coming:     db 0FFh                     ; the eye that was announced, until its sync
seeing:     db 0FFh

init:   mov byte [cs:is_open], 1
        ret

quit:   mov byte [cs:is_open], 0
        say "switcher quit"
        say_word [cs:wrong]
        say_word [cs:syncs]
        say 13, 10
        ret

advance:
        cmp byte [cs:is_open], 1
        jne .wrong
        cmp byte [cs:coming], 0FFh
        jne .wrong
        cmp cl, [cs:seeing]
        jne .right
.wrong: inc word [cs:wrong]
.right: mov [cs:coming], cl
        mov ax, 1
        ret

sync:   cmp cl, [cs:coming]
        je .right
        inc word [cs:wrong]
.right: mov byte [cs:coming], 0FFh
        mov [cs:seeing], cl
        inc word [cs:syncs]
%ifdef TINT
        mov dx, 3C8h
        mov al, 0
        out dx, al
        inc dx
        mov al, cl
        neg al
        and al, 16
        out dx, al
        mov ah, al
        mov al, 0
        out dx, al
        mov al, ah
        xor al, 16
        out dx, al
%endif
        ret

        printing_routines
