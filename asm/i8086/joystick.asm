; Timing a joystick. Translated code would get only a handful of polls into a stick's whole range.

GAME_PORT equ 201h

; (first axis's mask, most polls) gives each axis's polls, the last reading and the polls left.
routine m2v_poll_joystick, 2
    push si
    push di
    mov cx, dx
    mov bl, al
    mov bh, al
    add bh, bh
    mov ah, bh
    or ah, bl
    xor si, si
    xor di, di
    mov dx, GAME_PORT
    out dx, al
    ; No branch, so that a poll takes as long whichever axes are still running.
.poll:
    in al, dx
    and al, ah
    jz .done
    cmp al, bh
    sbb di, -1
    and al, bl
    cmp al, bl
    sbb si, -1
    loop .poll
.done:
    in al, dx
    xchg bx, ax
    xchg ax, si
    mov dx, di
    pop di
    pop si
    ret
