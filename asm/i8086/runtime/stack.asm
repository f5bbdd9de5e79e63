; The checks that translated functions begin with. They keep every register but the flags.

; The program defines it. It is entered with the address after the failed check on the stack.
extern __stack_overflow

; What the checks compare SP with.
datum __stack_limit
    dw __stack_bottom + STACK_RESERVE

routine __check_stack, 0
    cmp sp, [__stack_limit]
    jb .overflow
    ret
.overflow:
    jmp __stack_overflow

; Asks for BP bytes more, and changes BP.
routine __check_stack_for_bp, 0
    add bp, [__stack_limit]
    jc .overflow
    cmp sp, bp
    jb .overflow
    ret
.overflow:
    jmp __stack_overflow
