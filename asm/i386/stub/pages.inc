; Physical memory: from an XMS driver, from a VCPI server, or with neither from what the BIOS
; says is left. The host takes only what a block needs.

xms_entry:      dd 0
raw_bottom:     dd 0x100000
raw_top:        dd 0
next_page:      dd 0                    ; of the run that was reserved last

; Real mode.
find_xms:
        mov ax, 0x4300
        int 0x2F
        cmp al, 0x80
        jne .done
        mov ax, 0x4310
        int 0x2F
        mov [xms_entry], bx
        mov [xms_entry + 2], es
.done:  ret

; Real mode, with A20 open. Without XMS, a resident program claims memory at the top by lowering
; function 88h's answer, which is why newer functions are not asked, or at the bottom as VDISK does.
measure_raw_memory:
        mov ah, 0x88
        int 0x15
        movzx eax, ax
        shl eax, 10
        add eax, 0x100000
        and ax, -PAGE
        mov [raw_top], eax
        push 0xFFFF                     ; VDISK's boot block, at 1 MB
        pop es
        cmp dword [es:0x13], "VDIS"
        jne .header
        movzx eax, word [es:0x2E]       ; the first free kilobyte
        shl eax, 10
        call .raise_bottom
.header:
        push 0
        pop es
        mov es, [es:0x19 * 4 + 2]
        cmp dword [es:0x12], "VDIS"
        jne .done
        mov eax, [es:0x2C]              ; 24 bits: the first free byte
        and eax, 0xFFFFFF
.raise_bottom:
        add eax, PAGE - 1
        and ax, -PAGE
        cmp eax, [raw_bottom]
        jb .done
        mov [raw_bottom], eax
.done:  ret

; Makes ECX pages ready for `take_page`, for block BX, or sets carry. Keeps the registers.
reserve_pages:
        pushad
        mov dword [bx + block.run], 0
        mov word [bx + block.xms_handle], 0
        shl ecx, 12
        cmp byte [info.entry_kind], ENTERED_BY_RAW
        je .raw
        call reserve_xms_run
        jnc .got_run
        ; Some servers keep a pool of their own, and some have no XMS.
        cmp byte [info.entry_kind], ENTERED_BY_VCPI
        stc
        jne .done
        mov ax, 0xDE03
        call dword far [vcpi_entry]
        shr ecx, 12
        cmp edx, ecx
        jmp .done
.raw:   call find_raw_run
        jc .done
.got_run:
        mov [bx + block.run], eax
        mov [next_page], eax
        add eax, ecx
        mov [bx + block.run_end], eax
        clc
.done:  popad
        ret

; Gives in EAX the page table entry for block BX's next page, or sets carry.
take_page:
        cmp dword [bx + block.run], 0
        je .from_vcpi
        mov eax, [next_page]
        add dword [next_page], PAGE
        or al, PAGE_FOR_CLIENT
        ret
.from_vcpi:
        push edx
        mov ax, 0xDE04
        call dword far [vcpi_entry]
        and dx, -PAGE
        add ah, 0xFF                    ; carry unless AH is 0
        lea eax, [edx + PAGE_FOR_CLIENT]
        pop edx
        ret

; Frees the page of the page table entry EAX, if it has one.
free_vcpi_page:
        push edx
        mov edx, eax
        and edx, -PAGE
        jz .done
        mov ax, 0xDE05
        call dword far [vcpi_entry]
.done:  pop edx
        ret

; Gives in EAX the highest ECX bytes of raw memory that no block has, or sets carry.
find_raw_run:
        mov edx, [raw_top]
.below: mov eax, edx
        sub eax, ecx
        jc .done
        cmp eax, [raw_bottom]
        jc .done
        mov si, blocks
.block: cmp dword [si + block.address], 0
        je .clear
        cmp [si + block.run], edx
        jae .clear
        cmp [si + block.run_end], eax
        jbe .clear
        mov edx, [si + block.run]
        jmp .below
.clear: add si, block_size
        cmp si, blocks + MAX_BLOCKS * block_size
        jb .block
.done:  ret

; Gives in EAX a locked run of ECX bytes for block BX, or sets carry.
reserve_xms_run:
        cmp dword [xms_entry], 0
        je refuse
        mov edx, ecx
        shr edx, 10
        add edx, PAGE / 1024            ; room to start on a page
        mov ah, 0x09
        cmp edx, 0xFFFF
        jbe .allocate
        mov ah, 0x89
.allocate:
        call call_xms
        jc refuse
        mov [bx + block.xms_handle], dx
        mov ah, 0x0C
        call call_xms
        jc .not_locked
        join eax, dx, di
        add eax, PAGE - 1
        and ax, -PAGE
        ret
.not_locked:
        call release_run
        jmp refuse

release_run:
        mov dx, [bx + block.xms_handle]
        test dx, dx
        jz .done
        mov ah, 0x0D
        call call_xms
        xor dx, dx
        xchg dx, [bx + block.xms_handle]
        mov ah, 0x0A
        call call_xms
.done:  ret

; Calls XMS function AH with EDX. Gives its DX, its BX in DI, and carry if it failed.
call_xms:
        push bx
        push ecx
        push bp
        mov bh, ah
        call to_real
        mov ah, bh
        call far [xms_entry]
        cli
        mov di, bx
        mov cx, ax
        call to_protected
        cmp cx, 1
        pop bp
        pop ecx
        pop bx
        ret
