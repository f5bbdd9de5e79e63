; Bit planes. A group of eight pixels is held with planes 0 to 3 in DH, DL, AH and AL.

; struct Planar in src/store/planar.rs.
struc planar
.first:      resb rows_size
.line_bytes: resw 1
endstruc

; Exchanges the bits %1 of AX with those that are %2 places higher in DX. CL must be 4. Changes BX.
%macro swap_bits 2
    mov bx, dx
%if %2 == 4
    shr bx, cl
%else
    times %2 shr bx, 1
%endif
    xor bx, ax
    and bx, %1
    xor ax, bx
%if %2 == 4
    shl bx, cl
%else
    times %2 shl bx, 1
%endif
    xor dx, bx
%endmacro

; Turns the packed bytes AL, AH, DL and DH into a group. A bit's place among the 32 is a number of
; five binary digits, and each step exchanges two of those. CL must be 4. Changes BX.
%macro split_group 0
    swap_bits 0F0Fh, 4
    swap_bits 5555h, 1
    xchg ah, dl
    swap_bits 3333h, 2
%endmacro

; The reverse of split_group.
%macro join_group 0
    swap_bits 3333h, 2
    xchg ah, dl
    swap_bits 5555h, 1
    swap_bits 0F0Fh, 4
%endmacro

; Gives the bits %3 at ES:%1 the colour %4 in every plane. %2 has the distance between lines, twice
; which is added to %1. The two must be a base and an index register.
%macro paint_planes 4
    paint_plane %1, %3, %4, 1
    paint_plane %1 + %2, %3, %4, 2
    add %1, %2
    paint_plane %1 + %2, %3, %4, 4
    add %1, %2
    paint_plane %1 + %2, %3, %4, 8
%endmacro

%macro paint_plane 4
    or [es:%1], %2
    test %3, %4
    jnz %%set
    xor [es:%1], %2
%%set:
%endmacro
