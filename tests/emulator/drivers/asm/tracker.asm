; A head tracker of the reentrant kind, with a glove. Every second reading is new, and moves it on.

        times 16 db 0
        push bp
        mov bp, sp
        push si
        push di
        push ds
        push cs
        pop ds
        mov ax, [bp + 6]
        cmp ax, 2
        je read
        say "tracker"
        say_word [bp + 6]
        say_word [bp + 8]
        say 13, 10
answer: mov ax, config
        mov dx, cs
finish: pop ds
        pop di
        pop si
        pop bp
        retf

read:   xor ax, ax
        cwd
        not byte [is_new]
        cmp byte [is_new], 0
        je finish
        cmp word [bp + 12], 4
        jne finish
        inc word [readings]
        les di, [bp + 8]
        mov si, steps
        call triple
        add di, 12
        call triple
        add di, 12
        mov ax, 5                       ; buttons, gesture, keys, and the first two fingers
%rep 5
        stosw
        inc ax
%endrep
        jmp answer

triple:
%rep 3
        lodsw
        imul word [readings]
        stosw
        xchg ax, dx
        stosw
%endrep
        ret

is_new:   db 0
readings: dw 0
steps:    dw 10, 20, -30, 1, -2, 3

; Half, two and three millimetres a step; one, two and a quarter of a degree.
config: dd 32768, 131072, 196608, 100, 100, 100, -100, -100, -100
        dd 65536, 131072, 16384, 90, 90, 90, -90, -90, -90
        dw 0, 0, 0FFFh, 1 | 4, 0, 2, 0, 0, 60, 256
.name:  db "Scripted head"
        times 80 - ($ - .name) db 0

        printing_routines
