; Stays resident, and acts as a game port with one joystick, which the mouse moves. DOSBox-X has no
; way for a script to move its own stick.
;
; The program must have INT 3 in place of each IN from the port, and of the OUT that starts the
; timers. That OUT is told by the INT 3 which follows it.

cpu 8086
%include "hook.asm"

INT_3           equ 0CCh
READ_MOUSE      equ 3
; As in DOSBox-X at 315 cycles, an axis at rest takes about this many polls.
RESTING_POLLS   equ 20

    jmp start

old_trap        dd 0
return          dd 0
; The polls that each timer has left, and the port's bits for the buttons.
x_left          db 0
y_left          db 0
buttons         db 0

on_trap:
    pop word [cs:return]
    pop word [cs:return + 2]
    ; The library takes a segment that an interrupt has left on the stack for a PCjr's NMI.
    push bx
    push bx
    mov bx, sp
    mov word [ss:bx + 2], 0
    push ds
    lds bx, [cs:return]
    cmp byte [bx], INT_3
    pop ds
    je .start_timers
    mov al, 0FCh
    xor al, [cs:buttons]
    cmp byte [cs:x_left], 0
    je .x_ended
    dec byte [cs:x_left]
    or al, 1
.x_ended:
    cmp byte [cs:y_left], 0
    je .done
    dec byte [cs:y_left]
    or al, 2
.done:
    pop bx
    inc sp
    inc sp
    popf
    jmp far [cs:return]

.start_timers:
    push ax
    push cx
    push dx
    mov ax, READ_MOUSE
    int 33h
    xchg ax, cx
    mov cl, 4
    shl bl, cl
    mov [cs:buttons], bl
    shr ax, cl                          ; from 640 columns to twice the resting polls
    inc ax
    mov [cs:x_left], al
    mov byte [cs:y_left], RESTING_POLLS
    pop dx
    pop cx
    pop ax
    jmp .done

start:
    hook 03h, on_trap, old_trap
    mov ax, 3100h
    mov dx, (start - $$ + 10Fh) / 16
    int 21h
