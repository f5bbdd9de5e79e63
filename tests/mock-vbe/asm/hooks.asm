; The interrupt handlers.

old_timer       dd 0
old_video       dd 0
old_keyboard    dd 0
busy            db 0            ; the real BIOS may let a timer tick in

on_timer:
    call catch_up
    jmp far [cs:old_timer]

on_keyboard:
    call catch_up
    jmp far [cs:old_keyboard]

; Makes the card show what the mock's hardware would. Keeps all registers.
catch_up:
    cmp byte [cs:busy], 0
    jne .done
    save_caller
    call sync_windows
    call undo_port_colours
    restore_caller
.done:
    ret

on_video:
    cmp ax, FIND_RESIDENT
    je .identify
    call count_call
    cmp ah, 4Fh
    je .vbe
    test ah, ah
    jz .vga_mode
    cmp ah, 10h
    je .vga_palette
    jmp far [cs:old_video]
.identify:
    push cs
    pop es
    mov ax, SUCCESS
    iret
.vga_mode:
    save_caller
    call set_vga_mode
    restore_caller
    iret
.vga_palette:
    save_caller
    call pass_on_palette_call
    restore_caller
    iret
.vbe:
    save_caller
    call sync_windows
    movzx bx, byte [bp + caller.ax]
    cmp bx, VBE_FUNCTIONS
    jb .known
    mov bx, VBE_FUNCTIONS
.known:
    shl bx, 1
    call [vbe_functions + bx]
%if TRASH_REGISTERS
    call trash_registers
%endif
    restore_caller
    iret

vbe_functions:
    dw get_controller_info, get_mode_info, set_vesa_mode, get_vesa_mode, pass_on
    dw window_control, pass_on, display_start, dac_width, palette_data
VBE_FUNCTIONS   equ ($ - vbe_functions) / 2
    dw fail                     ; 4F0Ah's protected-mode code would get round the mock

; Counts the function in AX. Keeps all registers.
count_call:
    push bx
    mov bx, counters
.next:
    cmp ax, [cs:bx + counter.function]
    jne .other
    inc dword [cs:bx + counter.calls]
.other:
    add bx, counter_size
    cmp bx, counters_end
    jb .next
    pop bx
    ret

; Gives the call to the real BIOS, and its results to the caller. Sets ZF on VBE success.
pass_on:
    mov ax, [bp + caller.ax]
    mov bx, [bp + caller.bx]
    mov cx, [bp + caller.cx]
    mov dx, [bp + caller.dx]
    mov di, [bp + caller.di]
    mov es, [bp + caller.es]
    real_bios
    mov [bp + caller.ax], ax
    mov [bp + caller.bx], bx
    mov [bp + caller.cx], cx
    mov [bp + caller.dx], dx
    cmp ax, SUCCESS
    ret

succeed:
    mov word [bp + caller.ax], SUCCESS
    ret

fail:
    mov word [bp + caller.ax], FAILURE
    ret

trash_registers:
    mov eax, JUNK
    mov [bp + caller.di], eax
    mov [bp + caller.si], eax
    mov [bp + caller.bp], eax
    mov [bp + caller.ax + 2], ax
    mov [bp + caller.bx + 2], ax
    mov [bp + caller.cx + 2], ax
    mov [bp + caller.dx + 2], ax
    mov [bp + caller.ds], ax
    mov [bp + caller.es], ax
    mov [bp + caller.fs], ax
    mov [bp + caller.gs], ax
    ret

