; Drawing sprites. src/loops/reference/blits.rs says what each routine does.

%include "areas.inc"

extern m2v_split_address

; The fields of Rust's RunWindow
struc window
.first:  resd 1
.top:    resw 1
.bottom: resw 1
.left:   resw 1
.right:  resw 1
endstruc

; Starts a routine that takes (&to, &window, x), for runs with %1 bytes of data for each byte. What
; follows draws CX bytes from DS:SI at ES:DI. The next run is on the stack, above x, and `next_run`
; wants it in DX.
%macro each_run 1
    push bp
    push si
    push di
    push ds
    push bx
    mov bp, dx
    xchg bx, ax
    mov ax, [bp + window.first]
    mov si, ax
    and si, 0FFh
    mov al, [bp + window.first + 2]
    mov cl, 4
    ror ax, cl
    mov ds, ax
.run:
    lodsw
    cmp ax, [bp + window.bottom]
    jae .done
    mov di, [si]
    mov cx, [si + 2]
    add si, 4
    mov dx, si
    times %1 add dx, cx
    add cx, di
    cmp cx, [bp + window.right]
    jbe .ended
    mov cx, [bp + window.right]
.ended:
    sub cx, [bp + window.left]
    jbe .unseen
    sub di, [bp + window.left]
    jae .started
    times %1 sub si, di
    xor di, di
.started:
    sub cx, di
    jbe .unseen
    push dx
    push cx
    mov cl, 4
    sub ax, [bp + window.top]
    locate es, di, ss:bx
    pop cx
%endmacro

%macro next_run 0
.unseen:
    xor si, si
    advance ds, si, dx
    jmp .run
.done:
    pop bx
    leave_copy
%endmacro

; Arguments: (&to, &window)
routine m2v_copy_runs, 2
    each_run 1
    copy_bytes
    pop dx
    next_run

; Arguments: (&to, &window, allowed)
routine m2v_merge_runs, 3
    each_run 2
    pop ax
    pop dx
    push dx
    push ax
.byte:
    lodsw
    and ah, dl
    xor al, [es:di]
    and al, ah
    xor [es:di], al
    inc di
    loop .byte
    pop dx
    next_run

; Arguments: (&to, column, row, &code)
routine m2v_run_compiled, 4
    push bp
    push di
    push ds
    mov bp, cx
    mov di, dx
    xchg bx, ax
    run_compiled
    pop ds
    pop di
    pop bp
    ret

; The fields of Rust's Band
struc band
.cursor: resw 1
.limit:  resw 1
.pixels: resw 1
.masks:  resw 1
.pitch:  resw 1
.row:    resw 1
.end:    resw 1
.index:  resw 1
.origin: resd 1
.shift:  resb 1
endstruc

; Arguments: (band)
; SI is the byte before the current one, so that rotating the word there shifts the current byte
; into AH. BX leads from a byte to its mask. While it works, `pixels` is SI at the start of the
; row, and `masks` is SI at its last byte.
routine m2v_encode_rows, 1
    push si
    push di
    push bp
    push ds
    pop es
    xchg bp, ax
    mov di, [bp + band.cursor]
    mov cl, [bp + band.shift]
    mov si, [bp + band.pixels]
    mov bx, [bp + band.masks]
    sub bx, si
    dec si
.row:
    mov [bp + band.pixels], si
    mov ax, [bp + band.pitch]
    add ax, si
    dec ax
    mov [bp + band.masks], ax
    mov ax, [bp + band.origin]
    mov dx, [bp + band.origin + 2]
    add ax, di
    adc dx, 0
    xchg di, [bp + band.index]
    stosw
    xchg ax, dx
    stosw
    xchg di, [bp + band.index]
    mov ah, [bx + si + 1]
    mov al, 0
.look:
    ror ax, cl
    test ah, ah
    jz .gap
    mov dx, [bp + band.row]
    mov [di], dx
    mov dx, si
    sub dx, [bp + band.pixels]
    mov [di + 2], dx
    add di, 6
    push di
.byte:
    mov dx, [si]
    ror dx, cl
    mov al, dh
    stosw
    inc si
    mov ax, [bx + si]
    ror ax, cl
    test ah, ah
    jnz .byte
    mov ax, di
    mov dx, di
    pop di
    sub ax, di
    shr ax, 1
    mov [di - 2], ax
    mov di, dx
.gap:
    inc si
    mov ax, [bx + si]
    cmp si, [bp + band.masks]
    jb .look
    mov si, [bp + band.masks]
    inc si
    mov ax, [bp + band.row]
    inc ax
    mov [bp + band.row], ax
    cmp ax, [bp + band.end]
    je .done
    cmp di, [bp + band.limit]
    jbe .row
.done:
    inc si
    mov [bp + band.pixels], si
    add si, bx
    mov [bp + band.masks], si
    mov [bp + band.cursor], di
    pop bp
    pop di
    pop si
    ret

; The fields of Rust's MaskedRuns
struc masked
.next:      resw 1
.last:      resw 1
.cursor:    resw 1
.limit:     resw 1
.row:       resw 1
endstruc

; Instructions on the byte at [di + a displacement of 8 bits]. Adding 1 makes that a word.
MOV_BYTE equ 45C6h
AND_BYTE equ 6580h
OR_BYTE equ 4D80h
ADD_DI_BX equ 0DF01h

; Writes the instruction %1 up to its operand, for column BX + 1.
%macro instruction 1
    mov word [di], %1
    add di, 3
    mov [di - 1], bl
    inc byte [di - 1]
    cmp bx, 127
    jb %%placed
    call .other_displacement
%%placed:
%endmacro

; Arguments: (runs)
; This is `masked_run` of src/sprite/compiler.rs, for a list of runs.
routine m2v_compile_masked, 1
    push si
    push di
    push bp
    push ds
    pop es
    xchg bp, ax
    mov si, [bp + masked.next]
    mov di, [bp + masked.cursor]
    jmp .run
.last_byte:
    inc cx
    jnz .run
    lodsw
    mov dl, al
    mov al, ah
    cmp al, 0FFh
    jne .merge_byte
    instruction MOV_BYTE
    jmp .byte_operand
.merge_byte:
    and dl, al
    not ax
    instruction AND_BYTE
    stosb
    test dl, dl
    jz .run
    instruction OR_BYTE
.byte_operand:
    xchg ax, dx
    stosb
.run:
    cmp si, [bp + masked.last]
    ja .done
    mov dx, [si]
.row:
    cmp di, [bp + masked.limit]
    ja .done
    cmp dx, [bp + masked.row]
    je .in_row
    cmp dx, -1
    je .done
    mov ax, ADD_DI_BX
    stosw
    inc word [bp + masked.row]
    jmp .row
.done:
    mov [bp + masked.next], si
    mov [bp + masked.cursor], di
    pop bp
    pop di
    pop si
    ret
.in_row:
    mov bx, [si + 2]
    mov cx, [si + 4]
    add si, 6
    dec bx
    jmp .word
.solid:
    instruction MOV_BYTE + 1
.word_operand:
    xchg ax, dx
    stosw
.next_word:
    add bx, 2
.word:
    sub cx, 2
    jb .last_byte
    lodsw
    xchg dx, ax
    lodsw
    xchg al, dh                         ; DX has the pixels, and AX their masks
    cmp ax, -1
    je .solid
    and dx, ax
    not ax
    instruction AND_BYTE + 1
    stosw
    test dx, dx
    jz .next_word
    instruction OR_BYTE + 1
    jmp .word_operand

; Column 0 takes no displacement, and one from 128 on takes a word.
.other_displacement:
    cmp bx, -1
    jne .long
    dec di
    sub byte [di - 1], 40h
    ret
.long:
    add byte [di - 2], 40h
    mov [di - 1], bx
    inc word [di - 1]
    inc di
    ret

; The fields of Rust's TileSearch
struc search
.cells:        resb rows_size
.column:       resw 1
.row:          resw 1
.end_column:   resw 1
.end_row:      resw 1
.wanted:       resw 1
.wanted_bytes: resw 1
endstruc

; Arguments: (search). ES:DI is the row's first cell in the rectangle.
routine m2v_find_tile, 1
    push si
    push di
    push bp
    xchg bp, ax
    mov ax, [bp + search.row]
    mul word [bp + search.cells + rows.pitch]
    add ax, [bp + search.cells + rows.start]
    adc dx, [bp + search.cells + rows.start + 2]
    point es, di
    add di, [bp + search.column]
    add di, [bp + search.column]
.row:
    mov si, di
    mov dx, [bp + search.column]
.cell:
    es lodsw
    and ah, 1Fh                         ; the index, without the flips
    mov bx, ax
    mov cl, 3
    shr bx, cl
    cmp bx, [bp + search.wanted_bytes]
    jae .next
    add bx, [bp + search.wanted]
    and al, 7
    xchg cx, ax
    mov al, 1
    shl al, cl
    test [bx], al
    jnz .found
.next:
    inc dx
    cmp dx, [bp + search.end_column]
    jb .cell
    mov ax, [bp + search.row]
    inc ax
    sub ax, [bp + search.end_row]
    jz .done
    inc word [bp + search.row]
    add di, [bp + search.cells + rows.pitch]
    jns .row
    rebase es, di
    jmp .row
.found:
    mov [bp + search.column], dx
    mov ax, 1
.done:
    pop bp
    pop di
    pop si
    ret
