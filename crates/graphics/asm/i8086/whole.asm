; Whole drawing calls, for the common case that needs no clipping. Each checks that, records its dirty
; rectangle and draws, and returns whether it could. src/cpu/i8086/whole.rs checks the structures.

%include "areas.inc"
%include "dirty.inc"
%include "pixels.inc"
%include "planar.inc"

extern m2v_copy_area

struc rect
.x:      resd 1
.y:      resd 1
.width:  resd 1
.height: resd 1
endstruc

; The start of a Canvas.
struc canvas
.writable: resw 4
.origin:   resw 2
.readable: resw 4
.size:     resw 2
.dirty:    resw 1
.bits:     resb 1
.channels: resw 3
.lendable: resb 1
.layout:   resw 1
.rows:     resb planar_size
endstruc

PACKED equ 0
PLANAR equ 2

; Jumps to `.refuse` unless %2 pixels from %1 on lie within the axis of an Area at %3. Changes AX.
%macro must_fit 3
    mov ax, %1
    sub ax, [%3 + area.x]
    add ax, %2
    jc .refuse
    cmp ax, [%3 + area.width]
    ja .refuse
%endmacro

; Pushes the Area of CX by DX pixels at the Point at BP, as it lies in the store of the canvas at DI,
; and records it. Changes all but SI and DI.
%macro push_and_record 0
    push dx
    push cx
    mov ax, [bp + rect.y]
    add ax, [di + canvas.origin + 2]
    push ax
    mov bp, [bp + rect.x]
    add bp, [di + canvas.origin]
    push bp
    mov bx, [di + canvas.dirty]
    test bx, bx
    jz %%recorded
    cmp bp, [bx + dirty.left]
    jb %%record
    cmp ax, [bx + dirty.top]
    jb %%record
    add cx, bp
    cmp cx, [bx + dirty.right]
    ja %%record
    add dx, ax
    cmp dx, [bx + dirty.bottom]
    jbe %%recorded
%%record:
    mov ax, bx
    mov dx, sp
    call [bx + dirty.recorder]
%%recorded:
%endmacro

%macro enter_whole 0
    push bp
    push si
    push di
    xchg di, ax
    mov si, dx
    mov bp, cx
%endmacro

; Returns %1.
%macro leave_whole 1
    mov ax, %1
    pop di
    pop si
    pop bp
    ret
%endmacro

; A routine that takes (&mut target, &source, &part, &to). If %1 is 1, it also takes bit planes.
%macro blit_whole 1
    enter_whole
    mov ax, [bx + rect.x + 2]
    or ax, [bx + rect.y + 2]
    or ax, [bx + rect.width + 2]
    or ax, [bx + rect.height + 2]
    or ax, [bp + rect.x + 2]
    or ax, [bp + rect.y + 2]
    jnz .refuse
    mov ax, [di + canvas.layout]
%if %1
    cmp ax, [si + canvas.layout]
    jne .refuse
    test al, ~(PACKED | PLANAR)
%else
    or ax, [si + canvas.layout]
%endif
    jnz .refuse
    mov al, [di + canvas.bits]
    cmp al, [si + canvas.bits]
    jne .refuse
    cmp al, 8
    ja .refuse
    mov cx, [bx + rect.width]
    jcxz .refuse
    must_fit [bx + rect.x], cx, si + canvas.readable
    mov dx, [bx + rect.height]
    test dx, dx
    jnz .sized
.refuse:
    leave_whole 0
.sized:
    must_fit [bx + rect.y], dx, si + canvas.readable + 2
    must_fit [bp + rect.x], cx, di + canvas.writable
    must_fit [bp + rect.y], dx, di + canvas.writable + 2
    mov ax, [bx + rect.y]
    add ax, [si + canvas.origin + 2]
    push ax
    mov ax, [bx + rect.x]
    add ax, [si + canvas.origin]
    push ax
    push_and_record
    mov bx, sp
%if %1
    cmp byte [di + canvas.layout], PACKED
    je .packed
    mov cx, 2
    shl word [bx + area.y], cl
    shl word [bx + area.height], cl
    shl word [bx + area.from_y], cl
    dec cx
    push_lines di, ax
    push_lines si, dx
    call m2v_copy_area
    add sp, area_size + 2 * rows_size
    leave_whole 1
.packed:
%endif
    lea ax, [di + canvas.rows]
    lea dx, [si + canvas.rows]
    mov cl, [di + canvas.bits]
    mov ch, 0
    call m2v_copy_area
    add sp, area_size
    leave_whole 1
%endmacro

; Pushes the lines of the planar canvas at %1 as Rows, and points %2 at those.
%macro push_lines 2
    push word [%1 + canvas.rows + planar.line_bytes]
    push word [%1 + canvas.rows + rows.start + 2]
    push word [%1 + canvas.rows + rows.start]
    mov %2, sp
%endmacro

routine m2v_blit_whole, 4
    blit_whole 0

routine m2v_blit_whole_or_planar, 4
    blit_whole 1

; The starts of a sprite's Runs and Code.
struc runs
.bits:     resb 1
.channels: resw 3
.padding:  resb 1
.width:    resw 1
.height:   resw 1
endstruc

struc code
.versions:     resd 8
.widest_pitch: resw 1
endstruc

; Arguments: (&mut canvas, &code, &runs, &at)
routine m2v_draw_whole_sprite, 4
    enter_whole
    mov ax, [bp + rect.x + 2]
    or ax, [bp + rect.y + 2]
    or ax, [di + canvas.layout]
    jnz .refuse
    mov al, [di + canvas.bits]
    cmp al, [bx + runs.bits]
    jne .refuse
    cmp al, 8
    jbe .same_format
%assign at 0
%rep 3
    mov ax, [di + canvas.channels + at]
    cmp ax, [bx + runs.channels + at]
    jne .refuse
%assign at at + 2
%endrep
    jmp .same_format
.refuse:
    leave_whole 0
.same_format:
    mov ax, [di + canvas.rows + rows.pitch]
    cmp ax, [si + code.widest_pitch]
    ja .refuse
    mov cx, [bx + runs.width]
    mov dx, [bx + runs.height]
    must_fit [bp + rect.x], cx, di + canvas.writable
    must_fit [bp + rect.y], dx, di + canvas.writable + 2
    push_and_record
    pop bx
    mov al, [di + canvas.bits]
    cbw
    mul bx
    shr dx, 1
    rcr ax, 1
    times 2 shr ax, 1
    and bx, 7
    times 2 shl bx, 1
    lea bp, [bx + si + code.versions]
    lea bx, [di + canvas.rows]
    xchg di, ax
    pop ax
    push ds
    run_compiled
    pop ds
    add sp, 4
    leave_whole 1

; Arguments: (x, y, &mut canvas, index)
routine m2v_set_pixel, 4
    cmp word [bx + canvas.layout], PACKED
    jne .refuse
    mov ch, cl
    mov cl, [bx + canvas.bits]
    cmp cl, 8
    ja .refuse
    push si
    mov si, ax
    sub si, [bx + canvas.writable + area.x]
    cmp si, [bx + canvas.writable + area.width]
    jae .done
    mov si, dx
    sub si, [bx + canvas.writable + area.y]
    cmp si, [bx + canvas.writable + area.height]
    jae .done
    add ax, [bx + canvas.origin]
    add dx, [bx + canvas.origin + 2]
    mov si, [bx + canvas.dirty]
    test si, si
    jz .plot
    cmp ax, [si + dirty.right]
    jae .record
    cmp ax, [si + dirty.left]
    jb .record
    cmp dx, [si + dirty.top]
    jb .record
    cmp dx, [si + dirty.bottom]
    jae .record
.plot:
    find_row bx + canvas.rows
    cmp dl, 8
    jb .small
    add bx, ax
    mov [es:bx], ch
.done:
    mov ax, 1
    pop si
    ret
.refuse:
    xor ax, ax
    ret
.record:
    push bx
    push cx
    mov cx, 1
    push cx
    push cx
    push dx
    push ax
    mov ax, si
    mov dx, sp
    call [si + dirty.recorder]
    pop ax
    pop dx
    add sp, 4
    pop cx
    pop bx
    jmp .plot
.small:
    find_bits
    xor al, ch
    and al, dh
    ror al, cl
    xor [es:bx], al
    mov ax, 1
    pop si
    ret
