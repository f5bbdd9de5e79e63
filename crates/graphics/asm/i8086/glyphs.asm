; Text in pixels of 1 to 8 bits. src/loops/reference/drawing.rs says what the routine does.
;
; Small pixels are drawn a word at a time. A word may reach just outside the box, where its mask is
; 0: each instruction then writes back what it has read, which no interrupt can come between.

%include "ink.inc"

extern m2v_ink_row

; struct Lettering in src/loops/drawing.rs.
struc lettering
.pictures: resd 1
.glyphs: resw 1
.strip_bytes: resw 1
.picture_bytes: resw 1
.x: resw 1
.width: resw 1
.height: resw 1
endstruc

BLANK equ 0FFh
; Stands for bit planes, in place of the bits of a pixel.
%define PLANES 0

; Stores the word of pixels of %2 bits that are all ones where the number %1 has its bits.
%macro spread 2
%assign mask 0
%assign bit 0
%rep 16 / %2
%assign mask mask | ((%1 >> bit) & 1) * ((1 << %2) - 1) << (bit * %2)
%assign bit bit + 1
%endrep
    db mask >> 8, mask & 0FFh
%endmacro

; The masks of 2-bit pixels for each byte of a glyph, and of 4-bit pixels for each half of one. The
; table for the high half has 16 bytes to an entry, so that it needs no shift.
datum m2v_glyph_masks
two_bit_masks equ 0
%assign value 0
%rep 256
    spread value, 2
%assign value value + 1
%endrep
low_masks equ 512
%assign value 0
%rep 16
    spread value, 4
%assign value value + 1
%endrep
high_masks equ 544
%assign value 0
%rep 16
    spread value, 4
    times 14 db 0
%assign value value + 1
%endrep

; The locals of m2v_stamp, after a copy of the lettering.
%define codes [bp + lettering_size]
%define codes_left [bp + lettering_size + 2]
%define pitch [bp - 2]
%define pitch_high [bp - 1]
%define corner [bp - 4]
%define inverse [bp - 6]
%define top_left [bp - 10]
%define roomy [bp - 12]
%define picture_end [bp - 14]
%define line_bytes [bp - 16]
%define index [bp - 18]

; Sets the pixels under the mask BX in the word at DI + %1. Changes BX.
%macro paint 1
    or [es:di + %1], bx
    and bx, inverse
    xor [es:di + %1], bx
%endmacro

; Paints at DI + %3 with the entry for %2 of the table %1. `and` with %4 picks the glyph's bits, and
; %5 says whether they must be doubled.
%macro paint_from 5
    mov bl, %2
    and bx, %4
%if %5
    add bx, bx
%endif
    mov bx, [ss:m2v_glyph_masks + %1 + bx]
    paint %3
%endmacro

; Each of these draws the glyph's byte in AL. For small pixels AH has the bits that the shift by CL
; has moved out of it, and for bytes it has the colour.
%macro row_of_0 0
    push di
    paint_planes di, bx, ax, ch
    pop di
%endmacro

%macro row_of_1 0
    xchg bx, ax
    paint 0
%endmacro

%macro unshifted_row_of_2 0
    paint_from two_bit_masks, al, 0, 0FFh, 1
%endmacro

%macro unshifted_row_of_4 0
    paint_from high_masks, al, 0, 0F0h, 0
    paint_from low_masks, al, 2, 0Fh, 1
%endmacro

%macro row_of_2 0
    unshifted_row_of_2
    test ah, ah
    jz %%done
    paint_from two_bit_masks, ah, 2, 0FFh, 1
%%done:
%endmacro

%macro row_of_4 0
    unshifted_row_of_4
    test ah, ah
    jz %%done
    paint_from high_masks, ah, 4, 0F0h, 0
%%done:
%endmacro

%macro plot_unless 2
    %1 %%clear
    mov [es:di + %2], ah
%%clear:
%endmacro

; A shift by two brings one bit to the carry flag and the next to the sign.
%macro row_of_8 0
    plot_unless jns, 0
%assign at 1
%rep 3
    shl al, cl
    plot_unless jnc, at
    plot_unless jns, at + 1
%assign at at + 2
%endrep
    test al, 40h
    plot_unless jz, 7
%endmacro

; Draws DL rows of the strip at DS:SI under the mask DH, at column AX of pixels of %1 bits.
%macro strip 1
%if %1 == 8
    mov cl, 2
    add di, ax
    mov ah, inverse
    not ah
%elif %1 == PLANES
    mov cl, al
    and cl, 7
    times 3 sar ax, 1
    add di, ax
    mov bx, line_bytes
    mov ch, index
%else
    mov cl, al
    and cl, 8 / %1 - 1
%rep 3 - %1 / 2
    sar ax, 1
%endrep
    add di, ax
%endif
%if %1 == 2 || %1 == 4
    mov ch, pitch_high                  ; 255 short rows cannot pass the end of a segment
    test cx, cx
    jnz %%row
    mov cl, dl
%%unshifted:
    lodsb
    and al, dh
    jz %%passed
    unshifted_row_of_%1
%%passed:
    add di, pitch
    loop %%unshifted
    jmp %%drawn
%endif
%%row:
    lodsb
    and al, dh
    jz %%next
%if %1 < 8
    mov ah, 0
    ror ax, cl
%endif
    row_of_%1
%%next:
    step_down di, pitch
    dec dl
    jnz %%row
%%drawn:
%endmacro

; The loop over all the glyphs, for pixels of %1 bits.
%macro glyphs 1
%%glyph:
    dec word codes_left
    jns %%more
    jmp .done
%%clip:
    call m2v_visible_bits
    jnz %%masked
    jmp %%next_strip
%%more:
    mov bx, codes
    inc word codes
    mov bl, [ss:bx]
    mov bh, 0
    add bx, bx
    add bx, bx
    add bx, [bp + lettering.glyphs]
    mov ax, [ss:bx]                     ; the picture's index, and the columns that are skipped
    mov bx, [ss:bx + 2]
    add bx, [bp + lettering.x]
    xchg bx, [bp + lettering.x]
    cmp ah, BLANK
    je %%glyph
    sub bl, ah
    sbb bh, 0
    mov ah, 0
    mul word [bp + lettering.picture_bytes]
    add ax, [bp + lettering.pictures]
    adc dx, [bp + lettering.pictures + 2]
    point_quickly ds, si
    mov ax, [bp + lettering.picture_bytes]
    add ax, si
    mov picture_end, ax
%%strip:
    mov dh, 0FFh
    cmp bx, roomy
    jae %%clip
%%masked:
    push bx
    push si
    xchg ax, bx
    add ax, corner
    les di, top_left
    mov dl, [bp + lettering.height]
    strip %1
    pop si
    pop bx
%%next_strip:
    add si, [bp + lettering.strip_bytes]
    cmp si, picture_end
    jb %%wider
    jmp %%glyph
%%wider:
    add bx, 8
    jmp %%strip
%endmacro

; Starts a routine that takes (&ink, &lettering, codes, count), and makes the locals up to
; `picture_end`. Leaves half a pixel's bits in BL.
%macro enter_stamp 0
    enter_drawing
    push ds
    push cx
    push bx
    mov bx, dx
%assign at lettering_size
%rep lettering_size / 2
%assign at at - 2
    push word [bx + at]
%endrep
    mov bp, sp
    push word [si + rows.pitch]
    push word [si + ink.x]
    xor ax, ax
    call m2v_ink_row
    not ax
    push ax
    mov ax, es                          ; a strip may start a few bytes before its row
    dec ax
    push ax
    add di, 16
    push di
    mov ax, [bp + lettering.width]
    sub ax, 7                           ; a strip that starts before this column is all in the box
    jae .measured
    xor ax, ax
.measured:
    push ax
    push ax
%endmacro

%macro leave_stamp 0
.done:
    lea sp, [bp + lettering_size + 4]
    pop ds
    leave_drawing
%endmacro

; Arguments: (&ink, &lettering, codes, count)
routine m2v_stamp, 4
    enter_stamp
    cmp bl, 2
    ja .bytes
    jb .below_four
    jmp .four
.below_four:
    cmp bl, 1
    jb .below_two
    jmp .two
.below_two:
    jmp .one
.bytes:
    glyphs 8
.four:
    glyphs 4
.two:
    glyphs 2
.one:
    glyphs 1
    leave_stamp

; Arguments: (&ink, &lettering, codes, count)
routine m2v_stamp_planar, 4
    enter_stamp
    push word [si + ink.plane_bytes]
    push word [si + ink.color]
    glyphs PLANES
    leave_stamp

; Sets DH, and the zero flag, to the bits of a strip at column BX that lie in the box. Changes AX
; and CX.
routine m2v_visible_bits, 0
    mov cx, [bp + lettering.width]
    call .bits_before
    mov dh, al
    xor cx, cx
    call .bits_before
    not al
    and dh, al
    ret

; Sets AL to the bits of that strip that come before column CX.
.bits_before:
    mov ax, 0FF00h
    cmp cx, bx
    jle .counted
    sub cx, bx
    cmp cx, 8
    jb .shift
    mov cl, 8
.shift:
    shr ax, cl
.counted:
    ret
