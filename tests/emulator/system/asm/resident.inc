; For mocks that stay resident.

; Points interrupt %1 at %2, and keeps the old vector at %3.
%macro hook 3
        mov ax, 0x3500 + %1
        int 0x21
        mov [%3], bx
        mov [%3 + 2], es
        mov ax, 0x2500 + %1
        mov dx, %2
        int 0x21
%endmacro

; Keeps everything before label %1.
%macro stay_resident 1
        mov ax, 0x3100
        mov dx, (%1 - $$ + 0x10F) / 16
        int 0x21
%endmacro
