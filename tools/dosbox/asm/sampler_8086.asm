; Samples in real mode: those of an 8086 program, and those of DOS and the BIOS under any program.

; How far up the stack a call from the program is looked for.
SYSTEM_WORDS    equ 128
SAVED_WORDS     equ 10
CALL_OPCODE     equ 0E8h

first_segment   dw 0

on_real_breakpoint:
    push bp
    mov bp, sp
    push ax
    push dx
    push ds
    push cs
    pop ds
    mov dx, [bp + 6]
    call pass_breakpoint
    mov [bp + 6], dx
    pop ds
    pop dx
    pop ax
    pop bp
    iret

on_real_sample:
    push bp
    mov bp, sp
    push ax
    push bx
    push cx
    push dx
    push si
    push di
    push ds
    push es
    push cs
    pop ds
    mov bl, IN_SYSTEM
    les si, [current_psp]
    mov si, [es:si]
    mov ax, cs
    cmp si, ax
    je .without_callers                 ; the program is not there yet, or no more
    cmp byte [header.is_386], 0
    jne .under_386
    add si, 10h
    mov [first_segment], si
    mov di, [bp + 4]
    sub di, si
    cmp di, [header.code_paragraphs]
    jae .in_system
    mov bl, IN_PROGRAM
    call begin_sample
    mov ax, [bp + 2]
    add bp, 8
    call walk_8086
    jmp .done
.in_system:
    call begin_sample
    call walk_from_system_call
    jmp .done
.under_386:
    call trap_on_return
.without_callers:
    call begin_sample
.done:
    end_line
    pop es
    pop ds
    pop di
    pop si
    pop dx
    pop cx
    pop bx
    pop ax
    pop bp
    iret

; Looks above BP for the program's segment, and just above that for the call that left it.
walk_from_system_call:
    push ss
    pop es
    lea di, [bp + 8]
    mov ax, [first_segment]
    mov cx, SYSTEM_WORDS
    cld
    repne scasw
    jne walk_8086.done
    mov es, ax
    mov bp, di
    mov cx, SAVED_WORDS
.next:
    mov bx, [bp]
    add bp, 2
    cmp byte [es:bx - 3], CALL_OPCODE
    jne .other
    lea ax, [bx - 1]
    add bx, [es:bx - 2]
    xor di, di
    cmp bx, [header.system_calls]
    je walk_8086
    cmp bx, [header.system_calls + 2]
    je walk_8086
.other:
    loop .next
    ret

; Logs offset AX of the segment that is DI paragraphs after the first, and then its callers. BP is
; the stack pointer there.
walk_8086:
    mov cl, 4
    mov bx, ax
    shr bx, cl
    add bx, di                          ; the paragraph
    cmp bx, [header.code_paragraphs]
    jae .done
    and ax, 0Fh
    mov dl, bl
    mov dh, 0
    shl dx, cl
    or ax, dx
    mov dl, al
    log_12_bits
    mov al, bh
    mov ah, 0
    log_12_bits

    and dl, 63
    and bl, ~3
    mov es, [table]
    mov si, [es:bx]
    mov ax, [es:bx + 2]
    add ax, [table]
    mov es, ax
.run:
    add si, 3
    cmp dl, [es:si - 3]
    ja .run
    mov dx, [es:si - 2]
    cmp dx, UNKNOWN_FRAME
    je .done
    shr dx, 1                           ; carry for a far return
    sbb bx, bx
    shl dx, 1
    add bp, dx
    mov ax, [bp]
    dec ax
    add bp, 2
    test bx, bx
    jz .next
    mov di, [bp]
    sub di, [first_segment]
    add bp, 2
.next:
    dec byte [frames_left]
    jnz walk_8086
.done:
    ret
