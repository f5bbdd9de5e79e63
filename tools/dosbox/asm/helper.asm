; HELPER.COM watches an unmodified program from the timer tick.
;
;   HELPER          stays resident
;   HELPER B FILE   loads the job in FILE, for the next program that DOS starts
;   HELPER E FILE   writes the video state and the screen's text to FILE
;   HELPER W        starts or stops recording the sound

cpu 8086
org 100h

FIND_RESIDENT   equ 0DB5Ah      ; INT 2Fh; returns the resident segment in ES

    jmp main

%include "common.asm"
%ifdef QEMU
%include "serial.asm"
%else
%include "device.asm"
%endif
%include "log.asm"
%include "script.asm"
%include "mouse.asm"
%include "hooks.asm"
resident_end:
%include "commands.asm"
