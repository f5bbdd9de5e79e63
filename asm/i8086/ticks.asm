; Quick ticks: the timer interrupt for when no Rust code is due. src/time/ticker/cpu/i8086.rs sets it up.

%include "ticks.inc"

extern m2v_irq_entries, m2v_held

PIC equ 20h
END_OF_INTERRUPT equ 20h
READ_REQUESTS equ 0Ah
BIOS_TICKS equ 46Ch
; As a period, it makes every tick a full one. As a time, it is one that has not been planned for.
NEVER equ 0FFFFh

; Times of one word count from `base`, so they overflow just when the BIOS is owed a tick.
struc ticks
.base: resd 1                           ; when the BIOS's last tick was due
.next_due: resd 1                       ; when Rust has an alarm to ring
.next_handler: resd 1
.alarm: resw 1                          ; the alarm that has a quick routine, or 0
.latest: resw 1                         ; when the last tick was
.period: resw 1
.passed_on: resw 1                      ; how many ticks the BIOS has had since the last full one
.bios_ticks: resw 1                     ; what its count should be
.full_at: resw 1                        ; next_due as one word
.busy_at: resw 1                        ; the earlier of that and the quick alarm's time
endstruc

%define T(field) m2v_ticks + ticks. %+ field

datum m2v_ticks
istruc ticks
at ticks.period, dw NEVER
iend

; Lowers CX to the time at %1, if that is earlier. Changes AX and DX.
%macro not_after 1
    mov ax, [%1]
    mov dx, [%1 + 2]
    sub ax, [T(base)]
    sbb dx, [T(base) + 2]
    js %%overdue
    jnz %%done
    cmp ax, cx
    jae %%done
    xchg cx, ax
    jmp short %%done
%%overdue:
    xor cx, cx
%%done:
%endmacro

routine m2v_plan_ticks, 0
    mov cx, NEVER
    not_after T(next_due)
    mov [T(full_at)], cx
    mov bx, [T(alarm)]
    test bx, bx
    jz .done
    not_after bx + alarm.due
.done:
    mov [T(busy_at)], cx
    ret

; Goes on from an entry that has pushed AX and DS, and loaded the data segment.
%macro serve_tick 0
    mov ax, [T(latest)]
    add ax, [T(period)]
    jc %%for_bios
    cmp ax, [T(busy_at)]
    jae %%busy
%%served:
    mov [T(latest)], ax
    mov al, END_OF_INTERRUPT
    out PIC, al
    pop ds
    pop ax
    iret
%%for_bios:
    jmp m2v_pass_tick_on
%%busy:
    call m2v_ring_quickly
    jnc %%served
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
    xor ax, [T(bios_ticks)]
    or ax, [m2v_held]
    jnz .full
    serve_tick

; Goes on from serve_tick when the time in AX has overflowed.
routine m2v_pass_tick_on, 0
    inc word [T(base) + 2]              ; a full tick sets this anew
    push ax
    push bx
    push cx
    push dx
    call m2v_plan_ticks
    pop dx
    pop cx
    pop bx
    pop ax
    cmp ax, [T(busy_at)]
    jb .served
    call m2v_ring_quickly
    jnc .served
    pop ds
    pop ax
    jmp m2v_irq_entries
.served:
    mov [T(latest)], ax
    inc word [T(passed_on)]
    inc word [T(bios_ticks)]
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

; Takes this tick's time in AX, and rings the quick alarm until it has caught up. Returns with the
; carry flag set if the tick must be a full one. Keeps every register.
routine m2v_ring_quickly, 0
    cmp ax, NEVER
    je .is_full
    cmp word [T(alarm)], 0
    jne .has_alarm
.is_full:
    stc
    ret
.has_alarm:
    push bx
    push cx
    push dx
    push si
    push es
    push ax
    cld
    mov bx, [T(alarm)]
    cmp ax, [T(full_at)]
    jae .look                           ; otherwise the alarm is why the tick is busy
.ring:
    call [bx + alarm.quick]
    jc .declined
.look:
    mov cx, NEVER
    not_after bx + alarm.due
    pop ax
    cmp ax, cx
    jb .caught_up
    push ax
    mov al, READ_REQUESTS               ; the next tick must not wait, or the one after it is lost
    out PIC, al
    in al, PIC
    test al, 1
    jz .ring
    pop ax
.caught_up:
    mov dx, [T(full_at)]
    cmp cx, dx
    jb .planned
    mov cx, dx
.planned:
    mov [T(busy_at)], cx
    cmp ax, dx
    cmc
.leave:
    pop es
    pop si
    pop dx
    pop cx
    pop bx
    ret
.declined:
    pop ax
    jmp .leave
