/* The mixer's inner loops. src/sound/mixer/loops.rs says what each does. */
#include "routine.h"

#define PLANE_BYTES 2048
#define TABLE_BYTES 1024

/* struct Run */
#define RUN_SAMPLES 0
#define RUN_SUMS 4
#define RUN_TABLES 8
#define RUN_STEP 12
#define RUN_FRACTION 16
#define RUN_FRAMES 18
#define RUN_GAINS 20

/* What an adder keeps on the stack. */
#define FRAMES_LEFT dword ptr [esp]
#define FIRST_GAIN dword ptr [esp + 4]
#define SECOND_GAIN dword ptr [esp + 8]

/* (table, gain) */
routine m2v_fill_volume_table
        mov ecx, [esp + 4]
        mov edx, [esp + 8]
        imul eax, edx, -128
1:      .set entry, 0
        .rept 16
        mov [ecx + entry * 4], eax
        add eax, edx
        .set entry, entry + 1
        .endr
        add ecx, 16 * 4
        test ecx, TABLE_BYTES - 1
        jnz 1b
        ret

/* ESI counts samples, so for words it holds half of an address. */
.macro load to, words, ahead
        .if \words
        movsx \to, word ptr [esi + esi + \ahead * 2]
        .else
        movzx \to, byte ptr [esi + \ahead]
        .endif
.endm

/* Leaves in EAX the 16-bit level between two samples. */
.macro interpolate words
        load ebx, \words, 0
        load eax, \words, 1
        sub eax, ebx
        mov ebx, edx
        shr ebx, 24
        imul eax, ebx
        load ebx, \words, 0
        .if \words
        sar eax, 8
        add eax, ebx
        .else
        shl ebx, 8
        lea eax, [eax + ebx - 0x8000]
        .endif
.endm

/* Adds frame number `frame` from EDI on. ESI:EDX is the place, and ECX:EBP the step. */
.macro add_frame smooth, words, stereo
        .if \smooth + \words
        .if \smooth
        interpolate \words
        .else
        load eax, 1, 0
        .endif
        .if \stereo
        mov ebx, eax
        imul ebx, SECOND_GAIN
        sar ebx, 8
        add [edi + frame * 4 + PLANE_BYTES], ebx
        .endif
        imul eax, FIRST_GAIN
        sar eax, 8
        .else
        mov bl, [esi]
        .if \stereo
        mov eax, [ebx * 4 + TABLE_BYTES]
        add [edi + frame * 4 + PLANE_BYTES], eax
        .endif
        mov eax, [ebx * 4]
        .endif
        add [edi + frame * 4], eax
        add edx, ebp
        adc esi, ecx
.endm

/* (&run) */
.macro adder smooth, words, stereo, unrolled
routine m2v_add_run_\smooth\words\stereo
        mov eax, [esp + 4]
        push esi
        push edi
        push ebx
        push ebp
        .irp field, RUN_GAINS+2, RUN_GAINS, RUN_FRAMES
        movzx ebx, word ptr [eax + \field]
        push ebx
        .endr
        mov esi, [eax + RUN_SAMPLES]
        .if \words
        shr esi, 1
        .endif
        mov edi, [eax + RUN_SUMS]
        mov ebx, [eax + RUN_TABLES]
        shr ebx, 2
        mov ebp, [eax + RUN_STEP]
        shl ebp, 16
        movzx ecx, word ptr [eax + RUN_STEP + 2]
        mov edx, [eax + RUN_FRACTION]
        shl edx, 16
        sub FRAMES_LEFT, \unrolled
        jb 3f
2:      .set frame, 0
        .rept \unrolled
        add_frame \smooth, \words, \stereo
        .set frame, frame + 1
        .endr
        add edi, \unrolled * 4
        sub FRAMES_LEFT, \unrolled
        jae 2b
3:      add FRAMES_LEFT, \unrolled
        jz 5f
        .set frame, 0
4:      add_frame \smooth, \words, \stereo
        add edi, 4
        dec FRAMES_LEFT
        jnz 4b
5:      add esp, 12
        pop ebp
        pop ebx
        pop edi
        pop esi
        ret
.endm

        .irp stereo, 0, 1
        adder 0, 0, \stereo, 16
        adder 0, 1, \stereo, 8
        adder 1, 0, \stereo, 2
        adder 1, 1, \stereo, 2
        .endr

/* (samples, sums, frames) */
.macro pourer words, stereo
routine m2v_pour_\words\stereo
        push esi
        push edi
        push ebx
        mov edi, [esp + 16]
        mov esi, [esp + 20]
        mov ecx, [esp + 24]
        xor ebx, ebx
        .set stride, 1 << (\words + \stereo)
2:      .set frame, 0
        .rept 8
        mov eax, [esi + frame * 4]
        mov [esi + frame * 4], ebx
        movsx edx, ax
        cmp edx, eax
        je 3f
        sar eax, 31
        xor eax, 0x7FFF
3:
        .if \words
        mov [edi + frame * stride], ax
        .else
        xor ah, 0x80
        mov [edi + frame * stride], ah
        .endif
        .set frame, frame + 1
        .endr
        add esi, 8 * 4
        add edi, 8 * stride
        sub ecx, 8
        jnz 2b
        pop ebx
        pop edi
        pop esi
        ret
.endm

        pourer 0, 0
        pourer 0, 1
        pourer 1, 0
        pourer 1, 1

        .section .rodata.m2v_mixer, "a", @progbits
        .globl m2v_adders, m2v_pourers
        .p2align 2
m2v_adders:
        .irp version, 000, 001, 010, 011, 100, 101, 110, 111
        .long m2v_add_run_\version
        .endr
m2v_pourers:
        .long m2v_pour_00, m2v_pour_01, m2v_pour_10, m2v_pour_11
