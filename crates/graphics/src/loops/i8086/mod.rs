//! The 8086's hot loops, most of which are in asm/i8086/loops.asm.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).
#![allow(
    missing_docs,
    clippy::missing_safety_doc,
    reason = "the reference implementations have the docs"
)]

pub mod blits;
pub mod raster;

pub use super::reference::{pack, scatter, shift_left, unpack};
use super::{Pattern, Rows};
use move2vid_far::FarPtr;

unsafe extern "C" {
    #[link_name = "m2v_copy_rows"]
    pub fn copy_rows(to: &Rows, from: &Rows, bytes: usize, count: u16);
    fn m2v_expand_runs(packed: *const u8, row: *mut u8, pixels: usize) -> u32;
    fn m2v_gather(to: FarPtr, from: FarPtr, count: usize);
    fn m2v_fill_rows(to: &Rows, pattern: u16, bytes: usize, count: u16);
    fn m2v_fill_wide(to: &Rows, pattern: &Pattern, bytes: usize, count: u16);
    fn m2v_split_two_bits(to: *mut u8, groups: usize, from: FarPtr);
    fn m2v_split_four_bits(to: *mut u8, groups: usize, from: FarPtr);
}

#[inline]
pub unsafe fn gather(to: FarPtr, from: FarPtr, count: usize) {
    // SAFETY: `to` has `count` bytes and `from` has every fourth, and the routine touches no
    // others.
    unsafe { m2v_gather(to, from, count) }
}

pub unsafe fn fill_rows(to: &Rows, pattern: &Pattern, bytes: usize, count: u16) {
    let [a, b, c, d] = pattern.first;
    let word = u16::from_le_bytes([a, b]);
    // SAFETY: the rows' bytes are writable, and both routines keep to them. A three-byte pattern
    // passes the test only if its bytes are equal.
    unsafe {
        if word == u16::from_le_bytes([c, d]) {
            m2v_fill_rows(to, word, bytes, count)
        } else {
            m2v_fill_wide(to, pattern, bytes, count)
        }
    }
}

#[inline]
pub unsafe fn split_bits(to: &mut [u8], from: FarPtr, bits: u8) {
    // SAFETY: `from` has as many bytes as `to`, and each routine handles only the whole groups in
    // those.
    unsafe {
        if bits == 2 {
            m2v_split_two_bits(to.as_mut_ptr(), to.len() / 2, from)
        } else {
            m2v_split_four_bits(to.as_mut_ptr(), to.len() / 4, from)
        }
    }
}

#[inline(always)]
pub fn expand_runs(packed: &[u8], row: &mut [u8]) -> (usize, usize) {
    let pixels = super::reference::safe_pixels(packed, row);
    // SAFETY: the row has that many pixels, and `packed` has two bytes for each.
    let counts = unsafe { m2v_expand_runs(packed.as_ptr(), row.as_mut_ptr(), pixels) };
    ((counts >> 16) as usize, usize::from(counts as u16))
}
