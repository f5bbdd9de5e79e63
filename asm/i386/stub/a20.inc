; The A20 gate, without which every odd megabyte shows the one below. Real mode only.

KEYBOARD_DATA   equ 0x60
KEYBOARD_COMMAND equ 0x64
SYSTEM_CONTROL  equ 0x92

; The ways to switch the gate, best first, each with how often to look for its effect.
a20_ways:       dw open_a20_by_xms, 1
.hardware:      dw switch_a20_by_bios, 16
                dw switch_a20_by_keyboard, 4096
                dw switch_a20_by_port_92, 16
.end:
a20_way:        dw a20_ways             ; the one that worked last
a20_xms_openings: dw 0                  ; an XMS driver counts its callers

; Sets carry if the gate stays shut. Changes only EAX.
enable_a20:
        call a20_is_shut
        jnc .done
        pushad
        push es
        push fs
        push gs
        pushf
        mov si, [a20_way]
.try:   mov al, 1
        pusha
        call [si]
        popa
        mov cx, [si + 2]
.poll:  in al, KEYBOARD_COMMAND         ; takes a microsecond on any CPU
        call a20_is_shut
        jnc .opened
        loop .poll
        add si, 4
        cmp si, a20_ways.end
        jb .try
        jmp .tried
.opened:
        mov [a20_way], si
.tried: popf
        pop gs
        pop fs
        pop es
        popad
        jmp a20_is_shut
.done:  ret

restore_a20:
        mov si, [a20_way]
        cmp si, a20_ways.hardware
        jb .by_xms
        mov al, 0
        call [si]
.by_xms:
        cmp word [a20_xms_openings], 0
        je .done
        dec word [a20_xms_openings]
        mov ah, 6
        call far [xms_entry]
        jmp .by_xms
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

open_a20_by_xms:
        cmp dword [xms_entry], 0
        je .done
        mov ah, 5
        call far [xms_entry]
        add [a20_xms_openings], ax      ; 1 for success
.done:  ret

; Each of these opens the gate for AL = 1 and shuts it for AL = 0.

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
