//! I/O ports.
//!
//! # Safety
//! A port can start DMA, reset the machine or upset a driver. Each caller must know what its
//! port does.
#![allow(clippy::missing_safety_doc, reason = "the module says it once")]

use super::shim;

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
    // SAFETY: the caller's promise; the pointer and length are a slice's.
    unsafe { shim::outportsb(port, bytes.as_ptr(), bytes.len() as u32) }
}
