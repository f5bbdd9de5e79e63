; Listing a dirty rectangle. src/dirty/listing.rs is the reference implementation, and gives the
; reasons. SI points at the list throughout, and the new rectangle's edges are in registers.

%include "areas.inc"
%include "dirty.inc"

SPARE_PIXELS equ 64

%define new_left bp
%define new_top di
%define new_right cx
%define new_bottom dx
%define latest si + dirty.left
%define largest si + dirty.largest
%define patch bx + si + dirty.patches

; Jumps to %2 unless the edges at %1 cover the new rectangle.
%macro unless_covered 2
    cmp new_right, [%1 + edges.right]
    ja %2
    cmp new_left, [%1 + edges.left]
    jb %2
    cmp new_top, [%1 + edges.top]
    jb %2
    cmp new_bottom, [%1 + edges.bottom]
    ja %2
%endmacro

%macro load_edges 1
    mov new_left, [%1 + edges.left]
    mov new_top, [%1 + edges.top]
    mov new_right, [%1 + edges.right]
    mov new_bottom, [%1 + edges.bottom]
%endmacro

%macro store_edges 1
    mov [%1 + edges.left], new_left
    mov [%1 + edges.top], new_top
    mov [%1 + edges.right], new_right
    mov [%1 + edges.bottom], new_bottom
%endmacro

; Leaves the cost of a rectangle's rows in DX:AX. It takes the four edges.
%macro cost_of 4
    mov ax, %3
    sub ax, %1
    add ax, [si + dirty.row_cost]
%ifnidn %4, dx
    mov dx, %4
%endif
    sub dx, %2
    mul dx
%endmacro

%macro cost_at 1
    cost_of [%1 + edges.left], [%1 + edges.top], [%1 + edges.right], [%1 + edges.bottom]
%endmacro

; Moves the edge in the register %1 out to %2, unless the condition %3 holds between them.
%macro widen 3
    cmp %1, %2
    j%3 %%wide
    mov %1, %2
%%wide:
%endmacro

%macro leave_list 1
    mov ax, %1
    pop di
    pop si
    pop bp
    ret
%endmacro

; Arguments: (&mut list, &area). Returns false if the list is to be enclosed with the latest rectangle.
routine m2v_list_area, 2
    push bp
    push si
    push di
    xchg si, ax
    mov bx, dx
    load_edges bx                       ; an Area has its size where the far edges are
    mov ax, new_right
    or ax, new_bottom                   ; AX is 1 for a single pixel
    add new_right, new_left
    add new_bottom, new_top
    unless_covered latest, .changed
.covered:
    leave_list 1
.changed:
    mov byte [si + dirty.settled], 0
    unless_covered largest, .admit
    load_edges largest
    store_edges latest
    jmp .covered
.give_up:
    leave_list 0
.admit:
    store_edges latest
    mov bx, [si + dirty.listed]
    cmp bx, [si + dirty.most_listed]
    jae .give_up
    inc word [si + dirty.listed]

    ; The search runs from BX to AX: first up to the list's end, and then from its start.
    mov bx, [si + dirty.last]
    dec ax
    mov ax, [si + dirty.count]
    jnz .search
    test ax, ax
    jz .push
    mov ax, bx
    jmp .compare
.search:
    times 3 shl ax, 1
    jz .push
.compare:
    cmp new_left, [patch + edges.right]
    ja .next
    cmp new_right, [patch + edges.left]
    jb .next
    cmp new_top, [patch + edges.bottom]
    ja .next
    cmp new_bottom, [patch + edges.top]
    jae .grow
.next:
    add bx, edges_size
    cmp bx, ax
    jb .compare
    cmp ax, [si + dirty.last]
    je .push
    xor bx, bx
    mov ax, [si + dirty.last]
    test ax, ax
    jnz .compare

.push:
    mov bx, [si + dirty.count]
    cmp bx, MOST_DIRTY_RECTS
    jae .give_up
    inc word [si + dirty.count]
    times 3 shl bx, 1
    store_edges patch
    cost_of new_left, new_top, new_right, new_bottom
    mov bp, [si + dirty.patch_cost]
    xor di, di
    add bp, ax
    adc di, dx
    jmp .pay

.grow:
    mov es, ax
    widen new_left, [patch + edges.left], be
    widen new_top, [patch + edges.top], be
    widen new_right, [patch + edges.right], ae
    widen new_bottom, [patch + edges.bottom], ae
    push new_bottom
    push new_top
    push new_left
    cost_of new_left, new_top, new_right, new_bottom
    push dx
    push ax
    xchg bp, ax
    mov di, dx
    cost_at patch
    sub bp, ax
    sbb di, dx                          ; DI:BP: what growing adds
    cost_at latest
    add ax, SPARE_PIXELS
    adc dx, 0
    sub ax, bp
    sbb dx, di
    jae .worth_it
    add sp, 10
    load_edges latest
    mov ax, es
    jmp .next
.worth_it:
    add bp, [si + dirty.merge_cost]
    adc di, 0
    pop ax
    pop dx
    mov [patch + edges.right], cx
    mov [latest + edges.right], cx
%assign edge 0
%rep 3
    pop cx
    mov [patch + edge], cx
    mov [latest + edge], cx
%assign edge 2 * edge + 2
%endrep

    ; The latest rectangle is patch BX now. Its rows cost DX:AX, and the list DI:BP more than before.
.pay:
    mov [si + dirty.last], bx
    mov bx, 1
    sub [si + dirty.saving], bp
    sbb [si + dirty.saving + 2], di
    jns .paid
    dec bx
.paid:
    cmp [si + dirty.largest_cost], ax
    mov cx, [si + dirty.largest_cost + 2]
    sbb cx, dx
    jae .done
    mov [si + dirty.largest_cost], ax
    mov [si + dirty.largest_cost + 2], dx
    load_edges latest
    store_edges largest
.done:
    leave_list bx
