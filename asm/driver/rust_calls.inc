; From a header to the Rust of a driver, which always needs SS = DS. Include it after the header.

extern m2v_driver_call, __stack_limit

; What an interrupt and the BIOS's handler for it may take of any stack.
INTERRUPT_BYTES equ 256
; A reentrant entry may interrupt another, so each takes the next of these stacks.
LEVEL_BYTES equ 896
LEVELS equ 3
ARGUMENT_BYTES equ 20

zeros levels
    resb LEVEL_BYTES * LEVELS
.end:

datum free_level
    dw levels

; Where a fault finds the frame of the innermost `call_rust`.
zeros way_back
    resw 1

; Runs entry AX with the arguments at DX, on this stack, whose bottom is BX. DS must be CS.
routine call_rust, 0
    pushf
    push si
    push di
    push bp
    push word [__stack_limit]
    push word [way_back]
    mov [way_back], sp
    add bx, INTERRUPT_BYTES + STACK_BUDGET
    mov [__stack_limit], bx
    cld
    call m2v_driver_call
.back:
    mov sp, [way_back]
    pop word [way_back]
    pop word [__stack_limit]
    pop bp
    pop di
    pop si
    popf
    ret

; Runs entry AX with the arguments CX and DX, from any stack. DS must be CS. Changes SI and DI.
routine call_rust_from_anywhere, 0
    pushf
    pop di
    cli
    mov bx, [free_level]
    cmp bx, levels.end
    jae .too_deep
    add word [free_level], LEVEL_BYTES
    mov si, ss
    mov [bx + LEVEL_BYTES - 2], si
    mov [bx + LEVEL_BYTES - 4], sp
    mov si, ds
    mov ss, si
    lea sp, [bx + LEVEL_BYTES - 4 - ARGUMENT_BYTES + 4]
    push dx
    push cx
    mov dx, sp
    push di
    popf
    call call_rust
    cli
    add sp, ARGUMENT_BYTES
    pop bx
    pop ss
    mov sp, bx
    sub word [free_level], LEVEL_BYTES
.done:
    push di
    popf
    ret
.too_deep:
    mov word [driver_fault], FAULT_STACK
    xor ax, ax
    cwd
    jmp .done

; A driver cannot end the program. It gives up the call, and leaves word for the loader.
final_routine __stack_overflow, 0
    mov word [driver_fault], FAULT_STACK
    jmp give_up

final_routine abort, 0
    xor ax, ax
    jmp m2v_driver_panic

; (line)
final_routine m2v_driver_panic, 1
    mov [driver_fault_line], ax
    mov word [driver_fault], FAULT_PANIC
    jmp give_up

final_routine give_up, 0
    xor ax, ax
    cwd
    jmp call_rust.back
