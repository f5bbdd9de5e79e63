#include "routine.h"

#define FLAG_ALIGNMENT_CHECK (1 << 18)  /* a 486 has it */
#define FLAG_CPUID (1 << 21)

/* Gives the CPU's family: 3 for a 386, 4 for a 486, 5 for a Pentium and so on. */
routine m2v_cpu_family_beyond_386
        pushfd
        mov edx, [esp]
        mov eax, edx
        xor eax, FLAG_ALIGNMENT_CHECK | FLAG_CPUID
        push eax
        popfd
        pushfd
        pop eax
        popfd
        xor edx, eax
        mov eax, 3
        test edx, FLAG_ALIGNMENT_CHECK
        jz 1f
        inc eax
        test edx, FLAG_CPUID
        jz 1f
        push ebx
        mov eax, 1
        cpuid
        pop ebx
        shr eax, 8
        and eax, 15
1:      ret
