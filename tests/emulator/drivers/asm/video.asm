; A video driver with only the original entries, for mode 13h. It draws points and level lines,
; and counts every call that breaks the calling convention.
;
; EGA       mode 0Dh instead, with 16 colours and four pages
; TRACE     prints the other ordinary calls and their arguments
; GROWS     has a smaller screen until the mode is set
; OVERFLOW  takes too much stack for a point
; XMAX, COLOURS and PAGES replace those parts of the screen data.

%ifdef EGA
  %define BIOS_MODE 0Dh
  %define COLOURS 16
  %define PAGES 4
%else
  %define BIOS_MODE 13h
%endif
%ifndef XMAX
  %define XMAX 319
%endif
%ifndef COLOURS
  %define COLOURS 256
%endif
%ifndef PAGES
  %define PAGES 1
%endif
%define arg(n) [bp + 6 + 2 * (n)]

        times 18 db 0
        dw screen_data, vsync, setup_hdwe, reset_hdwe, clr_page, copy_page, clr_block, copy_block
        dw fastpoly, m_fastpoly, set_gmode, exit_gmode, set_drawpage, set_vpage, vgaline, vgapoint
        dw set_clip_rect, clipline, printxyr, draw_cursor, erase_cursor, load_dac, read_dac
        dw vga_select
        times 8 dw spare
        times 2000 - ($ - $$) db 0

screen: dw 0, 0
%ifdef GROWS
        dw 199, 119
%else
        dw XMAX, 199
%endif
        dw 159, 99, COLOURS, PAGES, 0
        dd 65536
.name:  db 0, 3, "From the description"
        times 80 - ($ - .name) db 0

wrong:     dw 0
busy:      db 0
between:   db 0                         ; setup_hdwe and reset_hdwe
page:      dw 0
nested:    dd 0                         ; reentrant calls during ordinary ones

%macro ordinary 1
%1:     push bp
        mov bp, sp
        push si
        push di
        call check_ordinary
%endmacro

%macro trace 2
  %ifdef TRACE
        say %1
        mov cx, %2
        call say_arguments
  %endif
%endmacro

%macro only_traced 2
        ordinary %1
        trace %str(%1), %2
        jmp end_line
%endmacro

check_ordinary:
        mov byte [cs:busy], 1
        mov ax, cs
        mov bx, ds
        mov cx, ss
        xor bx, ax
        xor cx, ax
        or bx, cx
        ; Below 2000 are the host's SS, 20 bytes of arguments, the return address and our BP.
        lea ax, [bp - (2000 - 2 - 20 - 4 - 2)]
        or ax, bx
        jz .right
        inc word [cs:wrong]
.right: ret

check_reentrant:
        mov ax, cs
        mov bx, ds
        mov cx, ss
        cmp ax, bx
        jne .wrong
        cmp ax, cx
        jne .right
.wrong: inc word [cs:wrong]
.right: mov al, [cs:busy]
        cbw
        add [cs:nested], ax
        adc word [cs:nested + 2], 0
        ret

check_between:
        cmp byte [between], 1
        adc word [wrong], 0
        ret

say_arguments:
        xor si, si
        jcxz .done
.next:  say_word [bp + 6 + si]
        add si, 2
        loop .next
.done:  ret

end_line:
%ifdef TRACE
        say 13, 10
%endif
        xor ax, ax
finish: mov byte [busy], 0
        pop di
        pop si
        pop bp
        retf

spare:  inc word [cs:wrong]
        retf

        ordinary screen_data
%ifdef TRACE
        say "screen_data", 13, 10
%endif
        mov ax, screen
        mov dx, cs
        jmp finish

vsync:  call check_reentrant
        mov dx, 3DAh
.old:   in al, dx
        test al, 8
        jnz .old
.new:   in al, dx
        test al, 8
        jz .new
        retf

set_vpage:
        push bp
        mov bp, sp
        call check_reentrant
        mov ah, arg(0)
        cmp ah, PAGES
        cmc
        adc word [wrong], 0
        mov cl, 5
        shl ah, cl
        mov al, 0Ch
        mov dx, 3D4h
        out dx, ax
        pop bp
        retf

vga_select:
        call check_reentrant
        retf

        ordinary setup_hdwe
        mov byte [between], 1
        trace "setup_hdwe", 1
        jmp end_line

        ordinary reset_hdwe
        mov byte [between], 0
        trace "reset_hdwe", 0
        jmp end_line

        only_traced clr_page, 2
        only_traced copy_page, 2
        only_traced clr_block, 6
        only_traced copy_block, 8
        only_traced set_clip_rect, 4
        only_traced clipline, 5
        only_traced draw_cursor, 4
        only_traced erase_cursor, 1

        ordinary fastpoly
        trace "fastpoly", 1
        mov bx, 1
        jmp polygon
        ordinary m_fastpoly
        trace "m_fastpoly", 1
        mov bx, 3
polygon:
        call check_between
%ifdef TRACE
        les si, arg(1)
        mov cx, arg(0)
        add cx, cx
.point: es lodsw
        call say_ax
        loop .point
        xor si, si
.rest:  say_word [bp + 12 + si]
        add si, 2
        dec bx
        jnz .rest
%endif
        jmp end_line

        ordinary printxyr
        trace "printxyr", 3
%ifdef TRACE
        say " "
        les si, arg(3)
.next:  es lodsb
        test al, al
        jz .done
        call say_al
        jmp .next
.done:  say_word arg(5)
%endif
        jmp end_line

        ordinary set_gmode
        mov ax, BIOS_MODE
        int 10h
%ifdef GROWS
        mov word [screen + 4], 319
        mov word [screen + 6], 199
%endif
%ifdef EGA
        mov bx, 0F0Fh                   ; each colour is the DAC's entry of the same number
.plain: mov ax, 1000h
        int 10h
        sub bx, 0101h
        jnc .plain
        mov dx, 3CEh
        mov ax, 0205h                   ; write mode 2
        out dx, ax
%endif
        trace "set_gmode", 1
        jmp end_line

        ordinary exit_gmode
        mov ax, 3
        int 10h
        say "video quit"
        say_word [wrong]
        mov ax, [nested]
        mov dx, [nested + 2]
        mov bx, 1000
        div bx
        call say_ax
        say 13, 10
        jmp finish

        ordinary set_drawpage
        mov ax, arg(0)
        mov [page], ax
        trace "set_drawpage", 1
        jmp end_line

        ordinary vgaline
        call check_between
        mov di, arg(1)
        cmp di, arg(3)
        je .level
        trace "vgaline", 5
        jmp end_line
.level: mov si, arg(0)
.next:  mov bl, arg(4)
        call plot
        inc si
        cmp si, arg(2)
        jle .next
        jmp finish

        ordinary vgapoint
%ifdef OVERFLOW
        mov cx, 970
.more:  push cx
        loop .more
        add sp, 2 * 970
%endif
        mov si, arg(0)
        mov di, arg(1)
        mov bl, arg(2)
        call plot
        jmp finish

; Colour BL at (SI, DI).
plot:   cmp si, 320
        jae .off
        cmp di, 200
        jae .off
        mov ax, 0A000h
        mov es, ax
%ifdef EGA
        mov ax, 40
        mul di
        mov dx, si
        mov cl, 3
        shr dx, cl
        add ax, dx
        mov dh, [page]
        mov cl, 5
        shl dh, cl
        add ah, dh
        push ax
        mov cx, si
        and cl, 7
        mov ax, 8008h
        shr ah, cl
        mov dx, 3CEh
        out dx, ax
        mov al, bl
        pop bx
        xchg al, [es:bx]
%else
        mov ax, 320
        mul di
        xchg ax, bx
        mov [es:bx + si], al
%endif
        ret
.off:   inc word [wrong]
        ret

        ordinary load_dac
        les si, arg(0)
        mov ax, es
        or ax, si
        jnz .given
        trace "load_DAC_colors", 4
        jmp end_line
.given: mov dx, 3C8h
        mov al, 0
        out dx, al
        inc dx
        mov cx, arg(2)
.next:
%rep 3
        es lodsb
        cmp al, 64
        cmc
        adc word [wrong], 0
        out dx, al
%endrep
        loop .next
        jmp finish

        ordinary read_dac
        les di, arg(0)
        mov dx, 3C7h
        mov al, 0
        out dx, al
        mov dl, 0C9h
        mov cx, arg(2)
.next:
%rep 3
        in al, dx
        stosb
%endrep
        loop .next
        jmp finish

        printing_routines
