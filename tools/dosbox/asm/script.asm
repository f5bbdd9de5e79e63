; Plays a job's steps. src/script.rs writes them: an index into step_table, then an operand.
; Everything here runs with interrupts off and DS = CS.

MAX_STEPS       equ 768
STEP_BYTES      equ 4

job:
.clear_screen   db 0
.logs_opl       db 0
.steps          times MAX_STEPS * STEP_BYTES db 0
JOB_BYTES       equ $ - job

next_step       dw job.steps
step_ms         dw 0            ; time spent in the current step
mode_was_set    db 0
polled          db 0            ; INT 16h found no key during this tick
polling_ticks   db 0            ; ticks of the current step in which it did
blocked         db 0            ; the program is inside INT 16h, waiting for a key
keys_were_sent  db 0
held_keys       dw 0, 0         ; newest first; a key and its modifier

; A step gets its operand in DX, and returns with carry set if it is not over yet.
step_table:
    dw step_end, step_repeat, step_wait, step_wait_for_mode, step_wait_for_idle
    dw step_forget_mode, step_trigger_picture, step_await_picture
    dw step_key_down, step_keys_up, step_start_video, step_stop_video, step_inject
    dw step_wait_for_start, step_stop, step_start_sound, step_stop_sound
    dw step_aim_mouse, step_place_mouse

rewind_script:
    xor ax, ax
    mov word [next_step], job.steps
    mov [step_ms], ax
    mov [mode_was_set], al
    mov [polled], al
    mov [polling_ticks], al
    mov [blocked], al
    mov [keys_were_sent], al
    ret

; Runs steps until one has to wait. Changes AX, BX and DX.
play_script:
    call read_clock
    add [step_ms], ax
    jnc .count_polls
    mov word [step_ms], 0FFFFh
.count_polls:
    xor al, al
    xchg al, [polled]
    add [polling_ticks], al
.step:
    mov bx, [next_step]
    mov dx, [bx + 2]
    mov bx, [bx]
    shl bx, 1
    call [step_table + bx]
    jc .waiting
    add word [next_step], STEP_BYTES
    mov word [step_ms], 0
    mov byte [polling_ticks], 0
    jmp .step
.waiting:
    ret

step_repeat:
    mov word [next_step], job.steps
    mov word [step_ms], 0
    mov byte [polling_ticks], 0
step_end:                       ; also bounds the work of one tick
    stc
    ret

step_wait:
    cmp [step_ms], dx
    ret

step_wait_for_mode:
    cmp byte [mode_was_set], 1
    ret

; One empty poll may only be a program draining the keyboard before it redraws.
step_wait_for_idle:
    cmp byte [blocked], 1
    jnc .done
    cmp byte [polling_ticks], 2
.done:
    ret

step_wait_for_start:
    call step_wait
    jnc .done
    call step_wait_for_mode
    jc step_wait_for_idle
.done:
    ret

step_stop:
    call stop_sound             ; the emulator is about to be killed, and must close the file first
    mov dx, 'Q' << 8
    call log_event
    clc
    ret

step_forget_mode:
    mov byte [mode_was_set], 0
    clc
    ret

step_trigger_picture:
    mov dx, 'S' << 8
    call log_event
    mov dx, CAPTURE_PICTURE
    call trigger_capture
    clc
    ret

step_await_picture:
    call read_captures
    shr dx, 1
    jc .done
    mov dx, 'T' << 8
    call log_event
    clc
.done:
    ret

step_key_down:
    mov byte [keys_were_sent], 1
    mov ax, dx
    xchg ax, [held_keys]
    mov [held_keys + 2], ax
    call send_scancode
    clc
    ret

step_keys_up:
    xor dx, dx
    xchg dx, [held_keys + 2]
    xchg dx, [held_keys]
    test dx, dx
    jz .done
    or dl, 80h
    call send_scancode
    jmp step_keys_up
.done:
    ret

step_inject:
%ifndef QEMU
    select KEY_REGISTER
    call write_register
%endif
    clc
    ret

step_start_video:
    call read_captures
    not dx
    jmp toggle_video_if_set

step_stop_video:
    call read_captures
toggle_video_if_set:
    and dx, CAPTURE_VIDEO
toggle_unless_zero:
    jz .done
    call trigger_capture
.done:
    clc
    ret

step_start_sound:
    call read_captures
    not dx
    jmp toggle_sound_if_set

step_stop_sound:
    mov dx, 'W' << 8
    call log_event
stop_sound:
    call read_captures
toggle_sound_if_set:
    and dx, CAPTURE_SOUND
    jmp toggle_unless_zero
