; The start of a switcher in Rust.

%define DRIVER_END __stack_top

code_datum driver_header
%include "reentrant.inc"
%include "rust_calls.inc"

; `entry` in drivers/kit/src/format.rs.
ENTRY_MAIN equ 16

routine driver_entry, 0
    mov ax, ENTRY_MAIN
    mov cx, argument(0)
    mov dx, argument(1)
    jmp call_rust_from_anywhere
