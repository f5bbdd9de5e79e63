; The start of struct Alarm in src/time/ticker/alarm.rs.
;
; Its quick routine gets the alarm by the usual calling convention, with interrupts off, but SS may
; differ from DS. It either does what is due and returns the timer counts until the next ring, or
; returns a negative number, which leaves that to Rust.
struc alarm
.due: resd 1
.quick: resw 1
.next: resw 1
.is_set: resb 1
.rest: resb 7
endstruc
