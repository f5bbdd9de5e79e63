; The A20 gate, without which every odd megabyte shows the one below. Real mode only.

KEYBOARD_DATA   equ 0x60
KEYBOARD_COMMAND equ 0x64
SYSTEM_CONTROL  equ 0x92

; What opened the gate, and how often: an XMS driver counts its callers.
a20_switch:     dw 0
a20_openings:   dw 0

; Sets carry if the gate stays shut. Changes only EAX.
enable_a20:
        call a20_is_shut
        jnc .done
        pushad
        push es
        push fs
        push gs
        pushf
        mov si, .by_driver
        cmp dword [xms_entry], 0
        jne .try
        mov si, .by_hardware
.try:   mov di, [si]
        test di, di
        jz .tried
        mov al, 1
        pusha
        call di
        popa
        xor cx, cx                      ; a keyboard controller takes its time
.poll:  call a20_is_shut
        jnc .opened
        loop .poll
        add si, 2
        jmp .try
.opened:
        mov [a20_switch], di
        cmp di, switch_a20_by_xms
        je .count
        mov word [a20_openings], 0
.count: inc word [a20_openings]
.tried: popf
        pop gs
        pop fs
        pop es
        popad
        jmp a20_is_shut
.done:  ret

.by_driver:     dw switch_a20_by_xms, 0
.by_hardware:   dw switch_a20_by_bios, switch_a20_by_keyboard, switch_a20_by_port_92, 0

restore_a20:
        dec word [a20_openings]
        js .done
        mov al, 0
        call [a20_switch]
        jmp restore_a20
.done:  ret

; Sets carry if address 100000h is address 0. Changes only EAX.
a20_is_shut:
        push ds
        push es
        xor ax, ax
        mov ds, ax
        dec ax
        mov es, ax
        mov eax, [0]
        cmp eax, [es:0x10]
        jne .open
        pushf
        cli
        not dword [0]                   ; equal by chance, or the same cell?
        cmp eax, [es:0x10]
        mov [0], eax
        je .open_after_test
        popf
        stc
        jmp .done
.open_after_test:
        popf
.open:  clc
.done:  pop es
        pop ds
        ret

; Each of these opens the gate for AL = 1 and shuts it for AL = 0.

switch_a20_by_xms:
        mov ah, 6
        sub ah, al
        call far [xms_entry]
        ret

switch_a20_by_bios:
        mov ah, 0x24
        int 0x15
        ret

switch_a20_by_keyboard:
        pushf
        cli
        add al, al
        or al, 0xDD
        mov ah, al
        call .wait_until_ready
        mov al, 0xD1                    ; write the output port
        out KEYBOARD_COMMAND, al
        call .wait_until_ready
        mov al, ah
        out KEYBOARD_DATA, al
        call .wait_until_ready
        popf
        ret
.wait_until_ready:
        xor cx, cx
.busy:  in al, KEYBOARD_COMMAND
        test al, 2
        loopnz .busy
        ret

switch_a20_by_port_92:
        add al, al
        mov ah, al
        in al, SYSTEM_CONTROL
        and al, ~3                      ; bit 0 would reset the machine
        or al, ah
        out SYSTEM_CONTROL, al
        ret
