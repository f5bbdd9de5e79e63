; DOSBox-X's integration device: clock, captures, keys and the log.
; Call these with interrupts off and DS = CS. They change only AX and DX.

INDEX_PORT      equ 28h
DATA_PORT       equ 29h

CLOCK_REGISTER   equ 4
LOG_REGISTER     equ 0DEB0h
KEY_REGISTER     equ 804200h
CAPTURE_REGISTER equ 0C54010h

CAPTURE_PICTURE equ 1
CAPTURE_VIDEO   equ 2
CAPTURE_SOUND   equ 4
TICK_MS         equ 55

%macro select 1
    mov ax, (%1) & 0FFFFh
    out INDEX_PORT, ax
    mov ax, (%1) >> 16
    out INDEX_PORT, ax
%endmacro

elapsed_ms      dd 0            ; since the program started
last_clock      dw 0

; Writes DX to the selected register.
write_register:
    mov ax, dx
    out DATA_PORT, ax
    xor ax, ax
    out DATA_PORT, ax
    ret

; Advances elapsed_ms, and returns the step in AX.
read_clock:
    select CLOCK_REGISTER
    in ax, DATA_PORT
    mov dx, ax
    in ax, DATA_PORT
    ; After 65 seconds the register wraps on x86 hosts, but sticks at its top on others.
    and dx, ax
    inc dx
    mov dx, TICK_MS
    jz .advance
    mov dx, ax
    sub dx, [last_clock]
    mov [last_clock], ax
.advance:
    mov ax, dx
    add [elapsed_ms], ax
    adc word [elapsed_ms + 2], 0
    ret

; Returns the CAPTURE_ bits that are in progress, in DX.
read_captures:
    select CAPTURE_REGISTER
    in ax, DATA_PORT
    mov dx, ax
    in ax, DATA_PORT
    ret

; Takes a picture, or toggles a recording, by the CAPTURE_ bit in DX.
trigger_capture:
    select CAPTURE_REGISTER
    jmp write_register

; Sends scancode DL, after an E0 prefix if DH is not zero.
send_scancode:
    select KEY_REGISTER
    test dh, dh
    jz write_register
    mov ax, 0E0h
    out DATA_PORT, ax
    xor ax, ax
    out DATA_PORT, ax
    xor dh, dh
    jmp write_register

start_log_line:
    select LOG_REGISTER
    ret

log_character:
    xor ah, ah
    out DATA_PORT, ax
    xor ax, ax
    out DATA_PORT, ax
    ret
