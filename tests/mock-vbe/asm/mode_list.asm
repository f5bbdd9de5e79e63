; The mode list, and the numbers in it.

MAX_MODES       equ 200
MODES_IN_BLOCK  equ (controller_size - controller.reserved) / 2 - 1
NO_SUCH_MODE    equ 3F3Fh

mode_count      dw 0
real_modes      times MAX_MODES dw 0
listed_modes    times MAX_MODES + 1 + 8192 * LIST_UNTERMINATED dw NO_SUCH_MODE
lent_list       dd 0            ; the copy in the last caller's block

; Turns listed mode CX, flags and all, into the real BIOS's number. Sets carry if there is none.
find_real_mode:
    and cx, ~(USE_LINEAR | KEEP_MEMORY)
    mov bx, [mode_count]
    shl bx, 1
.next:
    sub bx, 2
    jc .done
    cmp cx, [listed_modes + bx]
    jne .next
    mov cx, [real_modes + bx]
.done:
    ret

; Edits the controller block at ES:DI.
publish_mode_list:
%if LIST_INSIDE_BLOCK
    lea ax, [di + controller.reserved]
    mov [es:di + controller.mode_list], ax
    mov [es:di + controller.mode_list + 2], es
    mov [lent_list], ax
    mov [lent_list + 2], es
    mov di, ax
    mov si, listed_modes
    mov cx, MODES_IN_BLOCK
    rep movsw
    mov word [es:di], END_OF_LIST
%else
    mov word [es:di + controller.mode_list], listed_modes
    mov [es:di + controller.mode_list + 2], cs
%endif
    ret

wipe_lent_list:
    les di, [lent_list]
    mov si, listed_modes
    mov cx, MODES_IN_BLOCK
    repe cmpsw
    jne .done                   ; the caller has put that memory to another use
    mov di, [lent_list]
    mov ax, END_OF_LIST
    mov cx, MODES_IN_BLOCK
    rep stosw
.done:
    ret

