; The DAC's width and colours.

DAC_READ_PORT   equ 3C7h
DAC_WRITE_PORT  equ 3C8h
DAC_DATA_PORT   equ 3C9h
PALETTE_BYTES   equ 768

bios_colours    times PALETTE_BYTES * NOT_VGA db 0

dac_width:
    cmp byte [bp + caller.bx], 0
    jne pass_on
%if DAC_STUCK
    jmp succeed
%else
    call pass_on
%if DAC_SILENT
    mov word [bp + caller.ax], 4F08h
%endif
    ret
%endif

palette_data:
%if NO_PALETTE_CALL
    jmp fail
%endif
pass_on_palette_call:
    call undo_port_colours
    call pass_on
    ; falls through

; A card that is not a VGA has only the colours that went through its BIOS.
remember_colours:
%if NOT_VGA
    cmp byte [in_packed_mode], 0
    je .done
    mov dx, DAC_READ_PORT
    xor al, al
    out dx, al
    mov dx, DAC_DATA_PORT
    push cs
    pop es
    mov di, bios_colours
    mov cx, PALETTE_BYTES
    rep insb
.done:
%endif
    ret

undo_port_colours:
%if NOT_VGA
    cmp byte [in_packed_mode], 0
    je .done
    mov dx, DAC_WRITE_PORT
    xor al, al
    out dx, al
    mov dx, DAC_DATA_PORT
    mov si, bios_colours
    mov cx, PALETTE_BYTES
    rep outsb
.done:
%endif
    ret

