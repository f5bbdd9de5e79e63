; The header of a video driver: the table of entries, and the stack. Include it first.
;
; The driver defines each name in the table as a far routine. With HAS_BLOCKS defined, that
; includes put_block and get_block.

%include "stamp.inc"

    stamp "V"
    dw 0
    dw screen_data, vsync, setup_hdwe, reset_hdwe, clr_page, copy_page, clr_block, copy_block
    dw fastpoly, m_fastpoly, set_gmode, exit_gmode, set_drawpage, set_vpage, vgaline, vgapoint
    dw set_clip_rect, clipline, printxyr, draw_cursor, erase_cursor, load_DAC_colors
    dw read_DAC_colors, VGA_select
%ifdef HAS_BLOCKS
    dw put_block, get_block
%else
    dw 0, 0
%endif
    times 6 dw 0
    ; The loader fills and watches these.
    times GUARD_WORDS dw 0
driver_stack:
    room_for_stack
