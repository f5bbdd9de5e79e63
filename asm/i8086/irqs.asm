; Hardware interrupts.

extern m2v_irq

IRQ_STACK_BYTES equ 1024

zeros irq_stack
    resb IRQ_STACK_BYTES

; Five bytes for each of IRQs 0 to 15.
routine m2v_irq_entries, 0
%assign irq 0
%rep 16
    push ax
    mov al, irq
    jmp short .common
%assign irq irq + 1
%endrep

.common:
    push ax                             ; these two words will be the next handler's address
    push dx
    push bx
    push cx
    push es
    mov ah, 0
    call_on_stack m2v_irq, irq_stack, IRQ_STACK_BYTES
    pop es
    pop cx
    pop bx
    ; m2v_irq gave the handler to go on to in DX:AX, or a segment of 0.
    test dx, dx
    jnz .pass_on
    pop dx
    pop ax
    pop ax
    iret
.pass_on:
    push bp
    mov bp, sp
    mov [bp + 4], ax
    xchg dx, [bp + 6]
    xchg ax, dx
    pop bp
    pop dx
    retf
