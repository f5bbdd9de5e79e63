; The ports of c-shim/pc.h for the 8086, and what else needs the CPU's own instructions.

routine inportb, 1
    xchg dx, ax
    in al, dx
    mov ah, 0
    ret

routine inportw, 1
    xchg dx, ax
    in ax, dx
    ret

routine outportb, 2
    xchg dx, ax
    out dx, al
    ret

routine outportw, 2
    xchg dx, ax
    out dx, ax
    ret

routine outportsb, 3
    mov cx, bx
    jcxz .done
    xchg dx, ax
    xchg si, ax
    xchg bx, ax
.next:
    lodsb
    out dx, al
    loop .next
    mov si, bx
.done:
    ret

; Gives 0 for an 8086 or 80186, 2 for a 286, and 3 for anything later. The first cannot clear the
; top four flags, and the second cannot set them in real mode.
routine m2v_cpu_family, 0
    pushf
    mov ax, 7000h
    push ax
    popf
    pushf
    pop dx
    popf
    xor ax, ax
    test dh, dh
    js .done
    mov al, 2
    test dh, 70h
    jz .done
    inc ax
.done:
    ret

VIDEO_STATUS equ 3DAh
STATUS_BLANK equ 1
STATUS_RETRACE equ 8

ATTRIBUTES equ 3C0h
PANNING_WHILE_SHOWN equ 33h

; The status in the last retrace, which shows what bit 0 is while the beam is off the picture: 1 on
; most cards, but 0 on a PCjr. Emulators give a PCjr the 1, so the model does not tell.
datum status_in_retrace
    db STATUS_BLANK

; Waits for retrace, and leaves interrupts off and the old flags on the stack. Translated code polls
; too slowly for a VGA's pulse on an 8088.
%macro catch_retrace 0
    mov dx, VIDEO_STATUS
    xor cx, cx
.in_retrace:
    in al, dx
    test al, STATUS_RETRACE
    loopnz .in_retrace
    mov ah, 16                          ; rounds of 65,536 polls before giving up
    pushf
.picture:
    popf                                ; interrupts get their turn only here
    pushf
    cli
.blank:
    in al, dx
    test al, STATUS_RETRACE
    jnz .done
    xor al, [status_in_retrace]
    test al, STATUS_BLANK
    loopz .blank
    inc cx
    loop .picture
    dec ah
    jnz .picture
    mov al, [status_in_retrace]
.done:
    mov [status_in_retrace], al
%endmacro

routine m2v_wait_for_retrace, 0
    catch_retrace
    popf
    ret

; (value)
routine m2v_pan_at_retrace, 1
    xchg bx, ax
    catch_retrace
    mov dl, ATTRIBUTES & 0FFh
    mov al, PANNING_WHILE_SHOWN
    out dx, al
    xchg bx, ax
    out dx, al
    popf
    ret

; Leaves by %1 unless the beam is off the picture.
%macro stay_if_blank 1
    in al, dx
    test al, STATUS_BLANK
    jz %1
%endmacro

%macro read_timer 0
    mov al, LATCH_COUNTER
    out TIMER_CONTROL, al
    in al, TIMER_COUNTER
    mov ah, al
    in al, TIMER_COUNTER
    xchg ah, al
%endmacro

CRTC equ 3D4h
START_HIGH equ 0Ch
TIMER_COUNTER equ 40h
TIMER_CONTROL equ 43h
LATCH_COUNTER equ 0
; Longer than the blank between two lines, even where the timer counts in twos.
LONG_BLANK equ 52

; The panning of a flip that waits for the picture's end, and in the high byte whether one does.
zeros waiting_pan
    resw 1

; (start, panning, polls, then) -> whether the flip is done
routine m2v_start_flip, 4
    push cx
    push bx
    xchg bx, ax
    mov dh, 1
    mov es, dx
    mov dx, VIDEO_STATUS
    xor cx, cx
    mov ah, 16                          ; rounds of 65,536 polls before giving up
    pushf
.await_picture:
    popf
    pushf
    cli
    in al, dx
    test al, STATUS_BLANK | STATUS_RETRACE
    loopnz .await_picture
    jz .in_picture
    dec ah
    jnz .await_picture
.in_picture:
    mov dl, CRTC & 0FFh
    mov al, START_HIGH
    mov ah, bh
    out dx, ax
    inc ax
    mov ah, bl
    out dx, ax
    mov [waiting_pan], es
    pop ax
    pop cx
    pop dx
    push ax
    push dx
.watch:
    call m2v_watch_beam
    loopnz .watch
    pop dx
    jz .done
    call dx
.done:
    popf
    ret

routine m2v_await_flip, 0
    xor cx, cx
    mov bl, 16
.watch:
    call m2v_watch_beam
    loopnz .watch
    jz .done
    dec bl
    jnz .watch
    mov [waiting_pan + 1], bl
.done:
    ret

; () -> whether no flip is left waiting, which the zero flag says too. Keeps BL and CX.
routine m2v_watch_beam, 0
    pushf
    cli
    cmp byte [waiting_pan + 1], 0
    je .done
    mov dx, VIDEO_STATUS
    stay_if_blank .done
    ; Reading the timer takes a slow PC longer than a line, so it could find the beam in one line's
    ; blank after another. These polls are unevenly spaced to rule that out.
    stay_if_blank .done
    mov bh, 0                           ; 256 readings of the timer outlast any line
    stay_if_blank .done
    read_timer
.from_here:
    mov es, ax
.blank:
    stay_if_blank .done
    test al, STATUS_RETRACE
    jnz .between_pictures
    dec bh
    jz .done
    read_timer
    mov dx, es
    sub dx, ax
    cmp dx, LONG_BLANK
    mov dx, VIDEO_STATUS
    jb .blank
    push bx
    mov bx, es
    cmp bx, ax
    pop bx
    jb .from_here                       ; the timer has started a new period
.between_pictures:
    mov dl, ATTRIBUTES & 0FFh
    mov al, PANNING_WHILE_SHOWN
    out dx, al
    xor ax, ax
    xchg ax, [waiting_pan]
    out dx, al
.done:
    popf
    mov ax, 1
    xor al, [waiting_pan + 1]
    cmp al, 1
    ret
