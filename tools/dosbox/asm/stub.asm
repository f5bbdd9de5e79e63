; Gets a probe's handlers into protected mode. They run at ring 0, from the interrupt table of the
; DPMI host in the program's stub.

; The start of asm/i386/stub/stub.asm, by offset from the PSP.
struc stub
                resb 100h
.magic:         resd 1
                resd 3
.stack_bytes:   resd 1
                resd 4
.idt:           resw 1
.descriptors:   resw 1
.selector:      resw 1
.host_stack:    resw 1                  ; these three are the offsets of variables
.stack_bottom:  resw 1
.block_end:     resw 1
endstruc

; What `enter_probe` leaves at BP.
struc trap
                resw 2
                resd 2
.ebp:           resd 1
                resd 5
.eip:           resd 1
.cs:            resd 1
.eflags:        resd 1
.esp:           resd 1
.ss:            resd 1
endstruc

DOS_CLOSE       equ 3Eh

current_psp     dd 0                    ; where DOS keeps it
data_selector   dw 0                    ; 0 until the stub has loaded the program

%macro enter_probe 0
    pushad
    push ds
    push fs
    mov bp, sp
    mov ds, [cs:data_selector]
%endmacro

%macro leave_probe 0
    pop fs
    pop ds
    popad
    iretd
%endmacro

; take_vector VECTOR, HANDLER: for on_attach, which gets the stub's table at ES:BX and our code
; selector in the high word of EAX.
%macro take_vector 2
    mov ax, %2
    mov [es:bx + (%1) * 8], eax
%endmacro

find_current_psp:
    mov ax, 5D06h
    int 21h
    add si, 10h
    mov [cs:current_psp], si
    mov [cs:current_psp + 2], ds
    push cs
    pop ds
    ret

; Called at each call to DOS. The stub closes the EXE once all is in place. Keeps the registers.
attach_to_stub:
    cmp ah, DOS_CLOSE
    jne .done
    cmp word [cs:data_selector], 0
    jne .done
    push bx
    push es
    les bx, [cs:current_psp]
    mov es, [es:bx]
    cmp word [es:stub.magic], "M2"
    jne .restore
    cmp word [es:stub.magic + 2], "V2"
    jne .restore
    call .attach
.restore:
    pop es
    pop bx
.done:
    ret

cpu 386

.attach:
    pushad
    push ds
    push cs
    pop ds
    mov bx, [es:stub.descriptors]
    mov dl, 9Ah
    call .describe
    mov dl, 92h
    call .describe
    mov ax, [es:stub.selector]
    mov [data_selector], ax
    add word [data_selector], 8
    shl eax, 16
    mov bx, [es:stub.idt]
    call on_attach
    pop ds
    popad
    ret
; Makes the descriptor at ES:BX one of our segment, with the access byte DL, and moves BX on.
.describe:
    xor eax, eax
    mov ax, cs
    shl eax, 4
    mov word [es:bx], 0FFFFh
    mov [es:bx + 2], eax
    mov [es:bx + 5], dl
    add bx, 8
    ret

cpu 8086

; Real mode cannot reach the program's stack. So this has the host of the stub at segment SI return
; to the program with the trap flag set. Changes DI and ES.
trap_on_return:
    cmp word [data_selector], 0
    je .done
    mov es, si
    mov di, [es:stub.host_stack]
    mov di, [es:di]
    or word [es:di - trap_size + trap.eflags], FLAG_TRAP
.done:
    ret
