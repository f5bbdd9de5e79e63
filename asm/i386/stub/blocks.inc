; The client's linear address space.
;
; Each block starts a 4 MB slot of its own, after an empty one, and brings its own page tables.
; So freeing a block gives everything back, and running off either end of it faults.

MAX_BLOCKS      equ 64

PAGE_PRESENT    equ 1
PAGE_FOR_CLIENT equ 7                   ; present, writable, ring 3

; The directory's last entry points at the directory, which puts every table at a known address.
LAST_SLOT       equ 1023
PAGE_TABLES     equ LAST_SLOT << 22
PAGE_DIRECTORY  equ PAGE_TABLES + LAST_SLOT * PAGE

struc block
.address:   resd 1                      ; 0 while the entry is unused
.pages:     resd 1
.tables:    resd 1
.device:    resd 1                      ; the physical address that it maps, or 0 for memory
.run:       resd 1                      ; its physical pages if they are consecutive, or 0
.run_end:   resd 1
.xms_handle: resw 1
endstruc

page_directory_segment: dw 0

; Maps the first megabyte, and the 64 KB above that real mode reaches, to themselves. Real mode.
build_page_tables:
        mov edx, [linear_base]
        add edx, page_space + PAGE - 1
        and dx, -PAGE
        mov eax, edx
        shr eax, 4
        mov [page_directory_segment], ax
        mov es, ax
        mov di, PAGE
        mov eax, PAGE_FOR_CLIENT
.next:  stosd
        add eax, PAGE
        cmp eax, 0x110000
        jb .next
        lea eax, [edx + PAGE]

; Takes the physical addresses of the directory in EDX and of the first table in EAX. Real mode.
link_page_tables:
        mov [page_directory_physical], edx
        mov es, [page_directory_segment]
        or al, PAGE_FOR_CLIENT
        mov [es:0], eax
        or dl, 3
        mov [es:LAST_SLOT * 4], edx
        ret

flush_page_cache:
        mov eax, cr3
        mov cr3, eax
        ret

; Gives in BX the block at address EAX, or sets carry.
find_block:
        test eax, eax
        jz refuse
find_entry:
        mov bx, blocks
.next:  cmp [bx + block.address], eax
        je succeed
        add bx, block_size
        cmp bx, blocks + MAX_BLOCKS * block_size
        jb .next
        jmp refuse

; Makes a block of ECX bytes: memory if EDX is 0, otherwise the device at that physical address.
; Gives its address in EAX, or sets carry.
new_block:
        add ecx, PAGE - 1
        jc refuse
        shr ecx, 12
        jz refuse
        xor eax, eax
        call find_entry
        jc refuse
        mov [bx + block.pages], ecx
        mov [bx + block.device], edx
        add ecx, 1023
        shr ecx, 10
        mov [bx + block.tables], ecx

        xor esi, esi                    ; the slot
.gap:   xor edi, edi                    ; empty slots up to it
.slot:  inc esi
        cmp esi, LAST_SLOT
        je refuse
        cmp dword [fs:PAGE_DIRECTORY + esi * 4], 0
        jne .gap
        inc edi
        cmp edi, ecx
        jbe .slot
        sub esi, ecx
        inc esi

        test edx, edx
        jnz .reserve
        add ecx, [bx + block.pages]
.reserve:
        call reserve_pages
        jc refuse
        mov eax, esi
        shl eax, 22
        mov [bx + block.address], eax

        mov ecx, [bx + block.tables]
.table: call take_page
        jc .out_of_pages
        mov [fs:PAGE_DIRECTORY + esi * 4], eax
        call flush_page_cache
        pushad
        push fs
        pop es
        imul edi, esi, PAGE
        add edi, PAGE_TABLES
        mov ecx, PAGE / 4
        xor eax, eax
        a32 rep stosd
        popad
        inc esi
        loop .table

        call first_page_entry
        mov ecx, [bx + block.pages]
.page:  lea eax, [edx + PAGE_FOR_CLIENT]
        test edx, edx
        jz .memory
        add edx, PAGE
        jmp .map
.memory:
        call take_page
        jc .out_of_pages
.map:   mov [fs:esi], eax
        add esi, 4
        dec ecx
        jnz .page
        mov eax, [bx + block.address]
        jmp succeed
.out_of_pages:
        call free_block
        jmp refuse

; Gives in ESI the address of block BX's first page table entry.
first_page_entry:
        mov esi, [bx + block.address]
        shr esi, 10
        add esi, PAGE_TABLES
        ret

; Frees block BX, which may be half made.
free_block:
        call first_page_entry
        mov edi, [bx + block.address]
        shr edi, 20
        add edi, PAGE_DIRECTORY
.table: mov edx, [fs:edi]
        test edx, edx
        jz .next_table
        cmp dword [bx + block.run], 0
        jne .unlink
        cmp dword [bx + block.device], 0
        jne .free_table
        xor ecx, ecx
.page:  mov eax, [fs:esi + ecx * 4]
        call free_vcpi_page
        inc cx
        cmp cx, 1024
        jb .page
.free_table:
        mov eax, edx
        call free_vcpi_page
.unlink:
        mov dword [fs:edi], 0
.next_table:
        add esi, PAGE
        add edi, 4
        dec dword [bx + block.tables]
        jnz .table
        call flush_page_cache
        mov dword [bx + block.address], 0
        jmp release_run

free_all_blocks:
        mov bx, blocks
.next:  cmp dword [bx + block.address], 0
        je .unused
        call free_block
.unused:
        add bx, block_size
        cmp bx, blocks + MAX_BLOCKS * block_size
        jb .next
        ret
