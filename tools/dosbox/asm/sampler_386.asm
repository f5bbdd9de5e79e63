; Samples in protected mode. These handlers run at ring 0, from the interrupt table of the DPMI host
; in the program's stub.

GUARD_BYTES     equ 4096
GENERATED_DWORDS equ 24
FRAME_AT_EBP    equ -2

image_base      dd 0
stack_limit     dd 0
block_end       dd 0
table_address   dd 0

cpu 386

on_attach:
    take_vector COM2_VECTOR, on_protected_sample
    take_vector 1, on_protected_step
    take_vector 3, on_protected_breakpoint
    mov bx, [es:stub.block_end]
    mov eax, [es:bx]
    mov [block_end], eax
    mov bx, [es:stub.stack_bottom]
    mov eax, [es:bx]
    lea edx, [eax + GUARD_BYTES]
    mov [stack_limit], edx
    add eax, [es:stub.stack_bytes]
    mov [image_base], eax
    movzx eax, word [table]
    shl eax, 4
    mov [table_address], eax
    ret

on_protected_breakpoint:
    enter_probe
    mov dx, [bp + trap.eflags]
    call pass_breakpoint
    mov [bp + trap.eflags], dx
    jmp leave_sampler

on_protected_step:
    enter_probe
    and word [bp + trap.eflags], ~FLAG_TRAP
    mov bl, SYSTEM_CALLERS
    call begin_line
    call walk_386
    jmp end_sample

on_protected_sample:
    enter_probe
    mov eax, [bp + trap.eip]
    sub eax, [image_base]
    cmp eax, [header.code_bytes]
    mov bl, IN_PROGRAM
    jb .begin
    mov bl, IN_GENERATED
    cmp dword [bp + trap.eip], 10000h
    jae .begin
    mov bl, IN_SYSTEM                   ; the stub's loader
.begin:
    call begin_sample
    call walk_386
end_sample:
    end_line
leave_sampler:
    leave_probe

; Logs the offset in the code of the trap at BP, and then its callers. ESI and ECX follow the
; program's ESP and EBP.
walk_386:
    mov ecx, [bp + trap.ebp]
    mov esi, [bp + trap.esp]
    cmp esi, [stack_limit]
    jb .done
    mov fs, [bp + trap.ss]
    mov edi, [image_base]               ; the top of the stack
    cmp esi, edi
    jbe .has_top
    mov edi, [block_end]
.has_top:
    mov ebx, [bp + trap.eip]
    sub ebx, [image_base]
    cmp ebx, [header.code_bytes]
    jb .frame
    ; Code that was made at run time has no table, so its return address is looked for.
    mov byte [frames_left], GENERATED_DWORDS
.search:
    call .pop_caller
    jb .frame
    dec byte [frames_left]
    jnz .search
    ret

.frame:
    mov ax, bx
    and ah, 0Fh
    log_12_bits
    mov eax, ebx
    shr eax, 12
    log_12_bits
    mov edx, [table_address]
    mov eax, ebx
    shr eax, 6
    add edx, [fs:edx + eax * 4]
    and bl, 63
.run:
    add edx, 4
    cmp bl, [fs:edx - 4]
    ja .run
    movzx eax, word [fs:edx - 3]
    cmp ax, FRAME_AT_EBP
    ja .done
    jb .from_esp
    cmp ecx, esi
    jb .done
    mov esi, ecx
    mov ax, 1
.from_esp:
    lea esi, [esi + eax * 4]
    cmp esi, edi
    jae .done
    movzx eax, byte [fs:edx - 1]
    neg eax
    jz .has_ebp
    mov ecx, [fs:esi + eax * 4]
.has_ebp:
    dec byte [frames_left]
    jz .done
    call .pop_caller
    jb .frame
.done:
    ret

; Takes a return address from ESI. Sets carry if it is in the code, with its call's end in EBX.
.pop_caller:
    cmp esi, edi
    jae .done
    mov ebx, [fs:esi]
    add esi, 4
    stc
    sbb ebx, [image_base]
    cmp ebx, [header.code_bytes]
    ret

cpu 8086
