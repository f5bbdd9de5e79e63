; The build must refuse this.

%include "reentrant.inc"

driver_entry:
    mov ax, SEG eye_table
    call far open_shutter               ; not seg anything
open_shutter:
    ret
eye_table:
    end_driver
