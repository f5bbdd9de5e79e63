; The mixer's inner loops. src/sound/mixer/loops.rs says what each does.

%include "far.inc"

extern m2v_split_address

UNROLLED equ 8
PLANE_BYTES equ 1024

struc run
.samples:  resd 1
.sums:     resd 1
.tables:   resd 1
.step:     resd 1
.fraction: resw 1
.frames:   resw 1
endstruc

; (table, gain)
routine m2v_fill_volume_table, 3
    push di
    point es, di
    mov ax, -128
    imul bx
    add ax, 128                         ; rounds to the nearest
    xchg dx, ax
    mov cx, 256 / 4
.next:
%rep 4
    mov al, dh
    stosb
    add dx, bx
%endrep
    loop .next
    pop di
    ret

; Adds frame %1 from DS:DI on. ES:SI and DX are the place, CX:BP the step, and DS:BX the table.
%macro add_frame 1
%if STEP_IS_ONE
    es lodsb
%else
    mov al, [es:si]
    add dx, bp
    adc si, cx
%endif
    xlatb
    cbw
    add [di + 2 * %1], ax
%if BOTH_SIDES
    add [di + 2 * %1 + PLANE_BYTES], ax
%endif
%endmacro

; add_frames STEP_IS_ONE, BOTH_SIDES
; No register is left to count, so the stack has the last DI at which a whole round fits.
%macro add_frames 2
%assign STEP_IS_ONE %1
%assign BOTH_SIDES %2
    jmp %%test
%%many:
    push ax
%assign frame 0
%rep UNROLLED
    add_frame frame
%assign frame frame + 1
%endrep
    add di, 2 * UNROLLED
%%test:
    pop ax
    cmp di, ax
    jle %%many
    add ax, 2 * UNROLLED
    jmp short %%test_one
%%one:
    push ax
    add_frame 0
    pop ax
    inc di
    inc di
%%test_one:
    cmp di, ax
    jne %%one
    jmp m2v_add_run.done
%endmacro

; (&run, both_sides) adds the run at its first gain: to the first side, or to both.
routine m2v_add_run, 2
    push si
    push di
    push bp
    push ds
    xchg bx, ax
    mov bp, dx
    point_at es, si, bx + run.samples
    mov ax, [bx + run.sums]
    mov dx, [bx + run.sums + 2]
    call m2v_split_address
    mov di, ax
    add ax, [bx + run.frames]
    add ax, [bx + run.frames]
    sub ax, 2 * UNROLLED
    push ax
    push bp
    push dx
    mov bp, [bx + run.step]
    mov cx, [bx + run.step + 2]
    mov dx, [bx + run.fraction]
    mov ax, [bx + run.tables]           ; they follow the sums, within the same segment
    sub ax, [bx + run.sums]
    add ax, di
    xchg bx, ax
    pop ds
    pop ax
    cmp cx, 1
    jne .stepping
    test bp, bp
    jnz .stepping
    test al, al
    jnz .whole_to_both
    add_frames 1, 0
.whole_to_both:
    add_frames 1, 1
.stepping:
    test al, al
    jnz .stepping_to_both
    add_frames 0, 0
.stepping_to_both:
    add_frames 0, 1
.done:
    pop ds
    pop bp
    pop di
    pop si
    ret

; (samples, sums, frames, frame_bytes)
routine m2v_pour, 6
    enter_copy
    mov dx, stack_argument(1)
    dec dx
    mov bx, 128
    xor bp, bp
.next:
    lodsw
    mov [si - 2], bp
    add ax, bx
    test ah, ah
    jnz .clip
.store:
    stosb
    add di, dx
    loop .next
    leave_copy
.clip:
    mov al, 0
    js .store
    dec ax
    jmp .store
