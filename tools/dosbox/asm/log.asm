; Events for the host. Call this with interrupts off and DS = CS. It changes only AX.

; Logs "@<letter in DH> <DL> <elapsed_ms>", in hexadecimal. src/log.rs reads it.
log_event:
    call start_log_line
    mov al, '@'
    call log_character
    mov al, dh
    call log_character
    mov al, ' '
    call log_character
    mov al, dl
    call log_byte
    mov al, ' '
    call log_character
%assign byte_index 3
%rep 4
    mov al, [elapsed_ms + byte_index]
    call log_byte
%assign byte_index byte_index - 1
%endrep
    mov al, 10
    jmp log_character

log_byte:
    push ax
%rep 4
    shr al, 1
%endrep
    call .digit
    pop ax
    and al, 0Fh
.digit:
    add al, '0'
    cmp al, '9'
    jbe log_character
    add al, 'A' - '9' - 1
    jmp log_character
