; Where DOS hands over, and the ways out that do not start in Rust.

extern m2v_start, m2v_fault, __stack_limit

; The main stack may be what has failed.
FAULT_STACK_BYTES equ 2048
FAULT_DIVISION equ 0
FAULT_ABORT equ 6
FAULT_STACK equ 12
BIOS_KEY_START equ 480h

; struct Handover in src/sys/i8086/stub.rs.
zeros m2v_handover
.psp:           resw 1
.break_pressed: resb 1
.drive_error:   resb 1

final_routine _start, 0
    start_up
    mov [m2v_handover.psp], dx
    ; Left to DOS, Ctrl-C or "Abort" would end the program with no clean-up. DOS puts both vectors
    ; back at exit.
    xor ax, ax
    mov es, ax
    mov di, 23h * 4
    mov ax, m2v_on_break
    stosw
    mov ax, cs
    stosw
    mov ax, on_critical_error
    stosw
    mov ax, cs
    stosw
    ; The PC's first two BIOSes have the keyboard's buffer in its usual place, but do not say so.
    mov di, BIOS_KEY_START
    xor ax, ax
    cmp [es:di], ax
    jne .has_pointers
    mov al, 1Eh
    stosw
    mov al, 3Eh
    stosw
.has_pointers:
    call m2v_start

final_routine __exit, 1
    mov ah, 4Ch
    int 21h

routine m2v_on_break, 0
    push ds
    push ax
    data_segment ax
    mov ds, ax
    mov byte [m2v_handover.break_pressed], 1
    pop ax
    pop ds
    iret

routine on_critical_error, 0
    push ds
    data_segment ax
    mov ds, ax
    lea ax, [di + 13h]                  ; the matching DOS error code
    mov [m2v_handover.drive_error], al
    pop ds
    mov al, 3                           ; fail the call
    iret

routine m2v_code_segment, 0
    mov ax, cs
    ret

zeros fault_stack
    resb FAULT_STACK_BYTES

; These find the address after the culprit on the stack, and go to
; m2v_fault(number, address, sp).
final_routine m2v_on_division_error, 0
    mov ax, FAULT_DIVISION
    jmp report_fault

final_routine abort, 0
    mov ax, FAULT_ABORT
    jmp report_fault

final_routine __stack_overflow, 0
    mov ax, FAULT_STACK
    jmp report_fault

final_routine report_fault, 1
    pop dx
    mov bx, sp
    data_segment cx
    cli
    mov ds, cx
    mov ss, cx
    mov sp, fault_stack + FAULT_STACK_BYTES
    mov word [__stack_limit], 0
    cld
    call m2v_fault

routine m2v_data_segment, 0
    mov ax, ds
    ret
