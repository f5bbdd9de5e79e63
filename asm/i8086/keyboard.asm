; The keyboard's handlers. Their state is in the code segment, which is the one that they know. Only
; the queue of events is among the zeroed data, where it takes no room in the EXE.

%define PCJR_KEYBOARD
%define key_state m2v_key_state
FLAG_CARRY equ 1

; Stores AX at byte BX of the queue. Changes CX.
%macro store_event 0
    push ds
    data_segment cx
    mov ds, cx
    mov [m2v_key_events + bx], ax
    pop ds
%endmacro

routine m2v_on_system_service, 0
%include "../keyboard.inc"

global m2v_on_keyboard_irq
%include "../keyboard_irq.inc"

; A PCjr's keys come by NMI, whose handler calls INT 48h with the code in AL. That is where they are
; watched: further on, the BIOS drops the release of any key that was typed with Fn.
PCJR_FN equ 54h
PCJR_CURRENT_FUNCTION equ 487h
KEY_Q equ 10h
KEY_P equ 19h
global m2v_on_pcjr_key
m2v_on_pcjr_key:
    push ax
    call m2v_release_lost_keys
    and al, 7Fh
    cmp al, PCJR_FN
    pop ax
    jae .pass_on
    call watch_scan_code
    jc .swallow
.pass_on:
    jmp far [cs:key_state + keys.next_handler]
.swallow:
    ; The BIOS ends an Fn when the key that it has noted for it comes up: 3 is Pause and 4 PrtSc.
    ; Its NMI handler restores AX and DS.
    mov ah, 3
    cmp al, KEY_Q
    je .note
    inc ah
    cmp al, KEY_P
    jne .done
.note:
    push ax
    xor ax, ax
    mov ds, ax
    pop ax
    mov [PCJR_CURRENT_FUNCTION], ah
.done:
    iret

%include "../keyboard_old.inc"

; A PCjr's code, and the key that it is with Fn.
code_datum pcjr_fn_keys
%assign digit 0
%rep 10
    db 0x02 + digit, 0x3B + digit                           ; F1 to F10
%assign digit digit + 1
%endrep
    db 0x48, 0xC7, 0x50, 0xCF, 0x4B, 0xC9, 0x4D, 0xD1       ; Home, End, PgUp, PgDn
    db 0x0C, 0x4A, 0x0D, 0x4E, 0x1F, 0x46                   ; pad minus, pad plus, ScrollLock
    db KEY_Q, KEY_PAUSE, KEY_P, KEY_PRINT_SCREEN, 0, 0

; A PCjr cannot hear its keyboard during a floppy transfer. When its BIOS finds that it has missed a
; code, there or through noise, it forgets which shift keys are held. So this keeps ScrollLock's flag
; set, and lets every key go when that flag is gone. It keeps every register.
BIOS_LOCKS_HELD equ 418h
SCROLL_LOCK_HELD equ 10h
routine m2v_release_lost_keys, 0
    cmp byte [cs:key_state + keys.kind], KEYBOARD_PCJR
    jne .done
    push ax
    push ds
    xor ax, ax
    mov ds, ax
    test byte [BIOS_LOCKS_HELD], SCROLL_LOCK_HELD
    jnz .restore
    or byte [BIOS_LOCKS_HELD], SCROLL_LOCK_HELD
    push bx
    push cx
    push si
    push cs
    pop ds
    mov si, key_state
.next_key:
    mov bx, ax
    times 3 shr bx, 1
    cmp [si + keys.down + bx], ah
    jne .release
    or al, 7                            ; none of these eight is down
.release:
    push ax
    call record_key
    pop ax
    inc al
    jnz .next_key
    pop si
    pop cx
    pop bx
.restore:
    pop ds
    pop ax
.done:
    ret

; (80h or 0) lets a PCjr's NMI in or shuts it out, and clears that flag. Other machines are left alone.
PCJR_NMI_GATE equ 0A0h
routine m2v_gate_key_nmi, 1
    cmp byte [cs:key_state + keys.kind], KEYBOARD_PCJR
    jne .done
    out PCJR_NMI_GATE, al
    xor ax, ax
    mov es, ax
    and byte [es:BIOS_LOCKS_HELD], ~SCROLL_LOCK_HELD
.done:
    ret

; Gives 0 if there is no event, and nothing else for `Keyboard::next_event` to look at.
extern m2v_handover
BREAK_PRESSED equ 2                     ; in struct Handover of src/sys/i8086/stub.rs
routine m2v_keys_need_look, 0
    mov ax, [cs:key_state + keys.head]
    sub al, ah                          ; the tail
    or al, [m2v_handover + BREAK_PRESSED]
    mov ah, [cs:key_state + keys.hide_ctrl_c]
    cmp byte [cs:key_state + keys.kind], KEYBOARD_PCJR
    adc ah, -2                          ; 0 only if Ctrl-C is a key, and no key can get lost
    ret

; Takes the oldest event, or gives 0. src/sys/i386/stub.rs has the reference.
routine m2v_take_key_event, 0
    call m2v_release_lost_keys
    pushf
    cli
    mov al, [cs:key_state + keys.tail]
    cmp al, [cs:key_state + keys.head]
    je .none
    cbw
    mov bx, ax
    inc ax
    and al, KEY_EVENTS - 1
    mov [cs:key_state + keys.tail], al
    add bx, bx
    mov ax, [m2v_key_events + bx]
    popf
    ret
.none:
    popf
    xor ax, ax
    ret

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

code_datum m2v_key_state
    times keys.events db 0

zeros m2v_key_events
    resw KEY_EVENTS
