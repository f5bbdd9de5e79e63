//! I/O ports.
//!
//! # Safety
//! A port can start DMA, reset the machine or upset a driver. Each caller of the functions here
//! must know what its port does. [`Port`] covers those that can do no such harm.
#![allow(clippy::missing_safety_doc, reason = "the module says it once")]

use super::shim;

/// A port of a device that cannot reach memory, which makes it safe to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port(u16);

impl Port {
    /// The port `number`, if it is the game port's (201h), a parallel port's (278h, 378h or 3BCh,
    /// and the one after), an MPU-401's (330h and 331h) or an AdLib's (388h to 38Bh).
    pub const fn new(number: u16) -> Option<Self> {
        match number {
            0x201 | 0x278..=0x279 | 0x378..=0x379 | 0x3BC..=0x3BD => Some(Self(number)),
            0x330..=0x331 | 0x388..=0x38B => Some(Self(number)),
            _ => None,
        }
    }

    /// Reads a byte.
    #[inline]
    pub fn read(self) -> u8 {
        // SAFETY: `new` lets only harmless ports through.
        unsafe { read(self.0) }
    }

    /// Writes a byte.
    #[inline]
    pub fn write(self, value: u8) {
        // SAFETY: `new` lets only harmless ports through.
        unsafe { write(self.0, value) }
    }
}

/// Reads a byte.
#[inline]
pub unsafe fn read(port: u16) -> u8 {
    // SAFETY: the caller's promise.
    unsafe { shim::inportb(port) }
}

/// Reads a word.
#[inline]
pub unsafe fn read_word(port: u16) -> u16 {
    // SAFETY: the caller's promise.
    unsafe { shim::inportw(port) }
}

/// Writes a byte.
#[inline]
pub unsafe fn write(port: u16, value: u8) {
    // SAFETY: the caller's promise.
    unsafe { shim::outportb(port, value) }
}

/// Writes a word: its low byte to `port`, and its high byte to the next.
#[inline]
pub unsafe fn write_word(port: u16, value: u16) {
    // SAFETY: the caller's promise.
    unsafe { shim::outportw(port, value) }
}

/// Writes each byte with an `OUT` of its own, which slow devices need.
#[inline]
pub unsafe fn write_each(port: u16, bytes: &[u8]) {
    for piece in bytes.chunks(u16::MAX.into()) {
        // SAFETY: the caller's promise; the pointer and length are a slice's.
        unsafe { shim::outportsb(port, piece.as_ptr(), piece.len() as u16) }
    }
}
