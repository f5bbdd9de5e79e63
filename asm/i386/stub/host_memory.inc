; The host's tables and stacks, which are not in the file. They must start as zeros.

idt_entries:    resb 256 * IDT_ENTRY_BYTES
        alignb 16
idt:            resq 256
tss:            resb TSS_BYTES
blocks:         resb MAX_BLOCKS * block_size
exception_handlers: resq 32
irq_handlers:   resq 16
real_irq_vectors: resd 16
page_space:     resb 3 * PAGE           ; holds two aligned pages
        alignb 16
handler_stack:  resb HANDLER_STACK_BYTES
handler_stack_top:
host_stack:     resb HOST_STACK_BYTES
host_stack_top:
