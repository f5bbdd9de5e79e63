; A video driver for mode 13h on the kit's header. It has just what VIEW needs.

%define HAS_BLOCKS
%include "video.inc"

screen:
    dw 0, 0, 319, 199, 160, 100, 256, 1, 0
    dd 54613
    times 80 db 0

screen_data:
    mov ax, screen
    mov dx, cs
    retf

set_gmode:
    mov ax, 13h
    int 10h
    xor ax, ax
    retf

%macro palette 1
    push bp
    mov bp, sp
    les dx, argument(0)
    mov cx, argument(2)
    mov bx, es
    or bx, dx
    jz %%default
    xor bx, bx
    mov ax, %1
    int 10h
%%default:
    pop bp
    retf
%endmacro

load_DAC_colors:
    palette 1012h
read_DAC_colors:
    palette 1017h

put_block:
    push bp
    mov bp, sp
    push si
    push di
    mov ax, 0A000h
    mov es, ax
    mov ax, 320
    mul word argument(2)
    add ax, argument(1)
    lds dx, argument(5)
.row:
    mov di, ax
    mov si, dx
    mov cx, argument(3)
    rep movsb
    add ax, 320
    add dx, argument(7)
    dec word argument(4)
    jnz .row
    pop di
    pop si
    pop bp
%macro unused 1-*
  %rep %0
%1:
    %rotate 1
  %endrep
%endmacro
    unused vsync, setup_hdwe, reset_hdwe, clr_page, copy_page, clr_block, copy_block, fastpoly
    unused m_fastpoly, exit_gmode, set_drawpage, set_vpage, vgaline, vgapoint, set_clip_rect
    unused clipline, printxyr, draw_cursor, erase_cursor, VGA_select, get_block
    retf

    end_driver
