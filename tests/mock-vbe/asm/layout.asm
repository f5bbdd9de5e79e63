; Structures, and the start of the program. src/program.rs defines the quirks and joins the files.

cpu 386

SUCCESS         equ 004Fh
FAILURE         equ 014Fh
WRONG_MODE      equ 034Fh
END_OF_LIST     equ 0FFFFh
FIRST_VESA_MODE equ 100h
USE_LINEAR      equ 4000h
KEEP_MEMORY     equ 8000h
JUNK            equ 0C3965A2Dh
FIND_RESIDENT   equ 4F7Fh       ; returns AX = SUCCESS and the resident segment in ES

struc controller
.signature      resd 1
.version        resw 1
.oem_name       resd 1
.capabilities   resd 1
.mode_list      resd 1
.memory_64kb    resw 1
.oem_data       resb 14
.reserved       resb 222
endstruc
CONTROLLER_NOT_VGA equ 2

struc mode
.attributes     resw 1
.window_flags   resb 2
.granule_kb     resw 1
.window_kb      resw 1
.segments       resw 2
.window_call    resd 1
.pitch          resw 1
.width          resw 1
.height         resw 1
.cell_and_planes resb 3
.bits           resb 1
.banks          resb 1
.model          resb 1
.bank_kb        resb 1
.last_page      resb 2
.masks          resb 6
.spare_bits     resb 1
.spare_position resb 1
.direct_flags   resb 1
.linear_address resd 1
.offscreen      resb 6
.linear_pitch   resw 1
.banked_last_page resb 1
.linear_last_page resb 1
.linear_masks   resb 8
endstruc
MODE_USABLE     equ 01h
MODE_NOT_VGA    equ 20h
MODE_NO_BANKS   equ 40h
MODE_LINEAR     equ 80h
WINDOW_PRESENT  equ 1
WINDOW_READS    equ 2
WINDOW_WRITES   equ 4
MODEL_PACKED    equ 4
MODEL_DIRECT    equ 6

; The caller's registers, at SS:BP. Between save_caller and restore_caller, DS = CS and
; routines may change any other register unless they say otherwise.
struc caller
.di             resd 1
.si             resd 1
.bp             resd 1
.sp             resd 1
.bx             resd 1
.dx             resd 1
.cx             resd 1
.ax             resd 1
.ds             resw 1
.es             resw 1
.fs             resw 1
.gs             resw 1
endstruc

%macro save_caller 0
    push gs
    push fs
    push es
    push ds
    pushad
    mov bp, sp
    push cs
    pop ds
    cld
    inc byte [busy]
%endmacro

%macro restore_caller 0
    dec byte [busy]
    popad
    pop ds
    pop es
    pop fs
    pop gs
%endmacro

%macro real_bios 0
    pushf
    call far [cs:old_video]
%endmacro

    jmp main

; First, so that a copy with other quirks finds them too.
struc counter
.function       resw 1
.calls          resd 1
endstruc
counters:
%macro count_calls_of 1-*
%rep %0
    dw %1
    dd 0
%rotate 1
%endrep
%endmacro
    count_calls_of 4F01h, 4F02h, 4F05h, 4F07h, 4F08h, 4F09h, 1012h, 1017h
counters_end:

