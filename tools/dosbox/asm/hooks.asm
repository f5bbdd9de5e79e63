; The interrupt handlers.

IDLE            equ 0
ARMED           equ 1           ; the next program that DOS starts is the job's
RUNNING         equ 2

state           db IDLE
ticks           db 0

old_timer       dd 0
old_video       dd 0
old_keyboard    dd 0
old_dos         dd 0
old_multiplex   dd 0

on_timer:
    pushf
    call far [cs:old_timer]
    cli
    inc byte [cs:ticks]
    cmp byte [cs:state], RUNNING
    jne .done
    push ax
    push bx
    push dx
    push ds
    push cs
    pop ds
    call play_script
    pop ds
    pop dx
    pop bx
    pop ax
.done:
    iret

on_video:
    cmp ah, 1
    jbe .set_mode_or_cursor
    cmp ax, 4F02h
    je .set_vesa_mode
    jmp far [cs:old_video]
.set_cursor:
    cmp cx, HIDDEN_CURSOR
    jne .chain
    mov [cs:mode_was_set], ah
.chain:
    jmp far [cs:old_video]
.set_vesa_mode:
    pushf
    call far [cs:old_video]
    cmp ax, 004Fh
    je .was_set
    iret
.set_mode_or_cursor:
    je .set_cursor
    pushf
    call far [cs:old_video]
.was_set:
    call in_text_mode
    jz .done
    mov byte [cs:mode_was_set], 1
.done:
    iret

on_keyboard:
    test ah, ~11h
    jnz .chain
    push ax
    push ds
    mov ax, BIOS_DATA
    mov ds, ax
    mov ax, [BIOS_KEYS_HEAD]
    cmp ax, [BIOS_KEYS_TAIL]
    pop ds
    pop ax
    jne .chain                  ; a program that is fetching a key is not idle
    test ah, 1
    jz .block
    mov byte [cs:polled], 1
.chain:
    jmp far [cs:old_keyboard]
.block:
    mov byte [cs:blocked], 1
    pushf
    call far [cs:old_keyboard]
    mov byte [cs:blocked], 0
    iret

; Wrapping EXEC ties the script to the program's life, so no key reaches the shell.
on_dos:
    cmp ax, 4B00h
    jne .chain
    cmp byte [cs:state], ARMED
    je .execute
.chain:
    jmp far [cs:old_dos]
.execute:
    call start_job
    pushf
    call far [cs:old_dos]
    pushf
    call finish_job
    popf
    sti
    retf 2

start_job:
    push ax
    push dx
    push ds
    push cs
    pop ds
    cli
    call rewind_script
    call read_clock
    mov word [elapsed_ms], 0
    mov word [elapsed_ms + 2], 0
    mov byte [state], RUNNING
    pop ds
    pop dx
    pop ax
    ret

; Carry is set if DOS could not start the program.
finish_job:
    cli
    push ax
    push bx
    push dx
    push ds
    push cs
    pop ds
    mov al, IDLE
    xchg al, [state]
    jc .done
    cmp al, RUNNING
    jne .done
    call read_clock
    call step_stop_video
    call step_keys_up
    mov bx, [next_step]
    cmp word [bx], 0
    jne .report_exit
    mov dx, 'F' << 8
    call log_event
.report_exit:
    mov ah, 4Dh
    int 21h
    cli
    mov dl, al
    mov dh, 'X'
    call log_event
.await_picture:                 ; or it would be counted as the next command's
    call read_captures
    test dl, CAPTURE_PICTURE
    jz .drop_keys
    call await_tick
    jmp .await_picture
.drop_keys:
    cmp byte [keys_were_sent], 0
    je .done
    call await_tick             ; the last scancodes are still on their way
    call await_tick
    mov ax, BIOS_DATA
    mov ds, ax
    mov ax, [BIOS_KEYS_TAIL]
    mov [BIOS_KEYS_HEAD], ax
.done:
    cmp byte [cs:job.logs_opl], 0
    je .leave
    push cx
    mov ah, 5                   ; DX-CAPTURE now waits for a space, or three seconds of the host's
    mov cx, 3920h
    int 16h
    pop cx
.leave:
    pop ds
    pop dx
    pop bx
    pop ax
    ret

await_tick:
    mov al, [ticks]
.sleep:
    sti
    hlt
    cli
    cmp al, [ticks]
    je .sleep
    ret

on_multiplex:
    cmp ax, FIND_RESIDENT
    je .answer
    jmp far [cs:old_multiplex]
.answer:
    push cs
    pop es
    iret
