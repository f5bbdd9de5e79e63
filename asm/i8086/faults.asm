; The faults that real mode can catch, and what a crash report tells of the stack.
; An address has its offset in the low word, and its segment in the high word, counted in
; paragraphs after the root. src/sys/i8086/faults.rs has the other half.

extern m2v_fault, __stack_limit, __calling_segment

; The main stack may be what has failed.
FAULT_STACK_BYTES equ 2048
FAULT_DIVISION equ 0
FAULT_ABORT equ 6
FAULT_STACK equ 12

; Each call between segments takes two words more.
MAX_WORDS equ 24
MAX_SEGMENTED_WORDS equ 48
; An IRQ handler's stack is among the statics, and to read on from there would hold up the clock.
HANDLER_BYTES equ 256

NEAR_CALL equ 0E8h
FAR_CALL equ 9Ah
INDIRECT_CALL equ 10FFh                 ; with the bits of the operand cleared

; The words that m2v_note_stack keeps lie at its far end.
zeros m2v_fault_stack
    resb FAULT_STACK_BYTES

final_routine m2v_on_division_error, 0
    pop dx
    pop bx
    pop ax
    mov ax, cs
    sub bx, ax
    mov ax, FAULT_DIVISION
    jmp report_fault

final_routine abort, 0
    mov ax, FAULT_ABORT
    jmp report_caller

final_routine __stack_overflow, 0
    mov ax, FAULT_STACK
    jmp report_caller

final_routine report_caller, 1
    pop dx
    mov bx, [__calling_segment]
    jmp report_fault

; Goes to m2v_fault(number, address, sp), with the number in AX, the address after the culprit in
; BX:DX, and the culprit's SP.
final_routine report_fault, 3
    dec dx
    mov cx, sp
    data_segment si
    cli
    mov ds, si
    mov ss, si
    mov sp, m2v_fault_stack + FAULT_STACK_BYTES
    mov word [__stack_limit], 0
    cld
    call m2v_fault

; Starts m2v_note_stack: SI walks the stack up to DX, and DI the notes.
%macro begin_notes 0
    test ax, ax
    jnz %%has_start
    mov ax, sp
%%has_start:
    push si
    push di
    xchg si, ax
    mov di, m2v_fault_stack
    mov dx, __stack_top
    cmp si, __stack_bottom
    jae %%has_end
    lea dx, [si + HANDLER_BYTES]
%%has_end:
    lodsw
%endmacro

; Notes the word before SI, and clears carry if that makes %1 of them.
%macro note_word 1
    mov ax, [si - 2]
    mov [di], ax
    mov [di + 2], si
    add di, 4
    cmp di, m2v_fault_stack + %1 * 4
%endmacro

; Sets ZF if a near call can end at CS:BX + 4. Changes AX, BX and CX.
%macro find_near_call 0
    cmp byte [cs:bx + 1], NEAR_CALL
    je %%done
    mov cx, 3
%%next:
    mov ax, [cs:bx]
    inc bx
    and ah, 38h
    cmp ax, INDIRECT_CALL
    loopne %%next
%%done:
%endmacro

%macro end_notes 0
    xchg ax, di
    sub ax, m2v_fault_stack
    shr ax, 1
    shr ax, 1
    pop di
    pop si
    ret
%endmacro

; (from, segment) notes the stack for cargo-dos, which has the unwind data, and gives the number of
; notes. Each is a word and the address after it. To keep the report short, the words that cannot be
; return addresses are left out, except the first. A `from` of 0 stands for this routine's own.
routine m2v_note_stack, 2
    begin_notes
.keep:
    note_word MAX_WORDS
    jae .done
.next:
    cmp si, dx
    jae .done
    lodsw
    sub ax, 4
    cmp ax, __code_end - 3
    jae .next
    xchg bx, ax
    find_near_call
    je .keep
    jmp .next
.done:
    end_notes

; A near return address is in `segment`, whose code was running at `from`, or in that of a far one
; before it. So this pushes all of those segments, above a zero, and tries each.
segmented_routine m2v_note_stack, 2
    mov cx, cs
    add cx, dx
    begin_notes
    push bp
    xor ax, ax
    push ax
    push cx
.keep:
    note_word MAX_SEGMENTED_WORDS
    jae .done
.next:
    cmp si, dx
    jae .done
    lodsw
    cmp ax, 4
    jb .next
    xchg bx, ax
    mov ax, [si]
    mov es, ax
    mov cx, cs
    sub ax, cx
    cmp ax, __data_paragraphs
    jae .near
    cmp byte [es:bx - 5], FAR_CALL
    jne .near
    mov bp, sp
.look_up:
    mov cx, [bp]
    add bp, 2
    cmp cx, [si]
    je .keep
    test cx, cx
    jnz .look_up
    push es
    jmp .keep
.near:
    mov bp, sp
.try:
    mov cx, [bp]
    jcxz .in_root
    mov es, cx
    add bp, 2
    cmp byte [es:bx - 3], NEAR_CALL
    jne .try
    jmp .keep
.in_root:                               ; where all calls through pointers are made
    sub bx, 4
    cmp bx, __code_end - 3
    jae .next
    find_near_call
    jne .next
    jmp .keep
.done:
    pop ax
    test ax, ax
    jnz .done
    pop bp
    end_notes
