; Shapes in pixels of 1 to 8 bits. src/loops/reference/drawing.rs says what each routine does.
;
; ES:DI is the start of a row, and BX a byte in it. CH has the bits of one pixel, and rotating it
; by CL, the size of a pixel, carries exactly when the next pixel is in another byte.

%include "ink.inc"

; The structs of src/loops/drawing.rs.
struc walk
.x: resw 1
.count: resw 1
.slack: resw 1
.rise: resw 1
.run: resw 1
.steep: resb 1
.leftwards: resb 1
endstruc

struc scan
.x: resw 1
.y: resw 1
.most: resw 1
.leftwards: resb 1
.is_inked: resb 1
endstruc

; By half a pixel's bits: the mask of one pixel, and the factor that repeats it across a byte.
datum m2v_ink_sizes
    db 1, 3, 15, 0, 0FFh
    db 0FFh, 55h, 11h, 0, 1

; The bits from each position to the right end of a byte, and from the left end up to each.
datum m2v_extent_masks
    db 0FFh, 7Fh, 3Fh, 1Fh, 0Fh, 07h, 03h, 01h
    db 80h, 0C0h, 0E0h, 0F0h, 0F8h, 0FCh, 0FEh, 0FFh

; Sets ES:DI for row AX of the ink at SI, and fills AX with its pixels. Changes BX, CL and DX.
routine m2v_ink_row, 1
    add ax, [si + ink.y]
    mul word [si + rows.pitch]
    add ax, [si + rows.start]
    adc dx, [si + rows.start + 2]
    point_quickly es, di
    mov bx, [si + ink.bits]
    shr bx, 1
    mov al, [si + ink.color]
    and al, [m2v_ink_sizes + bx]
    mul byte [m2v_ink_sizes + 5 + bx]
    mov ah, al
    ret

; Sets BX and CX for column BX of the ink at SI, whose pixels are smaller than a byte. Changes DL.
routine m2v_ink_column, 1
    add bx, [si + ink.x]
    mov dl, [si + ink.bits]
    mov cl, dl
    mov ch, 0FFh
    shr ch, cl
    not ch
    shr cl, 1
    shl bx, cl
    mov cl, bl
    and cl, 7
    shr ch, cl
    mov cl, 3
    shr bx, cl
    mov cl, dl
    ret

; Replaces the bits under the mask %2, in the byte at %1, with those of AH. Changes AL.
%macro merge 2
    mov al, [es:%1]
    xor al, ah
    and al, %2
    xor [es:%1], al
%endmacro

; Stores AX, whose bytes are equal, in CX bytes, of which there is at least one.
%macro fill_bytes 0
    test di, 1
    jz %%aligned
    stosb
    dec cx
%%aligned:
    shr cx, 1
    rep stosw
    jnc %%filled
    stosb
%%filled:
%endmacro

; Arguments: (&ink, top, first extent, count, bytes to the next extent)
routine m2v_fill_extents, 5
%define step [bp + 12]
%define rows_left [bp + 2]
%define pitch [bp]
%define corner [bp - 2]
%define bit_shift [bp - 4]
%define row [bp - 6]
    enter_drawing
    push cx
    push word [si + rows.pitch]
    mov bp, sp
    push bx
    xchg ax, dx
    call m2v_ink_row
    mov dx, [si + ink.x]
    cmp bl, 4
    pop si
    jb .small
    add dx, di
    mov bx, rows_left
.byte_row:
    mov di, [si]
    mov cx, [si + 2]
    sub cx, di
    jbe .byte_next
    add di, dx
    fill_bytes
.byte_next:
    add si, step
    step_down dx, pitch
    dec bx
    jnz .byte_row
    leave_drawing 2

.small:
    push dx
    push bx
    push di
.row:
    mov di, [si]
    mov cx, [si + 2]
    sub cx, di
    jbe .next
    mov dx, cx
    add di, corner
    mov cl, bit_shift
    shl di, cl                          ; the first bit
    shl dx, cl
    mov bx, di
    and bx, 7
    add dx, bx
    dec dx                              ; the last, counted from the first byte
    mov ch, [m2v_extent_masks + bx]
    mov bl, dl
    and bl, 7
    mov bl, [m2v_extent_masks + 8 + bx]
    mov cl, 3
    shr di, cl
    add di, row
    shr dx, cl
    jz .single
    merge di, ch
    inc di
    dec dx
    jz .last
    mov cx, dx
    mov al, ah
    fill_bytes
    mov ch, bl
.single:
    and bl, ch
.last:
    merge di, bl
.next:
    add si, step
    mov di, row
    step_down di, pitch
    mov row, di
    dec word rows_left
    jz .done
    jmp .row
.done:
    leave_drawing 5
%undef pitch
%undef row

; Does %1 in each of SI rows, with the pitch in BX. Eight short rows cannot pass the end of a
; segment, so they are checked together.
%macro down_column 1
    cmp bh, 10h
    jae %%single
    jmp %%counted
%%eight:
%rep 7
    %1
    add di, bx
%endrep
    %1
    step_down di, bx
%%counted:
    sub si, 8
    jae %%eight
    add si, 8
    jz %%done
%%single:
    %1
    step_down di, bx
    dec si
    jnz %%single
%%done:
    leave_drawing
%endmacro

; Sets the bits CH of a byte, and then clears those of them that are in AH.
%macro set_bits 0
    or [es:di], ch
    xor [es:di], ah
%endmacro

; Arguments: (&ink, height)
routine m2v_fill_column, 2
    enter_drawing
    mov bp, dx
    xor ax, ax
    call m2v_ink_row
    cmp bl, 4
    jb .small
    add di, [si + ink.x]
    mov bx, [si + rows.pitch]
    mov si, bp
    down_column {mov [es:di], al}
.small:
    xor bx, bx
    call m2v_ink_column
    add di, bx
    not ah
    and ah, ch
    mov bx, [si + rows.pitch]
    mov si, bp
    down_column set_bits

%macro small_right 0
    ror ch, cl
    adc bx, 0
%endmacro

%macro small_left 0
    rol ch, cl
    sbb bx, 0
%endmacro

; Bresenham's loop over SI pixels: plots with %1, takes the step %2 for every pixel, and also the
; step %3 for a diagonal one. The stack has the pitch, the rise and the run.
%macro walk_line 3
    mov bp, sp
%%pixel:
    %1
    %2
    sub dx, [bp + 2]
    jae %%stepped
    add dx, [bp + 4]
    %3
%%stepped:
    dec si
    jnz %%pixel
    leave_drawing LINE_LOCALS
%endmacro

; The four directions, for pixels that %1 plots, and that %2 steps right and %3 left.
%macro walk_any_line 3
    mov dx, [bp + walk.slack]
    mov si, [bp + walk.count]
    cmp byte [bp + walk.steep], 0
    je %%shallow
    jmp %%steep
%%shallow:
    cmp byte [bp + walk.leftwards], 0
    jne %%shallow_left
    walk_line {%1}, {%2}, {step_down di, [bp]}
%%shallow_left:
    walk_line {%1}, {%3}, {step_down di, [bp]}
%%steep:
    cmp byte [bp + walk.leftwards], 0
    jne %%steep_left
    walk_line {%1}, {step_down di, [bp]}, {%2}
%%steep_left:
    walk_line {%1}, {step_down di, [bp]}, {%3}
%endmacro

; Arguments: (&ink, &walk)
routine m2v_draw_line, 2
%define LINE_LOCALS 3
    enter_drawing
    mov bp, dx
    push word [bp + walk.run]
    push word [bp + walk.rise]
    push word [si + rows.pitch]
    xor ax, ax
    call m2v_ink_row
    cmp bl, 4
    mov bx, [bp + walk.x]
    jae .bytes
    jmp .small
.bytes:
    add bx, [si + ink.x]
    walk_any_line {mov [es:bx + di], al}, inc bx, dec bx
.small:
    call m2v_ink_column
    walk_any_line {merge bx + di, ch}, small_right, small_left

; Arguments: (&ink, &walk)
routine m2v_draw_planar_line, 2
%define LINE_LOCALS 4
    enter_drawing
    mov bp, dx
    push word [si + ink.plane_bytes]
    push word [bp + walk.run]
    push word [bp + walk.rise]
    push word [si + rows.pitch]
    xor ax, ax
    call m2v_ink_row
    mov bx, [bp + walk.x]
    call m2v_ink_column
    mov ah, [si + ink.color]
    walk_any_line call .plot, small_right, small_left
.plot:
    push bx
    push di
    add di, bx
    mov bx, [bp + 6]
    paint_planes di, bx, ch, ah
    pop di
    pop bx
    ret

; Takes from CX the bytes at ES:DI for which the prefix %1 keeps scanning, which %2 then tells.
%macro scan_bytes 2
    %1 scasb
    %2 %%all
    inc cx
%%all:
%endmacro

; Arguments: (&ink, &scan)
routine m2v_count_alike, 2
    enter_drawing
    mov bp, dx
    mov ax, [bp + scan.y]
    call m2v_ink_row
    mov dh, 3
    sub dh, bl                          ; the shift from small pixels to bytes
    mov bx, [bp + scan.x]
    jns .small
    add di, bx
    add di, [si + ink.x]
    mov cx, [bp + scan.most]
    cmp byte [bp + scan.leftwards], 0
    je .aimed
    std
.aimed:
    cmp byte [bp + scan.is_inked], 0
    je .not_inked
    scan_bytes repe, je
    jmp .scanned
.not_inked:
    scan_bytes repne, jne
.scanned:
    cld
    mov si, cx
.done:
    mov ax, [bp + scan.most]
    sub ax, si
    leave_drawing

.small:
    call m2v_ink_column
    mov si, [bp + scan.most]
    mov dl, [bp + scan.is_inked]
.pixel:
    mov al, [es:bx + di]
    xor al, ah
    and al, ch
    cmp al, 1
    sbb al, al                          ; -1 if the pixel is inked
    add al, dl
    jnz .done
    dec si
    jz .done
    cmp [bp + scan.leftwards], al
    jne .left
    ror ch, cl
    jnc .pixel
    inc bx
    test dl, dl
    jz .pixel
    push cx                             ; whole bytes of ink are passed over at once
    push di
    push si
    add di, bx
    mov cl, dh
    shr si, cl
    mov cx, si
    jcxz .passed
    mov al, ah
    scan_bytes repe, je
.passed:
    sub si, cx
    add bx, si
    mov cl, dh
    shl si, cl
    pop cx
    xchg si, cx
    sub si, cx
    pop di
    pop cx
    jnz .pixel
    jmp .done
.left:
    small_left
    jmp .pixel
