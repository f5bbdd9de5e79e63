; Copying to and from bit planes. src/loops/reference/planar.rs says what each routine does.
;
; Sources are read in whole groups, so a few bytes beyond either end of a row may be read.

%include "effects.inc"
%include "planar.inc"

extern m2v_edge_masks

; The locals of the routines that draw groups. `next` leads from the last plane to the next group.
%define to_line [bp - 2]
%define to_next [bp - 4]
%define to_gap [bp - 6]
%define from_line [bp - 8]
%define from_next [bp - 10]
%define from_gap [bp - 12]
%define groups [bp - 14]
%define groups_left [bp - 16]
%define height [bp - 18]
%define first_mask [bp - 20]
%define last_mask [bp - 19]
%define key_low [bp - 22]
%define key_high [bp - 24]
%define unmasked [bp - 26]
%define shift [bp - 25]
LOCALS equ 26

; Starts a routine that takes (&to, &from, &blit, &key).
%macro enter_groups 0
    push bp
    push si
    push di
    push ds
    mov bp, sp
    sub sp, LOCALS
%endmacro

; Shifts two bits out of AL, and fills a byte of %1 with each.
%macro spread_two_bits 1
    shr al, 1
    sbb ch, ch
    shr al, 1
    sbb cl, cl
    mov %1, cx
%endmacro

; Fills the locals for the key at CX. Changes CX and SI.
routine m2v_spread_key, 4
    push ax
    mov si, cx
    mov al, [si + color_key.is_masked]
    dec ax
    mov unmasked, al
    mov al, [si + color_key.pattern]
    spread_two_bits key_low
    spread_two_bits key_high
    pop ax
    ret

; Takes (&to, &from, &blit), and fills the locals for the target. Points ES:DI at its first group
; and DS:SI 16 bytes into a segment at the source's first row. Leaves the source's column for that
; group in AX, its address in BX, and 3 in CL.
routine m2v_find_groups, 3
    push dx
    xchg si, ax
    mov ax, [si + planar.line_bytes]
    mov to_line, ax
    mov dx, 1
    times 3 sub dx, ax
    mov to_next, dx
    mov ax, [bx + area.height]
    mov height, ax
    push bx
    mov di, [bx + area.x]
    mov ax, [bx + area.width]
    add ax, di
    dec ax
    mov bx, di
    and bx, 7
    mov dl, [m2v_edge_masks + bx]
    mov bl, al
    and bl, 7
    mov dh, [m2v_edge_masks + 8 + bx]
    mov cl, 3
    shr di, cl
    shr ax, cl
    sub ax, di
    jnz .several
    and dl, dh
.several:
    mov first_mask, dx
    mov groups, ax
    not ax
    add ax, [si + rows.pitch]
    mov to_gap, ax
    pop bx
    inc cx
    mov ax, [bx + area.y]
    locate es, di, si
    mov ax, [bx + area.x]
    and ax, 7
    neg ax
    add ax, [bx + area.from_x]
    pop si
    push ax
    mov ax, [bx + area.from_y]
    mov bx, si
    xor si, si
    locate dx, si, bx
    dec dx
    mov ds, dx
    add si, 16
    dec cx
    pop ax
    ret

; Does the rest of the preparing for a source of %1 planes.
%macro find_planes 1
    call m2v_find_groups
    mov dl, al
    sar ax, cl
    add si, ax
    and dl, 7
    mov cl, dl
    mov ax, [ss:bx + planar.line_bytes]
    mov from_line, ax
    mov dx, 1
    times %1 - 1 sub dx, ax
    mov from_next, dx
    mov ax, groups
    not ax
    add ax, [ss:bx + rows.pitch]
    mov from_gap, ax
%endmacro

; Loads the low byte of %1 from a line, and steps on by %2.
%macro load_line 2
    mov %1, [si]
    rol %1, cl
    add si, %2
%endmacro

; Loads a group, and steps on from its last plane by %1.
%macro load_group 1
    load_line bx, from_line
    load_line dx, from_line
    mov dh, bl
    load_line bx, from_line
    load_line ax, %1
    mov ah, bl
%endmacro

; Sets BL to the mask of the group's pixels that are not the key, and leaves the group as it is.
%macro mask_by_key 0
    xor dx, key_low
    mov bx, ax
    xor bx, key_high
    or bx, dx
    xor dx, key_low
    or bl, bh
%endmacro

; Each of these loads the next group, and its mask into BL.
%macro fetch_keyed 0
    load_group from_next
    mask_by_key
%endmacro

%macro fetch_stencilled 0
    load_group from_line
    load_line bx, from_next
%endmacro

; Loads %1 with the word at SI + %2, moved left by one pixel.
%macro load_odd 2
    mov %1, [si + %2]
    mov bx, [si + %2 + 1]
    shl %1, cl
    shr bx, cl
    xor bx, %1
    and bx, 0F0Fh
    xor %1, bx
%endmacro

%macro fetch_packed 0
    mov ax, [si]
    mov dx, [si + 2]
    test byte shift, 1
    jz %%loaded
    load_odd ax, 0
    load_odd dx, 2
%%loaded:
    add si, 4
    split_group
    mov bl, 0FFh
    test unmasked, bl
    jnz %%masked
    mask_by_key
%%masked:
%endmacro

%macro store_line 2
    mov [es:di], %1
    add di, %2
%endmacro

%macro merge_line 2
    xor %1, [es:di]
    and %1, bl
    xor [es:di], %1
    add di, %2
%endmacro

%macro each_line 1
    %1 dh, to_line
    %1 dl, to_line
    %1 ah, to_line
    %1 al, to_next
%endmacro

; Draws every group that the macro %1 fetches. CH has the area's own bits of the group.
%macro draw_groups 1
    jmp .row
.clear:
    inc di
    jmp .drawn
.ragged:
    each_line merge_line
    jmp .drawn
.row:
    mov ax, groups
    mov groups_left, ax
    mov ch, first_mask
.group:
    %1
    and bl, ch
    jz .clear
    cmp bl, 0FFh
    jne .ragged
    each_line store_line
.drawn:
    mov ch, 0FFh
    dec word groups_left
    jg .group
    mov ch, last_mask
    jz .group
    advance ds, si, from_gap
    advance es, di, to_gap
    dec word height
    jnz .row
    mov sp, bp
    leave_copy
%endmacro

; Arguments: (&to, &from, &blit, &key)
routine m2v_split_area, 4
    enter_groups
    call m2v_spread_key
    call m2v_find_groups
    mov shift, al
    sar ax, 1
    add si, ax
    mov ax, groups
    not ax
    times 2 shl ax, 1
    add ax, [ss:bx + rows.pitch]
    mov from_gap, ax
    inc cx
    draw_groups fetch_packed

; Arguments: (&to, &from, &blit, &key)
routine m2v_copy_planar_masked, 4
    enter_groups
    call m2v_spread_key
    find_planes 4
    draw_groups fetch_keyed

; Arguments: (&to, &from, &blit)
routine m2v_copy_stencilled, 3
    enter_groups
    find_planes 5
    draw_groups fetch_stencilled

; Arguments: (&to, &from, &area)
routine m2v_join_groups, 3
    enter_groups
    push dx
    xchg si, ax
    mov ax, [bx + area.height]
    mov height, ax
    mov ax, [bx + area.x]
    mov dx, [bx + area.width]
    add dx, ax
    add dx, 7
    mov cl, 3
    shr ax, cl
    shr dx, cl
    sub dx, ax
    mov groups, dx
    push ax
    times 2 shl dx, 1
    neg dx
    add dx, [si + rows.pitch]
    mov to_gap, dx
    inc cx
    mov ax, [si + rows.start]
    mov di, ax
    and di, 0FFh
    mov al, [si + rows.start + 2]
    ror ax, cl
    mov es, ax
    pop si
    mov ax, [bx + area.y]
    pop bx
    mov dx, [bx + rows.pitch]
    sub dx, groups
    mov from_gap, dx
    mov dx, [bx + planar.line_bytes]
    mov from_line, dx
    locate ds, si, bx
.row:
    mov ax, groups
    mov groups_left, ax
.group:
    mov bx, from_line
    mov dh, [si]
    mov dl, [bx + si]
    add bx, bx
    mov ah, [bx + si]
    add bx, from_line
    mov al, [bx + si]
    inc si
    join_group
    mov [es:di], ax
    mov [es:di + 2], dx
    add di, 4
    dec word groups_left
    jnz .group
    advance ds, si, from_gap
    advance es, di, to_gap
    dec word height
    jnz .row
    mov sp, bp
    leave_copy

; Arguments: (&to, &area, index), for an area that ends within two bytes. If it ends in the first,
; each instruction writes back the second as it has read it.
routine m2v_fill_planar_word, 3
    push bp
    push si
    push di
    xchg si, ax
    mov bp, dx
    mov ch, bl
    mov di, [bp + area.x]
    times 3 shr di, 1
    mov ax, [bp + area.y]
    mov cl, 4
    locate es, di, si
    mov ax, 7FFFh
    mov cl, [bp + area.width]
    dec cx
    shr ax, cl
    not ax
    mov cl, [bp + area.x]
    and cl, 7
    shr ax, cl
    xchg al, ah
    mov bx, [si + planar.line_bytes]
    mov si, [si + rows.pitch]
    times 2 sub si, bx
    mov dx, [bp + area.height]
.row:
    paint_planes di, bx, ax, ch
    advance es, di, si
    dec dx
    jnz .row
    pop di
    pop si
    pop bp
    ret
