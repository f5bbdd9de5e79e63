; A pointer with a stack of its own, which owns IRQ 4. It sends 40 bytes through the first serial
; port, and each interrupt moves it one pixel from the screen's last column and row. Then its right
; button is down.
;
; ABSENT    finds no device
; OVERFLOW  takes too much stack for a reading

UART    equ 3F8h
STEPS   equ 40

        times 16 db 0
        jmp near enter_driver
        times 600 - ($ - $$) db 0
stack_top:

config: dd 65536, 65536, 0, 100, 100, 0, -100, -100, 0
        times 9 dd 0
.width: dw 0
.height: dw 0
        dw 1 | 2 | 8 | 10h | 1000h, 2 | 4, 0, 0, 0, 0, 100, 1
.name:  db "Serial stepper"
        times 80 - ($ - .name) db 0

host_stack: dd 0
old_vector: dd 0
old_mask:   db 0
steps:      dw 0
wanted:     dw 0

enter_driver:
        push bp
        mov bp, sp
        push si
        push di
        push ds
        mov bx, [bp + 6]
        les di, [bp + 8]
        mov cx, [bp + 12]
        mov ax, cs
        mov ds, ax
        mov [host_stack], sp
        mov [host_stack + 2], ss
        mov ss, ax
        mov sp, stack_top
        shl bx, 1
        call [operations + bx]
        mov ss, [host_stack + 2]
        mov sp, [host_stack]
        pop ds
        pop di
        pop si
        pop bp
        retf

operations: dw init, answer, read, answer, answer, quit

init:
%ifdef ABSENT
        jmp nothing
%endif
        mov [wanted], di
        xor ax, ax
        mov es, ax
        cli
        mov ax, on_irq
        xchg ax, [es:0Ch * 4]
        mov [old_vector], ax
        mov ax, cs
        xchg ax, [es:0Ch * 4 + 2]
        mov [old_vector + 2], ax
        in al, 21h
        mov [old_mask], al
        and al, ~10h
        out 21h, al
        mov dx, UART + 3
        mov al, 80h
        out dx, al
        mov dx, UART
        mov ax, 12                      ; 9,600 baud
        out dx, ax
        mov dx, UART + 3
        mov al, 3
        out dx, al
        inc dx
        mov al, 8                       ; the interrupt's gate
        out dx, al
        mov dx, UART + 1
        mov al, 2                       ; when there is room for a byte
        out dx, al
        sti
answer: mov ax, config
        mov dx, cs
        ret

read:
%ifdef OVERFLOW
        mov si, sp
.more:  push cx
        cmp sp, 16
        ja .more
        mov sp, si
%endif
        cmp cx, 2
        jne nothing
        mov bx, [steps]
        mov ax, [config.width]
        stc
        sbb ax, bx
        cwd
        mov [es:di], ax
        mov [es:di + 2], dx
        mov ax, [config.height]
        stc
        sbb ax, bx
        cwd
        mov [es:di + 4], ax
        mov [es:di + 6], dx
        mov word [es:di + 48], 0
        cmp bx, STEPS
        jb answer
        mov word [es:di + 48], 2
        jmp answer
nothing:
        xor ax, ax
        cwd
        ret

quit:   cli
        mov al, 0
        mov dx, UART + 1
        out dx, al
        mov dx, UART + 4
        out dx, al
        in al, 21h
        mov ah, [old_mask]
        and ah, 10h
        or al, ah
        out 21h, al
        xor ax, ax
        mov es, ax
        mov di, 0Ch * 4
        mov si, old_vector
        movsw
        movsw
        sti
        say "pointer quit"
        say_word [wanted]
        say 13, 10
        jmp answer

on_irq: push ax
        push dx
        mov dx, UART + 2
        in al, dx
        cmp word [cs:steps], STEPS
        jae .done
        inc word [cs:steps]
        mov dx, UART
        out dx, al
.done:  mov al, 20h
        out 20h, al
        pop dx
        pop ax
        iret

        printing_routines
