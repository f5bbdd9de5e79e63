; The stub's own DPMI host: its tables, its start and its end.
;
; It serves one client, at ring 3 with IOPL 3, and only the calls that move2vid makes. The host
; itself runs at ring 0 with interrupts off, in a 16-bit segment, with DS and SS on the stub.

SEL_CODE        equ gdt.code - gdt
SEL_DATA        equ gdt.data - gdt
SEL_FLAT        equ gdt.flat - gdt
SEL_TSS         equ gdt.tss - gdt
SEL_VCPI        equ gdt.vcpi - gdt
SEL_GATES       equ gdt.gates - gdt + 3
SEL_USER_CODE   equ gdt.user_code - gdt + 3
SEL_USER_DATA   equ gdt.user_data - gdt + 3
SEL_HANDLER_STACK equ gdt.handler_stack - gdt + 3

TSS_BYTES       equ 104
TSS_ESP0        equ 4
TSS_SS0         equ 8
TSS_IO_MAP      equ 102

IDT_ENTRY_BYTES equ 6
HOST_STACK_BYTES equ 8192
HANDLER_STACK_BYTES equ 2048

%macro descriptor 3                     ; limit, access, flags
        dw (%1) & 0xFFFF, 0
        db 0, %2, %3 | (%1) >> 16, 0
%endmacro

        align 8, db 0
gdt:            dq 0
.code:          descriptor 0xFFFF, 0x9A, 0x00
.data:          descriptor 0xFFFF, 0x92, 0x00
.gates:         descriptor 0xFFFF, 0xFA, 0x00
.user_code:     descriptor 0xFFFF, 0xFA, 0x00
.user_data:     descriptor 0xFFFF, 0xF2, 0x00
.handler_stack: descriptor 0xFFFF, 0xF2, 0x40
.tss:           descriptor TSS_BYTES - 1, 0x89, 0x00
.flat:          descriptor 0xFFFFF, 0x92, 0x80
.vcpi:          times 3 dq 0
.sampler:       times 2 dq 0            ; for the profiler or the debugger
.for_client:    times 4 dq 0
.end:

gdt_register:   dw gdt.end - gdt - 1
                dd gdt
idt_register:   dw 256 * 8 - 1
                dd idt
linear_base:    dd 0                    ; of the stub's segment
pic_bases:      db 0x08, 0x70

; Real or V86 mode.
build_tables:
        push ds
        pop es
        xor ebp, ebp
        mov bp, cs
        mov [real_landing + 2], bp
        shl ebp, 4
        mov [linear_base], ebp
        add [gdt_register + 2], ebp
        add [idt_register + 2], ebp
        mov bx, gdt.code
.rebase:
        add [bx + 2], ebp
        add bx, 8
        cmp bx, gdt.flat
        jb .rebase
        add dword [gdt.tss + 2], tss
        mov word [tss + TSS_ESP0], host_stack_top
        mov word [tss + TSS_SS0], SEL_DATA
        mov word [tss + TSS_IO_MAP], TSS_BYTES
        call build_idt
        jmp build_page_tables

; Called in real or V86 mode; returns in protected mode as the client, or fails.
start_host:
        call build_tables
        call find_xms
        call wake_memory_manager
        smsw ax
        test al, 1
        jz .real_mode
        call start_vcpi
        jmp .enter
.real_mode:
        call enable_a20
        jnc .a20_is_open
        call restore_a20
        mov dx, text_a20_stuck
        jmp fail
.a20_is_open:
        mov byte [info.entry_kind], ENTERED_BY_XMS
        cmp dword [xms_entry], 0
        jne .enter
        mov byte [info.entry_kind], ENTERED_BY_RAW
        call measure_raw_memory

.enter: pop si
        movzx esi, si
        movzx edi, sp
        cli
        mov sp, host_stack_top
        call to_protected
        push dword SEL_USER_DATA
        push edi
        push dword FLAG_RESERVED | FLAG_INTERRUPTS | FLAG_IOPL3
        push dword SEL_USER_CODE
        push esi
        push SEL_USER_DATA
        pop ds
        iretd

; Every vector gets a gate that ring 3 may use, to a few bytes that push its number.
build_idt:
        mov di, idt_entries
        mov bx, idt
        xor cx, cx
.next:  mov [bx], di
        mov word [bx + 2], SEL_CODE
        mov byte [bx + 5], 0xEE         ; 32-bit interrupt gate
        mov ax, 0x6A66                  ; push dword
        stosw
        mov al, cl
        mov ah, 0xE9                    ; jmp near
        stosw
        mov ax, on_interrupt - 2
        sub ax, di
        stosw
        add bx, 8
        inc cl
        jnz .next
        mov word [idt + 2 * 8], on_nmi
        ret

; Gives back all that the host holds and ends the program with code AL.
stop_host:
        push ax
        call leave_protected_mode
        pop ax
        mov ah, 0x4C
        int 0x21

; Stops the host and ends the program after a fault that the client has no handler for.
abort_host:
        mov ax, SEL_DATA
        mov ds, ax
        mov sp, host_stack_top
        call leave_protected_mode
        mov dx, text_fault
        jmp fail

leave_protected_mode:
        call unhook_all_irqs
        call free_all_blocks
        call to_real
        call restore_a20
        call release_memory_manager
        sti
        ret

text_a20_stuck: db "Cannot reach extended memory: the A20 gate does not open.", 13, 10
text_fault:     db "CPU fault while starting or stopping the program.", 13, 10
