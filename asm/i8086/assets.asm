; Checking and expanding one chunk of a pack of assets. src/assets/cpu/i386.rs has the same in Rust.

%include "far.inc"

extern m2v_split_address

CHUNK_BYTES equ 4096
SHORTEST_MATCH equ 4

; Adds the bytes that go on with an LZ4 length to CX, and checks that so many fit the chunk. A length
; without such bytes needs no check: it can only reach into the buffer's second half, and each token
; ends by checking DI.
%macro long_length 0
    mov ah, 0
%%more:
    lodsb
    add cx, ax
    jc .damaged
    inc al
    jz %%more
    mov ax, di
    add ax, cx
    jc .damaged
    cmp ax, CHUNK_BYTES
    ja .damaged
%endmacro

; (buffer, the header's length, its checksum) -> the bytes now at the buffer's start, or 0
; The buffer starts a paragraph. A compressed chunk, whose length has bit 15 set, is in its second half.
routine m2v_unpack_chunk, 4
    push si
    push di
    push bp
    push ds
    push cx
    point ds, si
    mov es, dx
    mov dx, bx                          ; the sum
    mov cx, bx
    and ch, 7Fh
    mov di, cx
    test bh, bh
    jns .placed
    mov si, CHUNK_BYTES
.placed:
    mov bp, si
    add bp, cx                          ; the end of the input
    shr cx, 1
    jnc .words
    add dl, [ds:bp - 1]
    adc dh, 0
.words:
    jcxz .summed
.word:
    lodsw
    rol dx, 1
    add dx, ax
    loop .word
.summed:
    pop ax
    cmp ax, dx
    jne .damaged
    test bh, bh
    jns .done

    mov si, CHUNK_BYTES
    xor di, di
    xor bx, bx
    jmp .token
.many_literals:
    long_length
    jmp .literals
.long_match:
    long_length
    xchg si, dx
    mov ax, si
    not si
    add si, di
    ; A match may overlap its own output, which suits words unless it repeats one byte.
    shr cx, 1
    inc ax
    dec ax                              ; both keep the carry
    jnz .by_words
    mov al, [si]
    mov ah, al
    rep stosw
    jmp .odd_byte
.by_words:
    rep movsw
.odd_byte:
    adc cx, cx
    jmp .match_bytes
.match:
    xchg si, dx
    not si
    add si, di
.match_bytes:
    rep movsb
    mov si, dx
    cmp di, CHUNK_BYTES
    ja .damaged
.token:
    lodsb
    mov bl, al
    mov cl, 4
    shr al, cl
    mov cl, al                          ; CH stays 0
    cmp al, 15
    je .many_literals
.literals:
    rep movsb
    cmp si, bp
    jae .ended
    lodsw
    xchg dx, ax
    dec dx                              ; so that a distance of 0 is too far as well
    cmp dx, di
    jae .damaged
    and bl, 15
    lea cx, [bx + SHORTEST_MATCH]
    cmp bl, 15
    jne .match
    jmp .long_match
.ended:
    jne .damaged
    cmp di, CHUNK_BYTES
    jbe .done
.damaged:
    xor di, di
.done:
    xchg ax, di
    pop ds
    pop bp
    pop di
    pop si
    ret
