/* Routines follow cdecl: they keep EBX, ESI, EDI and EBP. Each gets a section, so that the linker
 * drops those that a program does not use. */
.macro routine name
        .section .text.\name, "ax", @progbits
        .globl \name
        .type \name, @function
        .p2align 2
\name:
.endm

/* A table of routines, which likewise has a section of its own. */
.macro table name
        .section .rodata.\name, "a", @progbits
        .globl \name
        .p2align 2
\name:
.endm
