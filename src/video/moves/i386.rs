//! The 386's moves, which are in asm/i386/moves.S.
//!
//! # Safety
//! Each has the rules of its reference implementation in [`plain`](super::plain).
#![allow(missing_docs, clippy::missing_safety_doc, reason = "the references have the docs")]

use super::Interleaving;
pub use super::plain::copy_bit_planes;
use crate::graphics::loops::{Patch, Rows, copy_rows};
use crate::sys::FarPtr;

/// One bank gets its share of this many rows before the next does.
const BAND_ROWS: u16 = 32;

unsafe extern "C" {
    fn m2v_gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u32);
    fn m2v_move_planes(
        to: FarPtr,
        from0: FarPtr,
        from1: FarPtr,
        from2: FarPtr,
        from3: FarPtr,
        count: usize,
        band: usize,
        run: unsafe extern "C" fn(),
    );
    // These take their arguments in registers, so only the routine above may call them.
    fn m2v_gather_run();
    fn m2v_copy_run();
}

#[inline]
pub unsafe fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16) {
    // SAFETY: both sides have these rows, and `bytes` is within the unrolled steps.
    unsafe { m2v_gather_rows(to, from, bytes, count.into()) }
}

pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
    let (banks, pitch) = (1 << to.bank_shift, usize::from(to.pitch));
    for patch in patches {
        let (column, bytes) = to.words(patch);
        for (top, rows) in patch.bands(BAND_ROWS) {
            for first in 0..rows.min(banks) {
                let start = Rows { start: from, pitch }.address(column, top + first);
                let from = Rows { start, pitch: pitch << to.bank_shift };
                let count = (rows - first).div_ceil(banks);
                // SAFETY: these are the rectangle's rows in one bank, which both sides have.
                unsafe { copy_rows(&to.at(column, top + first), &from, bytes, count) }
            }
        }
    }
}

#[inline]
pub unsafe fn gather_planes(to: FarPtr, from: &[FarPtr; 4], count: usize, band: usize) {
    // SAFETY: the sources and the planes have `count` bytes, and the display is the caller's.
    unsafe { m2v_move_planes(to, from[0], from[1], from[2], from[3], count, band, m2v_gather_run) }
}

#[inline]
pub unsafe fn copy_planes(to: FarPtr, from: &[FarPtr; 4], count: usize, band: usize) {
    // SAFETY: the sources and the planes have `count` bytes, and the display is the caller's.
    unsafe { m2v_move_planes(to, from[0], from[1], from[2], from[3], count, band, m2v_copy_run) }
}

/// Writes the word at offset 0 of a real-mode segment, which must be writable.
#[inline(always)]
pub unsafe fn poke_first_word(segment: u16, word: u16) {
    // SAFETY: the word is writable.
    unsafe { FarPtr::from_real(segment, 0).write(word) }
}
