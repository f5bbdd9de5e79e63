//! The first Rust that runs.

use super::real::{self, Address};
use super::{Global, at_exit, exit, target};

const CTRL_BREAK: u8 = 0x1B;

static OLD_CTRL_BREAK: Global<Address> = Global::new(Address::new(0, 0));

unsafe extern "C" {
    /// Made by `#[move2vid::main]`, or by rustc for the tests of a library. Neither uses arguments.
    safe fn main(count: core::ffi::c_int, arguments: *const *const u8) -> core::ffi::c_int;
}

/// Called by the target's start-up code.
#[unsafe(no_mangle)]
extern "C" fn m2v_start() -> ! {
    target::catch_faults();
    catch_ctrl_break();
    exit(main(0, core::ptr::null()) as u8)
}

fn catch_ctrl_break() {
    OLD_CTRL_BREAK.set(real::vector(CTRL_BREAK));
    // SAFETY: this is the handler that was there.
    at_exit(|| unsafe { real::set_vector(CTRL_BREAK, OLD_CTRL_BREAK.get()) });
    // SAFETY: the handler only sets a flag, and the hook above takes it out.
    unsafe { real::set_vector(CTRL_BREAK, target::break_handler()) };
}
