//! The first Rust that runs.

use super::real::{self, Address};
use super::{Global, at_exit, exit, target};

const CTRL_BREAK: u8 = 0x1B;

static OLD_CTRL_BREAK: Global<Address> = Global::new(Address::new(0, 0));

unsafe extern "Rust" {
    /// Made by `#[move2vid::main]`.
    safe fn m2v_main() -> u8;
}

/// Called by the target's start-up code.
#[unsafe(no_mangle)]
extern "C" fn m2v_start() -> ! {
    target::catch_faults();
    catch_ctrl_break();
    exit(m2v_main())
}

fn catch_ctrl_break() {
    OLD_CTRL_BREAK.set(real::vector(CTRL_BREAK));
    // SAFETY: this is the handler that was there.
    at_exit(|| unsafe { real::set_vector(CTRL_BREAK, OLD_CTRL_BREAK.get()) });
    // SAFETY: the handler only sets a flag, and the hook above takes it out.
    unsafe { real::set_vector(CTRL_BREAK, target::break_handler()) };
}
