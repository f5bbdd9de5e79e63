; Moves to the memory of a text mode. src/video/moves/cells/plain.rs says what these do.

%include "far.inc"

extern m2v_split_address

TEXT_SEGMENT equ 0B800h
VIDEO_STATUS equ 3DAh
STATUS_BLANK equ 1
STATUS_RETRACE equ 8

datum text_segment
    dw TEXT_SEGMENT

zeros source_segment
    resw 1

; Starts a routine that takes (from, the copy's segment, first, count), where an item has %1 bytes.
; DS:SI are the new items, ES:DI and BP those of the copy, and CX their number.
%macro enter_update 1
    push bp
    mov bp, sp
    push si
    push di
    push ds
    push cx
    push bx
    point ds, si
    mov cx, stack_argument(0)
    pop bp
    pop di
%if %1 == 2
    shl di, 1
%endif
    mov es, bp
%endmacro

; Goes to %2 with SI and DI just past the next item that differs, where %1 compares one.
%macro find_change 2
    cmp ax, ax                          ; with no items left, the flags stay as they are
    repe %1
    jne %2
%endmacro

; Stores the register %1 at BX + DI of the screen, while the beam is off the picture. In the gap
; between two lines, an 8088 has time for one store of two bytes of code, if it sees the gap begin.
; Changes AL, and turns interrupts on.
%macro store_unseen 1
    mov ds, [ss:text_segment]
.look:
    cli
    in al, dx
    test al, STATUS_BLANK | STATUS_RETRACE
    jnz .off_picture
.in_picture:
    in al, dx
    shr al, 1
    jnc .in_picture
.store:
    mov [bx + di], %1
    sti
    mov ds, [ss:source_segment]
%endmacro

; Ends a routine that has `store_unseen`. A gap that has begun already may be about to end.
%macro leave_unseen 0
    leave_copy
.off_picture:
    test al, STATUS_RETRACE
    jnz .store
    sti                                 ; interrupts get their turn after the jump
    jmp .look
%endmacro

routine m2v_update_cells, 5
    enter_update 2
    mov dx, TEXT_SEGMENT
    jmp .scan
.changed:
    mov ax, [si - 2]
    mov [es:di - 2], ax
    mov es, dx
    mov [es:di - 2], ax
    mov es, bp
.scan:
    find_change cmpsw, .changed
    leave_copy

routine m2v_update_cells_unseen, 5
    enter_update 2
    mov [ss:source_segment], ds
    mov dx, VIDEO_STATUS
    mov bx, -2
    jmp .scan
.changed:
    mov bp, [bx + si]
    mov [es:bx + di], bp
    store_unseen bp
.scan:
    find_change cmpsw, .changed
    leave_unseen

routine m2v_update_pairs_unseen, 5
    enter_update 1
    mov [ss:source_segment], ds
    mov dx, VIDEO_STATUS
    jmp .scan
.changed:
    mov ah, [si - 1]
    mov [es:di - 1], ah
    lea bx, [di - 1]
    store_unseen ah
.scan:
    find_change cmpsb, .changed
    leave_unseen

; Comparing would cost more here than writing every pair does.
routine m2v_update_pairs, 5
    enter_update 1
    push cx
    push si
    lea bx, [di + 1]
    add bx, di
    copy_bytes
    pop si
    pop dx
    mov di, bx
    mov ax, TEXT_SEGMENT
    mov es, ax
    mov cx, dx
    times 3 shr cx, 1
    jz .tail
.eight:
%rep 8
    movsb
    inc di
%endrep
    loop .eight
.tail:
    and dx, 7
    mov cx, dx
    jz .done
.one:
    movsb
    inc di
    loop .one
.done:
    leave_copy
