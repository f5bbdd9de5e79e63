; LAUNCH.COM starts one program with an exact command tail, which no shell has read, and copies what
; that prints to the emulator's log. src/launch.rs fills in the job, and src/watch.rs reads the log.
; PROBE may name a file that watches the program too: the profiler's sampler or the debugger's
; monitor. That file defines start_probe, stop_probe and, for stub.asm, on_attach.

cpu 8086
org 100h

    jmp near main
job:
.photograph     db 0            ; whether to keep a recent picture
.tail           times 128 db 0
.path           times 80 db 0

%include "common.asm"
%include "device.asm"
%include "log.asm"
%ifdef PROBE
%defstr PROBE_FILE PROBE
%include PROBE_FILE
%endif

; What is written to a handle from 7F00h on goes only to the host.
CHANNELS        equ 7Fh
LOG_CHANNEL     equ 3
PICTURE_CHANNEL equ 4
SOUND_CHANNEL   equ 6           ; each write starts or stops a recording
BYTES_PER_LINE  equ 64
TICKS_PER_PICTURE equ 18
SETTLE_MS       equ 60
PATIENCE_MS     equ 500
CANNOT_START    equ 126

old_timer       dd 0
old_video       dd 0
old_dos         dd 0
ticks_to_picture db 4
left_graphics   db 0
owns_text       db 0            ; whether the program has hidden the cursor since the last mode set
log_name        db "NUL.LOG", 0
LOG_NAME_BYTES  equ $ - log_name
complaint       db "DOS cannot start the program: is memory short?", 13, 10
COMPLAINT_BYTES equ $ - complaint
parameters:     dw 0, job.tail, 0, 5Ch, 0, 6Ch, 0

%macro unhook 2
    mov ax, 2500h + %1
    lds dx, [cs:%2]
    int 21h
%endmacro

main:
    mov sp, stack_top
    mov ah, 4Ah
    mov bx, (stack_top - $$ + 100h + 15) / 16
    int 21h
    hook 08h, on_timer, old_timer
    hook 10h, on_video, old_video
    hook 21h, on_dos, old_dos
%ifdef PROBE
    call start_probe
%endif
    mov [parameters + 4], cs
    mov [parameters + 8], cs
    mov [parameters + 12], cs
    push cs
    pop es
    mov ax, 4B00h
    mov bx, parameters
    mov dx, job.path
    int 21h
    push cs
    pop ds
    jc .failed
    mov ah, 4Dh
    int 21h
    jmp .leave
.failed:
    mov ah, 40h
    mov bx, 2
    mov cx, COMPLAINT_BYTES
    mov dx, complaint
    int 21h
    mov al, CANNOT_START
.leave:
    push ax
    cli
%ifdef PROBE
    call stop_probe
%endif
    mov al, [job.photograph]
    mov byte [job.photograph], 0
    cmp al, [left_graphics]
    jbe .unhook
    call photograph
.unhook:
    sti
    unhook 21h, old_dos
    unhook 10h, old_video
    unhook 08h, old_timer
    pop ax
    mov ah, 4Ch
    int 21h

; A program may hang with interrupts off, and then it is too late to ask for a picture.
on_timer:
    pushf
    call far [cs:old_timer]
    cli
    cmp byte [cs:job.photograph], 0
    je .done
    dec byte [cs:ticks_to_picture]
    jnz .done
    mov byte [cs:ticks_to_picture], TICKS_PER_PICTURE
    push ax
    push dx
    mov dx, CAPTURE_PICTURE
    call trigger_capture
    pop dx
    pop ax
.done:
    iret

; The last of a graphics mode says more than the empty text screen after it.
on_video:
    cmp ah, 0
    je .set_mode
    cmp ax, 4F02h
    je .set_mode
    cmp ah, 1
    jne .chain
    cmp cx, HIDDEN_CURSOR
    jne .chain
    mov [cs:owns_text], ah
    jmp .chain
.set_mode:
    cmp byte [cs:job.photograph], 0
    je .chain
    shr byte [cs:owns_text], 1
    jc .leave_screen
    call in_text_mode
    jz .chain
.leave_screen:
    mov byte [cs:left_graphics], 1
    call photograph
.chain:
    jmp far [cs:old_video]

on_dos:
%ifdef PROBE
    call attach_to_stub
%endif
    cmp ah, 3Ch
    je .create
    cmp ah, 40h
    jne .chain
    cmp bh, CHANNELS
    je .channel
    cmp bx, 1
    jb .chain
    cmp bx, 2
    ja .chain
    call mirror
.chain:
    jmp far [cs:old_dos]
.create:
    push cx
    push si
    push di
    push es
    push cs
    pop es
    mov si, dx
    mov di, log_name
    mov cx, LOG_NAME_BYTES
    cld
    repe cmpsb
    pop es
    pop di
    pop si
    pop cx
    jne .chain
    mov ax, CHANNELS << 8 | LOG_CHANNEL
    jmp .succeed
.channel:
    cmp bl, SOUND_CHANNEL
    jne .not_sound
    push dx
    mov dx, CAPTURE_SOUND
    call trigger_capture
    pop dx
.not_sound:
    cmp bl, PICTURE_CHANNEL
    jne .write
    call photograph
.write:
    call mirror
    mov ax, cx
.succeed:
    push bp
    mov bp, sp
    and byte [bp + 6], ~1       ; the caller's carry
    pop bp
    iret

; Logs the CX bytes at DS:DX as lines of ">", the channel in BL and the bytes, in hexadecimal.
mirror:
    push ax
    push cx
    push dx
    push si
    mov si, dx
    cld
    jcxz .done
.line:
    cli
    call start_log_line
    mov al, '>'
    call log_character
    mov al, bl
    call log_byte
    mov dl, BYTES_PER_LINE
.byte:
    lodsb
    call log_byte
    dec dl
    loopnz .byte
    mov al, 10
    call log_character
    test cx, cx
    jnz .line
.done:
    pop si
    pop dx
    pop cx
    pop ax
    ret

; Takes a picture of a frame that begins after now. Call it with interrupts off.
photograph:
    push ax
    push bx
    push dx
    push ds
    push cs
    pop ds
    mov byte [ticks_to_picture], TICKS_PER_PICTURE
    call read_clock
    mov bx, SETTLE_MS
.settle:
    call let_time_pass
    jnc .settle
    mov dx, 'S' << 8
    call log_event
    mov dx, CAPTURE_PICTURE
    call trigger_capture
    mov bx, PATIENCE_MS
.await:
    call let_time_pass
    jc .done
    call read_captures
    test dl, CAPTURE_PICTURE
    jnz .await
.done:
    pop ds
    pop dx
    pop bx
    pop ax
    ret

; Counts BX down by the milliseconds since the last call, and sets carry when it runs out.
let_time_pass:
    sti
    nop
    cli
    call read_clock
    sub bx, ax
    ret

    align 2
    times 768 db 0
stack_top:
