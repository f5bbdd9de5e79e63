; The start of a video driver in Rust.

%define DRIVER_END __stack_top
%define HAS_BLOCKS

code_datum driver_header
%include "video.inc"
%include "rust_calls.inc"

%assign table_offset 18
%macro entries 2-*
  %define %%kind %1
  %rep %0 - 1
    %rotate 1
%1:
    mov al, table_offset
    jmp short %%kind
    %assign table_offset table_offset + 2
  %endrep
%endmacro

routine video_entries, 0
    entries ordinary, screen_data
    entries reentrant, vsync
    entries ordinary, setup_hdwe, reset_hdwe, clr_page, copy_page, clr_block, copy_block
    entries ordinary, fastpoly, m_fastpoly, set_gmode, exit_gmode, set_drawpage
    entries reentrant, set_vpage
    entries ordinary, vgaline, vgapoint, set_clip_rect, clipline, printxyr, draw_cursor
    entries ordinary, erase_cursor, load_DAC_colors, read_DAC_colors
    entries reentrant, VGA_select
    entries ordinary, put_block, get_block

ordinary:
    cbw
    mov dx, sp
    add dx, 4
    mov bx, driver_stack
    call call_rust
    retf

reentrant:
    cbw
    push bp
    mov bp, sp
    push si
    push di
    mov cx, argument(0)
    call call_rust_from_anywhere
    pop di
    pop si
    pop bp
    retf
