/* Where the stub hands over: flat 32-bit segments, a stack, and its information at EBX. */
#include "routine.h"

        .section .stub, "", @progbits
        .incbin "stub.bin"

routine _start
        mov [m2v_stub], ebx
        mov word ptr [m2v_flat_data], ds
        cld
        call m2v_start

        .bss
        .globl m2v_stub, m2v_flat_data
        .p2align 2
m2v_stub:
        .long 0
m2v_flat_data:
        .long 0
