; Scaling and rotating. src/loops/i386/effects.rs says what each routine does.

%include "effects.inc"

struc stretch
.to:      resb rows_size
.from:    resb rows_size
.columns: resw 1
.width:   resw 1
.rows:    resw 1
.height:  resw 1
endstruc

; Arguments: (&mut job, &key). It counts off the job's rows. `prepare_columns` has made the table,
; in which a large pixel is so many bytes, and the width counts the target's bytes.
routine m2v_stretch, 2
    push bp
    push si
    push di
    push ds
    push dx
    xchg bx, ax
    xor ax, ax
    xor di, di
    mov cl, 4
    locate es, di, bx + stretch.to
    pop dx
    jmp .fresh_row

.next_row:
    mov si, [ss:bx + stretch.rows]
    mov ax, [ss:si]
    cmp ax, [ss:si - 2]
    push es
    pop ds
    mov si, di
    pushf
    advance es, di, [ss:bx + stretch.to + rows.pitch]
    popf
    jne .fresh_row
    mov bp, dx
    cmp byte [bp + color_key.bits], 8
    jne .repeat
    cmp byte [bp + color_key.is_masked], 0
    jne .fresh_row
.repeat:
    mov cx, [ss:bx + stretch.width]
    push di
    copy_bytes
    pop di
    jmp .stepped

.fresh_row:
    push bx
    push dx
    push di
    mov bp, dx
    mov si, [ss:bx + stretch.rows]
    mov ax, [ss:si]
    xor si, si
    mov cl, 4
    locate ds, si, ss:bx + stretch.from
    mov ax, [bp + color_key.bits]
    mov dl, [bp + color_key.pattern]
    mov cx, [ss:bx + stretch.width]
    mov bp, [ss:bx + stretch.columns]
    cmp al, 8
    jb .small
    ja .plain
    test ah, ah
    jnz .masked
.plain:
    mov dx, cx
    shr cx, 1
    shr cx, 1
    jz .plain_rest
.plain_four:
%assign at 0
%rep 2
    mov bx, [bp + at]
    mov al, [bx + si]
    mov bx, [bp + at + 2]
    mov ah, [bx + si]
    stosw
%assign at at + 4
%endrep
    add bp, 8
    loop .plain_four
.plain_rest:
    and dx, 3
    mov cx, dx
    mov dh, 1                           ; no byte equals such a key
    jmp .rest

.masked:
    push cx
    shr cx, 1
    shr cx, 1
    jz .masked_rest
.masked_four:
%assign at 0
%rep 4
    mov bx, [bp + at * 2]
    mov al, [bx + si]
    cmp al, dl
    je .clear%[at]
    mov [es:di + at], al
.clear%[at]:
%assign at at + 1
%endrep
    add di, 4
    add bp, 8
    loop .masked_four
.masked_rest:
    pop cx
    and cx, 3
    mov dh, 0
.rest:
    jcxz .drawn
    mov ah, 0
.one:
    mov bx, [bp]
    mov al, [bx + si]
    cmp ax, dx
    je .skipped
    mov [es:di], al
.skipped:
    inc di
    add bp, 2
    loop .one
    jmp .drawn

; A byte is complete after the pixel that has its lowest bit.
.small:
    mov dx, cx
.small_byte:
    mov al, 0
.small_pair:
%assign at 0
%rep 2
    mov bx, [bp + at]
    mov cx, [bp + at + 2]
    mov ah, [bx + si]
    rol ah, cl
    and ah, ch
    or al, ah
%assign at at + 4
%endrep
    add bp, 8
    shr ch, 1
    jnc .small_pair
    stosb
    dec dx
    jnz .small_byte
.drawn:
    pop di
    pop dx
    pop bx
.stepped:
    add word [ss:bx + stretch.rows], 2
    dec word [ss:bx + stretch.height]
    jnz .next_row
    leave_copy

struc column
.blit:        resb area_size
.first:       resw 1
.stride:      resw 1
.carry:       resw 1
.fraction:    resw 1
.lacking:     resw 1
.denominator: resw 1
.shift:       resb 1
.mask:        resb 1
endstruc

; Draws a pixel of a column with %1, and steps to the next. BP is the job, whose width has become the
; target's pitch. DX has what is lacking.
%macro column_pixel 1
    %1
    add di, [bp + area.width]
    add si, [bp + column.stride]
    sub dx, [bp + column.fraction]
    jnc %%stepped
    add dx, [bp + column.denominator]
    add si, [bp + column.carry]
%%stepped:
%endmacro

%macro copy_small 0
    mov al, [si]
    rol al, cl
    xor al, [es:di]
    and al, ch
    xor [es:di], al
%endmacro

%macro copy_unless_key 0
    mov al, [si]
    rol al, cl
    xor al, ah
    test al, ch
    jz %%clear
    xor al, ah
    xor al, [es:di]
    and al, ch
    xor [es:di], al
%%clear:
%endmacro

; Arguments: (&to, &from, &mut job, &key). It changes the job.
routine m2v_column, 4
    push bx
    enter_blit
    locate_blit
    mov ax, to_pitch
    mov bx, key_address
    mov bp, [bp + 18]
    mov [bp + area.width], ax
    add si, [bp + column.first]
    mov dx, [bp + column.lacking]
    mov cx, [bp + column.shift]
    mov ax, [ss:bx + color_key.is_masked]
    mov bx, [bp + area.height]
    test al, al
    jnz .masked
    cmp ch, 0FFh
    jne .small
    dec word [bp + area.width]
    dec word [bp + column.stride]
    in_pairs bx, column_pixel movsb
    jmp .done
.small:
    in_pairs bx, column_pixel copy_small
    jmp .done
.masked:
    column_pixel copy_unless_key
    dec bx
    jnz .masked
.done:
    add sp, 10
    pop ds
    pop di
    pop si
    pop bp
    pop bx
    ret

struc slant
.to:    resw 4
.x:     resd 1
.y:     resd 1
.right: resd 1
.down:  resd 1
endstruc

; The locals of m2v_slant, below its frame.
%define x_fraction [bp - 2]
%define y_fraction [bp - 4]
%define right_fraction [bp - 6]
%define right_whole [bp - 8]
%define down_fraction [bp - 10]
%define down_bytes [bp - 12]

; Arguments: (&to, &from, &job, &key)
routine m2v_slant, 4
    push bx
    enter_blit
    mov bx, cx
    mov cl, [bx + color_key.bits]
    mov ch, cl
    cmp cl, 8
    je .in_bytes
    shr cl, 1
    shl di, cl
    mov cl, 3
    shr di, cl
.in_bytes:
    xor si, si
    locate_blit 0
    mov bx, [bp + 18]
    push word [ss:bx + slant.x]
    push word [ss:bx + slant.y]
    push word [ss:bx + slant.right]
    push word [ss:bx + slant.right + 2]
    push word [ss:bx + slant.down]
    mov ax, [ss:bx + slant.down + 2]
    mul word from_pitch
    push ax
    mov ax, [ss:bx + slant.y + 2]
    mul word from_pitch
    add si, ax
    mov dx, [ss:bx + slant.x + 2]
    mov al, [ss:bx + area.x]
    mov bx, key_address
    cmp ch, 8
    jb .small

    add si, dx
    mov ax, right_whole
    add down_bytes, ax
    mov ax, [ss:bx + color_key.color]
    mov key_address, ax
    mov bx, x_fraction
    mov dx, y_fraction
    mov cx, row_length
    mov ah, 0
.byte:
    mov al, [si]
    cmp ax, key_address
    je .clear
    mov [es:di], al
.clear:
    inc di
    add bx, right_fraction
    adc si, down_bytes
    add dx, down_fraction
    jnc .stepped
    add si, from_pitch
.stepped:
    loop .byte
.done:
    lea sp, [bp + 10]
    pop ds
    pop di
    pop si
    pop bp
    pop bx
    ret

; Here the column counts bits, in DX. The target's pixel starts at bit AH and has the mask CH.
%define key_pattern [bp + 9]
%define is_masked_less_one [bp + 8]
%define pixel_bits [bp + 6]
%define whole_pixels [bp + 7]
.small:
    mov bx, [ss:bx + color_key.is_masked]
    dec bl
    mov key_address, bx
    mov pixel_bits, ch
    mov bl, ch
    neg bl
    mov whole_pixels, bl
    mov cl, ch
.to_bits:
    shr cl, 1
    jz .in_bits
    add al, al
    shl word x_fraction, 1
    adc dx, dx
    shl word right_fraction, 1
    rcl word right_whole, 1
    jmp .to_bits
.in_bits:
    mov cl, ch
    mov ch, 0FFh
    shr ch, cl
    not ch
    and al, 7
    mov ah, al
    mov cl, al
    shr ch, cl
.pixel:
    mov bx, dx
    mov cl, 3
    shr bx, cl
    mov al, [bx + si]
    mov cl, dl
    and cl, whole_pixels
    sub cl, ah
    and cl, 7
    rol al, cl
    mov bl, key_pattern
    xor bl, al
    or bl, is_masked_less_one
    test bl, ch
    jz .unseen
    xor al, [es:di]
    and al, ch
    xor [es:di], al
.unseen:
    mov cl, pixel_bits
    add ah, cl
    ror ch, cl
    adc di, 0
    mov bx, right_fraction
    add x_fraction, bx
    adc dx, right_whole
    add si, down_bytes
    mov bx, down_fraction
    add y_fraction, bx
    jnc .level
    add si, from_pitch
.level:
    dec word row_length
    jnz .pixel
    jmp .done

struc mirror
.from:  resb rows_size
.to:    resw 1
.step:  resw 1
.bytes: resw 1
.rows:  resw 1
.bits:  resb 1
endstruc

; For pixels of 1, 2 and 4 bits in turn: each byte with its pixels in the opposite order.
code_datum m2v_mirrored_bytes
%assign depth 1
%rep 3
%assign value 0
%rep 256
%assign mirrored 0
%assign at 0
%rep 8 / depth
%assign mirrored mirrored << depth | value >> at & (1 << depth) - 1
%assign at at + depth
%endrep
    db mirrored
%assign value value + 1
%endrep
%assign depth depth * 2
%endrep

; Turns DX rows round, with %1 applied to each byte in AL. SI starts at a row's last word.
%macro mirror_rows 1
%%row:
    push si
    push di
    mov cx, [bp + mirror.bytes]
    shr cx, 1
    jnc %%pair
    mov al, [si + 1]
    dec si
    %1
    stosb
    jcxz %%turned
%%pair:
    mov ax, [si]
    %1
    xchg al, ah
    %1
    stosw
    sub si, 2
    loop %%pair
%%turned:
    next_mirrored %%row
%endmacro

%macro next_mirrored 1
    pop di
    pop si
    add di, [bp + mirror.step]
    advance ds, si, [bp + mirror.from + rows.pitch]
    dec dx
    jnz %1
    leave_copy
%endmacro

; Arguments: (&job). src/loops/reference/blits.rs says what it does.
routine m2v_mirror, 1
    push bp
    push si
    push di
    push ds
    push ds
    pop es
    xchg bp, ax
    xor ax, ax
    xor si, si
    mov cl, 4
    locate dx, si, bp + mirror.from
    dec dx
    mov ds, dx
    add si, 16
    mov di, [bp + mirror.to]
    mov dx, [bp + mirror.rows]
    mov bh, [bp + mirror.bits]
    test bh, bh
    jnz .turn
.row:
    push si
    push di
    mov cx, [bp + mirror.bytes]
    copy_bytes
    next_mirrored .row
.turn:
    add si, [bp + mirror.bytes]
    sub si, 2
    cmp bh, 8
    jb .small
    mirror_rows {}
.small:
    shr bh, 1
    mov bl, 0
    add bx, m2v_mirrored_bytes
    mirror_rows cs xlatb
