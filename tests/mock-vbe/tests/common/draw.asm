; Draws x + 3 * y in mode 101h through a window, as the mode block says, but for the MISTAKE.
    vbe 4F01h, 0, 101h
    test byte [block + 2], 4
    setz [window]
    movzx si, byte [window]
    shl si, 1
    mov ax, [block + 8 + si]
    mov [window_segment], ax
    MISTAKE
    vbe 4F02h, 101h
    palette_by_ports
    movzx ebp, word [block + 6]
    shl ebp, 10
    mov fs, [window_segment]
    xor si, si
row:
    movzx edi, word [block + 10h]
    movzx eax, si
    imul edi, eax
    xor cx, cx
pixel:
    mov ebx, edi
    sub ebx, [window_start]
    cmp ebx, ebp
    jb inside
    pushad
    mov eax, edi
    shr eax, 10
    xor dx, dx
    div word [block + 4]
    push ax
    mul word [block + 4]
    shl eax, 10
    mov [window_start], eax
    pop dx
    mov bx, [window]
    mov ax, 4F05h
    int 10h
    popad
    jmp pixel
inside:
    imul ax, si, 3
    add ax, cx
    mov [fs:bx], al
    inc edi
    inc cx
    cmp cx, 640
    jb pixel
    inc si
    cmp si, 480
    jb row
    await_key
    jmp finish

window          dw 0
window_segment  dw 0
window_start    dd 0
