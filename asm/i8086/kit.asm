; drivers/kit/src/far.rs and hardware.rs say what these do. An address is an offset and a segment.

%include "far.inc"

; Starts a routine that takes (to, from, count): ES:DI, DS:SI and CX.
%macro enter_move 0
    push bp
    mov bp, sp
    push si
    push di
    push ds
    mov es, dx
    xchg di, ax
    mov ds, cx
    mov si, bx
    mov cx, stack_argument(0)
%endmacro

%macro leave_move 0
    pop ds
    pop di
    pop si
    pop bp
    ret
%endmacro

; (address) -> byte
routine m2v_kit_peek, 2
    mov es, dx
    xchg bx, ax
    mov al, [es:bx]
    mov ah, 0
    ret

; (address, byte)
routine m2v_kit_poke, 3
    mov es, dx
    xchg bx, ax
    mov [es:bx], al
    ret

; (address, byte, count)
routine m2v_kit_fill, 4
    jcxz .done
    mov es, dx
    mov dx, di
    xchg di, ax
    mov al, bl
    mov ah, bl
    test di, 1
    jz .aligned
    stosb
    dec cx
.aligned:
    shr cx, 1
    rep stosw
    adc cx, cx
    rep stosb
    mov di, dx
.done:
    ret

; (address, keep and flip, count)
routine m2v_kit_merge, 4
    jcxz .done
    mov es, dx
    mov dx, di
    xchg di, ax
.next:
    mov al, [es:di]
    and al, bl
    xor al, bh
    stosb
    loop .next
    mov di, dx
.done:
    ret

routine m2v_kit_copy, 5
    enter_move
    shr cx, 1
    rep movsw
    adc cx, cx
    rep movsb
    leave_move

routine m2v_kit_copy_bytewise, 5
    enter_move
    rep movsb
    leave_move

routine m2v_kit_gather, 5
    enter_move
    gather_bytes 3
    leave_move

; (port, mask, wanted, most) -> the polls that were left, or 0
routine m2v_kit_poll, 4
    xchg dx, ax
    mov ah, al
    jcxz .done
.next:
    in al, dx
    and al, ah
    cmp al, bl
    loopne .next
    jne .done
    inc cx
.done:
    xchg ax, cx
    ret

routine m2v_kit_data_segment, 0
    mov ax, ds
    ret
