; Calls to DOS, the BIOS and drivers, on a copy of the registers.

; struct Registers in src/sys/real.rs.
REGISTER_WORDS equ 10

; How many calls are under way.
zeros m2v_real_calls
    resw 1

; Where to go instead of returning from the outermost, or 0.
zeros m2v_after_real_call
    resw 1

; (vector, &registers)
routine m2v_interrupt, 2
    mov ah, 0
    xchg bx, ax
    shl bx, 1
    shl bx, 1
    xor cx, cx
    mov es, cx
    les ax, [es:bx]
    mov bx, dx
    mov dx, es
    inc cx
    jmp m2v_call

; (address, &registers, is_interrupt)
routine m2v_call, 4
    inc word [m2v_real_calls]
    push si
    push di
    push bp
    push ds
    pushf
    push bx
    mov si, 0202h                       ; interrupts on
    jcxz .far_call
    push si
    mov si, 2
.far_call:
    push cs
    mov cx, .back
    push cx
    push si
    push dx
    push ax
    mov ax, [bx]
    mov cx, [bx + 4]
    mov dx, [bx + 6]
    mov si, [bx + 8]
    mov di, [bx + 10]
    mov bp, [bx + 12]
    mov es, [bx + 16]
    push word [bx + 2]
    mov ds, [bx + 14]
    pop bx
    iret

.back:
    pushf
    push es
    push ds
    push bp
    push di
    push si
    push dx
    push cx
    push bx
    push ax
    mov ax, ss
    mov ds, ax
    mov es, ax
    mov si, sp
    mov di, [si + REGISTER_WORDS * 2]
    mov cx, REGISTER_WORDS
    cld
    rep movsw
    lea sp, [si + 2]
    popf
    pop ds
    pop bp
    pop di
    pop si
    dec word [m2v_real_calls]
    jnz .done
    mov cx, [m2v_after_real_call]
    jcxz .done
    jmp cx
.done:
    ret
