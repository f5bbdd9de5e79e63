; Hardware interrupts.

extern m2v_irq, m2v_after_real_call, __stack_limit, __stack_overflow
extern m2v_real_calls, m2v_held, m2v_deferred, m2v_defer_irq, m2v_serve_deferred

; A handler that calls DOS or the BIOS may be interrupted, so each level has its own stack. They
; rise, which leaves a handler that ends the program all that is below it.
LEVEL_BYTES equ 1024
LEVELS equ 3
EXIT_BYTES equ 1280

zeros irq_stacks
    resb EXIT_BYTES + LEVEL_BYTES * LEVELS
.end:
.suspended: resw 1

datum level_top
    dw irq_stacks + EXIT_BYTES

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
    push bp
    push si
    push di
    push ds
    push es
    data_segment cx
    mov ds, cx
    ; A handler is a critical section too. See critical.asm.
    mov bx, [m2v_real_calls]
    inc bx
    xchg bx, [m2v_held]
    cmp bx, [m2v_held]
    jne .may_run
    call m2v_defer_irq
    xor dx, dx
    jmp leave_level.restore
.may_run:
    push bx
    mov bx, [level_top]
    cmp bx, irq_stacks.end
    jb .has_room
    call __stack_overflow
.has_room:
    lea dx, [bx + LEVEL_BYTES]
    mov [level_top], dx
    mov si, ss
    mov di, sp
    mov ss, cx
    mov sp, dx
    add bx, STACK_BUDGET
    xchg bx, [__stack_limit]
    push bx
    push si
    push di
    cld
    mov ah, 0
    call m2v_irq
    cli
    sub word [level_top], LEVEL_BYTES
leave_level:
    pop di
    pop si
    pop word [__stack_limit]
    mov ss, si
    mov sp, di
    pop word [m2v_held]
    cmp byte [m2v_deferred], 0
    je .restore
    call m2v_serve_deferred
.restore:
    pop es
    pop ds
    pop di
    pop si
    pop bp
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

; Calls the Rust function at CX with AX, from a handler that has loaded DS, has not acknowledged its
; interrupt, and keeps interrupts off. So no other handler can want the next level's stack meanwhile.
routine m2v_call_on_irq_stack, 0
    push si
    push di
    mov bx, [level_top]
    cmp bx, irq_stacks.end
    jb .has_room
    call __stack_overflow
.has_room:
    mov si, ss
    mov di, sp
    mov dx, ds
    mov ss, dx
    lea sp, [bx + LEVEL_BYTES]
    add bx, STACK_BUDGET
    xchg bx, [__stack_limit]
    push bx
    call cx
    pop word [__stack_limit]
    mov ss, si
    mov sp, di
    pop di
    pop si
    ret

; Returns from the interrupt that is being served but keeps its stack, so that this call can
; return in turn once the call to DOS or the BIOS that is under way is over.
routine m2v_irq_suspend, 0
    cli
    push si
    push di
    push bp
    mov [irq_stacks.suspended], sp
    mov word [m2v_after_real_call], .resume
    mov ax, [level_top]
    sub ax, 6
    xchg sp, ax
    xor dx, dx
    jmp leave_level
.resume:
    mov word [m2v_after_real_call], 0
    mov sp, [irq_stacks.suspended]
    pop bp
    pop di
    pop si
    ret
