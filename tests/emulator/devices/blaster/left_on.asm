; Leaves a Sound Blaster Pro playing in stereo at high speed, where it takes no commands.
org 100h

%macro put 2
        mov dx, %1
        mov al, %2
        out dx, al
%endmacro

        put 0Bh, 59h                    ; channel 1 goes round the first 4 KB of memory
        put 0Ch, 0
        put 03h, 0FFh
        put 03h, 0Fh
        put 0Ah, 1
        put 224h, 0Eh
        put 225h, 2
        mov si, commands
        mov cx, 7
        mov dx, 22Ch
.wait:  in al, dx
        test al, al
        js .wait
        lodsb
        out dx, al
        loop .wait
        ret

commands: db 0D1h, 40h, 233, 48h, 0FFh, 0Fh, 90h
