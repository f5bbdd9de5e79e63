; Puts keys, typed characters and mouse buttons into one queue, in the order in which they happen.
; It runs in real mode on every CPU, in a block of DOS's memory that src/input/events/recorder.rs
; fills. So only the programs that use the queue carry it.
;
; It wraps the interrupt in which keyboard.inc records a key and the BIOS or the layout driver types
; its character, and copies what those two have added to their own queues.

        bits 16
        cpu 8086

BIOS_DATA       equ 0x40
BIOS_SHIFTS     equ 0x17
BIOS_KEY_HEAD   equ 0x1A
BIOS_KEY_TAIL   equ 0x1C
BIOS_KEY_START  equ 0x80
BIOS_KEY_END    equ 0x82
KEY_EVENTS      equ 64                  ; as in keyboard.inc

; struct Record in recorder.rs, and its kinds.
struc record
.kind:      resb 1
.shifts:    resb 1
.first:     resw 1
.second:    resw 1
endstruc
KEY             equ 0
TYPED           equ 1
TYPED_MORE      equ 2                   ; a further character from the same key
BUTTON          equ 3                   ; plus twice its number, and 1 if it came up
BUTTONS         equ 3

; struct Header in recorder.rs.
next_handler:   dd 0
key_head:       dd 0                    ; the index that keyboard.inc writes next
key_events:     dd 0
                dw on_key, on_mouse, catch_up, queue
seen_typing:    dw 0                    ; how far the BIOS's buffer has been copied
seen_keys:      db 0
is_busy:        db 0
head:           db 0
tail:           db 0

; An interrupt that comes before the last one has returned must not overtake its character, so this
; looks both before and after.
on_key: call gather
        pushf
        call far [cs:next_handler]
        call gather
        iret

catch_up:
        call gather
        retf

; The mouse driver calls this with a bit in AX for each thing that has happened, at CX, DX.
on_mouse:
        pushf
        cli
        push ax
        push bx
        push si
        inc byte [cs:is_busy]
        xchg si, ax
        shr si, 1                       ; motion
        mov bl, BUTTON
.next:  shr si, 1
        jnc .skip
        call put
.skip:  inc bl
        cmp bl, BUTTON + 2 * BUTTONS
        jb .next
        dec byte [cs:is_busy]
        pop si
        pop bx
        pop ax
        popf
        retf

; Keeps every register. A PCjr's keys come by NMI, which CLI does not hold back: one that finds the
; queue in use is left to `catch_up`.
gather: pushf
        cli
        inc byte [cs:is_busy]
        cmp byte [cs:is_busy], 1
        jne .done
        push ax
        push bx
        push cx
        push si
        push ds
        call gather_keys
        call gather_typing
        pop ds
        pop si
        pop cx
        pop bx
        pop ax
.done:  dec byte [cs:is_busy]
        popf
        ret

gather_keys:
        lds si, [cs:key_head]
        mov al, [cs:seen_keys]
        cmp al, [si]
        je .done
        lds si, [cs:key_events]
        cbw
        add si, ax
        add si, ax
        mov cx, [si]
        inc ax
        and al, KEY_EVENTS - 1
        mov [cs:seen_keys], al
        mov bl, KEY
        call put
        jmp gather_keys
.done:  ret

; The walk starts at the buffer's head, so that nothing stale is copied if someone has reset it.
gather_typing:
        mov ax, BIOS_DATA
        mov ds, ax
        mov ax, [BIOS_KEY_TAIL]
        xchg ax, [cs:seen_typing]
        cmp ax, [cs:seen_typing]
        je .done
        mov si, [BIOS_KEY_HEAD]
        mov bx, 128 << 8 | KEY          ; BH ends the walk even if the pointers are odd
.next:  cmp si, [cs:seen_typing]
        je .done
        cmp si, ax
        jne .placed
        mov bl, TYPED
.placed:
        cmp bl, KEY
        je .step
        mov cx, [si]
        call put
        mov bl, TYPED_MORE
.step:  inc si
        inc si
        cmp si, [BIOS_KEY_END]
        jb .inside
        mov si, [BIOS_KEY_START]
.inside:
        dec bh
        jnz .next
.done:  ret

; Adds a record of kind BL, with the words CX and DX. If the queue is full, its oldest goes. Keeps
; every register.
put:    push ax
        push di
        push ds
        mov al, record_size
        mul byte [cs:head]
        xchg di, ax
        mov ax, BIOS_DATA
        mov ds, ax
        mov ah, [BIOS_SHIFTS]
        mov al, bl
        push cs
        pop ds
        mov [queue + di + record.kind], ax
        mov [queue + di + record.first], cx
        mov [queue + di + record.second], dx
        inc byte [head]
        mov al, [head]
        cmp al, [tail]
        jne .done
        inc byte [tail]
.done:  pop ds
        pop di
        pop ax
        ret

        align 2
queue:                                  ; 256 records, which the file leaves out
