; Writing to sound chips, and the quick routine that plays music on them. src/sound/chips has the
; reference implementations, and the format of a log.

%include "ticks.inc"

; The start of struct Track in src/sound/chips/music.rs.
struc track
.alarm: resb alarm_size
.cursor: resd 1
.tick: resw 1
.desk: resw 1
.left_to_rust: resb 1
endstruc

; The start of struct Desk in src/sound/chips/desk.rs.
struc desk
.write: resw 1
.port: resw 1
.music_copy: resw 1
.left_to_rust: resb 1
endstruc

COUNT equ 0Fh
SECOND_BANK equ 10h

; (register and value, port), which keeps all but AX. An ISA read lasts over 0.66 microseconds on any
; CPU, so these give an OPL2 the 3.3 and 23 that it needs.
routine m2v_write_opl, 2
    out dx, al
    times 6 in al, dx
    inc dx
    mov al, ah
    out dx, al
    dec dx
    times 35 in al, dx
    ret

; (register and value, port), which keeps all but AX. The chip holds the bus until it is ready.
routine m2v_write_sn76489, 2
    mov al, ah
    out dx, al
    ret

; Plays one batch.
routine m2v_play_batch, 0
    mov si, [bx + track.cursor]
    mov ax, [bx + track.cursor + 2]
    mov dx, si
    mov cl, 4
    shr dx, cl
    ror ax, cl
    or ax, dx
    mov es, ax
    and si, 15
    es lodsw                            ; the head and the wait
    push di
    mov di, [bx + track.desk]
    mov cl, [bx + track.left_to_rust]
    or cl, [di + desk.left_to_rust]
    test al, cl
    stc
    jnz .done

    mov cl, al
    mov al, ah
    mov ah, 0
    mul word [bx + track.tick]
    add [bx + alarm.due], ax
    adc [bx + alarm.due + 2], dx
    mov ax, cx
    and cx, COUNT
    mov dx, cx
    inc dx
    shl dx, 1
    add [bx + track.cursor], dx
    adc word [bx + track.cursor + 2], 0
    jcxz .done

    push bx
    push bp
    mov bp, [di + desk.write]
    mov dx, [di + desk.port]
    mov di, [di + desk.music_copy]
    and ax, SECOND_BANK
    xchg bx, ax
    jz .next
    mov bh, 1
    add dx, 2
.next:
    es lodsw
    mov bl, al
    mov [bx + di], ah
    call bp
    loop .next
    pop bp
    pop bx
    clc
.done:
    pop di
    ret
