; The probe of tests/emulator/system for an 8086, with the same output, and only the chips that an
; XT has. With an argument, it first waits for a key and prints that too.

cpu 8086

%macro line 1
        call print_name
        db 13, 10, %1, "$"
%endmacro

        xor ax, ax
        mov es, ax
        cmp byte [0x80], 0
        je .vectors
        line "key"
        mov ah, 8
        int 0x21
        call print_byte

.vectors:
        xor si, si
.vector:
        line "vector"
        mov ax, si
        shr ax, 1
        shr ax, 1
        call print_word
        mov ax, [es:si + 2]
        call print_word
        mov ax, [es:si]
        call print_word
        add si, 4
        cmp si, 1024
        jb .vector

        line "pic-mask-and-service"
        in al, 0x21
        call print_byte
        cli
        mov al, 0x0B
        out 0x20, al
        in al, 0x20
        xchg bx, ax
        mov al, 0x0A
        out 0x20, al
        sti
        xchg bx, ax
        call print_byte
        line "speaker"
        in al, 0x61
        and al, 3
        call print_byte
        line "video"
        mov ah, 0x0F
        int 0x10
        call print_word
        line "unfinished-calls"         ; of SYSTEM's spinner
        mov al, [es:0x4F0]
        call print_byte
        call print_time
        line "dos-memory"
        call print_dos_memory

        mov ah, 0x40
        mov bx, 1
        mov dx, text
        mov cx, [text_end]
        sub cx, dx
        int 0x21
        ret

; Prints the paragraphs that are free or ours, by the chain of memory blocks.
print_dos_memory:
        mov ah, 0x52
        int 0x21
        mov bx, [es:bx - 2]
        xor ax, ax
        mov dx, cs
.block: mov es, bx
        mov cx, [es:3]
        inc cx
        add bx, cx
        cmp [es:1], dx
        je .count
        cmp word [es:1], 0
        jne .next
.count: add ax, cx
.next:  cmp byte [es:0], "M"
        je .block
        jmp print_word

; Watches the counter from one tick to the next. Its highest reading gives the rate, and how often
; it starts again gives the mode, which an 8253 cannot be asked.
print_time:
        call .await_tick
        call .await_tick
        mov ax, 4                       ; DOSBox-X's own milliseconds
        cli
        out 0x28, ax
        xor ax, ax
        out 0x28, ax
        in ax, 0x29
        in ax, 0x29
        sti
        push ax
        line "time"
        pop ax
        call print_word
        mov ax, [es:0x46E]
        call print_word
        mov ax, [es:0x46C]
        call print_digits
        line "pit-rate"
        mov ax, di
        mov cl, 14
        shr ax, cl
        call print_word
        line "pit-restarts"
        xchg ax, si
        jmp print_word
.await_tick:
        xor di, di
        xor si, si
        mov dx, 0xFFFF
        mov bx, [es:0x46C]
.look:  cli
        xor al, al
        out 0x43, al
        in al, 0x40
        xchg al, ah
        in al, 0x40
        xchg al, ah
        sti
        mov cx, 100                     ; ports are slow to emulate
        loop $
        cmp bx, [es:0x46C]
        jne .done
        cmp dx, ax
        adc si, 0
        mov dx, ax
        cmp ax, di
        jb .look
        mov di, ax
        jmp .look
.done:  ret

; Prints the text that follows the call.
print_name:
        pop bp
.next:  mov al, [bp]
        inc bp
        cmp al, "$"
        je .done
        call print_character
        jmp .next
.done:  jmp bp

print_byte:
        mov ah, 0
print_word:
        push ax
        mov al, " "
        call print_character
        pop ax
print_digits:
        xchg dx, ax
        mov cx, 0x0404
.digit: rol dx, cl
        mov bx, dx
        and bx, 15
        mov al, [.hexadecimal + bx]
        call print_character
        dec ch
        jnz .digit
        ret
.hexadecimal:   db "0123456789ABCDEF"

print_character:
        mov bx, [text_end]
        mov [bx], al
        inc word [text_end]
        ret

text_end:       dw text
text:
