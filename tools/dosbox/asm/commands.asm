; The part that does not stay resident.

TAIL_LENGTH     equ 80h
TAIL_VERB       equ 82h
TAIL_FILE       equ 84h

main:
    mov bl, [TAIL_LENGTH]
    xor bh, bh
    test bx, bx
    jz install
    mov byte [TAIL_LENGTH + 1 + bx], 0
    mov ax, FIND_RESIDENT
    int 2Fh
    cmp byte [TAIL_VERB], 'B'
    je begin
    cmp byte [TAIL_VERB], 'W'
    je toggle_sound
    jmp write_screen

toggle_sound:
    cli
    mov dx, CAPTURE_SOUND
    call trigger_capture
    sti
    jmp succeed

install:
    hook 08h, on_timer, old_timer
    hook 10h, on_video, old_video
    hook 16h, on_keyboard, old_keyboard
    hook 21h, on_dos, old_dos
    hook 2Fh, on_multiplex, old_multiplex
    mov ax, 3100h
    mov dx, (resident_end - $$ + 100h + 15) / 16
    int 21h

begin:
    cli
    mov dx, 'B' << 8
    call log_event
    sti
    mov ax, 3D00h
    mov dx, TAIL_FILE
    int 21h
    jc fail
    mov bx, ax
    push es
    pop ds
    mov ah, 3Fh
    mov cx, JOB_BYTES
    mov dx, job
    int 21h
    jc fail
    mov byte [state], ARMED
    cmp byte [job.clear_screen], 0
    je succeed
    call in_text_mode
    jnz succeed
    call read_video_state
    mov ax, 0600h
    mov bh, 7
    xor cx, cx
    mov dl, [video_state.columns]
    mov dh, [video_state.rows]
    sub dx, 0101h
    int 10h
    mov ah, 0Fh
    int 10h
    mov ah, 2
    xor dx, dx
    int 10h
succeed:
    mov ax, 4C00h
    int 21h
fail:
    mov ax, 4C01h
    int 21h

; The file is video_state, then a character and an attribute for each cell of a text mode.
write_screen:
    mov byte [es:state], IDLE   ; still RUNNING if the command started no program before this one
    call read_video_state
    mov ah, 3Ch
    xor cx, cx
    mov dx, TAIL_FILE
    int 21h
    jc fail
    mov bx, ax
    mov ah, 40h
    mov cx, VIDEO_STATE_BYTES
    mov dx, video_state
    int 21h
    call in_text_mode
    jnz succeed
    mov al, [video_state.columns]
    mul byte [video_state.rows]
    shl ax, 1
    mov cx, ax
    mov dx, [es:BIOS_PAGE_START]
    mov ax, 0B800h
    cmp word [es:BIOS_CRTC_PORT], 3B4h
    jne .copy
    mov ah, 0B0h
.copy:
    mov ds, ax
    mov ah, 40h
    int 21h
    jmp succeed

; Fills video_state. Leaves DS = CS and ES = BIOS_DATA.
read_video_state:
    push cs
    pop ds
    mov ax, BIOS_DATA
    mov es, ax
    mov al, [es:BIOS_MODE]
    and al, 7Fh
    mov ah, [es:BIOS_COLUMNS]
    mov [video_state.mode], ax
    mov al, [es:BIOS_LAST_ROW]
    test al, al
    jz .done                    ; BIOSes before the EGA's do not keep these
    inc al
    mov ah, [es:BIOS_FONT]
    mov [video_state.rows], ax
.done:
    ret

video_state:
.mode           db 0
.columns        db 0
.rows           db 25
.font_height    db 8
VIDEO_STATE_BYTES equ $ - video_state
