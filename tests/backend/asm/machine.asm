; The other half of src/bin/machine.rs, written from docs/backend.md.

extern BONUS, weigh, on_timer

; (a: u8, b: u32, c: u32, d: i16) has c's low word in the last register, and the rest on the
; stack. Returns a nibble for each word, and BONUS at the top.
routine scatter, 6
    push bp
    mov bp, sp
    mov ah, dl
    mov dl, bl
    mov dh, cl
    mov bl, stack_argument(0)
    mov bh, stack_argument(1)
    mov cx, [BONUS]
    pop bp
    ret

; (a: u16, b: u64, c: u16) has all of b on the stack, and c in the next register. Only the stack
; words after all four registers count as a fifth.
routine after_wide, 8
    push bp
    mov bp, sp
    add ax, stack_argument(0)
    add ax, stack_argument(1)
    add dx, stack_argument(2)
    add dx, stack_argument(3)
    pop bp
    ret

; Returns function(weigh(1, 2, 3, 4, 5, 6), 7FFFFh).
routine call_back, 1
    push si
    xchg si, ax
    mov ax, 6
    push ax
    dec ax
    push ax
    mov ax, 1
    mov dx, 2
    mov bx, 3
    mov cx, 4
    call weigh
    add sp, 4
    mov dx, 0FFFFh
    mov bx, 7
    call si
    pop si
    ret

datum GREETING
    db "hello"

zeros tickets
    resw 1

routine next_ticket, 0
    inc word [tickets]
    mov ax, [tickets]
    ret

TIMER_VECTOR equ 8 * 4
TIMER_STACK_BYTES equ 512

zeros timer_stack
    resb TIMER_STACK_BYTES

code_datum other_handler
    dw timer_entry, 0

; Swaps the handlers, and sets the timer's divisor to CX.
routine swap_timer, 0
    xor ax, ax
    mov es, ax
    cli
    mov ax, [cs:other_handler]
    xchg ax, [es:TIMER_VECTOR]
    mov [cs:other_handler], ax
    mov ax, [cs:other_handler + 2]
    xchg ax, [es:TIMER_VECTOR + 2]
    mov [cs:other_handler + 2], ax
    mov al, 36h
    out 43h, al
    xchg ax, cx
    out 40h, al
    mov al, ah
    out 40h, al
    sti
    ret

routine hook_timer, 0
    mov [cs:other_handler + 2], cs
    mov cx, 97
    jmp swap_timer

routine unhook_timer, 0
    xor cx, cx
    jmp swap_timer

; Spoils DS and the direction flag first, as if it had interrupted DOS.
routine timer_entry, 0
    push ds
    push ax
    push cs
    pop ds
    std
    call_from_interrupt on_timer, timer_stack, TIMER_STACK_BYTES
    mov al, 20h
    out 20h, al
    pop ax
    pop ds
    iret
