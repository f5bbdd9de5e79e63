; Writing to sound chips, and the quick routines that play music and effects on them.
; src/sound/chips has the reference implementations, and the format of a log.

%include "ticks.inc"

; struct Stream in src/sound/chips/stream.rs.
struc stream
.alarm: resb alarm_size
.cursor: resd 1
.tick: resw 1
.desk: resw 1
.steps: resb 2
.left_to_rust: resb 1
endstruc

; The start of struct Desk in src/sound/chips/desk.rs.
struc desk
.write: resw 1
.port: resw 1
.music_copy: resw 1
.effects_copy: resw 1
.channel_of: resw 1
.held: resw 1
.contested: resb 1
endstruc

COUNT equ 0Fh
SECOND_BANK equ 10h
PIT_COUNTER equ 40h
PIT_CONTROL equ 43h

; Each of the routines that write takes (register and value, port), and keeps all but AX.

; An ISA read lasts over 0.66 microseconds on any CPU, so these give an OPL2 the 3.3 and 23 that it
; needs.
routine m2v_write_opl, 2
    out dx, al
    times 6 in al, dx
    inc dx
    mov al, ah
    out dx, al
    dec dx
    times 35 in al, dx
    ret

; For a machine on which m2v_time_brief_writes has found this slow enough. An 8088 takes 40 clocks
; from the register to the value, and over 220 from there to the next register. So the waits hold
; even if a turbo switch then takes it to 10 MHz.
routine m2v_write_opl_briefly, 2
    out dx, al
    push ax
    pop ax
    inc dx
    mov al, ah
    out dx, al
    dec dx
    aam
    aam
    ret

; (port) gives the timer counts that 16 such writes take, to a register that does not exist. The number
; is huge if the timer's period ends meanwhile. Interrupts must be off.
routine m2v_time_brief_writes, 1
    xchg dx, ax
    call .read_counter
    mov bx, cx
%rep 16
    call m2v_write_opl_briefly
%endrep
    call .read_counter
    xchg ax, bx
    sub ax, cx
    ret
.read_counter:
    xor ax, ax
    out PIT_CONTROL, al
    in al, PIT_COUNTER
    mov cl, al
    in al, PIT_COUNTER
    mov ch, al
    xor ax, ax
    ret

; The chip holds the bus until it is ready.
routine m2v_write_sn76489, 2
    mov al, ah
    out dx, al
    ret

; (offset, segment)
routine m2v_read_byte, 2
    xchg bx, ax
    mov es, dx
    mov al, [es:bx]
    mov ah, 0
    ret

; Starts a quick routine that plays one batch. It leaves the head in AL, the stream in BX, its desk in
; DI, and CX writes at ES:SI for the routine at BP and the port in DX.
%macro begin_batch 0
    xchg bx, ax
    push si
    les si, [bx + stream.cursor]
    es lodsw                            ; the head and the wait
    test al, [bx + stream.left_to_rust]
    jnz %%decline
    test si, si                         ; Rust moves the segment on
    jns %%accept
%%decline:
    mov dh, 0FFh
    pop si
    ret
%%accept:
    push di
    push bp
    push bx
    push ax
    mov cx, ax
    and cx, COUNT
    jz .played
    mov di, [bx + stream.desk]
    mov bp, [di + desk.write]
    mov dx, [di + desk.port]
%endmacro

%macro end_batch 0
.played:
    pop ax
    pop bx
    mov [bx + stream.cursor], si
    mov al, ah
    mov ah, 0
    mul word [bx + stream.tick]
    pop bp
    pop di
    pop si
    ret
%endmacro

; Notes the write in AX in the copy at DI. BH is the bank.
%macro note_write 0
    mov bl, al
    mov [bx + di], ah
%endmacro

; What the loops have no registers left for.
zeros batch
.steps:
.held: resw 1
.channel_of: resw 1

routine m2v_play_music, 1
    begin_batch
    xor bx, bx
    test al, SECOND_BANK
    jnz .second_bank
    test al, [di + desk.contested]
    jnz .contested
.plain:
    mov di, [di + desk.music_copy]
.next:
    es lodsw
    note_write
    call bp
    loop .next
    end_batch

.second_bank:                           ; effects never play there
    inc bh
    add dx, 2
    jmp .plain

.contested:
    mov ax, [di + desk.held]
    mov [batch.held], ax
    mov ax, [di + desk.channel_of]
    mov [batch.channel_of], ax
    mov di, [di + desk.music_copy]
.next_contested:
    es lodsw
    mov bh, 0
    note_write
    add bx, [batch.channel_of]
    push cx
    mov cl, [bx]
    mov bx, [batch.held]
    shr bx, cl
    pop cx
    test bl, 1
    jnz .unheard
    call bp
.unheard:
    loop .next_contested
    jmp .played

%macro begin_effect 0
    begin_batch
    mov ax, [bx + stream.steps]
    mov [batch.steps], ax
    mov di, [di + desk.effects_copy]
    mov bh, 0
%endmacro

routine m2v_play_opl_effect, 1
    begin_effect
.next:
    es lodsw
    cmp al, 0A0h
    jb .of_operator
    cmp al, 0E0h
    jb .of_channel
.of_operator:
    add al, [batch.steps]
    note_write
    call bp
    loop .next
    end_batch
.of_channel:
    add al, [batch.steps + 1]
    note_write
    call bp
    loop .next
    jmp .played

routine m2v_play_sn76489_effect, 1
    begin_effect
.next:
    es lodsw
    add al, [batch.steps]
    test ah, ah                         ; a tone's second byte names no channel
    jns .moved
    or ah, [batch.steps + 1]
.moved:
    note_write
    call bp
    loop .next
    end_batch

; `tone::set` for an `Audio`. In the place of a port it takes struct Tone of src/sound/tone.rs.
struc tone
.for_speaker: resw 1
.for_audio: resw 1
.sounding: resw 1
.low_byte: resb 1
endstruc

TONE_COUNTER equ 42h
TONE_MODE equ 0B6h
SYSTEM_PORT equ 61h
SPEAKER_ON equ 03h

routine m2v_write_speaker, 2
    xchg bx, dx
    test al, al
    jnz .high_byte
    mov [bx + tone.low_byte], ah
    xchg bx, dx
    ret
.high_byte:
    push cx
    mov ch, ah
    mov cl, [bx + tone.low_byte]
    mov [bx + tone.for_audio], cx
    cmp word [bx + tone.for_speaker], 0
    jne .done
    mov ax, cx
    xchg ax, [bx + tone.sounding]
    cmp ax, cx
    je .done
    test ax, ax
    jnz .has_mode
    mov al, TONE_MODE
    out PIT_CONTROL, al
.has_mode:
    in al, SYSTEM_PORT
    and al, ~SPEAKER_ON
    jcxz .switch
    xchg ax, cx
    out TONE_COUNTER, al
    mov al, ah
    out TONE_COUNTER, al
    xchg ax, cx
    or al, SPEAKER_ON
.switch:
    out SYSTEM_PORT, al
.done:
    pop cx
    xchg bx, dx
    ret
