; What HELPER.COM and LAUNCH.COM share.

BIOS_DATA       equ 40h
BIOS_KEYS_HEAD  equ 1Ah
BIOS_KEYS_TAIL  equ 1Ch
BIOS_MODE       equ 49h
BIOS_COLUMNS    equ 4Ah
BIOS_PAGE_START equ 4Eh
BIOS_CRTC_PORT  equ 63h
BIOS_LAST_ROW   equ 84h
BIOS_FONT       equ 85h

; A program that takes a text mode for its own screen hides the cursor with INT 10h AH=01h and this
; in CX. That counts as setting a graphics mode.
HIDDEN_CURSOR   equ 2000h

%include "hook.asm"

; Sets ZF in a text mode.
in_text_mode:
    push ax
    push dx
    push ds
    mov ax, BIOS_DATA
    mov ds, ax
    mov al, [BIOS_MODE]
    and al, 7Fh
    test al, ~3
    jz .done
    cmp al, 7
    je .done
    cmp al, 13h
    jb .done
    ; Numbers from here on differ between cards, so ask the VGA's graphics controller.
    mov dx, 3CEh
    in al, dx
    mov ah, al
    mov al, 6
    out dx, al
    inc dx
    in al, dx
    dec dx
    xchg al, ah
    out dx, al
    test ah, 1
.done:
    pop ds
    pop dx
    pop ax
    ret
