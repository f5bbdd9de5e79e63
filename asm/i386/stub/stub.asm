; The real-mode front of every 386 and 486 EXE.
;
; It checks the CPU, becomes a client of the DPMI host that is there or of its own, loads the
; 32-bit image that follows it in the file, and jumps to it. docs/architecture.md has the layout.
;
; The header puts CS, SS and the PSP in one segment, as in a COM file. Protected mode reaches that
; segment through selectors with the same base, so a label means the same byte in both modes.

        bits 16
        cpu 8086

HEADER_BYTES    equ 0x20
PSP_BYTES       equ 0x100
PSP_MEMORY_END  equ 0x02
PSP_ENVIRONMENT equ 0x2C
FIRST_STACK_BYTES equ 512
        org PSP_BYTES - HEADER_BYTES

        db "MZ"
        dw STUB_BYTES % 512, (STUB_BYTES + 511) / 512
        dw 0                            ; relocations
        dw HEADER_BYTES / 16
        dw FIRST_STACK_BYTES / 16       ; so little that the stub can report a shortage itself
        dw BSS_PARAGRAPHS
        dw -(PSP_BYTES / 16), bss_start + FIRST_STACK_BYTES
        dw 0                            ; checksum
        dw start, -(PSP_BYTES / 16)
        dw 0x1C, 0                      ; relocation table, overlay number
        times HEADER_BYTES - ($ - $$) db 0

; cargo-dos fills this in.
image:
.magic:         db "M2V2"
.bytes:         dd 0                    ; code and data in the file
.fixup_bytes:   dd 0                    ; the fix-ups that follow them
.memory_bytes:  dd 0                    ; code, data and zeroed data
.stack_bytes:   dd 0                    ; whole pages
.entry:         dd 0
.checks_at:     dd 0                    ; where the stack checks go: past the fix-ups and all data
.checks_bytes:  dd 0                    ; they follow the fix-ups in the file
.has_handlers:  dd 0                    ; whether the program has IRQ handlers of its own

; What `cargo dos profile` and `debug` need: struc stub in tools/dosbox/asm/stub.asm.
                dw idt, gdt.sampler, gdt.sampler - gdt, tss + TSS_ESP0
                dw info.stack_bottom, info.block_end

%include "dpmi.inc"

; What the program is told: struct m2v_stub in c-shim/stub.h.
info:
.segment:       dw 0
.environment:   dw 0
.transfer:      dw transfer_buffer
.transfer_bytes: dw TRANSFER_BYTES
.bios_stack:    dw bios_stack_top
.entry_kind:    db ENTERED_BY_DPMI
.break_pressed: db 0
.drive_error:   dw 0
.stack_bottom:  dd 0
.block_handle:  dd 0
.block_end:     dd 0
.leave:         dd leave_program
                dw 0
.on_ctrl_break: dw on_break
.on_system_service: dw on_system_service
.keys:          dw key_state
.on_keyboard_irq: dw m2v_on_keyboard_irq

%include "start.inc"
%include "loader.inc"
%include "selectors.inc"
%include "leave.inc"
%ifdef FOR_486
%include "coprocessor.inc"
%endif
%include "../../keyboard.inc"
%include "../../keyboard_irq.inc"
%include "../../keyboard_old.inc"
%include "host.inc"
%include "switch.inc"
%include "a20.inc"
%include "interrupts.inc"
%include "services.inc"
%include "blocks.inc"
%include "pages.inc"
%include "xms.inc"

        align 16, db 0
STUB_BYTES      equ $ - $$

TRANSFER_BYTES  equ 16384

        absolute PSP_BYTES - HEADER_BYTES + STUB_BYTES
bss_start:
loader_call:    resb record_size
found_handlers: resq EXCEPTIONS
key_state:      resb (keys_size + 3) & ~3       ; with the padding that C gives it
%include "host_memory.inc"
bss_zeroed_end:
        alignb 16
transfer_buffer: resb TRANSFER_BYTES
                resb 1024
loader_stack_top:
                resb 4096
bios_stack_top:
BSS_PARAGRAPHS  equ (bios_stack_top - bss_start + 15) / 16
