; The inner loops that copy and fill rows. src/loops/reference/mod.rs says what each one does.

%include "far.inc"
%include "planar.inc"

extern m2v_split_address

; Arguments: (&to, &from, bytes, rows)
routine m2v_copy_rows, 4
    push bp
    push si
    push di
    push ds
    jcxz .done
    push bx
    xchg bx, ax
    mov bp, dx
    point_at es, di, bx + rows.start
    mov bx, [bx + rows.pitch]
    point_at ds, si, bp + rows.start
    mov bp, [bp + rows.pitch]
    pop ax
    mov dx, cx
    sub bx, ax                          ; pitches become gaps
    sub bp, ax
    jnz .row
    test bx, bx
    jnz .row
.join:                                  ; without gaps, two rows make one
    test dl, 1
    jnz .row
    cmp ah, 40h
    jae .row
    shl ax, 1
    shr dx, 1
    jmp .join

.rebase_source:
    rebase ds, si
    jmp .step_target
.rebase_target:
    rebase es, di
    jmp .stepped
.row:
    mov cx, ax
    copy_bytes
    add si, bp
    js .rebase_source
.step_target:
    add di, bx
    js .rebase_target
.stepped:
    dec dx
    jnz .row
.done:
    leave_copy

; Starts a routine that takes (&to, x, bytes, rows): ES:DI, the pitch in SI, rows in BP, and x
; in DX. It leaves at `.done` if there are no rows.
%macro enter_rows 0
    push bp
    push si
    push di
    jcxz .done
    mov bp, cx
    push dx
    xchg si, ax
    point_at es, di, si + rows.start
    mov si, [si + rows.pitch]
    pop dx
%endmacro

%macro next_row 0
    add di, si
    js .rebase
.stepped:
    dec bp
    jnz .row
.done:
    pop di
    pop si
    pop bp
    ret
.rebase:
    rebase es, di
    jmp .stepped
%endmacro

; Arguments: (&to, pattern word, bytes, rows).
; An 8086 proper stores a word in one go only at an even address.
routine m2v_fill_rows, 4
    enter_rows
    test bx, bx
    jz .done
    sub si, bx
.row:
    mov ax, dx
    mov cx, bx
    test di, 1
    jz .aligned
    stosb
    xchg al, ah
    dec cx
.aligned:
    shr cx, 1
    rep stosw
    jnc .filled
    stosb
.filled:
    next_row

; Arguments: (&to, &pattern, bytes, rows), for patterns of three or four bytes.
routine m2v_fill_wide, 4
    enter_rows
    sub si, bx
.row:
    push si
    mov cx, bx
    jcxz .filled
.pixel:
    mov si, dx
%rep 3
    movsb
    dec cx
    jz .filled
%endrep
    cmp byte [si + 1], 0                ; Pattern::triple
    jne .pixel
    movsb
    loop .pixel
.filled:
    pop si
    next_row

; Arguments: (to, from, count), for up to 8,192 bytes.
routine m2v_gather, 5
    enter_copy
    mov bx, 3
    gather_bytes bx
    leave_copy

; Starts a routine that takes (to, groups, from): DI and CX, with DS:SI for the source.
%macro enter_split 0
    push bp
    push si
    push di
    push ds
    push ds
    pop es
    xchg di, ax
    xchg ax, bx
    xchg dx, cx
    point ds, si
    jcxz .done
%endmacro

; Moves AL's top bit to the bottom of each register in turn.
%macro deal 1-*
%rep %0
    add al, al
    adc %1, %1
%rotate 1
%endrep
%endmacro

routine m2v_split_two_bits, 4
    enter_split
.group:
%rep 2
    lodsb
    deal dh, dl, dh, dl, dh, dl, dh, dl
%endrep
    xchg ax, dx
    stosw
    loop .group
.done:
    leave_copy

routine m2v_split_four_bits, 4
    enter_split
    mov bp, cx
.group:
    push cx
    mov ax, [si]
    mov dx, [si + 2]
    add si, 4
    mov cl, 4
    split_group
    pop cx
    mov [es:di], dh
    mov [es:di + bp], dl
    lea bx, [di + bp]
    add bx, bp
    mov [es:bx], ah
    add bx, bp
    mov [es:bx], al
    inc di
    loop .group
.done:
    leave_copy

; Arguments: (packed, row, pixels). Gives the bytes read in DX, and those written in AX.
routine m2v_expand_runs, 3
    push si
    push di
    push ax
    push dx
    push ds
    pop es
    xchg si, ax
    mov di, dx
    mov cx, bx
    mov ah, 0
    jcxz .done
.code:
    lodsb
    cmp al, 0C0h
    jae .run
    stosb
    loop .code
    jmp .done
.run:
    sub al, 0C1h
    jnz .longer
    movsb
    loop .code
    jmp .done
.longer:
    jb .left
    inc ax
    sub cx, ax
    jb .left
    mov dx, cx
    mov cx, ax
    lodsb
    rep stosb
    or cx, dx
    jnz .code
    inc si
.left:
    dec si
.done:
    pop dx
    xchg ax, di
    sub ax, dx
    pop bx
    mov dx, si
    sub dx, bx
    pop di
    pop si
    ret
