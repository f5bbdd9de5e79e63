; The start of struct Alarm in src/time/ticker/alarm.rs.
;
; Its quick routine is called in the timer interrupt, with the alarm in BX and the data segment in DS.
; It either does what is due and moves `due` on, or returns with the carry flag set, which leaves
; that to Rust. It may change AX, CX, DX, SI and ES.
struc alarm
.due: resd 1
.quick: resw 1
.rest: resw 5
endstruc
