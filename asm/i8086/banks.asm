; The inner loops of a stage that scrolls on a CGA, PCjr or Tandy. src/stage/banks/cpu/i386.rs has
; each in Rust, and says what it needs.

BANK equ 2000h
; The most words of a stamp's row that are drawn in one go.
DRAWN_WORDS equ 6
; The most bytes across that are quicker to copy by columns than by rows.
WIDEST_COLUMN equ 6

; These are the structs of src/stage/banks/job.rs.
struc edges
.left: resw 1
.top: resw 1
.right: resw 1
.bottom: resw 1
endstruc

struc stamp
.edges: resb edges_size
.rows: resw 1
.pitch: resw 1
endstruc

; This comes before a stamp's rows. The code draws the whole stamp, in a buffer of that pitch.
struc header
.buffer_pitch: resw 1
.code: resd 1
endstruc

struc banks
.clip: resb edges_size
.camera_x: resw 1
.camera_y: resw 1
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
.copier:
.copier_rows: resb 1                    ; times four
.copier_bytes: resb 1
.copier_segment: resw 1
.scratch:
endstruc

; The scratch words, as each routine uses them.
absolute banks.scratch
filling:
.count: resw 1
.cells: resw 1                          ; the segment of the block's first row of cells
.line: resw 1                           ; where the current strip starts in the buffer
.skipped: resw 1                        ; the bytes of the first tile's rows that are left out
.inset: resw 1                          ; the bytes that are left out of each row
.further: resw 1                        ; the tiles in a strip, less one
.first_rows: resb 1                     ; these three are times four
.whole_rows: resb 1
.last_rows: resb 1

absolute banks.scratch
drawing:
.count: resw 1
.rows: resw 1
.bytes_left: resw 1
.source_skip: resw 1
.target_skip: resw 1

absolute banks.scratch
copying:
.after: resw 1
.until: resw 1
.step: resw 1                           ; from past the last bank to the first bank's next row
.limit: resw 1                          ; the last address in the first bank at which a row fits

%macro enter_job 0
    push bp
    push si
    push di
    push ds
    xchg bp, ax
%endmacro

%macro leave_job 0
    pop ds
    pop di
    pop si
    pop bp
    ret
%endmacro

; Brings %1 within the clip's edge %3, unless the condition %2 says that it is.
%macro cut 3
    cmp %1, [bp + banks.clip + edges.%3]
    j%2 %%within
    mov %1, [bp + banks.clip + edges.%3]
%%within:
%endmacro

; Loads DS with the picture of the cell at AX:BX, and SI with the inset.
%macro find_picture 0
    mov ds, ax
    mov si, [bx]
    add si, si
    add si, [bp + banks.pictures]
    mov ds, [ss:si]
    mov si, [bp + filling.inset]
%endmacro

; (job, first block, count)
routine m2v_banks_fill, 3
    enter_job
    mov si, dx
    mov [bp + filling.count], bx
    mov es, [bp + banks.buffer]
    mov al, [bp + banks.tile_rows]
    add al, al
    add al, al
    mov [bp + filling.whole_rows], al
    test bx, bx
    jnz .block
    jmp .done
.unseen:
    mov word [ss:si + edges.bottom], 0
    jmp .next
.block:
    mov bx, [ss:si + edges.left]
    and bl, 0FEh
    cut bx, ge, left
    mov dx, [ss:si + edges.right]
    inc dx
    and dl, 0FEh
    cut dx, le, right
    mov [ss:si + edges.left], bx
    mov [ss:si + edges.right], dx
    sub dx, bx
    jle .unseen
    mov ax, [ss:si + edges.top]
    cut ax, ge, top
    mov di, [ss:si + edges.bottom]
    cut di, le, bottom
    mov [ss:si + edges.top], ax
    mov [ss:si + edges.bottom], di
    sub di, ax
    jle .unseen
    push si
    push dx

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

    ; DX masks the row within a tile. SI becomes the first such row, and DI the last.
    mov dx, [bp + banks.tile_rows]
    dec dx
    and si, dx
    add di, si
    dec di
    mov ax, di
    shr ax, cl
    mov [bp + filling.further], ax
    mov ax, di
    and al, dl
    inc ax
    add al, al
    add al, al
    mov [bp + filling.last_rows], al
    cmp di, dx
    jbe .one_tile
    mov al, [bp + filling.whole_rows]
.one_tile:
    mov dx, si
    add dl, dl
    add dl, dl
    sub al, dl
    mov [bp + filling.first_rows], al
    mov cl, [bp + banks.byte_shift]
    shl si, cl
    mov [bp + filling.skipped], si

    add bx, [bp + banks.camera_x]
    mov ax, [bp + banks.tile_bytes]
    pop dx
    mov dh, al
    dec ax
    and ax, bx
    sub dh, al
    shr bx, cl
    add bx, bx

    ; A strip is the block's part of one column of cells. AX is its inset, DH the bytes of its tiles
    ; after that, and DL the bytes that the block still has across.
.strip:
    mov [bp + filling.inset], ax
    sub dl, dh
    jae .width_known
    add dh, dl
    mov dl, 0
.width_known:
    mov cl, [bp + filling.first_rows]
    mov ch, dh
    mov [bp + banks.copier], cx
    mov di, [bp + filling.line]
    mov ax, [bp + filling.cells]
    find_picture
    add si, [bp + filling.skipped]
    call far [bp + banks.copier]
    mov cx, [bp + filling.further]
    jcxz .strip_done
    dec cx
    jz .last_tile
    mov ch, [bp + filling.whole_rows]
    mov [bp + banks.copier_rows], ch
    mov ch, 0
.whole_tile:
    add ax, [bp + banks.row_paragraphs]
    find_picture
    push cx
    call far [bp + banks.copier]
    pop cx
    loop .whole_tile
.last_tile:
    add ax, [bp + banks.row_paragraphs]
    find_picture
    mov al, [bp + filling.last_rows]
    mov [bp + banks.copier_rows], al
    call far [bp + banks.copier]
.strip_done:
    test dl, dl
    jz .block_done
    mov al, dh
    cbw
    add [bp + filling.line], ax
    add bx, 2
    mov dh, [bp + banks.tile_bytes]
    xor ax, ax
    jmp .strip
.block_done:
    pop si
.next:
    add si, edges_size
    dec word [bp + filling.count]
    jz .done
    jmp .block
.done:
    leave_job

; Draws a word of a stamp, whose bits to set are BX bytes after the bits to keep. It takes 8 bytes.
%macro draw_word 0
    lodsw
    and ax, [es:di]
    or ax, [bx + si - 2]
    stosw
%endmacro

; (job, first stamp, count)
routine m2v_banks_draw, 3
    enter_job
    mov si, dx
    mov [bp + drawing.count], bx
    mov es, [bp + banks.buffer]
    test bx, bx
    jnz .stamp
    jmp .done
.stamp:
    mov ds, [ss:si + stamp.rows]
    mov bx, [header.buffer_pitch]
    cmp bx, [bp + banks.pitch]
    jne .from_rows
    mov ax, [ss:si + edges.right]
    cmp ax, [bp + banks.clip + edges.right]
    jg .from_rows
    mov ax, [ss:si + edges.bottom]
    cmp ax, [bp + banks.clip + edges.bottom]
    jg .from_rows
    mov di, [ss:si + edges.left]
    cmp di, [bp + banks.clip + edges.left]
    jl .from_rows
    mov ax, [ss:si + edges.top]
    cmp ax, [bp + banks.clip + edges.top]
    jl .from_rows
    mul bl
    add di, ax
    call far [header.code]
.unseen:
    jmp .next
.from_rows:
    mov di, [ss:si + edges.left]
    cut di, ge, left
    mov cx, [ss:si + edges.right]
    cut cx, le, right
    sub cx, di
    jle .unseen
    mov ax, [ss:si + edges.top]
    cut ax, ge, top
    mov dx, [ss:si + edges.bottom]
    cut dx, le, bottom
    sub dx, ax
    jle .unseen
    push si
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
.next:
    add si, stamp_size
    dec word [bp + drawing.count]
    jz .done
    jmp .stamp
.done:
    leave_job

; Copies CX rows of DX bytes, a word's column at a time. They start in the first of %1 banks, and
; end in the last.
%macro copy_column 1
%assign %%first 8000h - %1 * BANK
%assign %%pitch %1 * 40
%rep %1 / 2
    shr cx, 1
%endrep
%%column:
    push cx
    push si
    push di
%%rows:
    and di, BANK - 1
%assign %%bank 0
%rep %1
    mov ax, [si + %%bank * %%pitch]
    mov [es:di + %%first + %%bank * BANK], ax
%assign %%bank %%bank + 1
%endrep
    add si, %1 * %%pitch
    add di, %%pitch
    loop %%rows
    pop di
    pop si
    pop cx
    add si, 2
    add di, 2
    sub dx, 2
    jnz %%column
%endmacro

; (job, first block, count), with the range of bottoms in the first two scratch words
;
; The last bank ends at 8000h, so the sign of an address says that it has passed that bank.
routine m2v_banks_copy, 3
    enter_job
    mov si, dx
    mov cx, bx
    mov es, [bp + banks.screen]
    mov ds, [bp + banks.buffer]
    jcxz .done
.block:
    mov ax, [ss:si + edges.bottom]
    cmp ax, [bp + copying.until]
    jg .next
    cmp ax, [bp + copying.after]
    jg .chosen
.next:
    add si, edges_size
    loop .block
.done:
    leave_job

.chosen:
    push cx
    push si
    push ax
    mov bx, [ss:si + edges.top]
    mov di, [ss:si + edges.left]
    mov dx, [ss:si + edges.right]
    sub dx, di
    mov al, [bp + banks.pitch]
    mul bl
    add ax, di
    xchg si, ax
    mov cl, [bp + banks.bank_shift]
    mov al, bl
    shr al, cl
    mul byte [bp + banks.pitch]
    add di, ax
    add di, [bp + banks.start]
    and di, BANK - 1
    mov ax, 0003h                       ; the mask for a row's bank, and the first bank's high byte
    cmp cl, 2
    pop cx
    je .banks_known
    mov ax, 4001h
.banks_known:
    sub cx, bx
    and bl, al
    cmp dx, WIDEST_COLUMN
    ja .any_block
    test bl, bl
    jnz .any_block
    test cl, al
    jnz .any_block
    test ah, ah
    jnz .column_in_two
    copy_column 4
    jmp .copied
.column_in_two:
    copy_column 2
    jmp .copied

.any_block:
    mov al, 0
    add di, ax
    mov bh, ah
    add ax, [bp + banks.pitch]
    xor ah, 80h
    mov [bp + copying.step], ax
    lea ax, [bx + BANK]
    mov al, 0
    sub ax, dx
    mov [bp + copying.limit], ax
    cmp di, ax
    pushf
    mov al, BANK >> 8
    mul bl
    xchg al, ah
    add di, ax
    mov bh, cl
    mov bl, dl
    shr bl, 1
    mov ax, [bp + banks.pitch]
    sub ax, dx
    neg dx
    add dh, BANK >> 8
    popf
    ja .split_row

    ; BL is the words of a row, and BH counts the rows. AX and DX lead from the end of a row to the
    ; next, in the buffer and in the next bank.
.row:
    mov cl, bl
    rep movsw
    add si, ax
    add di, dx
    js .first_bank
    dec bh
    jnz .row
.copied:
    pop si
    pop cx
    jmp .next
.first_bank:
    dec bh
    jz .copied
    add di, [bp + copying.step]
    cmp di, [bp + copying.limit]
    jbe .row
    test di, BANK
    jz .split_row
    sub di, BANK
    jmp .row

    ; The row runs over the end of its bank, and goes on at the start.
.split_row:
    mov cx, di
    neg cx
    and cx, BANK - 1
    shr cx, 1
    push cx
    rep movsw
    sub di, BANK
    pop cx
    neg cl
    add cl, bl
    rep movsw
    add si, ax
    add di, BANK
    add di, dx
    js .first_bank
    dec bh
    jnz .split_row
    jmp .copied
