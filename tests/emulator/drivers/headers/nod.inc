; A head tracker that is always tilted by 7 degrees. Centring takes 1,956 bytes of stack.

driver_entry:
    cmp word argument(0), 2
    jne .not_a_reading
    les di, argument(1)
    mov ax, [tilt]
    mov [es:di + 24], ax
.not_a_reading:
    cmp word argument(0), 3
    jne .answer
    mov cx, 978
.more:
    push cx
    loop .more
    add sp, 2 * 978
.answer:
    mov ax, config
    mov dx, cs
    ret

tilt:
    dw 7
config:
    times 18 dd 65536
    dw 0, 0, 40h, 1, 0, 0, 0, 0, 0, 64
    times 80 db 0

    end_driver
