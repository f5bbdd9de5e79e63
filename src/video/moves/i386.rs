//! The 386's moves, which are in asm/i386/moves.S.
//!
//! # Safety
//! Each has the rules of its reference implementation in [`plain`](super::plain).
#![allow(missing_docs, clippy::missing_safety_doc, reason = "the references have the docs")]

pub use super::plain::{copy_bit_planes, copy_packed};
use super::{BANK_BYTES, DirectColors, ExpandedBatch, Interleaving};
use crate::graphics::loops::{Patch, Rows};
use crate::sys::FarPtr;

/// One bank gets its share of this many rows before the next does.
const BAND_ROWS: usize = 32;

unsafe extern "C" {
    fn m2v_gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u32);
    fn m2v_copy_bank(
        to: FarPtr,
        from: FarPtr,
        bytes: usize,
        rows: usize,
        gap: usize,
        from_gap: usize,
    );
    fn m2v_expand_2(to: FarPtr, from: FarPtr, count: usize, colors: &DirectColors);
    fn m2v_expand_3(to: FarPtr, from: FarPtr, count: usize, colors: &DirectColors);
    fn m2v_expand_4(to: FarPtr, from: FarPtr, count: usize, colors: &DirectColors);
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

#[inline(always)]
pub unsafe fn expand(to: FarPtr, from: FarPtr, count: usize, size: usize, colors: &DirectColors) {
    // SAFETY: both have `count` pixels, and each arm is for those of its size.
    unsafe {
        match size {
            2 => m2v_expand_2(to, from, count, colors),
            3 => m2v_expand_3(to, from, count, colors),
            _ => m2v_expand_4(to, from, count, colors),
        }
    }
}

#[inline(always)]
pub unsafe fn expand_batch(
    to: &mut ExpandedBatch,
    from: FarPtr,
    count: usize,
    size: usize,
    colors: &DirectColors,
) {
    // SAFETY: `from` has `count` indices, which are no more than a batch.
    unsafe { expand(FarPtr::from_mut_slice(to), from, count, size, colors) }
}

pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
    let (banks, pitch) = (1 << (to.bank_shift % 4), usize::from(to.pitch));
    for patch in patches {
        let (column, bytes) = to.words(patch);
        let (gap, from_gap) = (pitch - bytes, pitch * banks - bytes);
        let (mut top, bottom) = (usize::from(patch.top), usize::from(patch.bottom));
        while top < bottom {
            let end = bottom.min(top + BAND_ROWS);
            for row in top..end.min(top + banks) {
                let to = to
                    .start
                    .offset((row % banks * BANK_BYTES + row / banks * pitch + column) as u32);
                let (from, count) =
                    (from.offset((row * pitch + column) as u32), (end - 1 - row) / banks + 1);
                // SAFETY: these are the band's rows in one bank, which both sides have.
                unsafe { m2v_copy_bank(to, from, bytes, count, gap, from_gap) };
            }
            top = end;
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
