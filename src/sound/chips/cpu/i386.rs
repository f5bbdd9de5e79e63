//! Writing to the chips, in plain Rust.

use super::desk::Writer;
use super::log::Write;
use crate::sound::tone::{self, TONE, User};
use crate::sys::{FarPtr, ports};
use crate::time::ticker::QuickRoutine;

// A 386 plays everything in Rust.
pub const PLAY_MUSIC: Option<QuickRoutine> = None;
pub const PLAY_OPL_EFFECT: Option<QuickRoutine> = None;
pub const PLAY_SN76489_EFFECT: Option<QuickRoutine> = None;

/// # Safety
/// It asks nothing on this CPU, which always needs the full waits.
pub unsafe fn choose_opl_writer(_port: u16) -> Writer {
    write_opl
}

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

pub extern "C" fn write_speaker(write: Write, _port: u16) {
    match write.register() {
        0 => TONE.low_byte.set(write.value()),
        _ => tone::set(User::Audio, u16::from_le_bytes([TONE.low_byte.get(), write.value()])),
    }
}

/// What [`write_speaker`] takes in the place of a port.
pub fn speaker_port() -> u16 {
    0
}

/// An address in the form that a cursor keeps.
#[derive(Clone, Copy)]
pub struct Place(FarPtr);

impl Place {
    pub const fn new(address: FarPtr) -> Self {
        Self(address)
    }

    pub const fn address(self) -> FarPtr {
        self.0
    }

    /// # Safety
    /// The byte must be readable.
    #[inline(always)]
    pub unsafe fn read_byte(self) -> u8 {
        // SAFETY: this reads that byte and no other.
        unsafe { self.0.read() }
    }
}
