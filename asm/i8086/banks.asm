; The inner loops of a stage that scrolls on a CGA, PCjr or Tandy. src/stage/banks/cpu/i386.rs has
; each in Rust, and says what it needs.

%include "job.inc"

extern __stack_limit

BANK equ 2000h
ROWS equ 200
BANDS equ 8
BAND_ROWS equ 32
TALLEST_BLOCK equ 72
; The most words of a stamp's row that are drawn in one go.
DRAWN_WORDS equ 6
; The most bytes by which a compiled stamp may reach beyond the screen's side, and its most rows.
SPILL equ 4
TALLEST_COMPILED equ 32
RETURN_FAR equ 0CBh
; The most bytes across that are quicker to copy by columns than by rows.
WIDEST_COLUMN equ 4
; The rows of such a column that are copied in one go.
COLUMN_ROWS equ 8

; These are the structs of src/stage/banks/job.rs.
struc edges
.left: resw 1
.top: resw 1
.right: resw 1
.bottom: resw 1
endstruc

struc block
.edges: resb edges_size
.next: resw 1
endstruc

struc band
.first: resw 1
.cost: resw 1
.not_top: resw 1
.bottom: resw 1
endstruc

; This is the start of the struct of src/stage/banks/timetable.rs.
struc timetable
.bands: resb BANDS * band_size
.reading_cost: resw 1
.band_cost: resw 1
.block_cost: resw 1
.column_row_costs: resw WIDEST_COLUMN / 2
.row_costs:
endstruc

struc stamp
.edges: resb edges_size
.rows: resw 1
.pitch: resw 1
endstruc

; This comes before a stamp's rows. The code draws the whole stamp, in a buffer of that pitch. Its
; segment starts with the offset of each row's instructions, and of their end.
struc header
.buffer_pitch: resw 1
.code: resd 1
endstruc

; A far pointer to the code that copies a part of a tile.
struc copier
resb 1
.bytes: resb 1
.rows: resw 1                           ; less one, plus the first segment
endstruc

struc banks
.clip: resb edges_size
.camera_x: resw 1
.camera_y: resw 1
.across: resw 1
.down: resw 1
.start: resw 1
.pitch: resw 1
.tile_bytes: resw 1
.tile_rows: resw 1
.byte_shift: resb 1
.row_shift: resb 1
.bank_shift: resw 1
.pictures: resw 1
.cells: resw 1
.row_paragraphs: resw 1
.buffer: resw 1
.screen: resw 1
.copiers: resw 1                        ; their first segment
.first_copier: resb copier_size         ; these are for the tiles of a strip, from the top down
.whole_copier: resb copier_size
.last_copier: resb copier_size
.scratch:
endstruc

; The scratch words, as each routine uses them.
absolute banks.scratch
covering:
.old: resw 1                            ; these two count the stamps that are left
.new: resw 1

absolute banks.scratch
filling:
.count: resw 1
.cells: resw 1                          ; the segments of the block's first and last rows of cells
.last_cells: resw 1
.line: resw 1                           ; where the current strip starts in the buffer
.skipped: resw 1                        ; the bytes of the first tile's rows that are left out
.inset: resw 1                          ; the bytes that are left out of each row
.further: resw 1                        ; the tiles in a strip, less one
.way_back: resw 1                       ; from below a tile's part to the next one's start

absolute banks.scratch
drawing:
.count: resw 1
.code:
.rows: resw 1
.bytes_left: resw 1
.source_skip: resw 1
.target_skip: resw 1
.spill: resw 1                          ; the bytes beyond the side
.two_rows: resw 1

absolute banks.scratch
copying:
.before_end: resw 1                     ; the words of a row on either side of its bank's end
.after_end: resw 1

; Brings %1 within the clip's edge %3, unless the condition %2 says that it is.
%macro cut 3
    cmp %1, [bp + banks.clip + edges.%3]
    j%2 %%within
    mov %1, [bp + banks.clip + edges.%3]
%%within:
%endmacro

; Gives the block at DI the edge %1 of the stamp at SI, unless the condition %2 says that its own is
; further out.
%macro widen 2
    mov ax, [si + edges.%1]
    cmp [di + edges.%1], ax
    j%2 %%wide
    mov [di + edges.%1], ax
%%wide:
%endmacro

; (job, list, first old stamp, first new stamp), with the two counts in the scratch words
routine m2v_banks_cover, 4
    enter_job
    mov di, dx
    mov si, cx
    push ds
    pop es
.pair:
    dec word [bp + covering.old]
    js .only_new
    mov ax, [bx + edges.right]
    sub ax, [bp + banks.across]
    mov [di + edges.right], ax
    mov ax, [bx + edges.bottom]
    sub ax, [bp + banks.down]
    mov [di + edges.bottom], ax
    mov cx, [bx + edges.left]
    sub cx, [bp + banks.across]
    mov [di + edges.left], cx
    mov dx, [bx + edges.top]
    sub dx, [bp + banks.down]
    mov [di + edges.top], dx
    add bx, stamp_size
    dec word [bp + covering.new]
    js .listed
    sub cx, [si + edges.left]
    add cx, 4
    cmp cx, 2 * 4
    ja .apart
    sub dx, [si + edges.top]
    add dx, 10
    cmp dx, 2 * 10
    jbe .near
.apart:
    add di, block_size
.new_block:
    mov cx, edges_size / 2
    rep movsw
    add si, stamp_size - edges_size
    add di, block_size - edges_size
    jmp .pair
.only_new:
    dec word [bp + covering.new]
    jns .new_block
    xchg ax, di
    leave_job
.near:
    mov ch, dl
    cmp cx, 10 * 256 + 4
    jne .one_block
    mov ax, [si + stamp.rows]
    cmp ax, [bx - stamp_size + stamp.rows]
    jne .one_block
    add si, stamp_size
    jmp .pair
.one_block:
    widen left, le
    widen top, le
    widen right, ge
    widen bottom, ge
    add si, stamp_size
.listed:
    add di, block_size
    jmp .pair

; Loads DS with the picture of the cell at %1:BX, and SI with %2.
%macro find_picture 2
    mov ds, %1
    mov si, [bx]
    add si, si
    add si, [bp + banks.pictures]
    mov ds, [ss:si]
    mov si, %2
%endmacro

; (job, first block, count)
routine m2v_banks_fill, 3
    enter_job
    mov si, dx
    mov [bp + filling.count], bx
    mov es, [bp + banks.buffer]
    test bx, bx
    jnz .block
    jmp .done
.unseen:
    mov word [ss:si + edges.bottom], 0
    jmp .next
.cut_left:
    xor bx, bx
    jmp .left_known
.cut_top:
    xor ax, ax
    mov [ss:si + edges.top], ax
    jmp .top_known
.cut_bottom:
    mov di, [bp + banks.clip + edges.bottom]
    mov [ss:si + edges.bottom], di
    jmp .bottom_known
.block:
    mov bx, [ss:si + edges.left]
    and bx, -2
    js .cut_left
.left_known:
    mov dx, [ss:si + edges.right]
    inc dx
    and dl, -2
    cut dx, le, right
    mov [ss:si + edges.left], bx
    mov [ss:si + edges.right], dx
    sub dx, bx
    jle .unseen
    mov ax, [ss:si + edges.top]
    test ax, ax
    js .cut_top
.top_known:
    mov di, [ss:si + edges.bottom]
    cmp di, [bp + banks.clip + edges.bottom]
    jg .cut_bottom
.bottom_known:
    sub di, ax
    jle .unseen
    push si
    mov ch, dl

    mov si, ax
    mul byte [bp + banks.pitch]
    add ax, bx
    mov [bp + filling.line], ax
    add si, [bp + banks.camera_y]
    mov ax, si
    mov cl, [bp + banks.row_shift]
    shr ax, cl
    mul word [bp + banks.row_paragraphs]
    add ax, [bp + banks.cells]
    mov [bp + filling.cells], ax
    add ax, [bp + banks.row_paragraphs]
    mov [bp + filling.last_cells], ax

    ; DX masks the row within a tile. SI becomes the first such row, and DI the last.
    mov dx, [bp + banks.tile_rows]
    dec dx
    and si, dx
    add di, si
    dec di
    mov ax, di
    shr di, cl
    mov [bp + filling.further], di
    jz .one_tile
    and ax, dx
    add ax, [bp + banks.copiers]
    mov [bp + banks.last_copier + copier.rows], ax
    xchg ax, dx
.one_tile:
    sub ax, si
    add ax, [bp + banks.copiers]
    mov [bp + banks.first_copier + copier.rows], ax
    mov cl, [bp + banks.byte_shift]
    shl si, cl
    mov [bp + filling.skipped], si

    add bx, [bp + banks.camera_x]
    mov dl, ch
    mov ax, [bp + banks.tile_bytes]
    mov dh, al
    dec ax
    and ax, bx
    sub dh, al
    shr bx, cl
    add bx, bx

    ; A strip is the block's part of one column of cells. AX is its inset, DH the bytes of its tiles
    ; after that, and DL the bytes that the block still has across.
.strip:
    cmp dh, dl
    jbe .width_known
    mov dh, dl
.width_known:
    mov [bp + banks.first_copier + copier.bytes], dh
    mov di, [bp + filling.line]
    find_picture [bp + filling.cells], ax
    add si, [bp + filling.skipped]
    call far [bp + banks.first_copier]
    cmp word [bp + filling.further], 1
    jne .not_two_tiles
.last_tile:
    find_picture [bp + filling.last_cells], ax
    mov [bp + banks.last_copier + copier.bytes], dh
    call far [bp + banks.last_copier]
    sub dl, dh
    jz .block_done
    add [bp + filling.line], dh
    adc byte [bp + filling.line + 1], 0
.next_strip:
    add bx, 2
    mov dh, [bp + banks.tile_bytes]
    xor ax, ax
    jmp .strip
.block_done:
    pop si
.next:
    add si, block_size
    dec word [bp + filling.count]
    jz .done
    jmp .block
.done:
    leave_job

.not_two_tiles:
    jb .low_block
    mov [bp + banks.whole_copier + copier.bytes], dh
    mov [bp + filling.inset], ax
    push dx
    mov ax, [bp + filling.cells]
    mov dx, [bp + filling.further]
    dec dx
.whole_tile:
    add ax, [bp + banks.row_paragraphs]
    find_picture ax, [bp + filling.inset]
    call far [bp + banks.whole_copier]
    dec dx
    jnz .whole_tile
    add ax, [bp + banks.row_paragraphs]
    mov [bp + filling.last_cells], ax
    mov ax, [bp + filling.inset]
    pop dx
    jmp .last_tile

    ; The block lies in one row of cells, as the new rows do. Its whole tiles need less care.
.low_block:
    sub dl, dh
    jz .block_done
    sub di, [bp + filling.line]
    add [bp + filling.line], dh
    adc byte [bp + filling.line + 1], 0
    mov dh, [bp + banks.tile_bytes]
    cmp dl, dh
    jbe .next_strip
    mov [bp + banks.first_copier + copier.bytes], dh
    sub di, [bp + banks.tile_bytes]
    mov [bp + filling.way_back], di
    mov di, [bp + filling.line]
    sub dl, dh
.low_tile:
    add bx, 2
    find_picture [bp + filling.cells], [bp + filling.skipped]
    call far [bp + banks.first_copier]
    sub di, [bp + filling.way_back]
    sub dl, dh
    ja .low_tile
    add dl, dh
    mov [bp + filling.line], di
    jmp .next_strip

; Draws a word of a stamp, whose bits to set are BX bytes after the bits to keep. It takes 8 bytes.
%macro draw_word 0
    lodsw
    and ax, [es:di]
    or ax, [bx + si - 2]
    stosw
%endmacro

; Draws DX rows from row AX on, while %1 words of each are saved. They start at BX, and DI is the
; pitch.
%macro draw_with_spill 1
    mov cx, dx
    shr cx, 1
    jnc %%save
    push_words %1, bx
    add bx, di
    jcxz %%saved
%%save:
    push_words %1, bx
    push_words %1, bx + di
    add bx, [bp + drawing.two_rows]
    loop %%save
%%saved:
    push bx
    call .some_rows
    pop bx
    mov di, [bp + banks.pitch]
    mov cx, dx
    shr cx, 1
    jz %%odd_row
%%restore:
    sub bx, [bp + drawing.two_rows]
    pop_words %1, bx + di
    pop_words %1, bx
    loop %%restore
    test dl, 1
    jz %%restored
%%odd_row:
    sub bx, di
    pop_words %1, bx
%%restored:
    jmp .next
%endmacro

%macro push_words 2
    push word [%2]
%if %1 == 2
    push word [%2 + 2]
%endif
%endmacro

%macro pop_words 2
%if %1 == 2
    pop word [%2 + 2]
%endif
    pop word [%2]
%endmacro

; (job, first stamp, count)
routine m2v_banks_draw, 3
    enter_job
    mov si, dx
    mov [bp + drawing.count], bx
    mov ds, [bp + banks.buffer]
    mov ax, [bp + banks.pitch]
    add ax, ax
    mov [bp + drawing.two_rows], ax
    test bx, bx
    jz .done
.stamp:
    mov es, [ss:si + stamp.rows]
    mov bx, [es:header.buffer_pitch]
    mov ax, [ss:si + edges.top]
    mov dx, [ss:si + edges.bottom]
    cmp bx, [bp + banks.pitch]
    jne .cut
    cmp [ss:si + edges.right], bx
    jg .cut
    cmp dx, [bp + banks.clip + edges.bottom]
    jg .cut
    mov di, [ss:si + edges.left]
    mov cx, di
    or cx, ax
    js .cut
    mul bl
    add di, ax
    call far [es:header.code]
.next:
    add si, stamp_size
    dec word [bp + drawing.count]
    jnz .stamp
.done:
    leave_job

    ; AX becomes the first row that shows, and DX their number.
.cut:
    cut ax, ge, top
    cut dx, le, bottom
    sub dx, ax
    jle .next
    cmp bx, [bp + banks.pitch]
    jne .uncompiled
    mov cx, [ss:si + edges.right]
    sub cx, bx
    jg .beyond_right
    mov cx, [ss:si + edges.left]
    neg cx
    jg .beyond_left
    call .some_rows
    jmp .next
.uncompiled:
    call .from_rows
    jmp .next

    ; What is beyond a side falls on the far end of the row above or below, which is saved on the
    ; stack. The buffer's first or last row has no such neighbour.
.beyond_right:
    mov di, ax
    add di, dx
    sub di, ROWS
    jmp .beyond
.beyond_left:
    mov di, ax
    mov bx, [ss:si + edges.left]
    and bx, -2
.beyond:
    cmp cx, SPILL
    jg .uncompiled
    mov [bp + drawing.spill], cx
    mov cx, sp
    sub cx, SPILL * TALLEST_COMPILED
    cmp cx, [ss:__stack_limit]
    jb .uncompiled
    test di, di
    jz .in_corner
.spill:
    mov di, ax
    mul byte [bp + banks.pitch]
    add bx, ax
    xchg ax, di
    mov di, [bp + banks.pitch]
    cmp word [bp + drawing.spill], 2
    ja .two_words
    draw_with_spill 1
.two_words:
    draw_with_spill 2
.in_corner:
    dec dx
    jz .only_row
    push bx
    push dx
    inc ax
    test bx, bx
    js .first_row
    dec ax
    push ax
    add ax, dx
    jmp .corner_row
.first_row:
    push ax
    dec ax
.corner_row:
    mov dx, 1
    call .from_rows
    pop ax
    pop dx
    pop bx
    jmp .spill
.only_row:
    inc dx
    jmp .uncompiled

    ; Runs the code for DX rows from the screen's row AX on, by putting a return after them. It keeps
    ; DX.
.some_rows:
    mov es, [ss:si + stamp.rows]
    mov es, [es:header.code + 2]
    mov [bp + drawing.code + 2], es
    xchg bx, ax
    mov ax, [ss:si + edges.top]
    sub bx, ax
    push dx
    mul word [bp + banks.pitch]
    pop dx
    add ax, [ss:si + edges.left]
    xchg di, ax
    add bx, bx
    mov ax, [es:bx]
    mov [bp + drawing.code], ax
    add bx, dx
    add bx, dx
    mov bx, [es:bx]
    mov al, RETURN_FAR
    xchg al, [es:bx]
    call far [bp + drawing.code]
    mov [es:bx], al
.unseen:
    ret

    ; Draws DX rows from the screen's row AX on, without the code.
.from_rows:
    mov di, [ss:si + edges.left]
    cut di, ge, left
    mov cx, [ss:si + edges.right]
    cut cx, le, right
    sub cx, di
    jle .unseen
    push si
    mov ds, [ss:si + stamp.rows]
    mov es, [bp + banks.buffer]
    mov [bp + drawing.rows], dx
    mov bx, [ss:si + stamp.pitch]
    push ax
    sub ax, [ss:si + edges.top]
    add ax, ax
    mul bx
    add ax, di
    sub ax, [ss:si + edges.left]
    add ax, header_size
    xchg si, ax
    pop ax
    mul byte [bp + banks.pitch]
    add di, ax

    ; A wide stamp is drawn in strips. CX is the bytes that it still has across.
.strip:
    mov dx, 2 * DRAWN_WORDS
    sub cx, dx
    jae .width_known
    add dx, cx
    xor cx, cx
.width_known:
    mov [bp + drawing.bytes_left], cx
    mov ax, bx
    add ax, ax
    sub ax, dx
    mov [bp + drawing.source_skip], ax
    mov ax, [bp + banks.pitch]
    sub ax, dx
    mov [bp + drawing.target_skip], ax
    push si
    push di
    mov ax, .even_end
    shr dx, 1
    jnc .parity_known
    mov ax, .odd_end
.parity_known:
    mov cl, 3
    shl dx, cl
    sub ax, dx
    xchg dx, ax
    mov cx, [bp + drawing.rows]
.odd_row:
    jmp dx
%rep DRAWN_WORDS - 1
    draw_word
%endrep
.odd_end:
    lodsb
    and al, [es:di]
    or al, [bx + si - 1]
    stosb
    add si, [bp + drawing.source_skip]
    add di, [bp + drawing.target_skip]
    loop .odd_row
    jmp .strip_done
.even_row:
    jmp dx
%rep DRAWN_WORDS
    draw_word
%endrep
.even_end:
    add si, [bp + drawing.source_skip]
    add di, [bp + drawing.target_skip]
    loop .even_row
.strip_done:
    pop di
    pop si
    mov cx, [bp + drawing.bytes_left]
    jcxz .stamp_done
    add si, 2 * DRAWN_WORDS
    add di, 2 * DRAWN_WORDS
    jmp .strip
.stamp_done:
    pop si
    mov ds, [bp + banks.buffer]
    ret

; (job, row)
routine m2v_banks_only_byte, 2
    push di
    xchg bx, ax
    mov cx, [bx + banks.pitch]
    xchg ax, dx
    mul cl
    xchg di, ax
    mov es, [bx + banks.buffer]
    mov al, [es:di]
    mov ah, al
    shr cx, 1
    repe scasw
    mov ah, 0
    je .done
    mov ax, -1
.done:
    pop di
    ret

; (timetable, first block, count)
routine m2v_banks_sort, 3
    enter_job
    mov si, dx
    push ds
    pop es
    mov di, bp
    xor ax, ax
    mov cx, BANDS * band_size / 2
    rep stosw
    mov cx, bx
    jcxz .sorted
.block:
    mov di, [si + edges.bottom]
    mov ax, di
    dec di
    js .next
    and di, -BAND_ROWS
    shr di, 1                           ; a band has 8 bytes
    shr di, 1
    cmp ax, [bp + di + band.bottom]
    jbe .bottom_known
    mov [bp + di + band.bottom], ax
.bottom_known:
    mov dx, [si + edges.top]
    sub ax, dx
    cmp ax, TALLEST_BLOCK
    ja .too_tall
    mov bx, [si + edges.right]
    sub bx, [si + edges.left]
    cmp bx, WIDEST_COLUMN
    jbe .narrow
.way_known:
    not dx
    cmp dx, [bp + di + band.not_top]
    jbe .top_known
    mov [bp + di + band.not_top], dx
.top_known:
    mov dx, si
    xchg dx, [bp + di + band.first]
    mov [si + block.next], dx
    add bx, bp
    mul word [bx + timetable.row_costs]
    add ax, [bp + timetable.block_cost]
    add [bp + di + band.cost], ax
    jc .too_dear
.next:
    add si, block_size
    loop .block
.sorted:
    mov ax, 1
.done:
    leave_job
.narrow:
    test dl, 3
    jnz .way_known
    test al, COLUMN_ROWS - 1
    jnz .way_known
    sub bx, timetable.row_costs - timetable.column_row_costs + 2
    jmp .way_known
.too_tall:
    xor ax, ax
    jmp .done
.too_dear:
    mov word [bp + di + band.cost], -1
    jmp .next

; Copies a row of BL words. AX and DX lead from its end to the next, in the buffer and in the next
; bank.
%macro copy_row 0
    mov cl, bl
    rep movsw
    add si, ax
    add di, dx
%endmacro

; Copies the list of blocks at SI to a screen of %1 banks, and goes on to .band_done. A group is a row
; in each bank.
%macro copy_blocks 1
%assign %%pitch %1 * 40
%%block:
    push word [ss:si + block.next]
    mov cx, [ss:si + edges.top]
    mov bh, [ss:si + edges.bottom]
    mov di, [ss:si + edges.left]
    mov dx, [ss:si + edges.right]
    sub dx, di
    mov al, %%pitch
    mul cl
    add ax, di
    xchg si, ax
    mov ax, 40 * 256 + 256 - %1
    and al, cl
    sub cl, al
    sub bh, al
    mul ah
    add di, ax
    add di, [bp + banks.start]
    and di, BANK - 1

    ; DI is in the first bank, and BH counts rows from there. CX is the number of the bank to start in.
    cmp dl, WIDEST_COLUMN
    ja %%by_rows
    test cl, cl
    jnz %%by_rows
    test bh, COLUMN_ROWS - 1
    jnz %%by_rows
    jmp %%column
%%by_rows:
    mov bl, dl
    shr bl, 1
    mov ax, %%pitch
    sub ax, dx
    neg dx
    add dh, BANK >> 8
    cmp di, dx
    ja %%with_care
    sub bh, %1
    jb %%short
    jcxz %%in_bank_0
%assign %%bank 1
%rep %1 - 1
    add di, BANK
    dec cx
    jz %%in_bank_%[%%bank]
%assign %%bank %%bank + 1
%endrep
%assign %%bank 0
%rep %1
%%in_bank_%[%%bank]:
    copy_row
%assign %%bank %%bank + 1
%endrep
%%group_done:
    sub di, %1 * BANK - %%pitch
    cmp di, dx
    ja %%near_end
%%group_fits:
    sub bh, %1
    jae %%in_bank_0
    add bh, %1
    jz %%copied
%%last_rows:
    copy_row
    dec bh
    jnz %%last_rows
%%copied:
    pop si
    test si, si
    jz %%done
    jmp %%block
%%done:
    jmp .band_done

%%near_end:
    and di, BANK - 1
    cmp di, dx
    jbe %%group_fits
    jmp %%with_care
%%short:
    add bh, %1

    ; These rows may run over the end of their banks, and go on at the start.
%%with_care:
    sub bh, cl
    jz %%copied
    jcxz %%in_bank
%%skip:
    add di, BANK
    loop %%skip
%%in_bank:
    mov cx, di
    or cx, -BANK
    neg cx
    shr cx, 1
    push bx
    mov bh, 0
    sub bx, cx
    jae %%parts_known
    add cx, bx
    xor bx, bx
%%parts_known:
    mov [bp + copying.before_end], cx
    mov [bp + copying.after_end], bx
    pop bx
%%careful_row:
    mov cx, [bp + copying.before_end]
    rep movsw
    sub di, BANK
    mov cx, [bp + copying.after_end]
    rep movsw
    add di, BANK
    add si, ax
    add di, dx
    dec bh
    jz %%copied
    cmp di, %1 * BANK
    jb %%careful_row
    jmp %%group_done

%%column:
    push si
    push di
    mov cl, bh
%%column_rows:
%assign %%row 0
%rep COLUMN_ROWS / %1
    and di, BANK - 1
%assign %%bank 0
%rep %1
    mov ax, [si + %%row * %%pitch]
    mov [es:di + %%bank * BANK], ax
%assign %%bank %%bank + 1
%assign %%row %%row + 1
%endrep
    add di, %%pitch
%endrep
    add si, COLUMN_ROWS * %%pitch
    sub cl, COLUMN_ROWS
    jnz %%column_rows
    pop di
    pop si
    add si, 2
    add di, 2
    sub dx, 2
    jnz %%column
    jmp %%copied
%endmacro

; (job, first band, count), where the count is not 0
routine m2v_banks_copy, 3
    enter_job
    mov cx, bx
    mov bx, dx
    mov es, [bp + banks.screen]
    mov ds, [bp + banks.buffer]
.band:
    mov si, [ss:bx + band.first]
    test si, si
    jnz .has_blocks
    add bx, band_size
    loop .band
    leave_job
.band_done:
    pop cx
    pop bx
    add bx, band_size
    loop .band
    leave_job
.has_blocks:
    push bx
    push cx
    cmp byte [bp + banks.bank_shift], 2
    je .four_banks
    jmp .two_banks
.four_banks:
    copy_blocks 4
.two_banks:
    copy_blocks 2
