; COM2 and its IRQ, which the sampler and the monitor use.

UART            equ 2F8h
UART_CAUSES     equ 1
UART_FIFO       equ 2
UART_LINE       equ 3
UART_MODEM      equ 4
UART_STATUS     equ 5
UART_RECEIVED   equ 01h
UART_CAN_SEND   equ 20h
UART_IDLE       equ 40h
COM2_VECTOR     equ 0Bh
COM2_MASK       equ 1 << 3
PIC_COMMAND     equ 20h
PIC_MASK        equ 21h
END_OF_ANY_IRQ  equ 20h
END_OF_COM2     equ 63h

FLAG_TRAP       equ 100h
FLAG_INTERRUPTS equ 200h
FLAG_DIRECTION  equ 400h

found_mask      db 0

%macro uart 2
    mov dx, UART + %1
    mov al, %2
    out dx, al
%endmacro

; Lets the port's IRQ through, and leaves interrupts off.
open_com2:
    cli
    in al, PIC_MASK
    mov [found_mask], al
    and al, ~COM2_MASK
    out PIC_MASK, al
    uart UART_MODEM, 8
    ret

close_com2:
    uart UART_CAUSES, 0
    mov al, [found_mask]
    out PIC_MASK, al
    ret
