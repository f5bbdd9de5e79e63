; Printing for the drivers in this folder. They follow the description of the format and nothing
; else: none of them shares a line with the kit or the loader.

cpu 8086
section driver vstart=0

%macro say 1+
        call say_inline
        db %1, 0
%endmacro

%macro say_word 1
        mov ax, %1
        call say_ax
%endmacro

; These keep every register but AX.
%macro printing_routines 0
say_al: push dx
        mov dl, al
        mov ah, 2
        int 21h
        pop dx
        ret

say_inline:
        push bp
        mov bp, sp
        xchg si, [bp + 2]
.next:  cs lodsb
        test al, al
        jz .done
        call say_al
        jmp .next
.done:  xchg si, [bp + 2]
        pop bp
        ret

; A blank, and AX in decimal.
say_ax: push bx
        push dx
        push ax
        mov al, " "
        call say_al
        pop ax
        mov bx, 10
        call .digits
        pop dx
        pop bx
        ret
.digits:
        xor dx, dx
        div bx
        push dx
        test ax, ax
        jz .last
        call .digits
.last:  pop ax
        add al, "0"
        jmp say_al
%endmacro
