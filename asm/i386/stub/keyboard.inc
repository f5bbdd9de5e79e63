; Real-mode handlers that the library installs for the keyboard.
;
; Keys are watched from the BIOS's INT 15h intercept instead of IRQ 1. Port 60h is then read only
; by the BIOS or the layout driver, which goes on to make the typed characters. Staying in real
; mode also spares each key two mode switches.
;
; A driver with its own IRQ 1 handler (FreeDOS's KEYB /9) calls the intercept and then the BIOS,
; which calls it again. That makes a plain key look like a repeat, but E0 48 arrives as E0 E0 48 48.

BIOS_SHIFTS     equ 0x417
BIOS_KEY_HEAD   equ 0x41A
BIOS_KEY_TAIL   equ 0x41C
BIOS_KEY_START  equ 0x480
BIOS_KEY_END    equ 0x482

KEY_EXTENDED    equ 0x80
KEY_C           equ 0x2E
KEY_PRINT_SCREEN equ KEY_EXTENDED | 0x37
KEY_PAUSE       equ KEY_EXTENDED | 0x45
KEY_EVENTS      equ 64

; struct m2v_keys in c-shim/stub.h.
struc keys
.next_handler: resd 1
.prefix:    resb 1                      ; how often E0h has come
.pause_left: resb 1
.head:      resb 1
.tail:      resb 1
.echo:      resb 1                      ; a byte that is about to come again, or 0
.hide_ctrl_c: resb 1
.down:      resb 256 / 8
.events:    resw KEY_EVENTS             ; the key, and 1 in the high byte for a press
endstruc

on_ctrl_break:
        mov byte [cs:info.break_pressed], 1
        iret

on_system_service:
        pushf
        cmp ah, 0x4F
        jne .pass_on
        pusha
        push ds
        push cs
        pop ds
        call take_scan_code
        pop ds
        popa
        jnc .pass_on
        popf
        push bp
        mov bp, sp
        and byte [bp + 6], ~FLAG_CARRY  ; tells the BIOS to drop the code
        pop bp
        iret
.pass_on:
        popf
        jmp far [cs:key_state + keys.next_handler]

; Takes the byte AL. Sets carry to keep it from the BIOS, where Pause would freeze the program,
; Print Screen wait for a printer, and Ctrl-C be seen by DOS.
take_scan_code:
        mov si, key_state
        cmp al, 0xE1                    ; Pause sends E1 1D 45 E1 9D C5, and nothing on release
        je .pause_prefix
        cmp byte [si + keys.pause_left], 0
        jne .pause
        cmp al, 0xE0
        je .prefix
        cmp al, 0xFA                    ; the keyboard's own answers, and overrun
        jae .pass
        xor bx, bx
        xchg bl, [si + keys.prefix]
        xchg bh, [si + keys.echo]
        cmp bl, 1
        jb .plain
        je .extended
        mov [si + keys.echo], al
.extended:
        mov bl, KEY_EXTENDED
        jmp .decode
.plain: cmp al, bh
        je .pass
.decode:
        mov ah, al
        not ah
        shr ah, 7
        and al, 0x7F
        jz .pass
        or al, bl
        cmp al, KEY_EXTENDED | 0x2A     ; false shifts, sent around the grey keys
        je .pass
        cmp al, KEY_EXTENDED | 0x36
        je .pass
        cmp al, KEY_PRINT_SCREEN
        je .print_screen
        push ax
        call record_key
        pop ax
        mov bl, [si + keys.hide_ctrl_c]
        push 0
        pop ds
        test ah, ah
        jz .pass
        cmp al, KEY_C
        jne .typed
        shl bl, 2                       ; the place of Ctrl's flag
        test bl, [BIOS_SHIFTS]
        jnz .swallow
.typed: call make_room_for_typing
.pass:  clc
        ret
.prefix:
        inc byte [si + keys.prefix]
        clc
        ret

.print_screen:
        call record_key
        push 0
        pop ds
        and byte [0x496], ~2            ; the BIOS has seen the prefix, and must forget it
        stc
        ret
.pause_prefix:
        mov byte [si + keys.pause_left], 2
        stc
        ret
.pause: dec byte [si + keys.pause_left]
        jnz .swallow
        not al
        shl ax, 1
        and ah, 1
        mov al, KEY_PAUSE
        call record_key
.swallow:
        stc
        ret

; Records that key AL went down (AH = 1) or up (AH = 0). Repeats are no events.
record_key:
        movzx bx, al
        test ah, ah
        jz .up
        bts [si + keys.down], bx
        jnc .queue
        ret
.up:    btr [si + keys.down], bx
        jnc .done
.queue: movzx bx, byte [si + keys.head]
        add bx, bx
        mov [si + keys.events + bx], ax
        mov al, [si + keys.head]
        inc al
        and al, KEY_EVENTS - 1
        mov [si + keys.head], al
        cmp al, [si + keys.tail]
        jne .done
        inc al                          ; full: the oldest event goes
        and al, KEY_EVENTS - 1
        mov [si + keys.tail], al
.done:  ret

; The BIOS beeps at every key once its buffer is full, so the oldest character makes way.
; DS is 0.
make_room_for_typing:
        mov ax, [BIOS_KEY_TAIL]
        call .following
        cmp ax, [BIOS_KEY_HEAD]
        jne .done
        call .following
        mov [BIOS_KEY_HEAD], ax
.done:  ret
.following:
        add ax, 2
        cmp ax, [BIOS_KEY_END]
        jb .done
        mov ax, [BIOS_KEY_START]
        ret
