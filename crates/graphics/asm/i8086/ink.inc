; What the drawing loops share.

%include "far.inc"
%include "planar.inc"

; struct Ink in src/loops/drawing.rs.
struc ink
.rows: resb rows_size
.x: resw 1
.y: resw 1
.bits: resw 1
.color: resd 1
.plane_bytes: resd 1
endstruc

; Points %1:%2 at the linear address DX:AX, with an offset below 256. Changes AX and CL.
%macro point_quickly 2
    mov %2, ax
    and %2, 0FFh
    mov al, dl
    mov cl, 4
    ror ax, cl
    mov %1, ax
%endmacro

; Adds the pitch %2 to the offset %1, and moves ES on if that passes 7FFFh.
%macro step_down 2
    add %1, %2
    jns %%stepped
    rebase es, %1
%%stepped:
%endmacro

%macro enter_drawing 0
    push bp
    push si
    push di
    xchg si, ax
%endmacro

; Returns, once %1 words of locals have been dropped.
%macro leave_drawing 0-1 0
%if %1
    add sp, 2 * %1
%endif
    pop di
    pop si
    pop bp
    ret
%endmacro
