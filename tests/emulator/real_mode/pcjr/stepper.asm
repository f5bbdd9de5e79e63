; Stays resident and single-steps programs, to do between their instructions what a PCjr does and
; DOSBox-X cannot. One of these is defined:
;
; INVERTED_STATUS   Bit 0 of the status port is 1 during the picture.
; NMI_EVERYWHERE    After each instruction, the keyboard's NMI turns interrupts on for a moment.
; NMI_IN_JOYSTICK   It takes its 4 ms just after the game port's timers have started.
; SOUND_PORTS       Notes what goes to the sound chips, which DOSBox-X takes in any way at all.
;
; Run with an argument, it ends with `finding` as its exit code.

cpu 8086
%include "hook.asm"

VIDEO_MODE      equ 449h
; In the area that is free for programs to talk through. With INVERTED_STATUS, it is the number of
; polls in a row that interrupts were off for, up to the start of the last retrace. Otherwise it is
; 1 once an NMI has come with interrupts off. With SOUND_PORTS, it has the bits that follow it.
finding         equ 4F0h
WROTE_TO_OPL    equ 1
RUSHED_THE_OPL  equ 2
WROTE_TO_C0     equ 4
CHOSE_THE_CHIP  equ 8                   ; by bits 5 and 6 of port 61h
LEFT_IT_CHOSEN  equ 16
READ_PORT       equ 0ECh
WRITE_PORT      equ 0EEh
SET_INTERRUPTS  equ 0FBh
REPEAT          equ 0F3h
TRAP_FLAG       equ 1
INTERRUPT_FLAG  equ 2

%define interrupted_code [bp + 2]
%define interrupted_segment [bp + 4]
%define arithmetic_flags [bp + 6]
%define interrupted_flags byte [bp + 7]

    jmp start

old_timer       dd 0
old_step        dd 0
zero            dw 0
; The instruction that has just run, by its first byte, and DX before it.
opcode          db 0
port            dw 0
last_status     db 0
quiet_polls     db 0
; How many more reads the OPL needs before its next write.
reads_owed      db 0

; Starts stepping whatever program it has interrupted.
on_timer:
    push bp
    mov bp, sp
    push ax
    push ds
    mov ax, cs
    cmp interrupted_segment, ax
    jbe .done
    cmp word interrupted_segment, 0A000h
    jae .done
%ifdef INVERTED_STATUS
    mov ds, [cs:zero]
    cmp byte [VIDEO_MODE], 4
    jb .done
%endif
    or interrupted_flags, TRAP_FLAG
.done:
    pop ds
    pop ax
    pop bp
    jmp far [cs:old_timer]

on_step:
    push bp
    mov bp, sp
    push ds
    push bx
    mov ds, [cs:zero]

%ifdef INVERTED_STATUS
    cmp byte [cs:opcode], READ_PORT
    jne .stepped
    cmp word [cs:port], 3DAh
    jne .stepped
    xor al, 1
    add byte [cs:quiet_polls], 1
    sbb byte [cs:quiet_polls], 0
    mov bl, al
    xchg bl, [cs:last_status]
    not bl
    and bl, al
    test bl, 8
    jz .stepped
    mov bl, [cs:quiet_polls]
    mov [finding], bl
%elifdef NMI_IN_JOYSTICK
    cmp byte [cs:opcode], WRITE_PORT
    jne .stepped
    cmp word [cs:port], 201h
    jne .stepped
    test interrupted_flags, INTERRUPT_FLAG
    jnz .stepped
    mov byte [finding], 1
    and interrupted_flags, ~TRAP_FLAG
    mov bx, 6000                        ; at 3,000 cycles
.deserialize:
    dec bx
    jnz .deserialize
%elifdef SOUND_PORTS
    call watch_sound
%endif

.stepped:
    mov [cs:port], dx
.look_ahead:
    lds bx, interrupted_code
    mov bx, [bx]
    mov [cs:opcode], bl
    ; DOSBox-X may make no headway when it steps an STI, a REP MOVS or a REP STOS, so those run here.
    cmp bl, SET_INTERRUPTS
    jne .not_sti
    or interrupted_flags, INTERRUPT_FLAG
    inc word interrupted_code
    jmp .look_ahead
.not_sti:
    cmp bl, REPEAT
    jne .can_step
    mov [cs:.string_instruction], bh
    pop bx
    pop ds
    push ds
    push bx
    push ax
    mov ah, arithmetic_flags
    sahf
    pop ax
    db REPEAT
.string_instruction:
    nop
    push ax
    lahf
    mov arithmetic_flags, ah
    pop ax
    add word interrupted_code, 2
    jmp .look_ahead
.can_step:
    mov ds, [cs:zero]
    ; DOSBox-X lets no IRQ into code that is being stepped, so they get their turn here.
    test interrupted_flags, INTERRUPT_FLAG
    jnz .interrupts_on
%ifdef NMI_EVERYWHERE
    mov byte [finding], 1
%else
    jmp .done
%endif
.interrupts_on:
    mov byte [cs:quiet_polls], 0
    sti
    nop
    cli
.done:
    pop bx
    pop ds
    pop bp
    iret

; An ISA read may take as little as 0.66 microseconds, and the OPL needs 3.3 and 23.
watch_sound:
    mov bx, [cs:port]
    cmp byte [cs:opcode], WRITE_PORT
    je .write
    cmp byte [cs:opcode], READ_PORT
    jne .done
    cmp bx, 388h
    jne .done
    sub byte [cs:reads_owed], 1
    adc byte [cs:reads_owed], 0
.done:
    ret
.write:
    cmp bx, 0C0h
    jne .not_c0
    or byte [finding], WROTE_TO_C0
.not_c0:
    cmp bx, 61h
    jne .not_61
    and byte [finding], ~LEFT_IT_CHOSEN
    mov bl, al
    not bl
    test bl, 60h
    jnz .done
    or byte [finding], CHOSE_THE_CHIP | LEFT_IT_CHOSEN
    ret
.not_61:
    sub bx, 388h
    cmp bx, 4
    jae .done
    or byte [finding], WROTE_TO_OPL
    test bl, 1
    mov bl, 5
    jz .owe
    mov bl, 35
.owe:
    xchg bl, [cs:reads_owed]
    test bl, bl
    jz .done
    or byte [finding], RUSHED_THE_OPL
    ret

start:
    cmp byte [80h], 0
    je .install
    mov ds, [zero]
    mov al, [finding]
    mov ah, 4Ch
    int 21h
.install:
    hook 01h, on_step, old_step
    hook 08h, on_timer, old_timer
    mov ax, 3100h
    mov dx, (start - $$ + 10Fh) / 16
    int 21h
