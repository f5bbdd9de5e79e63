; Drawing sprites. src/loops/reference/blits.rs says what each routine does.

%include "areas.inc"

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

; Arguments: (bytes, count, bits)
routine m2v_shift_right, 3
    push di
    push ds
    pop es
    xchg di, ax
    mov cl, bl
    mov bl, 0
    test dx, dx
    jz .done
.byte:
    mov ah, bl
    mov al, [di]
    mov bl, al
    shr ax, cl
    stosb
    dec dx
    jnz .byte
.done:
    pop di
    ret
