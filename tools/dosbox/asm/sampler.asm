; Logs where the program is, at random times. src/sampling.rs writes the table and reads the log.
;
; COM2 is the clock, which leaves the timer and the real-time clock to the program. It sends for
; ever, each byte at another baud rate, and asks for the next with IRQ 3. As one byte always waits
; behind the one that is being sent, nothing that the program does can shift those times.

%include "com2.asm"
%include "stub.asm"

; The kinds of sample, and a flag.
IN_PROGRAM      equ 00h
IN_SYSTEM       equ 10h
IN_GENERATED    equ 20h
SYSTEM_CALLERS  equ 30h                 ; no sample: the stack that the last IN_SYSTEM ones lacked
OVERDUE         equ 40h

MAX_FRAMES      equ 40
UNKNOWN_FRAME   equ -1

; The start of the table's file.
header:
.paragraphs     dw 0                    ; of the rest
.least_divisor  dw 0
.divisor_span   dw 0
.is_386         dw 0
.code_bytes     dd 0
.code_paragraphs dw 0
.system_calls   dw 0, 0                 ; the 8086's routines that call DOS and the BIOS
HEADER_BYTES    equ $ - header

table_name      db "C:\HARNESS\FRAMES.BIN", 0
table           dw 0                    ; its segment
old_sample      dd 0
old_breakpoint  dd 0
handler_mask    dw 0                    ; the mask and 100h, while a program's handler is sampled
random          dw 1
frames_left     db 0

; Logs the 12 bits of AX as two characters.
%macro log_12_bits 0
    shl ax, 1
    shl ax, 1
    shr al, 1
    shr al, 1
    add ax, '00'
    out DATA_PORT, ax
%endmacro

start_probe:
    call load_table
    call find_current_psp
    hook COM2_VECTOR, on_real_sample, old_sample
    hook 03h, on_real_breakpoint, old_breakpoint
    call open_com2
    uart UART_FIFO, 1
    call send_next
    uart UART_CAUSES, 2
    sti
    ret

stop_probe:
    jmp close_com2

; Reads the table into upper memory, if there is any, so that the program has no less than usual.
load_table:
    mov ax, 3D00h
    mov dx, table_name
    int 21h
    push ax
    xchg bx, ax
    mov ah, 3Fh
    mov cx, HEADER_BYTES
    mov dx, header
    int 21h
    mov bx, 1
    mov dx, 80h
    call .choose_memory
    mov ah, 48h
    mov bx, [header.paragraphs]
    int 21h
    mov [table], ax
    sbb si, si
    xor bx, bx
    xor dx, dx
    call .choose_memory
    pop bx
    test si, si
    jnz main.failed
    mov si, [table]
.read:
    mov ds, si
    mov ah, 3Fh
    mov cx, 8000h
    xor dx, dx
    int 21h
    add si, 800h
    cmp ax, cx
    je .read
    push cs
    pop ds
    mov ah, 3Eh
    int 21h
    ret
; Links upper memory if BX is 1, and sets the strategy DX.
.choose_memory:
    mov ax, 5803h
    int 21h
    mov ax, 5801h
    mov bx, dx
    int 21h
    ret

; Queues a byte, and adds OVERDUE to BL if the port had run out of them. Changes AX, CX and DX.
send_next:
    mov ax, 25173
    mul word [random]
    add ax, 13849
    mov [random], ax
    mul word [header.divisor_span]
    mov cx, dx
    add cx, [header.least_divisor]
    uart UART_LINE, 83h
    mov dl, UART & 0FFh
    xchg ax, cx
    out dx, ax
    uart UART_LINE, 3
    mov dl, (UART + UART_STATUS) & 0FFh
    in al, dx
    mov dl, UART & 0FFh
    test al, UART_IDLE
    jz .busy
    or bl, OVERDUE
    out dx, al
.busy:
    out dx, al
    ret

; Serves the interrupt, and starts the line of a sample of kind BL. Changes AX, BL, CX and DX.
begin_sample:
    call send_next
    mov al, END_OF_COM2
    out PIC_COMMAND, al
begin_line:
    mov byte [frames_left], MAX_FRAMES
    select CLOCK_REGISTER
    in ax, DATA_PORT                    ; the fraction of a millisecond
    in ax, DATA_PORT
    xchg dx, ax
    select LOG_REGISTER
    mov ax, dx
    and ah, 0Fh
    log_12_bits
    mov cl, 4
    shr dh, cl
    mov al, dh
    or al, bl
    mov ah, 0
    log_12_bits
    ret

%macro end_line 0
    mov ax, '%' | 10 << 8
    out DATA_PORT, ax
    xor ax, ax
    out DATA_PORT, ax
%endmacro

; A breakpoint stands for the CLD before each call of a program's IRQ handler, and for the CLI after
; it. In between, the controller holds back the other IRQs in place of the CPU's flag, so samples
; still come. This takes the program's flags in DX, and gives what they become. Changes AX.
pass_breakpoint:
    xor ax, ax
    xchg ax, [handler_mask]
    test ah, ah
    jnz .after_handler
    in al, PIC_MASK
    inc ah
    mov [handler_mask], ax
    mov al, ~COM2_MASK
    out PIC_MASK, al
    mov al, END_OF_ANY_IRQ
    out PIC_COMMAND, al
    and dx, ~FLAG_DIRECTION
    or dx, FLAG_INTERRUPTS
    ret
.after_handler:
    out PIC_MASK, al
    and dx, ~FLAG_INTERRUPTS
    ret

%include "sampler_8086.asm"
%include "sampler_386.asm"
