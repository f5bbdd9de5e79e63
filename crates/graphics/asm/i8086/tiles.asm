; Copying runs of tiles. src/loops/reference/blits.rs says what each routine does.

%include "areas.inc"

; The fields of Rust's TileRun
struc tile_run
.to:          resb rows_size
.from:        resb rows_size
.tiles:       resw 1
.count:       resw 1
.per_row:     resw 1
.tile_height: resw 1
.bytes:       resw 1
.rows:        resw 1
endstruc

; Starts a routine that takes a run: BP points at that, and ES:DI at the first tile's place.
%macro enter_tiles 0
    push bp
    push si
    push di
    push ds
    xchg bp, ax
    xor ax, ax
    xor di, di
    mov cl, 4
    locate es, di, bp + tile_run.to
%endmacro

; Points DS:SI at the next tile's picture, and leaves its width in BX. Keeps CH.
%macro find_tile 0
    mov bx, [bp + tile_run.tiles]
    mov ax, [ss:bx]
    xor dx, dx
    div word [bp + tile_run.per_row]
    xchg si, ax
    xchg ax, dx
    mov bx, [bp + tile_run.bytes]
    mul bx
    xchg si, ax
    mul word [bp + tile_run.tile_height]
    mov cl, 4
    locate ds, si, bp + tile_run.from
%endmacro

; Takes the tile's place from the stack, and goes back to `.tile` if there is another.
%macro next_tile 0
    pop di
    add di, [bp + tile_run.bytes]
    add word [bp + tile_run.tiles], 2
    dec word [bp + tile_run.count]
    jnz .tile
%endmacro

; Copies a row of %1 bytes, or else of BX words. AX and DX are the gaps.
%macro copy_row 1
%if %1
    times %1 / 2 movsw
    times %1 % 2 movsb
%else
    mov cx, bx
    rep movsw
%endif
    add si, ax
    add di, dx
%endmacro

; Copies BP rows of a tile, if it is %1 bytes wide.
%macro tile_of 1
    cmp bx, %1
    jne %%other
    in_pairs bp, copy_row %1
    jmp .copied
%%other:
%endmacro

; Arguments: (&mut run)
routine m2v_copy_tiles, 1
    enter_tiles
.tile:
    find_tile
    mov ax, [bp + tile_run.from + rows.pitch]
    mov dx, [bp + tile_run.to + rows.pitch]
    sub ax, bx
    sub dx, bx
    push di
    push bp
    mov bp, [bp + tile_run.rows]
    cmp bx, 4
    ja .wide
    tile_of 2
    tile_of 4
    tile_of 1
.odd_row:
    mov cx, bx
    copy_bytes
    add si, ax
    add di, dx
    dec bp
    jnz .odd_row
    jmp .copied
.wide:
    test bl, 1
    jnz .odd_row
    shr bx, 1
    in_pairs bp, copy_row 0
.copied:
    pop bp
    next_tile
    leave_copy

; Draws the first byte of a row from AH. CH has the tile's own bits of that.
%macro merge_first 0
    xor ah, [es:di]
    and ah, ch
    xor [es:di], ah
%endmacro

; Shifts a row of %1 bytes. Rotating two neighbouring bytes left by CL makes AL the target's byte
; between them, and gives AH the start of the first one and the end of the second.
%macro shift_row 1
%if %1 == 1
    mov al, [si]
    mov ah, al
%else
    mov ax, [si]
%endif
    rol ax, cl
%if %1 == 2
    mov [es:di + 1], ax
%else
    mov [es:di + 1], al
%endif
    merge_first
%if %1 > 2
%assign at 1
%rep %1 - 3
    mov ax, [si + at]
    rol ax, cl
    mov [es:di + at + 1], al
%assign at at + 1
%endrep
    mov ax, [si + at]
    rol ax, cl
    mov [es:di + at + 1], ax
%endif
    add si, bx
    add di, dx
%endmacro

; Shifts BP rows of a tile, if it is %1 bytes wide.
%macro shifted_tile_of 1
    cmp ax, %1
    jne %%other
%if %1 > 4
%%row:
    shift_row %1
    dec bp
    jnz %%row
%else
    in_pairs bp, shift_row %1
%endif
    jmp .shifted
%%other:
%endmacro

; Arguments: (&mut run, shift)
routine m2v_shift_tiles, 2
    mov cl, dl
    mov ch, 0FFh
    shr ch, cl
    neg cl
    add cl, 8
    mov bx, cx
    enter_tiles
    push bx
.tile:
    find_tile
    pop cx
    push cx
    xchg ax, bx
    mov bx, [bp + tile_run.from + rows.pitch]
    mov dx, [bp + tile_run.to + rows.pitch]
    push di
    push bp
    mov bp, [bp + tile_run.rows]
    shifted_tile_of 2
    shifted_tile_of 4
    shifted_tile_of 8
    shifted_tile_of 1
    sub bx, ax
    sub dx, ax
.row:
    push ax
    push bx
    xchg bx, ax
    mov ax, [si]
    rol ax, cl
    merge_first
.byte:
    mov ax, [si]
    inc si
    inc di
    rol ax, cl
    mov [es:di], al
    dec bx
    jnz .byte
    pop bx
    pop ax
    add si, bx
    add di, dx
    dec bp
    jnz .row
.shifted:
    pop bp
    next_tile
    pop bx
    leave_copy
