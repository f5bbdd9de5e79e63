; The inner loops of a stage that scrolls in the planes of an EGA or VGA. src/stage/planes/cpu/i386.rs
; has each in Rust, and says what it needs.

VIDEO equ 0A000h
SEQUENCER equ 3C4h
GRAPHICS equ 3CEh

; These are the structs of src/stage/planes/job.rs.
struc block
.left: resw 1
.top: resw 1
.width: resw 1
.height: resw 1
endstruc

struc job
.window: resb block_size
.origin: resw 1
.start: resw 1
.pitch: resw 1
.tile_bytes: resb 1
.tile_rows: resb 1
.tile_masks: resb 2
.byte_shift: resb 1
.row_shift: resb 1
.tile_pitch: resb 1
.pixel_shift: resb 1
.target: resw 1
.corner_x: resd 1
.corner_y: resd 1
.record: resw 1
.last: resw 1
.cells: resw 1
.row_paragraphs: resw 1
.row_bytes: resw 1
.copier:                                ; a far pointer, whose offset selects the size to copy
.copier_bytes: resb 1                   ; times four
.copier_rows: resb 1
.copier_segment: resw 1
.scratch: resw 18
.addresses:
endstruc

; A `Showing` of src/stage/scene.rs, which starts as a `Placed` does.
struc sprite
.x: resd 1
.y: resd 1
.compiled: resw 1
        resw 2
endstruc

struc compiled
.target: resw 1
.first: resw 1
endstruc

struc piece
.x: resw 1
.y: resw 1
.reach: resw 1
.height: resw 1
.even: resd 1
.odd: resd 1
.has_next: resb 1
.is_preshifted: resb 1
.code: resw 1
endstruc

; The job's scratch words. Those that are written as bytes keep a high byte of 0.
absolute job.scratch
end_of_list: resw 1
skipped_bytes: resw 1                   ; of the first tile in each row
first_bytes: resw 1                     ; of that tile
tile_bytes: resw 1
whole_tiles: resw 1                     ; between the first and the last
first_size: resb 1                      ; the bytes of those two, times four
last_size: resb 1
skipped: resw 1                         ; the bytes of a stored tile's rows that are left out
rows_left: resw 1
first_cell: resw 1
line: resw 1                            ; the target of the current row of tiles
sprite_x: resw 1
sprite_y: resw 1
video_segment: resw 1
version: resd 1                         ; a far pointer to a piece's code

; Loads SI with the address of the tile in the cell at ES:%1.
%macro find_tile 1
    mov si, [es:%1]
    add si, si
    mov si, [bp + si + job.addresses]
%endmacro

%macro times_four 1
    add %1, %1
    add %1, %1
%endmacro

; (job, first block, end of the blocks)
routine m2v_stage_fill, 3
    push bp
    push si
    push di
    push ds
    xchg bp, ax
    mov si, dx
    mov [bp + end_of_list], bx
    mov ax, VIDEO
    mov ds, ax
.block:
    mov cx, [bp + job.byte_shift]
    mov di, [ss:si + block.left]
    mov bx, di
    shr bx, cl
    add bx, bx
    mov ax, [ss:si + block.top]
    mul word [bp + job.pitch]
    add di, ax
    add di, [bp + job.origin]
    mov ax, [ss:si + block.top]
    mov cl, ch
    shr ax, cl
    mul word [bp + job.row_paragraphs]
    add ax, [bp + job.cells]
    mov es, ax

    ; From here, low bytes count across and high bytes count down. AX is the block's place in its
    ; first tile, and DX is the room that is left there.
    mov al, [ss:si + block.left]
    mov ah, [ss:si + block.top]
    and ax, [bp + job.tile_masks]
    mov dx, [bp + job.tile_bytes]
    sub dx, ax
    mov [bp + skipped_bytes], al
    mov cx, [ss:si + block.width]
    or cx, [ss:si + block.height]
    cmp cx, 64
    jae .large
    mov cl, [ss:si + block.width]
    mov ch, [ss:si + block.height]
    sub cl, dl
    jae .two_across
    add dl, cl
    mov cl, 0
.two_across:
    sub ch, dh
    jae .two_down
    add dh, ch
    mov ch, 0
.two_down:
    cmp cl, [bp + job.tile_bytes]
    ja .large
    cmp ch, [bp + job.tile_rows]
    jbe .small
.large:
    jmp .any_size

    ; What a sprite covered usually lies in two tiles by two. DX is the size of the first part, and
    ; CX that of the last. A part of size 0 costs only its call, so it does not matter what its cell
    ; holds.
.small:
    push si
    mov al, [bp + job.tile_pitch]
    mul ah
    mov [bp + skipped], ax
    mov [bp + first_bytes], dl
    times_four dl
    times_four cl
    find_tile bx
    add si, ax
    add si, [bp + skipped_bytes]
    mov [bp + job.copier], dx
    call far [bp + job.copier]
    find_tile bx + 2
    add si, [bp + skipped]
    add di, [bp + first_bytes]
    mov [bp + job.copier_bytes], cl
    call far [bp + job.copier]
    add bx, [bp + job.row_bytes]
    mov al, [bp + job.pitch]
    mul dh
    add di, ax
    find_tile bx + 2
    mov [bp + job.copier_rows], ch
    call far [bp + job.copier]
    find_tile bx
    add si, [bp + skipped_bytes]
    sub di, [bp + first_bytes]
    mov [bp + job.copier_bytes], dl
    call far [bp + job.copier]
.next:
    pop si
    add si, block_size
    cmp si, [bp + end_of_list]
    je .done
    jmp .block
.done:
    pop ds
    pop di
    pop si
    pop bp
    ret

.any_size:
    push si
    mov [bp + first_cell], bx
    mov [bp + line], di
    mov cx, [ss:si + block.height]
    mov [bp + rows_left], cx
    mov dl, [bp + job.tile_bytes]
    mov [bp + tile_bytes], dl
    sub dl, al
    mov dh, 0
    mov bx, [ss:si + block.width]
    sub bx, dx
    jae .split
    add dx, bx
    xor bx, bx
.split:
    mov [bp + first_bytes], dx
    times_four dl
    mov [bp + first_size], dl
    mov dl, bl
    and dl, [bp + job.tile_masks]
    times_four dl
    mov [bp + last_size], dl
    mov cl, [bp + job.byte_shift]
    shr bx, cl
    mov [bp + whole_tiles], bx

    ; AH is the rows of the tiles that are left out.
.row_of_tiles:
    mov dl, [bp + job.tile_rows]
    sub dl, ah
    mov dh, 0
    sub [bp + rows_left], dx
    jae .rows_known
    add dx, [bp + rows_left]
    mov word [bp + rows_left], 0
.rows_known:
    mov [bp + job.copier_rows], dl
    mov al, [bp + job.tile_pitch]
    mul ah
    xchg dx, ax
    mov bx, [bp + first_cell]
    mov di, [bp + line]
    mov al, [bp + first_size]
    mov [bp + job.copier_bytes], al
    find_tile bx
    add si, dx
    add si, [bp + skipped_bytes]
    call far [bp + job.copier]
    add di, [bp + first_bytes]
    mov cx, [bp + whole_tiles]
    jcxz .last_tile
    mov al, [bp + job.tile_bytes]
    times_four al
    mov [bp + job.copier_bytes], al
.whole_tile:
    add bx, 2
    find_tile bx
    add si, dx
    call far [bp + job.copier]
    add di, [bp + tile_bytes]
    loop .whole_tile
.last_tile:
    mov al, [bp + last_size]
    mov [bp + job.copier_bytes], al
    find_tile bx + 2
    add si, dx
    call far [bp + job.copier]

    cmp word [bp + rows_left], 0
    jne .go_down
.finished:
    jmp .next
.go_down:
    mov al, [bp + job.pitch]
    mul byte [bp + job.copier_rows]
    add [bp + line], ax
    mov dx, es
    add dx, [bp + job.row_paragraphs]
    mov al, [bp + last_size]
    cbw
    or ax, [bp + whole_tiles]
    jnz .next_row

    ; A new column at the window's edge is one tile wide, and has a loop of its own for whole tiles.
    mov bx, [bp + rows_left]
    dec bx
    mov cl, [bp + job.row_shift]
    shr bx, cl
    jz .next_row
    mov ax, bx
    shl ax, cl
    sub [bp + rows_left], ax
    mov al, [bp + first_size]
    mov ah, [bp + job.tile_rows]
    mov [bp + job.copier], ax
    mov al, [bp + job.pitch]
    mul ah
    mov [bp + skipped], ax
    mov cx, bx
    mov bx, [bp + first_cell]
    mov di, [bp + line]
.narrow_tile:
    mov es, dx
    find_tile bx
    add si, [bp + skipped_bytes]
    call far [bp + job.copier]
    add di, [bp + skipped]
    add dx, [bp + job.row_paragraphs]
    loop .narrow_tile
    mov [bp + line], di
.next_row:
    mov es, dx
    mov ah, 0
    jmp .row_of_tiles

; (job, first sprite, end of the sprites) -> the first that has no code for the job, or that end
routine m2v_stage_draw, 3
    push bp
    push si
    push di
    xchg bp, ax
    mov si, dx
    mov [bp + end_of_list], bx
    mov word [bp + video_segment], VIDEO
.sprite:
    mov bx, [si + sprite.compiled]
    mov ax, [bx + compiled.target]
    cmp ax, [bp + job.target]
    jne .done
    mov bx, [bx + compiled.first]
.piece:
    les cx, [si + sprite.y]
    mov dx, es
    sub cx, [bp + job.corner_y]
    sbb dx, [bp + job.corner_y + 2]
    jnz .next_sprite
    add cx, [bx + piece.y]
    mov ax, [bp + job.pitch]
    imul cx
    mov di, [bp + job.record]
    mov dx, [bx + piece.height]
    add dx, cx
    cmp dx, [bp + job.window + block.height]
    jg .below
.not_below:
    test cx, cx
    js .above
.not_above:
    sub dx, cx
    jg .rows_seen
.next_piece:
    cmp byte [bx + piece.has_next], 0
    jne .more
.next_sprite:
    add si, sprite_size
    cmp si, [bp + end_of_list]
    jb .sprite
.done:
    xchg ax, si
    pop di
    pop si
    pop bp
    ret
.more:
    add bx, piece_size
    jmp .piece
.below:
    mov dx, [bp + job.window + block.height]
    jmp .not_below
.above:
    xor cx, cx
    jmp .not_above

.rows_seen:
    add cx, [bp + job.window + block.top]
    mov [di + block.top], cx
    mov [di + block.height], dx
    mov es, ax                          ; the offset of the piece's first row
    mov ax, [si + sprite.x]
    mov dx, [si + sprite.x + 2]
    sub ax, [bp + job.corner_x]
    sbb dx, [bp + job.corner_x + 2]
    jnz .next_sprite
    add ax, [bx + piece.x]
    mov dx, [bx + piece.reach]
    add dx, ax
    mov cl, [bp + job.pixel_shift]
    mov ch, al
    sar dx, cl
    cmp dx, [bp + job.window + block.width]
    jg .right
.not_right:
    sar ax, cl
    push ax
    js .left
.not_left:
    sub dx, ax
    jle .unseen
    add ax, [bp + job.window + block.left]
    mov [di + block.left], ax
    mov [di + block.width], dx
    cmp di, [bp + job.last]
    je .recorded
    add word [bp + job.record], block_size
.recorded:
    mov di, es
    pop ax
    add di, ax
    add di, [bp + job.start]
    push ds
    mov ds, [bp + video_segment]
    xchg cl, ch
    cmp ch, 2
    jne .planar
    and cl, 3
    mov ax, 1102h                       ; the map mask
    shl ah, cl
    mov dx, SEQUENCER
    test di, 1
    jnz .odd
    call far [ss:bx + piece.even]
    pop ds
    jmp .next_piece
.odd:
    call far [ss:bx + piece.odd]
    pop ds
    jmp .next_piece
.right:
    mov dx, [bp + job.window + block.width]
    jmp .not_right
.left:
    xor ax, ax
    jmp .not_left
.unseen:
    pop ax
    jmp .next_piece

.planar:
    push bx
    mov ax, [ss:bx + piece.even + 2]
    mov [bp + version + 2], ax
    mov dx, GRAPHICS
    and cx, 7
    mov ax, 0FF08h                      ; the bit mask
    cmp [ss:bx + piece.is_preshifted], ch
    je .rotated
    times_four cx
    mov [bp + version], cx
    out dx, ax
    mov bx, 0803h                       ; AND, with no rotation
    mov cx, 1003h                       ; OR
    call far [bp + version]
.drawn:
    pop bx
    pop ds
    jmp .next_piece
.rotated:
    mov word [bp + version], 0
    shr ah, cl
    out dx, ax
    push ax
    mov bh, cl
    mov bl, 3                           ; the rotation and the function
    lea cx, [bx + 1000h]                ; OR
    add bh, 8                           ; AND
    call far [bp + version]
    pop ax
    xor ah, 0FFh
    jz .drawn
    out dx, ax
    inc di
    call far [bp + version]
    jmp .drawn

; (to, from, bytes)
routine m2v_stage_copy_run, 3
    push ds
    xchg di, ax
    xchg si, dx
    mov cx, VIDEO
    mov ds, cx
    mov es, cx
    mov cx, bx
    rep movsb
    xchg di, ax
    mov si, dx
    pop ds
    ret

struc shift
.from: resw 1
.distance: resw 1
.bytes: resw 1
.rows: resw 1
.pitch: resw 1
.pixels: resw 1
endstruc

; (shift)
routine m2v_stage_shift_right, 1
    push bp
    push si
    push di
    push ds
    xchg bp, ax
    mov ax, VIDEO
    mov ds, ax
    mov cl, [bp + shift.pixels]
    mov bx, [bp + shift.distance]
    mov ax, [bp + shift.pitch]
    mul word [bp + shift.rows]
    mov di, [bp + shift.from]
    add ax, di
    xchg dx, ax                         ; the end of the rows
    mov ch, [bp + shift.bytes]
.column:
    mov si, di
.row:
    mov ax, [si - 1]
    ror ax, cl
    mov [bx + si], ah
    add si, [bp + shift.pitch]
    cmp si, dx
    jb .row
    inc di
    dec ch
    jnz .column
    pop ds
    pop di
    pop si
    pop bp
    ret
