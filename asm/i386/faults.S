/* CPU exceptions. The host calls these on a stack of its own, which flat pointers do not reach. */
#include "routine.h"

/* The frame once the number and the general registers are pushed. */
#define NUMBER      32
#define FAULT_EIP   48
#define FAULT_CS    52
#define FAULT_FLAGS 56
#define FAULT_ESP   60
#define FAULT_SS    64
#define SAVED_EAX   28

#define INVALID_OPCODE 6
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
1:      mov esi, [ebp + FAULT_EIP]
        mov eax, cs
        cmp ax, [ebp + FAULT_CS]
        jne .Lreport
        cmp dword ptr [ebp + NUMBER], INVALID_OPCODE
        jne .Lreport

        /* LLVM emits BSWAP even for a 386, which lacks it. */
        movzx eax, word ptr cs:[esi]
        sub eax, 0xC80F
        test eax, 0xF8FF
        jnz .Lreport
        shr eax, 8
        neg eax
        mov edx, [ebp + SAVED_EAX + eax * 4]
        xchg dl, dh
        rol edx, 16
        xchg dl, dh
        mov [ebp + SAVED_EAX + eax * 4], edx
        add dword ptr [ebp + FAULT_EIP], 2
        jmp .Lresume

        /* Resume in m2v_fault(number, eip, esp), on a stack that is known to be good. */
.Lreport:
        push ds
        mov eax, cs:[m2v_flat_data]
        mov ds, eax
        mov edi, offset fault_stack_top - 16
        mov edx, [ebp + NUMBER]
        mov [edi], edx
        mov [edi + 4], esi
        mov edx, [ebp + FAULT_ESP]
        mov [edi + 8], edx
        pop ds
        mov [ebp + FAULT_SS], eax
        mov [ebp + FAULT_ESP], edi
        mov word ptr [ebp + FAULT_CS], cs
        mov dword ptr [ebp + FAULT_EIP], offset .Lafter_fault
        and dword ptr [ebp + FAULT_FLAGS], ~FLAGS_TRAP_DIRECTION
.Lresume:
        popad
        add esp, 4
        retf

.Lafter_fault:
        mov eax, ss
        mov ds, eax
        mov es, eax
        call m2v_fault

        .section .bss.fault_stack, "aw", @nobits
        .p2align 4
        .space 8192
fault_stack_top:
