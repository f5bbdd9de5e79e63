; The keyboard's handlers. Their state is in the code segment, which is the one that they know.

%define OLD_KEYBOARDS
%define key_state m2v_key_state
FLAG_CARRY equ 1

routine m2v_on_system_service, 0
%include "../keyboard.inc"

KEYBOARD_DATA equ 60h
SYSTEM_PORT equ 61h

; For a BIOS without the intercept. Its keyboard holds the code until that is acknowledged, so the
; BIOS still finds it afterwards.
global m2v_on_keyboard_irq
m2v_on_keyboard_irq:
    push ax
    in al, KEYBOARD_DATA
    call watch_scan_code
    jc .swallow
    pop ax
    jmp far [cs:key_state + keys.next_handler]
.swallow:
    in al, SYSTEM_PORT
    or al, 80h
    out SYSTEM_PORT, al
    and al, 7Fh
    out SYSTEM_PORT, al
    mov al, 20h
    out 20h, al
    pop ax
    iret

; A PCjr's keys come by NMI. Its BIOS turns them into the PC's, and calls INT 9 with the code in AL.
global m2v_on_pcjr_key
m2v_on_pcjr_key:
    call watch_scan_code
    jc .swallow
    jmp far [cs:key_state + keys.next_handler]
.swallow:
    iret

code_datum m2v_key_state
    times keys_size db 0
