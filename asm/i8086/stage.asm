; The inner loops of a stage that scrolls in the planes of an EGA or VGA. src/stage/planes/cpu/i386.rs
; has each in Rust, and says what it needs.

%include "job.inc"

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
.inner_width: resw 1
.inner_height: resw 1
.near_end: resw 1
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
.scratch: resw 14
.addresses:
endstruc

; A `Showing` of src/stage/cast.rs, which starts as a `Placed` does.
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
next_in_list: resw 1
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
line: resw 1                            ; the target of the current row of tiles, or a column's top
piece_column: resw 1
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

; Takes a byte of the map in DI, and its row in %1. Gives its address on the page in DI, and its cell
; in ES:BX. AX has that segment too. Changes CX and DX.
%macro locate 1
    mov cx, [bp + job.byte_shift]
    mov bx, di
    shr bx, cl
    add bx, bx
    mov ax, %1
    mul word [bp + job.pitch]
    add di, ax
    add di, [bp + job.origin]
    mov ax, %1
    mov cl, ch
    shr ax, cl
    mul word [bp + job.row_paragraphs]
    add ax, [bp + job.cells]
    mov es, ax
%endmacro

; Does `locate` for the block at SI. Also gives the block's place in its first tile in AX, and the room
; that is left there in DX. Their low bytes count across, and their high bytes count down.
%macro locate_block 0
    mov di, [ss:si + block.left]
    locate [ss:si + block.top]
    mov al, [ss:si + block.left]
    mov ah, [ss:si + block.top]
    and ax, [bp + job.tile_masks]
    mov dx, [bp + job.tile_bytes]
    sub dx, ax
    mov [bp + skipped_bytes], al
%endmacro

; Does `enter_job`, and points DS at video memory.
%macro enter_job_in_video 0
    enter_job
    mov ax, VIDEO
    mov ds, ax
%endmacro

; Copies a block's top left part, of size DX, from AX bytes into the tile's column.
%macro copy_first_part 0
    times_four dl
    find_tile bx
    add si, ax
    add si, [bp + skipped_bytes]
    mov [bp + job.copier], dx
    call far [bp + job.copier]
%endmacro

%macro go_to_lower_parts 0
    add bx, [bp + job.row_bytes]
    mov al, [bp + job.pitch]
    mul dh
    add di, ax
%endmacro

; (job, first block, end of the blocks)
routine m2v_stage_fill_small, 3
    enter_job_in_video
    mov si, dx
    mov [bp + end_of_list], bx
.block:
    locate_block
    mov cl, [ss:si + block.width]
    mov ch, [ss:si + block.height]
    add si, block_size
    mov [bp + next_in_list], si
    sub ch, dh
    jae .rows_known
    add dh, ch
    mov ch, 0
.rows_known:
    mov al, [bp + job.tile_pitch]
    mul ah
    sub cl, dl
    ja .two_across

    add dl, cl
    copy_first_part
    test ch, ch
    jz .next_of_narrow
    go_to_lower_parts
    find_tile bx
    add si, [bp + skipped_bytes]
    mov [bp + job.copier_rows], ch
    call far [bp + job.copier]
.next_of_narrow:
    jmp .next

    ; DX is the size of the first part, and CX that of the last.
.two_across:
    mov [bp + skipped], ax
    mov [bp + first_bytes], dl
    times_four cl
    copy_first_part
    find_tile bx + 2
    add si, [bp + skipped]
    add di, [bp + first_bytes]
    mov [bp + job.copier_bytes], cl
    call far [bp + job.copier]
    test ch, ch
    jz .next
    go_to_lower_parts
    find_tile bx + 2
    mov [bp + job.copier], cx
    call far [bp + job.copier]
    find_tile bx
    add si, [bp + skipped_bytes]
    sub di, [bp + first_bytes]
    mov [bp + job.copier_bytes], dl
    call far [bp + job.copier]
.next:
    mov si, [bp + next_in_list]
    cmp si, [bp + end_of_list]
    je .done
    jmp .block
.done:
    leave_job

; (job, block)
routine m2v_stage_fill, 2
    enter_job_in_video
    mov si, dx
    locate_block
    mov [bp + first_cell], bx
    mov cx, [ss:si + block.height]
    mov [bp + rows_left], cx
    mov dh, 0
    mov bx, [ss:si + block.width]
    sub bx, dx
    jae .split
    add dx, bx
    xor bx, bx
.split:
    mov [bp + first_bytes], dx
    times_four dl
    mov dh, bl
    and dh, [bp + job.tile_masks]
    times_four dh
    mov [bp + first_size], dx
    mov cl, [bp + job.byte_shift]
    shr bx, cl
    mov [bp + whole_tiles], bx

    ; AH is the rows of the tiles that are left out.
.row_of_tiles:
    mov [bp + line], di
    mov cl, [bp + job.tile_rows]
    sub cl, ah
    mov ch, 0
    sub [bp + rows_left], cx
    jae .rows_known
    add cx, [bp + rows_left]
.rows_known:
    mov dh, cl
    mov [bp + job.copier], dx
    mov al, [bp + job.tile_pitch]
    mul ah
    xchg dx, ax
    mov bx, [bp + first_cell]
    find_tile bx
    add si, dx
    add si, [bp + skipped_bytes]
    call far [bp + job.copier]
    add di, [bp + first_bytes]
    mov cx, [bp + whole_tiles]
    jcxz .last_tile
    mov al, [bp + job.tile_bytes]
    mov [bp + tile_bytes], al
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
    jg .go_down
    leave_job
.go_down:
    mov al, [bp + job.pitch]
    mul byte [bp + job.copier_rows]
    add ax, [bp + line]
    xchg di, ax
    mov ax, es
    add ax, [bp + job.row_paragraphs]
    mov es, ax
    mov ah, 0
    mov dl, [bp + first_size]
    jmp .row_of_tiles

; Goes down to the next cell of a column, and loads SI with the address of its tile's byte.
%macro find_tile_below 0
    add dx, [bp + job.row_paragraphs]
    mov es, dx
    find_tile bx
    add si, [bp + skipped_bytes]
%endmacro

; (job, column, top, rows)
routine m2v_stage_fill_column, 4
    enter_job_in_video
    mov [bp + line], bx
    mov [bp + rows_left], cx
    mov di, dx
    and dl, [bp + job.tile_masks]
    mov [bp + skipped_bytes], dl
    locate [bp + line]
    xchg dx, ax
    find_tile bx
    add si, [bp + skipped_bytes]
    mov al, [bp + line]
    and al, [bp + job.tile_masks + 1]
    mov cl, [bp + job.tile_rows]
    sub cl, al
    mul byte [bp + job.tile_pitch]
    add si, ax
    mov ch, 0
    sub [bp + rows_left], cx
    jae .rows_known
    add cx, [bp + rows_left]
    mov word [bp + rows_left], 0
.rows_known:
    mov ch, cl
    mov cl, 1 * 4
    mov [bp + job.copier], cx
    call far [bp + job.copier]
    mov al, [bp + job.pitch]
    mul ch
    add di, ax

    mov al, [bp + job.tile_rows]
    mov [bp + job.copier_rows], al
    mul byte [bp + job.pitch]
    mov [bp + skipped], ax
    mov ax, [bp + rows_left]
    div byte [bp + job.tile_rows]       ; AH, the rows of the last tile, outlasts the copiers
    mov cl, al
    mov ch, 0
    jcxz .last_tile
.whole_tile:
    find_tile_below
    call far [bp + job.copier]
    add di, [bp + skipped]
    loop .whole_tile
.last_tile:
    find_tile_below
    mov [bp + job.copier_rows], ah
    call far [bp + job.copier]
    leave_job

; Loads AX with the sprite's coordinate %1, from the window's corner, and adds the piece's.
%macro place_piece 1
    les ax, [ss:si + sprite.%1]
    mov dx, es
    sub ax, [bp + job.corner_%1]
    sbb dx, [bp + job.corner_%1 + 2]
    jnz .far_away
    add ax, [ss:bx + piece.%1]
%endmacro

; (job, first sprite, end of the sprites) -> the first that has no code for the job, or that end
routine m2v_stage_draw, 3
    enter_job_in_video
    mov si, dx
    mov [bp + end_of_list], bx
    mov di, [bp + job.record]
    jmp .sprite

    ; These clip a block that starts at AX and ends at DX, and leave its size there.
%macro clip 1
    cmp dx, [bp + job.window + block.%1]
    jle %%end_known
    mov dx, [bp + job.window + block.%1]
%%end_known:
    test ax, ax
    jns %%start_known
    xor ax, ax
%%start_known:
    sub dx, ax
%endmacro
.clip_across:
    clip width
    jg .width_known
    jmp .next_piece
.far_away:
    jmp .next_sprite
.unprepared:
    jmp .done

.sprite:
    mov bx, [ss:si + sprite.compiled]
    mov ax, [ss:bx + compiled.target]
    cmp ax, [bp + job.target]
    jne .unprepared
    mov bx, [ss:bx + compiled.first]
.piece:
    place_piece x
    mov dx, [ss:bx + piece.reach]
    add dx, ax
    mov cl, [bp + job.pixel_shift]
    mov ch, al
    sar dx, cl
    sar ax, cl
    mov [bp + piece_column], ax
    cmp ax, [bp + job.inner_width]
    jae .clip_across
    sub dx, ax
.width_known:
    add ax, [bp + job.window + block.left]
    mov [ss:di + block.left], ax
    mov [ss:di + block.width], dx
    place_piece y
    mov dx, [ss:bx + piece.height]
    mov es, ax
    cmp ax, [bp + job.inner_height]
    jae .clip_down
.height_known:
    add ax, [bp + job.window + block.top]
    mov [ss:di + block.top], ax
    mov [ss:di + block.height], dx
    mov ax, es
    imul word [bp + job.pitch]
    add ax, [bp + piece_column]
    add ax, [bp + job.start]
    cmp di, [bp + job.last]
    je .recorded
    add di, block_size
.recorded:
    push di
    xchg di, ax
    xchg cl, ch
    cmp ch, 2
    jne .planar
    and cl, 3
    mov ax, 1102h                       ; the map mask
    shl ah, cl
    mov dx, SEQUENCER
    xor cx, cx
    cmp di, [bp + job.near_end]
    jae .aligned
.even:
    call far [ss:bx + piece.even]
.drawn:
    pop di
.next_piece:
    cmp byte [ss:bx + piece.has_next], 0
    jne .more
.next_sprite:
    add si, sprite_size
    cmp si, [bp + end_of_list]
    jae .done
    jmp .sprite
.aligned:                               ; an 8088 gains nothing else by aligning its words
    inc cx
    test di, cx
    jz .even
    call far [ss:bx + piece.odd]
    jmp .drawn
.more:
    add bx, piece_size
    jmp .piece
.clip_down:
    add dx, ax
    clip height
    jg .height_known
    jmp .next_piece
.done:
    mov [bp + job.record], di
    xchg ax, si
    leave_job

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
.last_pass:
    call far [bp + version]
.passes_done:
    pop bx
    jmp .drawn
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
    jz .passes_done
    out dx, ax
    inc di
    jmp .last_pass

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
    enter_job_in_video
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
    leave_job
