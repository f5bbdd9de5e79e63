; Every interrupt in protected mode comes here, and goes on to a service, to a handler of the
; client's or down to real mode. IRQs that the client has hooked also come up from real mode.

; The client's registers on the host's stack, at BP. The first eight are a record's too.
struc frame
.edi:   resd 1
.esi:   resd 1
.ebp:   resd 1
        resd 1
.ebx:   resd 1
.edx:   resd 1
.ecx:   resd 1
.eax:   resd 1
.gs:    resw 1
.fs:    resw 1
.es:    resw 1
.ds:    resw 1
.vector: resb 1
.has_error: resb 3
.error: resd 1
.eip:   resd 1
.cs:    resd 1
.eflags: resd 1
.esp:   resd 1
.ss:    resd 1
endstruc

GENERAL_REGISTERS equ frame.gs / 4
EXCEPTION_FIELDS equ (frame_size - frame.error) / 4
ARITHMETIC_FLAGS equ 0x08D5

; Each nested handler gets this much of the handlers' stack; move2vid's move to their own at once.
HANDLER_FRAME_BYTES equ 128

handler_sp:     dw handler_stack_top

on_nmi: iretd

on_interrupt:
        ; IRQs 0 to 7 share their vectors with exceptions, but only exceptions push an error code.
        push ax
        mov ax, [ss:tss + TSS_ESP0]
        sub ax, sp
        cmp ax, 2 + frame_size - frame.vector
        je .with_error
        cmp ax, 2 + frame_size - frame.error
        jne abort_host                  ; the host itself has faulted
        pop ax
        movzx esp, sp
        push dword [esp]
        mov byte [esp + 1], 0
        jmp .save
.with_error:
        pop ax
        movzx esp, sp
        mov byte [esp + 1], 1
.save:  push ds
        push es
        push fs
        push gs
        pushad
        mov bp, sp
        mov ax, ss
        mov ds, ax
        mov es, ax
        mov ax, SEL_FLAT
        mov fs, ax
        cld
        call dispatch
        popad
        pop gs
        pop fs
        pop es
        pop ds
        add sp, 8
        iretd

dispatch:
        mov bx, [bp + frame.vector]
        cmp bx, 0x31
        jne .not_a_service
        cmp word [bp + frame.cs], SEL_GATES
        jne serve
        jmp on_gate
.not_a_service:
        cmp bx, 8
        jb on_exception
        test bh, bh
        jnz on_exception
        call irq_of_vector
        jnc on_irq
        cmp bl, 0x21
        jne reflect
        mov ax, [bp + frame.eax]
        cmp ah, 0x4C
        je stop_host

; Runs software interrupt BL in real mode, with the client's general registers.
reflect:
        sub sp, record_size
        mov di, sp
        mov si, bp
        mov cx, GENERAL_REGISTERS
        rep movsd
        mov ax, [bp + frame.eflags]
        stosw
        xor ax, ax
        mov cx, (record_size - record.es) / 2
        rep stosw
        mov di, sp
        call interrupt_real
        mov si, di
        mov di, bp
        mov cx, GENERAL_REGISTERS
        rep movsd
        lodsw
        xor ax, [bp + frame.eflags]
        and ax, ARITHMETIC_FLAGS
        xor [bp + frame.eflags], ax
        add sp, record_size
        ret

; Turns vector BL into the IRQ number in SI, or sets carry.
irq_of_vector:
        movzx si, bl
        and si, 7
        mov al, bl
        and al, ~7
        cmp al, [pic_bases]
        je .found
        add si, 8
        cmp al, [pic_bases + 1]
        je .found
        stc
.found: ret

; Gives in EBX the address of IRQ SI's real-mode vector.
real_vector_of_irq:
        mov bx, si
        shr bx, 3
        movzx ebx, byte [pic_bases + bx]
        mov ax, si
        and ax, 7
        add bx, ax
        shl bx, 2
        ret

on_irq: imul bx, si, 8
        cmp word [irq_handlers + bx + 4], 0
        jne run_irq_handler

; Runs the real-mode handler that IRQ SI had before the client's.
reflect_irq:
        imul bx, si, 4
        mov ecx, [real_irq_vectors + bx]
        test ecx, ecx
        jnz .call
        call real_vector_of_irq
        mov ecx, [fs:ebx]
.call:  push bp
        push ecx
        mov bp, sp
        call to_real
        pushf
        call far [bp]
        cli
        call to_protected
        pop ecx
        pop bp
        ret

run_irq_handler:
        imul si, si, 8
        add si, irq_handlers
        mov di, [handler_sp]
        sub di, 12
        mov dword [di + 8], FLAG_RESERVED | FLAG_IOPL3

; Runs the client's code at the far pointer [SI], on the handlers' stack from DI, and comes back
; when that returns. Gives in SI the frame that it came back with, which the next push destroys.
run_handler:
        mov dword [di], gates.return
        mov dword [di + 4], SEL_GATES
        push bp
        push word [tss + TSS_ESP0]
        mov [tss + TSS_ESP0], sp
        sub word [handler_sp], HANDLER_FRAME_BYTES
        cmp word [handler_sp], handler_stack
        jb abort_host
        movzx edi, di
        push dword SEL_HANDLER_STACK
        push edi
        push dword FLAG_RESERVED | FLAG_IOPL3
        push dword [si + 4]
        push dword [si]
        cmp byte [si + 6], 0            ; marks an exception's handler, which sees the registers
        je .enter
        mov eax, [bp + frame.eax]
        mov ebx, [bp + frame.ebx]
        mov ecx, [bp + frame.ecx]
        mov edx, [bp + frame.edx]
        mov esi, [bp + frame.esi]
        mov edi, [bp + frame.edi]
        mov ds, [bp + frame.ds]
        mov es, [bp + frame.es]
        mov ebp, [bp + frame.ebp]
.enter: iretd
.returned:
        mov si, bp
        mov sp, [tss + TSS_ESP0]
        pop word [tss + TSS_ESP0]
        add word [handler_sp], HANDLER_FRAME_BYTES
        pop bp
        ret

; The handler may change the general registers and the fields from the error code on.
on_exception:
        movzx bx, bl
        cmp bl, 32
        jae abort_host
        imul bx, bx, 8
        cmp word [exception_handlers + bx + 4], 0
        je abort_host
        mov di, [handler_sp]
        sub di, EXCEPTION_FIELDS * 4
        push di
        lea si, [bp + frame.error]
        mov cx, EXCEPTION_FIELDS
        rep movsd
        sub di, EXCEPTION_FIELDS * 4 + 8
        lea si, [exception_handlers + bx]
        call run_handler
        mov di, bp
        mov cx, GENERAL_REGISTERS
        rep movsd
        pop si
        lea di, [bp + frame.error]
        mov cx, EXCEPTION_FIELDS
        rep movsd
        ret

; Ring 3 code by which a handler gets back to the host: to return, or to pass its IRQ on.
GATE_BYTES      equ 4
gates:
.irqs:
%rep 16
        int 0x31
        iretd
%endrep
.return:
        int 0x31

on_gate:
        mov si, [bp + frame.eip]
        cmp si, gates.return + 2
        je run_handler.returned
        sub si, gates.irqs
        shr si, 2
        jmp reflect_irq

; Real-mode vectors point here while the client has their IRQs.
PASS_UP_BYTES   equ 4
pass_up_entries:
%assign irq 0
%rep 16
        push strict byte irq
        jmp short pass_up
%assign irq irq + 1
%endrep

pass_up:
        cli
        pop word [cs:.irq]
        mov [cs:.stack], sp
        mov [cs:.stack + 2], ss
        mov ss, [cs:info.segment]
        mov sp, [cs:free_host_sp]
        push dword [cs:.stack]
        push word [cs:free_host_sp]
        sub word [cs:free_host_sp], REAL_STACK_BYTES    ; opening A20 may let another IRQ in
        push ds
        push es
        push fs
        push gs
        pushad
        mov si, [cs:.irq]
        call to_protected
        cmp sp, host_stack + REAL_STACK_BYTES + 256
        jb abort_host
        call run_irq_handler
        call to_real
        popad
        pop gs
        pop fs
        pop es
        pop ds
        pop word [cs:free_host_sp]
        pop dword [cs:.stack]
        lss sp, [cs:.stack]
        iret
.irq:   dw 0
.stack: dd 0

; Gives IRQ SI to the handler at CX:EDX, in both modes.
hook_irq:
        imul di, si, 8
        mov [irq_handlers + di], edx
        mov [irq_handlers + di + 4], cx
        call real_vector_of_irq
        imul di, si, 4
        cmp dword [real_irq_vectors + di], 0
        jne .done
        mov eax, [fs:ebx]
        mov [real_irq_vectors + di], eax
        add di, pass_up_entries
        mov [fs:ebx], di
        mov ax, [info.segment]
        mov [fs:ebx + 2], ax
.done:  ret

unhook_irq:
        imul di, si, 8
        mov word [irq_handlers + di + 4], 0
        call real_vector_of_irq
        imul di, si, 4
        xor eax, eax
        xchg eax, [real_irq_vectors + di]
        test eax, eax
        jz .done
        mov [fs:ebx], eax
.done:  ret

unhook_all_irqs:
        mov ax, SEL_FLAT
        mov fs, ax
        mov si, 15
.next:  call unhook_irq
        dec si
        jns .next
        ret

; Runs real-mode interrupt BL with the record at DI.
interrupt_real:
        movzx ebx, bl
        mov eax, [fs:ebx * 4]
        mov [di + record.ip], eax
        mov cl, 1

; Runs the code that the record at DI names, which ends in IRET if CL is 1 and in RETF if it is 0.
; Keeps BP and DI.
call_real:
        push bp
        push di
        call to_real
        mov bx, sp
        cmp dword [di + record.sp], 0
        je .on_stack
        lss sp, [di + record.sp]
.on_stack:
        push bx
        mov ax, [di + record.flags]
        and ah, ~(FLAG_TRAP >> 8)
        test cl, cl
        jz .frame
        push ax
        and ah, ~(FLAG_INTERRUPTS >> 8)
.frame: push cs
        push .back
        push ax
        push dword [di + record.ip]
        mov eax, [di + record.eax]
        mov ebx, [di + record.ebx]
        mov ecx, [di + record.ecx]
        mov edx, [di + record.edx]
        mov esi, [di + record.esi]
        mov ebp, [di + record.ebp]
        mov es, [di + record.es]
        mov fs, [di + record.fs]
        mov gs, [di + record.gs]
        mov ds, [di + record.ds]
        mov edi, [cs:di + record.edi]
        iret

.back:  pushf
        cli
        push ds
        push edi
        push cs
        pop ds
        mov di, sp
        mov di, [ss:di + 8]             ; the host's SP, where DI was pushed
        mov di, [di]
        pop dword [di + record.edi]
        pop word [di + record.ds]
        pop word [di + record.flags]
        mov [di + record.eax], eax
        mov [di + record.ebx], ebx
        mov [di + record.ecx], ecx
        mov [di + record.edx], edx
        mov [di + record.esi], esi
        mov [di + record.ebp], ebp
        mov [di + record.es], es
        mov [di + record.fs], fs
        mov [di + record.gs], gs
        pop bx
        mov ss, [info.segment]
        mov sp, bx
        call to_protected
        pop di
        pop bp
        ret
