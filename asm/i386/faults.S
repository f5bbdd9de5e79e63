/* CPU exceptions. The host calls these on a stack of its own, which flat pointers do not reach. */
#include "routine.h"
#include "fault_frame.h"

#define INVALID_OPCODE 6
#define STACK_OVERFLOW 255              /* no exception has this number */
#define FLAGS_TRAP_DIRECTION 0x500

/* Four bytes for each of exceptions 0 to 17. */
routine m2v_fault_entries
        .set number, 0
        .rept 18
        .byte 0x6A, number, 0xEB, (17 - number) * 4
        .set number, number + 1
        .endr

        pushad
        mov ebp, esp
        mov eax, ss                     /* the host's stack may be a 16-bit one */
        lar eax, ax
        test eax, 1 << 22
        jnz 1f
        movzx ebp, bp
1:
#ifdef FOR_386
        mov eax, cs
        cmp ax, [ebp + FAULT_CS]
        jne .Lreport
        cmp dword ptr [ebp + NUMBER], INVALID_OPCODE
        jne .Lreport
        call m2v_emulate
        jnc .Lresume
#endif

        /* Resume in m2v_fault(number, eip, esp), on a stack that is known to be good. */
.Lreport:
        push ds
        mov eax, cs:[m2v_flat_data]
        mov ds, eax
        mov edi, offset fault_stack_top - 16
        mov edx, [ebp + NUMBER]
        mov [edi], edx
        mov edx, [ebp + FAULT_EIP]
        mov [edi + 4], edx
        mov edx, [ebp + FAULT_ESP]
        mov [edi + 8], edx
        pop ds
        mov [ebp + FAULT_SS], eax
        mov [ebp + FAULT_ESP], edi
        mov word ptr [ebp + FAULT_CS], cs
        mov dword ptr [ebp + FAULT_EIP], offset m2v_after_fault
        and dword ptr [ebp + FAULT_FLAGS], ~FLAGS_TRAP_DIRECTION
.Lresume:
        popad
        add esp, 4
        retf

/* A stack check that fails calls this. Before its call it has a jump to the function. */
        .globl m2v_stack_overflow
m2v_stack_overflow:
        pop eax
        mov edx, [eax - 9]
        lea eax, [eax + edx - 5]
        mov edx, esp
        mov esp, offset fault_stack_top - 4
        push edx
        push eax
        push STACK_OVERFLOW

/* `cargo dos debug` stops here, where the other registers are still the culprit's. */
        .globl m2v_after_fault
m2v_after_fault:
        mov eax, ss
        mov ds, eax
        mov es, eax
        mov dword ptr [m2v_stack_limit], 0
#ifdef FOR_486
        fninit                          /* the fault may have come halfway through a sum */
#endif
        call m2v_fault

        .section .bss.fault_stack, "aw", @nobits
        .p2align 4
        .space 8192
fault_stack_top:
