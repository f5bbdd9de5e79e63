; The start of a pointer or head tracker in Rust.

%define DRIVER_END __stack_top

code_datum driver_header
%include "nonreentrant.inc"
%include "rust_calls.inc"

; `entry` in drivers/kit/src/format.rs.
ENTRY_MAIN equ 16
ENTRY_IRQ equ 2

routine driver_entry, 0
    mov ax, ENTRY_MAIN
    lea dx, argument(0)
    mov bx, driver_stack
    jmp call_rust

routine m2v_driver_irq, 0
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
    mov ax, ENTRY_IRQ
    call call_rust_from_anywhere
    pop es
    pop ds
    pop di
    pop si
    pop dx
    pop cx
    pop bx
    pop ax
    iret
