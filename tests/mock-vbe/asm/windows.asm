; Bank windows made of DOS memory, which is copied to and from the card a kilobyte at a time.

SPLIT_WINDOWS   equ READ_WINDOW != WRITE_WINDOW
WINDOW_COUNT    equ OWN_WINDOWS * (1 + SPLIT_WINDOWS)
CRTC_PORT       equ 3D4h
S3_BANK         equ 6Ah

windows_open    db 0
window_segments dw 0, 0         ; A and B; 0 if absent
window_start_kb dw 0, 0

; Edits the mode block at ES:DI, and keeps those registers.
describe_windows:
    mov word [es:di + mode.window_call], window_call
    mov [es:di + mode.window_call + 2], cs
%if LINEAR_ONLY
    or byte [es:di + mode.attributes], MODE_NO_BANKS
    mov word [es:di + mode.window_flags], 0
    mov dword [es:di + mode.granule_kb], 0
    mov dword [es:di + mode.segments], 0
    mov dword [es:di + mode.window_call], 0
%elif OWN_WINDOWS
    mov word [es:di + mode.window_flags], 0
    or byte [es:di + mode.window_flags + READ_WINDOW], WINDOW_PRESENT | WINDOW_READS
    or byte [es:di + mode.window_flags + WRITE_WINDOW], WINDOW_PRESENT | WINDOW_WRITES
    mov word [es:di + mode.granule_kb], GRANULE_KB
    mov word [es:di + mode.window_kb], WINDOW_KB
    mov eax, [window_segments]
    mov [es:di + mode.segments], eax
%endif
    ret

open_windows:
%if OWN_WINDOWS
    test word [current_mode], USE_LINEAR
    jnz .done
    mov byte [windows_open], 1
    mov dword [window_start_kb], 0
    mov es, [window_segments + 2 * READ_WINDOW]
    call fill_segment_with_junk
    mov es, [window_segments + 2 * WRITE_WINDOW]
    call fill_segment_with_junk
    call load_windows
.done:
%endif
    ret

; The far function of the mode block.
window_call:
    pushf
    cli
    mov ax, 4F05h
    call count_call
    save_caller
    call sync_windows
    call window_control
    restore_caller
    popf
    retf

window_control:
    test word [current_mode], USE_LINEAR
    jnz .linear
    cmp byte [windows_open], 0
    je pass_on
    movzx si, byte [bp + caller.bx]
    cmp si, 1
    ja fail
    shl si, 1
    cmp word [window_segments + si], 0
    je fail
    cmp byte [bp + caller.bx + 1], 1
    ja fail
    je .get
    mov ax, GRANULE_KB
    mul word [bp + caller.dx]
    jc fail
    cmp ax, [memory_kb]
    jae fail
    mov [window_start_kb + si], ax
    call load_windows
    jmp succeed
.get:
    mov ax, [window_start_kb + si]
    xor dx, dx
    mov cx, GRANULE_KB
    div cx
    mov [bp + caller.dx], ax
    jmp succeed
.linear:
    mov word [bp + caller.ax], WRONG_MODE
    ret

sync_windows:
    cmp byte [windows_open], 0
    je .done
    mov si, 2 * WRITE_WINDOW
    mov bx, store_kilobyte
    call for_each_kilobyte
%if SPLIT_WINDOWS
    jmp load_read_window
%endif
.done:
    ret

load_windows:
%if WRITE_ONLY_JUNK
    mov es, [window_segments + 2 * WRITE_WINDOW]
    xor di, di
    mov eax, UNWRITTEN_BYTE * 01010101h
    mov cx, WINDOW_KB * 256
    rep stosd
%elif SPLIT_WINDOWS
    mov si, 2 * WRITE_WINDOW
    mov bx, load_kilobyte
    call for_each_kilobyte
%endif
load_read_window:
    mov si, 2 * READ_WINDOW
    mov bx, load_kilobyte
    ; falls through

; Calls BX for each kilobyte of window SI / 2, with DS:SI in the window and ES:DI in the card.
for_each_kilobyte:
    mov dx, [window_start_kb + si]
    mov fs, [window_segments + si]
    xor si, si
.bank:
    mov ax, dx
    shr ax, 6
    call select_real_bank
.kilobyte:
    cmp dx, [memory_kb]
    jae .done
    mov di, dx
    shl di, 10
    push ds
    pusha
    push fs
    pop ds
    push 0A000h
    pop es
    call bx
    popa
    pop ds
    inc dx
    add si, 1024
    cmp si, (WINDOW_KB * 1024) & 0FFFFh
    je .done
    test dl, 63
    jz .bank
    jmp .kilobyte
.done:
    ; A program that assumes A000h now writes where nobody looks.
    mov ax, [memory_kb]
    shr ax, 6
    dec ax
    ; falls through

; Moves the card's own window to 64 KB bank AL. Keeps all registers and the CRTC's index.
select_real_bank:
    pusha
    mov ah, al
    mov dx, CRTC_PORT
    in al, dx
    mov bl, al
    mov al, S3_BANK
    out dx, ax
    mov al, bl
    out dx, al
    popa
    ret

load_kilobyte:
    push ds
    push es
    pop ds
    pop es
    xchg si, di
copy_kilobyte:
    mov cx, 256
    rep movsd
    ret

store_kilobyte:
%if WRITE_ONLY_JUNK
    mov cx, 256
.dword:
    cmp dword [si], UNWRITTEN_BYTE * 01010101h
    jne .bytes
    add si, 4
    add di, 4
    loop .dword
    ret
.bytes:
%rep 4
    mov al, UNWRITTEN_BYTE
    xchg al, [si]
    call .store_if_written
%endrep
    loop .dword
    ret
.store_if_written:
    cmp al, UNWRITTEN_BYTE
    je .skip
    mov [es:di], al
.skip:
    inc si
    inc di
    ret
%else
    jmp copy_kilobyte
%endif

