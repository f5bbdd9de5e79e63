; Keeps data in extended memory, as a RAM disk or a cache does. Run again with an argument, it
; exits with code 0 if the data is intact. It claims its megabyte in the way that is defined:
; XMS, TOP (by lowering INT 15h's answer), VDISK (by INT 19h), BOOT_BLOCK (VDISK's other mark, at
; 1 MB) or UNCLAIMED.

HELD_KB         equ 1024
CHECK           equ 0x66                ; a free interrupt
EXTENDED        equ 0x100000

        cmp byte [0x80], 0
        je install
        int CHECK
        mov ah, 0x4C
        int 0x21

install:
%ifdef XMS
        mov ax, 0x4310
        int 0x2F
        mov [xms], bx
        mov [xms + 2], es
        call .allocate                  ; leaves a hole below the block
        push dx
        call .allocate
        mov ah, 0x0C
        call far [xms]
        mov [start], bx
        mov [start + 2], dx
        pop dx
        mov ah, 0x0A
        call far [xms]
        jmp .claimed
.allocate:
        mov ah, 9
        mov dx, HELD_KB
        call far [xms]
        ret
.claimed:
%elifdef TOP
        mov ah, 0x88
        int 0x15
        sub ax, HELD_KB
        mov [kilobytes_left], ax
        movzx eax, ax
        shl eax, 10
        add [start], eax
        hook 0x15, on_system, old_system
%elifdef VDISK
        mov ax, cs
        add ax, (vdisk_header - $$ + 0x100) / 16
        push 0
        pop es
        mov [es:0x19 * 4 + 2], ax
%endif
        hook CHECK, on_check, old_check
        xor bp, bp
.fill:  call make_pattern
        mov esi, pattern
        call linear
        call place
        call move
        inc bp
        cmp bp, HELD_KB
        jb .fill
        stay_resident end

on_check:
        push cs
        pop ds
        xor bp, bp
.next:  call make_pattern
        mov esi, found
        call linear
        call place
        xchg esi, edi
        call move
        mov si, pattern
        mov di, found
        mov cx, 1024
        repe cmpsb
        setne al
        jne .done
        inc bp
        cmp bp, HELD_KB
        jb .next
.done:  iret

; For kilobyte BP. Leaves ES = CS.
make_pattern:
        push cs
        pop es
        cld
        mov di, pattern
        lea ax, [bp + 0x5A00]
        mov cx, 512
        rep stosw
%ifdef BOOT_BLOCK
        mov dword [pattern + 3], "VDIS"
        mov byte [pattern + 7], "K"
        mov word [pattern + 0x1E], EXTENDED / 1024 + HELD_KB
%endif
        ret

linear: xor eax, eax
        mov ax, cs
        shl eax, 4
        add esi, eax
        ret

place:  movzx edi, bp
        shl edi, 10
        add edi, [start]
        ret

; Has the BIOS move a kilobyte from address ESI to EDI.
move:   mov bx, table + 0x10
        call .describe
        mov esi, edi
        mov bx, table + 0x18
        call .describe
        mov si, table
        mov cx, 512
        mov ah, 0x87
        int 0x15
        ret
.describe:
        mov word [bx], 0xFFFF
        mov [bx + 2], esi
        mov al, 0x93
        xchg al, [bx + 5]
        mov [bx + 7], al
        ret

on_system:
        cmp ah, 0x88
        je .size
        jmp far [cs:old_system]
.size:  mov ax, [cs:kilobytes_left]
        iret

        align 16
vdisk_header:   times 0x12 db 0
                db "VDISK  V3.3"
                times 0x2C - ($ - vdisk_header) db 0
                dd EXTENDED + HELD_KB * 1024

start:          dd EXTENDED
xms:            dd 0
old_system:     dd 0
old_check:      dd 0
kilobytes_left: dw 0
table:          times 0x30 db 0
pattern:        times 1024 db 0
found:          times 1024 db 0
end:
