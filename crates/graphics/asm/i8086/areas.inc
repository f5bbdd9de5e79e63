; Finding an area's bytes. The structures are those of src/loops/blits.rs.

%include "far.inc"

; An Area, and after it the rest of a Blit.
struc area
.x:      resw 1
.y:      resw 1
.width:  resw 1
.height: resw 1
.from_x: resw 1
.from_y: resw 1
endstruc

; Points %1:%2 at byte %2 of row AX of the Rows at %3, with an offset below 256. CL must be 4.
; Changes AX and DX.
%macro locate 3
    mul word [%3 + rows.pitch]
    add ax, [%3 + rows.start]
    adc dx, [%3 + rows.start + 2]
    add ax, %2
    adc dl, 0
    mov %2, ax
    and %2, 0FFh
    mov al, dl
    ror ax, cl
    mov %1, ax
%endmacro

; Adds %3 to the index %2, and moves the segment %1 on if that passes 7FFFh. The byte before the
; index stays in reach.
%macro advance 3
    add %2, %3
    jns %%near
    push ax
%%far:
    mov ax, %1
    add ah, 4
    mov %1, ax
    sub %2, 4000h
    js %%far
    pop ax
%%near:
%endmacro

; Does the macro %2 for each of the rows that the register %1 counts, two in each pass.
%macro in_pairs 2+
    inc %1
    shr %1, 1
    jnc %%second
%%pair:
    %2
%%second:
    %2
    dec %1
    jnz %%pair
%endmacro

; Runs the compiled sprite whose Entry is at BP, on byte DI of row AX of the Rows at BX. The code
; takes DS:DI and the pitch in BX, and ends with RETF. Changes all but SI.
%macro run_compiled 0
    mov cl, 4
    locate ds, di, bx
    mov bx, [ss:bx + rows.pitch]
    call far [bp]
%endmacro
