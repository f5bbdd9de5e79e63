; Masking, shading and blending a rectangle. src/loops/i386/effects.rs says what each routine does.

%include "effects.inc"

; Starts a row, with its length in CX.
%macro begin_row 0
    push si
    push di
    mov cx, row_length
%endmacro

; Goes back to %1 for the next row, or leaves after the last.
%macro end_row 1
    pop di
    pop si
    advance ds, si, from_pitch
    advance es, di, to_pitch
    dec word rows_left
    jnz %1
    leave_blit
%endmacro

; For pixels of 1, 2 and 4 bits in turn: each byte's mask of the pixels in it that are not 0.
code_datum m2v_nonzero_pixels
%assign depth 1
%rep 3
%assign value 0
%rep 256
%assign nonzero 0
%assign pixel (1 << depth) - 1
%rep 8 / depth
%if value & pixel
%assign nonzero nonzero | pixel
%endif
%assign pixel pixel << depth
%endrep
    db nonzero
%assign value value + 1
%endrep
%assign depth depth * 2
%endrep

; Draws the opaque pixels of one byte, within the mask %1 if there is one.
%macro masked_byte 0-1
    mov ax, [si]
    inc si
    rol ax, cl
    mov ah, al
    xor al, ch
    cs xlatb
%if %0
    and al, %1
%endif
    xor ah, [es:di]
    and al, ah
    xor [es:di], al
    inc di
%endmacro

; Draws the bytes that are not DL among CX pairs, each of which %1 loads into AX.
%macro masked_pairs 1
    jcxz %%done
%%pair:
    %1
    cmp al, dl
    je %%first_clear
    cmp ah, dl
    je %%second_clear
    stosw
    loop %%pair
    jmp %%done
%%second_clear:
    stosb
    inc di
    loop %%pair
    jmp %%done
%%first_clear:
    cmp ah, dl
    je %%both_clear
    mov [es:di + 1], ah
%%both_clear:
    inc di
    inc di
    loop %%pair
%%done:
%endmacro

%macro load_backwards 0
    sub si, 2
    mov ax, [si]
    xchg al, ah
%endmacro

; Arguments: (&to, &from, &blit, &key, the source's row step), for one-byte pixels. It does a masked
; blit whose source's rows are read from right to left, starting with the last row if the step is -1.
; The blit names the source's top left corner, and the loop must be able to roam over both areas.
routine m2v_flip_masked, 5
    enter_blit
    mov bx, cx
    mov ch, [bx + color_key.pattern]
    locate_blit
    mov bx, row_length
    add si, bx
    cmp word fifth_argument, 0
    jg .aimed
    mov ax, rows_left
    dec ax
    mul word from_pitch
    add si, ax
    neg word from_pitch
.aimed:
    mov dl, ch
    add from_pitch, bx
    sub to_pitch, bx
.row:
    mov cx, bx
    shr cx, 1
    jnc .even
    dec si
    mov al, [si]
    cmp al, dl
    je .clear
    mov [es:di], al
.clear:
    inc di
.even:
    masked_pairs load_backwards
    add si, from_pitch
    add di, to_pitch
    dec word rows_left
    jnz .row
    leave_blit

; Arguments: (&to, &from, &blit, &key), for pixels of 8 bits or more.
routine m2v_copy_masked, 4
    enter_blit
    mov bx, cx
    mov cl, [bx + color_key.bits]
    mov ch, [bx + color_key.pattern]
    cmp cl, 8
    ja .large
    locate_blit
    mov dl, ch
    mov bx, row_length
    shr word row_length, 1
.row:
    begin_row
    masked_pairs lodsw
    test bl, 1
    jz .drawn
    lodsb
    cmp al, dl
    je .drawn
    stosb
.drawn:
    end_row .row

.large:
    push ax
    push dx
    mov bl, cl
    mov bh, 0
    mov cl, 3
    shr bx, cl
    mov ch, bl
    xchg ax, si
    mul bx
    xchg ax, si
    xchg ax, di
    mul bx
    xchg ax, di
    pop dx
    pop ax
    locate_blit
    mov dl, ch
    mov dh, 0
    mov bx, key_address
.large_row:
    begin_row
.large_pixel:
    mov ax, [si]
    cmp ax, [ss:bx + color_key.color]
    jne .large_opaque
    cmp dl, 3
    jb .large_clear
    mov ax, [si + 2]
    ja .compare_rest
    mov ah, 0
.compare_rest:
    cmp ax, [ss:bx + color_key.color + 2]
    jne .large_opaque
.large_clear:
    add si, dx
    add di, dx
    jmp .large_next
.large_opaque:
    movsw
    cmp dl, 3
    jb .large_next
    movsb
    je .large_next
    movsb
.large_next:
    loop .large_pixel
    end_row .large_row

; What src/loops/i8086/effects.rs has worked out for pixels that share bytes.
struc ragged
.shift:   resb 1
.pattern: resb 1
.first:   resb 1
.last:    resb 1
.table:   resw 1
endstruc

; Arguments: (&to, &from, &blit, &ragged). The blit counts bytes: its width is those after the
; first, and its source starts one byte late. Each byte is shifted together from two neighbouring
; ones, so one byte beyond either end of a row may be read.
routine m2v_copy_masked_small, 4
    enter_blit
    locate_blit
    mov ax, ds
    dec ax
    mov ds, ax
    add si, 15
    mov bx, key_address
    mov cx, [ss:bx + ragged.shift]
    push word [ss:bx + ragged.first]
    mov bx, [ss:bx + ragged.table]
    add bx, m2v_nonzero_pixels
.row:
    push si
    push di
    masked_byte [bp - 2]
    mov dx, row_length
    dec dx
    js .drawn
    jz .last
.middle:
    masked_byte
    dec dx
    jnz .middle
.last:
    masked_byte [bp - 1]
.drawn:
    end_row .row

; Starts a routine for one-byte pixels. DX is the key, which is above 255 if nothing is masked.
%macro enter_bytes 0
    enter_blit
    locate_blit
    mov bx, key_address
    mov dx, [ss:bx + color_key.color]
    mov ah, 0
%endmacro

; Arguments: (&to, &from, &blit, &key)
routine m2v_deal, 4
    enter_bytes
.row:
    begin_row
.pixel:
    mov al, [si]
    add si, 4
    cmp ax, dx
    je .clear
    mov [es:di], al
.clear:
    inc di
    loop .pixel
    end_row .row

; Arguments: (&to, &from, &blit, &key, &table)
routine m2v_look_up, 5
    enter_bytes
    mov bx, fifth_argument
.row:
    begin_row
    test dh, dh
    jz .masked
    shr cx, 1
    jnc .even
    lodsb
    ss xlatb
    stosb
.even:
    jcxz .drawn
.pair:
%rep 2
    lodsb
    ss xlatb
    stosb
%endrep
    loop .pair
    jmp .drawn
.clear:
    inc di
    loop .masked
    jmp .drawn
.masked:
    lodsb
    cmp al, dl
    je .clear
    ss xlatb
    stosb
    loop .masked
.drawn:
    end_row .row

; Arguments: (&to, &from, &blit, &key, the table's segment)
routine m2v_blend, 5
    enter_bytes
.row:
    begin_row
.pixel:
    lodsb
    cmp ax, dx
    je .clear
    mov bh, al
    mov bl, [es:di]
    push ds
    mov ds, fifth_argument
    mov al, [bx]
    pop ds
    mov [es:di], al
.clear:
    inc di
    loop .pixel
    end_row .row
