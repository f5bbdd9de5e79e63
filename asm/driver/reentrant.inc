; The header of a switcher, or of a pointer that stays on its caller's stack. Include it first,
; after defining POINTER or HEAD_TRACKER unless the driver is a switcher.
;
; The driver defines `driver_entry`, a near routine that finds its arguments with `argument(n)`,
; may change any register but SS, and gives its result in DX:AX. DS is the driver's, but SS is not.

%include "stamp.inc"

%ifdef HEAD_TRACKER
    stamp "H"
%elifdef POINTER
    stamp "P"
%else
    stamp "S"
%endif
    push bp
    mov bp, sp
    push si
    push di
    push ds
    push cs
    pop ds
    cld
    call driver_entry
    pop ds
    pop di
    pop si
    pop bp
    retf
