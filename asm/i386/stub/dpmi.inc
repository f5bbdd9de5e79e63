; Names that the loader and the host share.

PAGE            equ 4096

FLAG_CARRY      equ 0x0001
FLAG_RESERVED   equ 0x0002
FLAG_TRAP       equ 0x0100
FLAG_INTERRUPTS equ 0x0200
FLAG_IOPL3      equ 0x3000

ENTERED_BY_DPMI equ 0
ENTERED_BY_VCPI equ 1
ENTERED_BY_XMS  equ 2
ENTERED_BY_RAW  equ 3

; The registers of a real-mode call, as DPMI lays them out.
struc record
.edi:   resd 1
.esi:   resd 1
.ebp:   resd 1
        resd 1
.ebx:   resd 1
.edx:   resd 1
.ecx:   resd 1
.eax:   resd 1
.flags: resw 1
.es:    resw 1
.ds:    resw 1
.fs:    resw 1
.gs:    resw 1
.ip:    resw 1
.cs:    resw 1
.sp:    resw 1
.ss:    resw 1
endstruc
