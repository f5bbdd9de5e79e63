; Quick ticks: the timer interrupt for when no handler of the program's own is due.
; src/time/ticker/cpu/i8086.rs sets it up, and describes the variables. Full ticks are the reference.

%include "ticks.inc"

extern m2v_irq_entries, m2v_call_on_irq_stack, m2v_held

PIC equ 20h
END_OF_INTERRUPT equ 20h
READ_REQUESTS equ 0Ah
PIT_COUNTER equ 40h
PIT_CONTROL equ 43h
BIOS_TICKS equ 46Ch

struc ticks
.next_handler: resd 1
.ring_once: resw 1                      ; Rust that rings an alarm
.period: resw 1                         ; or 0 if the next tick must be a full one
.busy_at: resw 1                        ; until the low word of the time is this, no alarm is due
endstruc

%define T(field) m2v_ticks + ticks. %+ field

zeros m2v_ticks
    resb ticks_size

; Its low word overflows just when the BIOS is owed a tick.
zeros m2v_elapsed
    resw 4

zeros m2v_expected_bios_ticks
    resw 1

zeros m2v_first_alarm
    resw 1

zeros m2v_next_full_tick
    resd 1

; Goes on from an entry that has pushed AX and DS, and loaded the data segment.
%macro serve_tick 0
    mov ax, [m2v_elapsed]
    add ax, [T(period)]
    jc %%for_bios
    cmp ax, [T(busy_at)]
    jae %%busy
    mov [m2v_elapsed], ax
%%served:
    mov al, END_OF_INTERRUPT
    out PIC, al
    pop ds
    pop ax
    iret
%%for_bios:
    jmp m2v_pass_tick_on
%%busy:
    cmp word [T(period)], 0
    je .full
    cmp ax, [m2v_next_full_tick]
    push ax
    mov ax, [m2v_elapsed + 2]
    sbb ax, [m2v_next_full_tick + 2]
    pop ax
    jns .full
    call m2v_ring_alarms
    jmp %%served
.full:
    pop ds
    pop ax
    jmp m2v_irq_entries
%endmacro

routine m2v_quick_tick, 0
    push ax
    push ds
    data_segment ax
    mov ds, ax
    serve_tick

; A PCjr's BIOS counts ticks itself during a floppy transfer, and its keyboard lets IRQs into
; critical sections. The full tick deals with both.
routine m2v_quick_tick_on_pcjr, 0
    push ax
    push ds
    xor ax, ax
    mov ds, ax
    push word [BIOS_TICKS]
    data_segment ax
    mov ds, ax
    pop ax
    xor ax, [m2v_expected_bios_ticks]
    or ax, [m2v_held]
    jnz .full
    serve_tick

; Goes on from serve_tick when the time in AX has overflowed.
routine m2v_pass_tick_on, 0
    push ax
    cmp ax, [m2v_next_full_tick]
    mov ax, [m2v_elapsed + 2]
    inc ax
    sbb ax, [m2v_next_full_tick + 2]
    pop ax
    js .is_quick
    pop ds
    pop ax
    jmp m2v_irq_entries
.is_quick:
    add word [m2v_elapsed + 2], 1
    adc word [m2v_elapsed + 4], 0       ; the top word is not due for seven years
    inc word [m2v_expected_bios_ticks]
    call m2v_ring_alarms
    push bp                             ; the handler's address takes the place of DS and AX
    mov bp, sp
    mov ax, [T(next_handler) + 2]
    xchg ax, [bp + 4]
    push ax
    mov ax, [T(next_handler)]
    xchg ax, [bp + 2]
    mov ds, ax
    pop ax
    pop bp
    retf

; Takes the low word of this tick's time in AX. Rings each alarm until it has caught up, and works out
; busy_at. Keeps every other register.
routine m2v_ring_alarms, 0
    mov [m2v_elapsed], ax
    mov word [T(busy_at)], 0FFFFh
    push si
    mov si, [m2v_first_alarm]
    test si, si
    jz .done
.look:
    mov ax, [si + alarm.due + 2]
    sub ax, [m2v_elapsed + 2]
    js .ring
    jnz .next
    mov ax, [si + alarm.due]
    cmp ax, [m2v_elapsed]
    jbe .ring
    cmp ax, [T(busy_at)]
    jae .next
    mov [T(busy_at)], ax
.next:
    mov si, [si + alarm.next]
    test si, si
    jnz .look
.done:
    pop si
    ret

.ring:
    push bx
    push cx
    push dx
    push es
    cld
    mov cx, [si + alarm.quick]
    jcxz .in_rust
    mov ax, si
    call cx
    test dx, dx
    js .in_rust
    add [si + alarm.due], ax
    adc [si + alarm.due + 2], dx
    pop es
    pop dx
    pop cx
    pop bx
.go_on:
    mov al, READ_REQUESTS               ; the next tick must not wait, or the one after it is lost
    out PIC, al
    in al, PIC
    test al, 1
    jz .look
    mov word [T(busy_at)], 0
    jmp .next

.in_rust:
    mov ax, si
    mov cx, [T(ring_once)]
    call m2v_call_on_irq_stack
    pop es
    pop dx
    pop cx
    pop bx
    cmp word [T(period)], 0             ; a change of rate moves the time on, perhaps to a full tick's
    je .done
    cmp byte [si + alarm.is_set], 0
    jne .go_on
    jmp .next

; Takes the timer's period in CX, and leaves there the counts since it last ran out.
%macro count_since_tick 0
    mov al, 0
    out PIT_CONTROL, al
    in al, PIT_COUNTER
    sub cl, al
    in al, PIT_COUNTER
    sbb ch, al
%endmacro

; (address of the period) -> the low 32 bits of the time
routine m2v_read_time, 1
    xchg bx, ax
    pushf
    cli
    mov cx, [bx]
    les dx, [m2v_elapsed]               ; in one go, since a PCjr's keys let IRQs in anywhere
    count_since_tick
    mov al, READ_REQUESTS
    out PIC, al
    in al, PIC
    test al, 1
    xchg ax, dx
    mov dx, es
    jnz .waiting
.add:
    popf
    add ax, cx
    adc dx, 0
    ret
.waiting:                               ; the tick may have come after that reading, but not the next
    add ax, [bx]
    adc dx, 0
    cmp word [bx], 1                    ; a period of 0 is DOS's 65,536
    adc dx, 0
    mov cx, [bx]
    xchg bx, ax
    count_since_tick
    xchg bx, ax
    jmp .add
