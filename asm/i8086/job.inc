; The way in and out of a stage's routine, whose first argument points to its job.

; Saves the registers that Rust keeps, and puts that pointer in BP.
%macro enter_job 0
    push bp
    push si
    push di
    push ds
    xchg bp, ax
%endmacro

%macro leave_job 0
    pop ds
    pop di
    pop si
    pop bp
    ret
%endmacro
