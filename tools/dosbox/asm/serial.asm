; What device.asm does, for QEMU: src/qemu.rs reads events from COM1, and acts on some of them.

SERIAL_DATA     equ 3F8h
SERIAL_STATUS   equ 3FDh
RECEIVED        equ 01h
CAN_SEND        equ 20h

CAPTURE_PICTURE equ 1
CAPTURE_VIDEO   equ 2
CAPTURE_SOUND   equ 4
TICK_MS         equ 55

elapsed_ms      dd 0
last_ticks      db 0
unanswered      db 0            ; requests that the host has yet to carry out

read_clock:
    mov al, [ticks]
    sub al, [last_ticks]
    add [last_ticks], al
    mov ah, TICK_MS
    mul ah
    add [elapsed_ms], ax
    adc word [elapsed_ms + 2], 0
    ret

; A key counts as a capture here, so that none is still on its way when the next command starts.
read_captures:
    mov dx, SERIAL_STATUS
    in al, dx
    test al, RECEIVED
    jz .counted
    mov dx, SERIAL_DATA
    in al, dx
    dec byte [unanswered]
    jmp read_captures
.counted:
    cmp byte [unanswered], 1
    sbb dx, dx
    inc dx
    ret

; The event that was just logged is the request.
trigger_capture:
    and dl, CAPTURE_PICTURE
    add [unanswered], dl
    ret

send_scancode:
    inc byte [unanswered]
    test dh, dh
    mov dh, 'K'
    jz log_event
    mov dh, 'E'
    jmp log_event

start_log_line:
    ret

log_character:
    push dx
    mov ah, al
    mov dx, SERIAL_STATUS
.busy:
    in al, dx
    test al, CAN_SEND
    jz .busy
    mov dx, SERIAL_DATA
    mov al, ah
    out dx, al
    pop dx
    ret
