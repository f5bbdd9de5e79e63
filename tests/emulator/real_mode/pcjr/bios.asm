; Stays resident, and does what IBM's listing of the PCjr's BIOS does and DOSBox-X's BIOS does not.

cpu 8086
%include "hook.asm"

SHIFTS          equ 417h
LOCKS_HELD      equ 418h
TICKS           equ 46Ch
FN_FLAGS        equ 488h
; No key has this code. It says that the next one comes during a floppy transfer.
LOSE_NEXT       equ 7Fh
; 400 ms.
TRANSFER_COUNTS equ 477000
SAFE_COUNTS     equ 1000

    jmp install

old_nmi         dd 0
old_key         dd 0
old_video       dd 0
old_disk        dd 0
is_deaf         db 0

on_nmi:
    push ax
    push ds
    xor ax, ax
    mov ds, ax
.next:
    in al, 64h
    test al, 1
    jz .done
    in al, 60h
    shr byte [cs:is_deaf], 1
    jc .lose
    cmp al, LOSE_NEXT
    jne .deliver
    inc byte [cs:is_deaf]
    jmp .next
.lose:
    and byte [SHIFTS], 0F0h
    and byte [LOCKS_HELD], 0Fh
    and byte [FN_FLAGS], 1Fh
    jmp .next
.deliver:
    int 48h
    jmp .next
.done:
    pop ds
    pop ax
    iret

; With Fn, the release of a digit or an arrow goes no further.
on_key:
    test byte [FN_FLAGS], 90h
    jz .pass_on
    cmp al, 82h
    jb .pass_on
    cmp al, 8Bh
    jbe .drop
    cmp al, 0C8h
    jb .pass_on
    cmp al, 0D0h
    ja .pass_on
.drop:
    iret
.pass_on:
    jmp far [cs:old_key]

; The palette call waits for the start of a retrace.
on_video:
    cmp ah, 10h
    jne .pass_on
    push ax
    push dx
    mov dx, 3DAh
.in_retrace:
    in al, dx
    test al, 8
    jnz .in_retrace
.in_picture:
    in al, dx
    test al, 8
    jz .in_picture
    pop dx
    pop ax
.pass_on:
    jmp far [cs:old_video]

; Verifying sectors takes as long as a transfer, with the timer's IRQ masked. The time of day then
; gets a tick for each of the timer's periods. The timer must be in mode 2.
on_disk:
    cmp ah, 4
    je .transfer
    jmp far [cs:old_disk]
.transfer:
    xor si, si
    mov ds, si
    mov di, TRANSFER_COUNTS >> 16
    mov dx, TRANSFER_COUNTS & 0FFFFh
    ; Like the BIOS, this neither starts nor ends just before a period does.
.await_start:
    sti
    nop
    cli
    call read_timer
    cmp ax, SAFE_COUNTS
    jb .await_start
    in al, 20h                          ; a period that has ended since the CLI would go uncounted
    test al, 1
    jnz .await_start
    in al, 21h
    push ax
    mov al, 0BFh
    out 21h, al
    call read_timer
.poll:
    mov bx, ax
    call read_timer
    sub bx, ax
    jnc .count
    inc si
    jmp .poll
.count:
    sub dx, bx
    sbb di, 0
    jns .poll
    cmp ax, SAFE_COUNTS
    jb .poll
    add [TICKS], si
    adc word [TICKS + 2], 0
    pop ax
    out 21h, al
    iret

read_timer:
    mov al, 0
    out 43h, al
    in al, 40h
    mov ah, al
    in al, 40h
    xchg al, ah
    ret

install:
    hook 48h, on_key, old_key
    hook 02h, on_nmi, old_nmi
    hook 10h, on_video, old_video
    hook 13h, on_disk, old_disk
    mov ax, 3100h
    mov dx, (install - $$ + 10Fh) / 16
    int 21h
