; The steps that move the mouse. The emulator's own motion is relative and accelerated, so these ask
; the DOS mouse driver to place the pointer.

MOUSE_VECTOR    equ 33h
PLACE_POINTER   equ 4

pointer_x       dw 0

step_aim_mouse:
    mov [pointer_x], dx
    clc
    ret

; Goes to `pointer_x` and DX, in the driver's units.
step_place_mouse:
    push cx
    push ds
    mov cx, [pointer_x]
    xor ax, ax
    mov ds, ax
    cmp [MOUSE_VECTOR * 4 + 2], ax
    je .done
    cmp byte [BIOS_DATA * 16 + BIOS_MODE], 2
    jae .place
    shl cx, 1                   ; the cells of a 40-column screen are twice as wide
.place:
    mov al, PLACE_POINTER
    int MOUSE_VECTOR
.done:
    pop ds
    pop cx
    clc
    ret
