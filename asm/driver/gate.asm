; The way into a loaded driver, for both targets. src/drivers/file.rs puts a copy of this just
; before each driver's image.
;
; A far call to offset 0 takes the entry in BX. An ordinary one of a video driver has its arguments
; in `arguments`, and any other in AX, DX, CX and SI. It gives the result in DX:AX, the fault in CX,
; its line in SI and the driver's kind in BL.

%include "stamp.inc"

; Entries, by their offsets in the image.
PREPARE      equ 0                      ; the gate's own: AL is the kind, and DL whether stamped
MAIN         equ 16
VSYNC        equ 20
SETUP_HDWE   equ 22
RESET_HDWE   equ 24
SET_DRAWPAGE equ 42
SET_VPAGE    equ 44
VGALINE      equ 46
VGAPOINT     equ 48
VGA_SELECT   equ 64
PUT_BLOCK    equ 66

FAULT_AT     equ 12
GUARD_AT     equ 82
KEPT_WORDS   equ (GUARD_AT - MAIN) / 2 + GUARD_WORDS
ARGUMENT_WORDS equ 10

struc block
.page:   resw 1
.column: resw 1
.row:    resw 1
.bytes:  resw 1
.rows:   resw 1
.pixels: resd 1
.pitch:  resw 1
.bits:   resw 1
.width:  resw 1
endstruc

    jmp near enter_gate
    db 0
arguments:  times ARGUMENT_WORDS dw 0
target:     dw 0
driver:     dw 0
host_stack: dw 0, 0
overflowed: dw 0
kind:       db 0
is_stamped: db 0
job:        times block_size db 0
; The image from MAIN on, so that a driver whose stack has run over it can still be told to quit.
kept:       times KEPT_WORDS dw 0

enter_gate:
    sti
    cld
    cmp bl, MAIN
    jb prepare
    je main_entry
    mov ds, [cs:driver]
    cmp bl, VSYNC
    je reentrant
    cmp bl, SET_VPAGE
    je reentrant
    cmp bl, VGA_SELECT
    je reentrant
    cmp bl, PUT_BLOCK
    jne .ordinary
    cmp byte [cs:is_stamped], 0
    je .by_runs
    cmp word [bx], 0
    jne .ordinary
.by_runs:
    call put_by_runs
    jmp report
.ordinary:
    call on_driver_stack
    jmp report

prepare:
    mov [cs:kind], al
    mov [cs:is_stamped], dl
    mov bx, cs
    add bx, (gate_end - $$) / 16
    mov [cs:driver], bx
    mov ds, bx
    mov es, bx
    cmp al, "V"
    jne .keep
    mov di, GUARD_AT
    mov cx, GUARD_WORDS
    mov ax, GUARD
    rep stosw
.keep:
    push cs
    pop es
    mov si, MAIN
    mov di, kept
    mov cx, KEPT_WORDS
    rep movsw
    retf

; These two keep nothing in the gate, since an interrupt may come this way at any time.
reentrant:
    mov bx, [bx]
    call on_this_stack
    xor cx, cx
    jmp report_stamp

main_entry:
    call on_this_stack
    ; Where its own stack ends is the driver's secret, but the entry lies below it.
    mov ds, [cs:driver]
    mov cx, [MAIN]
    cmp cx, [cs:kept]
    je report
    call mend
report:
    xor cx, cx
    xchg cx, [cs:overflowed]
report_stamp:
    mov bl, [cs:kind]
    cmp byte [cs:is_stamped], 0
    je .done
    mov ds, [cs:driver]
    xor di, di
    xchg di, [FAULT_AT]
    mov si, [FAULT_AT + 2]
    test cx, cx
    jnz .done
    mov cx, di
.done:
    cli                                 ; until the host has taken the registers
    retf

; Calls the driver at offset BX.
on_this_stack:
    push si
    push cx
    push dx
    push ax
    push cs
    mov ax, .back
    push ax
    push word [cs:driver]
    push bx
    retf
.back:
    add sp, 8
    cld
    ret

; Calls the entry at offset BX of the table, with `arguments`. Keeps nothing.
on_driver_stack:
    mov ax, [cs:driver]
    mov es, ax
    push cs
    pop ds
    mov cx, [es:bx]
    mov [target], cx
    mov [host_stack], sp
    mov [host_stack + 2], ss
    mov si, arguments
    mov di, DRIVER_STACK_TOP - 2 - 2 * ARGUMENT_WORDS
    mov bx, di
    mov cx, ARGUMENT_WORDS
    rep movsw
    mov [es:di], ss
    mov ds, ax
    cli
    mov ss, ax
    mov sp, bx
    sti
    call far [cs:target]
    cli
    mov ss, [cs:host_stack + 2]
    mov sp, [cs:host_stack]
    sti
    cld
    push ax
    mov es, [cs:driver]
    mov di, GUARD_AT
    mov cx, GUARD_WORDS
    mov ax, GUARD
    repe scasw
    pop ax
    jne mend
    ret

mend:
    push cs
    pop ds
    mov es, [driver]
    mov si, kept
    mov di, MAIN
    mov cx, KEPT_WORDS
    rep movsw
    mov byte [overflowed], FAULT_STACK
    ret

; put_block for a driver that lacks it: a line for each run of equal pixels, or a point.
put_by_runs:
    push cs
    pop ds
    push cs
    pop es
    mov si, arguments
    mov di, job
    mov cx, ARGUMENT_WORDS
    rep movsw
    mov bx, SET_DRAWPAGE
    call call_entry
    mov word [arguments], 0             ; put, not and, or or xor
    mov bx, SETUP_HDWE
    call call_entry
    ; From here on, `column` is the first pixel and `width` the one after the last.
    mov al, 8
    div byte [job + block.bits]
    cbw
    xchg bx, ax
    mov ax, [job + block.column]
    mul bx
    mov [job + block.column], ax
    xchg cx, ax
    mov ax, [job + block.bytes]
    mul bx
    add ax, cx
    cmp ax, [job + block.width]
    jae .row
    mov [job + block.width], ax
.row:
    les si, [job + block.pixels]
    mov di, [job + block.column]
    mov cx, [job + block.bits]          ; CH: the bits that are left in DL
    call next_pixel
.run:
    mov [arguments], di
    mov bl, al
.pixel:
    inc di
    cmp di, [job + block.width]
    jae .last
    call next_pixel
    cmp al, bl
    je .pixel
    call draw_run
    jmp .run
.last:
    call draw_run
    mov ax, [job + block.pitch]
    add [job + block.pixels], ax
    inc word [job + block.row]
    dec word [job + block.rows]
    jnz .row
    mov bx, RESET_HDWE
    jmp on_driver_stack

; Takes CL bits into AL from the row at ES:SI.
next_pixel:
    sub ch, cl
    jnc .loaded
    add ch, 8
    mov dl, [es:si]
    inc si
.loaded:
    mov dh, 0
    shl dx, cl
    mov al, dh
    ret

; Draws colour BL from the first argument's column to the one before DI.
draw_run:
    push ax
    push dx
    mov bh, 0
    mov dx, [job + block.row]
    mov [arguments + 2], dx
    mov [arguments + 4], bx
    lea ax, [di - 1]
    cmp ax, [arguments]
    mov [arguments + 8], bx
    mov bl, VGAPOINT
    je .call
    mov [arguments + 4], ax
    mov [arguments + 6], dx
    mov bl, VGALINE
.call:
    call call_entry
    pop dx
    pop ax
    ret

; Keeps CX, SI, DI and ES, and leaves DS on the gate.
call_entry:
    push cx
    push si
    push di
    push es
    call on_driver_stack
    pop es
    pop di
    pop si
    pop cx
    push cs
    pop ds
    ret

    align 16, db 0
gate_end:
