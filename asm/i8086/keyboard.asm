; The keyboard's handlers. Their state is in the code segment, which is the one that they know.

%define OLD_KEYBOARDS
%define key_state m2v_key_state
FLAG_CARRY equ 1

routine m2v_on_system_service, 0
%include "../keyboard.inc"

global m2v_on_keyboard_irq
%include "../keyboard_irq.inc"

; A PCjr's keys come by NMI. Its BIOS turns them into the PC's, and calls INT 9 with the code in AL.
global m2v_on_pcjr_key
m2v_on_pcjr_key:
    call watch_scan_code
    jc .swallow
    jmp far [cs:key_state + keys.next_handler]
.swallow:
    iret

; `typing::has_ctrl_c`. Every look at a key asks, and a held key keeps the buffer full.
routine m2v_has_ctrl_c, 0
    xor ax, ax
    mov es, ax
    mov bx, [es:BIOS_KEY_HEAD]
    mov cx, 128                         ; ends the walk even if a driver has left the pointers odd
.next:
    cmp bx, [es:BIOS_KEY_TAIL]
    je .done
    cmp byte [es:400h + bx], 3
    je .found
    inc bx
    inc bx
    cmp bx, [es:BIOS_KEY_END]
    jb .inside
    mov bx, [es:BIOS_KEY_START]
.inside:
    loop .next
    ret
.found:
    inc ax
.done:
    ret

; A Tandy 1000's code, and the key that it is.
code_datum tandy_keys
    db 0x29, 0xC8, 0x2B, 0xCB, 0x4A, 0xD0, 0x4E, 0xCD       ; up, left, down, right
    db 0x58, 0xC7, 0x4F, 0xCF, 0x49, 0xC9, 0x51, 0xD1       ; Home, End, PgUp, PgDn
    db 0x55, 0xD2, 0x53, 0xD3, 0x56, 0x53, 0x57, 0x9C       ; Insert, Delete, period, Enter
    db 0x59, 0x57, 0x5A, 0x58                               ; F11, F12
    db 0x37, KEY_PRINT_SCREEN, 0x46, KEY_PAUSE, 0, 0

code_datum m2v_key_state
    times keys_size db 0
