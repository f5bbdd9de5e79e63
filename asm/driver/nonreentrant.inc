; The header of a pointer with a stack of its own. Include it first, after defining HEAD_TRACKER
; if the driver is one.
;
; The driver defines `driver_entry`, a near routine that finds its arguments with `argument(n)`,
; may change any register but SS, and gives its result in DX:AX. DS and SS are the driver's.

%include "stamp.inc"

ARGUMENT_WORDS equ 4
; The caller's SS and SP lie above the arguments.
ARGUMENTS_AT equ DRIVER_STACK_TOP - 4 - 2 * ARGUMENT_WORDS

%ifdef HEAD_TRACKER
    stamp "H"
%else
    stamp "P"
%endif
    jmp near driver_switch
    db 0
driver_guard:
    times GUARD_WORDS dw GUARD
driver_stack:
    room_for_stack

driver_switch:
    push bp
    mov bp, sp
    push si
    push di
    push ds
    mov ax, cs
    mov es, ax
    push ss
    pop ds
    lea si, argument(0)
    mov di, ARGUMENTS_AT
    mov cx, ARGUMENT_WORDS
    cld
    rep movsw
    mov ds, ax
    mov [di], sp
    mov [di + 2], ss
    pushf
    pop bx
    cli                                 ; the first 8088s allow an interrupt between the next two
    mov ss, ax
    mov sp, ARGUMENTS_AT
    push bx
    popf
    mov bp, ARGUMENTS_AT - 6
    call driver_entry
    pushf
    pop bx
    cli
    mov ss, [cs:DRIVER_STACK_TOP - 2]
    mov sp, [cs:DRIVER_STACK_TOP - 4]
    push bx
    popf
    mov bx, 2 * GUARD_WORDS
.check:
    cmp word [cs:driver_guard - 2 + bx], GUARD
    je .intact
    mov word [cs:driver_guard - 2 + bx], GUARD
    mov word [cs:driver_fault], FAULT_STACK
.intact:
    sub bx, 2
    jnz .check
    pop ds
    pop di
    pop si
    pop bp
    retf
