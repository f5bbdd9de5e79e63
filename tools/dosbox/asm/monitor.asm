; The debugger's part in DOS. At each stop it sends the registers through COM2, and then reads and
; writes memory until it gets them back. src/monitor.rs has the other end.
;
; Interrupts stay off during a stop, so the program's clocks stand still.

%include "com2.asm"
%include "stub.asm"

; Why the program has stopped.
STEPPED         equ 1
AT_BREAKPOINT   equ 2
INTERRUPTED     equ 3
EXITED          equ 4
PROTECTED       equ 80h

; Any other byte only interrupts the program.
READ            equ 'R'
WRITE           equ 'W'
RESUME          equ 'G'

PAGE_FAULT      equ 14
REAL_FRAME_BYTES equ 28

request:
.command        db 0
.segment        dw 0
.offset         dd 0
.count          db 0
.value          db 0
.end:

stub_segment    dw 0                    ; 0 under an 8086 program
page_fault_gate dw 0                    ; its offset in the stub
reach           dw 0                    ; reach_real or reach_protected
old_vector      dd 0

start_probe:
    call find_current_psp
    hook 01h, on_real_step, old_vector
    hook 03h, on_real_breakpoint, old_vector
    hook COM2_VECTOR, on_real_request, old_vector
    call open_com2
    uart UART_LINE, 83h
    uart 0, 1                           ; the divisor of the highest rate
    uart 1, 0
    uart UART_LINE, 3
    uart UART_CAUSES, 1
    sti
    ret

; Sends the exit code in AL, and waits until the debugger has it.
stop_probe:
    push ax
    mov al, EXITED
    call send
    pop ax
    call send
.await:
    call receive
    cmp al, RESUME
    jne .await
    jmp close_com2

; Sends AL. Changes AH and DX.
send:
    mov ah, al
    mov dx, UART + UART_STATUS
.busy:
    in al, dx
    test al, UART_CAN_SEND
    jz .busy
    mov dx, UART
    mov al, ah
    out dx, al
    ret

; Gives a byte in AL. Changes DX.
receive:
    mov dx, UART + UART_STATUS
.empty:
    in al, dx
    test al, UART_RECEIVED
    jz .empty
    mov dx, UART
    in al, dx
    ret

; Ends the port's interrupt. Sets ZF if its byte was taken during the last stop.
take_request:
    mov al, END_OF_COM2
    out PIC_COMMAND, al
    mov dx, UART + UART_STATUS
    in al, dx
    test al, UART_RECEIVED
    ret

; Reports the cause AL and the CX bytes of registers at BP, and serves the debugger until it has
; sent them back.
converse:
    call send
    push cx
    mov si, bp
.report:
    mov al, [ss:si]
    inc si
    call send
    loop .report
.next:
    call receive
    cmp al, RESUME
    je .resume
    cmp al, READ
    je .access
    cmp al, WRITE
    jne .next
.access:
    mov [request.command], al
    mov si, request.segment
.field:
    call receive
    mov [si], al
    inc si
    cmp si, request.end
    jb .field
    ; A request stays within one page, so its first byte shows whether it can be served.
    call [reach]
    mov bl, al
    sbb al, al
    call send
    test ah, ah
    jnz .next
    mov al, bl
.byte:
    call send
    dec byte [request.count]
    jz .next
    inc word [request.offset]
    call [reach]
    jmp .byte
.resume:
    pop cx
    mov si, bp
.restore:
    call receive
    mov [ss:si], al
    inc si
    loop .restore
    ret

; Gives the request's byte in AL, and replaces it if the request is to write. Clears carry.
%macro reach_byte 1
    mov al, [%1]
    cmp byte [request.command], WRITE
    jne %%done
    mov ah, [request.value]
    mov [%1], ah
%%done:
    clc
    ret
%endmacro

reach_real:
    mov es, [request.segment]
    mov di, [request.offset]
    reach_byte es:di

on_real_step:
    push ax
    mov al, STEPPED
    jmp real_stop

on_real_breakpoint:
    push ax
    mov al, AT_BREAKPOINT
    jmp real_stop

on_real_request:
    push ax
    mov al, INTERRUPTED

real_stop:
    push cx
    push dx
    push bx
    push bp
    push si
    push di
    push ds
    push es
    push ss
    mov bp, sp
    add bp, REAL_FRAME_BYTES - 2        ; the program's SP
    push bp
    mov bp, sp
    push cs
    pop ds
    cmp al, INTERRUPTED
    jne .stop
    call take_request
    jz .leave
    mov al, INTERRUPTED
    mov si, [stub_segment]
    test si, si
    jz .stop
    call receive
    call trap_on_return
    jmp .leave
.stop:
    mov word [reach], reach_real
    mov cx, REAL_FRAME_BYTES
    call converse
.leave:
    add sp, 4
    pop es
    pop ds
    pop di
    pop si
    pop bp
    pop bx
    pop dx
    pop cx
    pop ax
    iret

cpu 386

on_attach:
    take_vector 1, on_protected_step
    take_vector 3, on_protected_breakpoint
    take_vector COM2_VECTOR, on_protected_request
    mov [stub_segment], es
    add bx, PAGE_FAULT * 8
    mov [page_fault_gate], bx
    ret

reach_protected:
    mov fs, [request.segment]
    mov edi, [request.offset]
    reach_byte fs:edi

; Returns from reach_protected with carry set.
on_absent_page:
    add sp, 16
    stc
    ret

on_protected_step:
    enter_probe
    mov al, PROTECTED | STEPPED
    jmp protected_stop

on_protected_breakpoint:
    enter_probe
    mov al, PROTECTED | AT_BREAKPOINT
    jmp protected_stop

on_protected_request:
    enter_probe
    call take_request
    jz protected_stop.leave
    mov al, PROTECTED | INTERRUPTED

; The stack is in the stub's segment, and so is the interrupt table.
protected_stop:
    mov word [reach], reach_protected
    mov bx, [page_fault_gate]
    push dword [ss:bx]
    mov word [ss:bx], on_absent_page
    mov [ss:bx + 2], cs
    mov cx, trap_size
    call converse
    mov bx, [page_fault_gate]
    pop dword [ss:bx]
.leave:
    leave_probe

cpu 8086
