//! Writing to the chips, in plain Rust.

use super::log::Write;
use crate::sys::ports;
use crate::time::ticker::QuickRoutine;

/// A 386 plays all music in Rust.
pub const PLAY_BATCH: Option<QuickRoutine> = None;

/// An ISA read lasts over 0.66 µs on any CPU, so these give an OPL2 the 3.3 and 23 that it needs.
///
/// # Safety
/// `port` must be the address port of one of an OPL's banks, and interrupts must be off.
pub unsafe extern "C" fn write_opl(write: Write, port: u16) {
    for (to, byte, reads) in [(port, write.register(), 6), (port + 1, write.value(), 35)] {
        // SAFETY: an OPL's ports reach nothing but the chip.
        unsafe {
            ports::write(to, byte);
            (0..reads).for_each(|_| _ = ports::read(port));
        }
    }
}

/// The chip holds the bus until it is ready, so this need not wait.
///
/// # Safety
/// `port` must be an SN76489's.
pub unsafe extern "C" fn write_sn76489(write: Write, port: u16) {
    // SAFETY: the port reaches nothing but the chip.
    unsafe { ports::write(port, write.value()) }
}
