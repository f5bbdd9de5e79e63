; HELPER.COM watches an unmodified program from the timer tick.
;
;   HELPER          stays resident
;   HELPER B FILE   loads the job in FILE, for the next program that DOS starts
;   HELPER E FILE   writes the video state and the screen's text to FILE
;   HELPER W        starts or stops recording the sound

cpu 8086
org 100h

BIOS_DATA       equ 40h
BIOS_KEYS_HEAD  equ 1Ah
BIOS_KEYS_TAIL  equ 1Ch
BIOS_MODE       equ 49h
BIOS_COLUMNS    equ 4Ah
BIOS_PAGE_START equ 4Eh
BIOS_CRTC_PORT  equ 63h
BIOS_LAST_ROW   equ 84h
BIOS_FONT       equ 85h

FIND_RESIDENT   equ 0DB5Ah      ; INT 2Fh; returns the resident segment in ES

    jmp main

%ifdef QEMU
%include "serial.asm"
%else
%include "device.asm"
%endif
%include "log.asm"
%include "script.asm"
%include "hooks.asm"
resident_end:
%include "commands.asm"
