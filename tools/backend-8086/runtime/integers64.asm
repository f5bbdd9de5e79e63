; 64-bit arithmetic. The left operand is in CX:BX:DX:AX, and the right one on the stack.

WORDS equ 4

%macro push_registers 0
    push cx
    push bx
    push dx
    push ax
%endmacro

%macro pop_registers 0
    pop ax
    pop dx
    pop bx
    pop cx
%endmacro

; Adds CX:BX times %2:%1 to DI:SI. A widened 32-bit number has 0 or -1 there, which needs no MUL.
%macro add_cross_product 2
    mov ax, bx
    or ax, cx
    jz %%added
    mov ax, bx
    and ax, cx
    inc ax
    jz %%subtract
    xchg ax, cx
    mul word %1
    add di, ax
    mov ax, %2
    mul bx
    add di, ax
    mov ax, %1
    mul bx
    add si, ax
    adc di, dx
    jmp %%added
%%subtract:
    sub si, %1
    sbb di, %2
%%added:
%endmacro

; Adds CX times %1 to DI:SI:BX.
%macro add_middle_product 1
    mov ax, %1
    mul cx
    add bx, ax
    adc si, dx
    adc di, 0
%endmacro

; The whole product of the low halves, plus each high half times the other low half.
routine __muldi3, 8
    push bp
    mov bp, sp
    push si
    push di
    push ax
    push dx
    xor si, si
    xor di, di
    add_cross_product stack_argument(0), stack_argument(1)
    mov bx, stack_argument(2)
    mov cx, stack_argument(3)
    add_cross_product [bp - 6], [bp - 8]
    mov cx, [bp - 6]
    mov ax, stack_argument(0)
    mul cx
    mov [bp - 6], ax
    mov bx, dx
    add_middle_product stack_argument(1)
    pop cx
    add_middle_product stack_argument(0)
    xchg ax, cx
    mul word stack_argument(1)
    add ax, si
    adc dx, di
    mov cx, dx
    mov dx, bx
    xchg bx, ax
    pop ax
    pop di
    pop si
    pop bp
    ret

%macro divide_word 1
    xchg ax, %1
    div word [si]
    xchg ax, %1
%endmacro

; Divides the registers by the number at SI, and leaves the remainder there. Changes DI.
routine __divide_by_memory, 0
    push bp
    mov di, [si + 4]
    or di, [si + 6]
    jnz .long_divisor
    or di, [si + 2]
    jnz .two_words
    mov bp, dx
    xor dx, dx
    divide_word cx
    divide_word bx
    divide_word bp
    div word [si]
    mov [si], dx
    mov dx, bp
    pop bp
    ret
.two_words:
    jmp __divide_by_two_words
    ; The remainder grows in place, and the divisor moves to the stack. The quotient has only 32
    ; bits, so the dividend's high half is the first remainder.
.long_divisor:
%assign offset 6
%rep WORDS
    xor di, di
    xchg di, [si + offset]
    push di
    %assign offset offset - 2
%endrep
    mov bp, sp
    xchg bx, [si]
    xchg cx, [si + 2]
    mov cl, 32
.bit:
    shl ax, 1
    rcl dx, 1
    rcl word [si], 1
    rcl word [si + 2], 1
    rcl word [si + 4], 1
    rcl word [si + 6], 1
%assign offset 6
%rep WORDS
    mov di, [bp + offset]
    cmp [si + offset], di
%if offset
    jne .compared
%endif
    %assign offset offset - 2
%endrep
.compared:
    jb .next
%assign offset 0
%rep WORDS
    mov di, [bp + offset]
    sbb [si + offset], di
    %assign offset offset + 2
%endrep
    inc ax
.next:
    loop .bit
    add sp, 2 * WORDS
    pop bp
    ret

; The rest of __divide_by_memory for a divisor of two words, the higher of which is in DI. This is
; long division in base 65,536. Both numbers are first scaled until the divisor's top bit is set,
; so that one DIV guesses each digit to within two.
routine __divide_by_two_words, 0
    push_registers
    mov bp, sp
    mov ax, 1
    test di, di
    js .scale
    inc di
    xchg dx, ax
    xor ax, ax
    div di
.scale:
    xchg di, ax
    mov ax, [si + 2]
    mul di
    xchg cx, ax
    mov ax, [si]
    mul di
    add dx, cx
    mov [si], ax
    mov [si + 2], dx
%assign offset 0
%rep WORDS
    mov ax, [bp + offset]
    mul di
%if offset
    add ax, bx
    adc dx, 0
%endif
%if offset < 6
    mov [bp + offset], ax
    mov bx, dx
%endif
    %assign offset offset + 2
%endrep
%assign offset 4
%rep WORDS - 1
    mov cx, [bp + offset]
    call .digit
    mov [bp + offset], cx
    %assign offset offset - 2
%endrep
    xchg cx, ax
    xchg ax, dx
    xor dx, dx
    div di
    mov [si + 2], ax
    xchg ax, cx
    div di
    mov [si], ax
    pop_registers
    xor cx, cx
    pop bp
    ret

; Divides DX:AX:CX, and leaves the digit in CX and the remainder in DX:AX. Changes BX.
.digit:
    cmp dx, [si + 2]
    je .guess_base
    div word [si + 2]
    mov bx, dx
    push ax
    mul word [si]
.subtract:
    xchg ax, cx
    xchg dx, bx
    sub ax, cx
    sbb dx, bx
    pop cx
    jnc .found
.too_high:
    dec cx
    add ax, [si]
    adc dx, [si + 2]
    jnc .too_high
.found:
    ret
    ; The guess is 65,536, on which DIV would fault.
.guess_base:
    xchg bx, ax
    xor ax, ax
    push ax
    mov dx, [si]
    jmp .subtract

routine __negate_registers, 0
    not cx
    not bx
    not dx
    neg ax
    sbb dx, -1
    sbb bx, -1
    sbb cx, -1
    ret

; Exchanges the registers with the number at SI.
routine __exchange_with_memory, 0
    xchg ax, [si]
    xchg dx, [si + 2]
    xchg bx, [si + 4]
    xchg cx, [si + 6]
    ret

; Makes both the registers and the number at SI positive.
routine __absolute_operands, 0
    test byte [si + 7], 80h
    jz .left
    call __exchange_with_memory
    call __negate_registers
    call __exchange_with_memory
.left:
    test cx, cx
    jns .done
    jmp __negate_registers
.done:
    ret

; division NAME, IS_SIGNED, WANTS_REMAINDER
%macro division 3
routine %1, 8
    push si
    push di
    mov si, sp
    add si, 6
%if %2
    mov di, cx
%if !%3
    xor di, [si + 6]
%endif
    push di
    call __absolute_operands
%endif
    call __divide_by_memory
%if %3
    call __exchange_with_memory
%endif
%if %2
    pop di
    test di, di
    jns .done
    call __negate_registers
.done:
%endif
    pop di
    pop si
    ret
%endmacro

division __udivdi3, 0, 0
division __umoddi3, 0, 1
division __divdi3, 1, 0
division __moddi3, 1, 1

; shift NAME, FIRST_STEP, LATER_STEPS, and the registers in the order that the bits travel.
%macro shift 7
routine %1, 5
    push si
    mov si, sp
    mov si, [si + 4]
    and si, 63
.words:
    cmp si, 16
    jb .bits
    mov %7, %6
    mov %6, %5
    mov %5, %4
%ifidn %2, sar
    shl %4, 1
    sbb %4, %4
%else
    xor %4, %4
%endif
    sub si, 16
    jmp .words
.bit:
    %2 %4, 1
    %3 %5, 1
    %3 %6, 1
    %3 %7, 1
.bits:
    dec si
    jns .bit
    pop si
    ret
%endmacro

shift __ashldi3, shl, rcl, ax, dx, bx, cx
shift __lshrdi3, shr, rcr, cx, bx, dx, ax
shift __ashrdi3, sar, rcr, cx, bx, dx, ax
