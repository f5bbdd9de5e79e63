//! The faults that real mode can catch: a failed stack check, an abort, and a division error.

use core::panic::PanicInfo;

use super::stub;
use crate::sys::crash::report_fault;
use crate::sys::real::{self, Address};
use crate::sys::{Global, at_exit};

const DIVISION_ERROR: u8 = 0;
const ABORT: u8 = 6;

/// What a crash report puts before the numbers of its trace.
pub const TRACE_TITLE: &str = "\nstack words:";

static OLD_HANDLER: Global<Address> = Global::new(Address::new(0, 0));

unsafe extern "C" {
    fn m2v_on_division_error();
    fn m2v_note_stack(from: *const usize, segment: u16) -> usize;
    static m2v_fault_stack: u32;
}

pub fn catch_faults() {
    OLD_HANDLER.set(real::vector(DIVISION_ERROR));
    // SAFETY: this is the handler that was there.
    at_exit(|| unsafe { real::set_vector(DIVISION_ERROR, OLD_HANDLER.get()) });
    // SAFETY: the handler ends the program, and the hook above takes it out.
    unsafe { real::set_vector(DIVISION_ERROR, stub::in_code(m2v_on_division_error as _)) };
}

/// Called by asm/i8086/faults.asm, on a stack of its own. The high word of an address is its code
/// segment, in paragraphs after the first.
#[unsafe(no_mangle)]
extern "C" fn m2v_fault(number: u8, address: u32, stack: *const usize) -> ! {
    let name = match number {
        DIVISION_ERROR => "division error",
        ABORT => "abort",
        _ => "stack overflow",
    };
    report_fault(name, address, trace(stack, (address >> 16) as u16))
}

/// The words of the stack from which cargo-dos works out the callers of a panic.
pub fn trace_panic(_: &PanicInfo) -> impl AsRef<[u32]> {
    trace(core::ptr::null(), 0)
}

/// The words that may be return addresses, for the code in `segment` that was running at `stack`.
#[inline(always)]
fn trace(stack: *const usize, segment: u16) -> &'static [u32] {
    // SAFETY: the routine has written that many notes there. Only another crash writes them again,
    // and that never returns.
    unsafe {
        core::slice::from_raw_parts(&raw const m2v_fault_stack, m2v_note_stack(stack, segment))
    }
}
