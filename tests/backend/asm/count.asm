; Counts the translated instructions that a function executes, by single-stepping it.

extern print_word

TRAP_FLAG equ 100h

code_datum count
    dd 0

; AX is the function. Prints the count's high word and its low word.
routine count_instructions, 1
    push ax
    push ds
    push cs
    pop ds
    mov dx, on_step
    mov ax, 2501h
    int 21h
    pop ds
    pop bx
    pushf
    pushf
    pop ax
    or ax, TRAP_FLAG
    push ax
    popf
    call bx
    popf
    mov ax, [cs:count + 2]
    call print_word
    mov ax, [cs:count]
    jmp print_word

routine on_step, 0
    push bp
    mov bp, sp
    push ax
    mov ax, cs
    cmp ax, [bp + 4]
    jne .done
    cmp word [bp + 2], __translated_start
    jb .done
    add word [cs:count], 1
    adc word [cs:count + 2], 0
.done:
    pop ax
    pop bp
    iret
