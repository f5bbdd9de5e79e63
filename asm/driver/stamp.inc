; What the three headers share. docs/drivers.md describes the stamp.

bits 16
cpu 8086

STAMP_VERSION equ 1
; The stack's top. Everything before it belongs to the header.
DRIVER_STACK_TOP equ 2000
GUARD_WORDS equ 8
GUARD equ 0A55Ah

; What a driver can put in `driver_fault`. The program then ends, and says why.
FAULT_STACK equ 1
FAULT_PANIC equ 2

; Word n of an entry's arguments, from 0. In a video driver, after `push bp` and `mov bp, sp`.
%define argument(n) [bp + 6 + 2 * (n)]

%ifndef DRIVER_END
  %define DRIVER_END driver_end
%endif

%macro stamp 1
driver_start:
    db "move2vid", STAMP_VERSION, %1
    dw DRIVER_END
driver_fault:
    dw 0
driver_fault_line:
    dw 0
%endmacro

%macro room_for_stack 0
    times DRIVER_STACK_TOP - ($ - driver_start) db 0
%endmacro

; The last line of a driver.
%macro end_driver 0
driver_end:
%endmacro
