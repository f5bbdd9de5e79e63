//! The faults that real mode can catch: a failed stack check, an abort, and a division error.

use super::stub;
use crate::sys::crash::{Callers, MAX_CALLERS, report_fault};
use crate::sys::real::{self, Address};
use crate::sys::{Global, at_exit};

const DIVISION_ERROR: u8 = 0;
const ABORT: u8 = 6;
const CALL: u8 = 0xE8;

static OLD_HANDLER: Global<Address> = Global::new(Address::new(0, 0));

unsafe extern "C" {
    fn m2v_on_division_error();
    static __stack_bottom: u8;
    static __stack_top: u8;
    static __code_end: u8;
}

pub fn catch_faults() {
    OLD_HANDLER.set(real::vector(DIVISION_ERROR));
    // SAFETY: this is the handler that was there.
    at_exit(|| unsafe { real::set_vector(DIVISION_ERROR, OLD_HANDLER.get()) });
    // SAFETY: the handler ends the program, and the hook above takes it out.
    unsafe { real::set_vector(DIVISION_ERROR, stub::in_code(m2v_on_division_error as _)) };
}

/// Called by asm/i8086/start.asm, on a stack of its own. Addresses are offsets in the code segment.
#[unsafe(no_mangle)]
extern "C" fn m2v_fault(number: u8, address: usize, stack: *const usize) -> ! {
    let name = match number {
        DIVISION_ERROR => "division error",
        ABORT => "abort",
        _ => "stack overflow",
    };
    report_fault(name, address.wrapping_sub(1), &callers_above(stack))
}

/// The probable callers on the stack, from `stack` on.
#[inline(never)]
pub fn callers_above(mut stack: *const usize) -> Callers {
    let (mut callers, mut count) = ([0; MAX_CALLERS], 0);
    // An IRQ handler's stack is among the statics, and a search from there would hold up the clock.
    let is_handler = stack.cast() < &raw const __stack_bottom;
    let end = if is_handler { stack.wrapping_add(128) } else { (&raw const __stack_top).cast() };
    while stack < end && count < MAX_CALLERS {
        // SAFETY: the whole data segment is readable, and so is the code segment.
        unsafe {
            let word = stack.read_volatile();
            let is_code = (3..(&raw const __code_end).addr()).contains(&word);
            if is_code && stub::in_code((word - 3) as _).far().read::<u8>() == CALL {
                callers[count] = word;
                count += 1;
            }
        }
        stack = stack.wrapping_add(1);
    }
    callers
}
