//! The 8086's moves, which are in asm/i8086/moves.asm.
//!
//! # Safety
//! Each has the rules of its reference implementation in [`plain`](super::plain).
#![allow(missing_docs, clippy::missing_safety_doc, reason = "the references have the docs")]

use super::plain::move_planes;
use super::{DirectColors, ExpandedBatch, Interleaving};
use crate::graphics::PixelFormat;
use crate::graphics::loops::{Patch, Rows, copy, gather};
use crate::graphics::store::Planar;
use crate::sys::FarPtr;
use crate::video::cpu::EXPANDED_PIXELS;

unsafe extern "C" {
    #[link_name = "m2v_gather_rows"]
    pub fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16);
    fn m2v_copy_interleaved(from: FarPtr, to: &Interleaving, count: usize, list: *const Patch);
    fn m2v_copy_bit_planes(to: &Rows, from: &Planar, list: *const Patch, count: usize);
    fn m2v_copy_packed(to: &Rows, from: &Rows, list: *const Patch, count: usize);
    fn m2v_poke_first_word(segment: u16, word: u16);
}

#[inline(always)]
pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
    // SAFETY: the patches lie on both, and the slice gives their true number.
    unsafe { m2v_copy_interleaved(from, to, patches.len(), patches.as_ptr()) }
}

#[inline(always)]
pub unsafe fn copy_bit_planes(to: &Rows, from: &Planar, patches: &[Patch]) {
    // SAFETY: the patches lie on both, and the slice gives their true number.
    unsafe { m2v_copy_bit_planes(to, from, patches.as_ptr(), patches.len()) }
}

#[inline(always)]
pub unsafe fn copy_packed(to: &Rows, from: &Rows, patches: &[Patch], format: PixelFormat, _: u16) {
    debug_assert!(format.storage_bits() == 8 && to.pitch == from.pitch);
    // SAFETY: the patches lie on both, and the slice gives their true number.
    unsafe { m2v_copy_packed(to, from, patches.as_ptr(), patches.len()) }
}

#[inline]
pub unsafe fn gather_planes(to: FarPtr, from: &[FarPtr; 4], count: usize, band: usize) {
    // SAFETY: the sources and the planes have `count` bytes, and the display is the caller's.
    unsafe { move_planes(to, from, count, band, 4, gather) }
}

#[inline]
pub unsafe fn copy_planes(to: FarPtr, from: &[FarPtr; 4], count: usize, band: usize) {
    // SAFETY: the sources and the planes have `count` bytes, and the display is the caller's.
    unsafe { move_planes(to, from, count, band, 1, copy) }
}

/// Writes the word at offset 0 of a real-mode segment, which must be writable.
#[inline(always)]
pub unsafe fn poke_first_word(segment: u16, word: u16) {
    // SAFETY: the word is writable.
    unsafe { m2v_poke_first_word(segment, word) }
}

/// Expands in batches, by way of the stack, which is quicker to reach than far memory.
pub unsafe fn expand(to: FarPtr, from: FarPtr, count: usize, size: usize, colors: &DirectColors) {
    let mut pixels: ExpandedBatch = [0; _];
    for done in (0..count).step_by(EXPANDED_PIXELS) {
        let (count, done) = (EXPANDED_PIXELS.min(count - done), done as u32);
        // SAFETY: the piece is part of both runs and fits the batch.
        unsafe {
            expand_batch(&mut pixels, from.offset(done), count, size, colors);
            copy(to.offset(done * size as u32), FarPtr::from_slice(&pixels), count * size);
        }
    }
}

pub unsafe fn expand_batch(
    to: &mut ExpandedBatch,
    from: FarPtr,
    count: usize,
    size: usize,
    colors: &DirectColors,
) {
    let mut indices = [0_u8; EXPANDED_PIXELS];
    // SAFETY: `from` has `count` indices, which are no more than a batch.
    unsafe { copy(FarPtr::from_mut_slice(&mut indices), from, count) };
    match size {
        2 => look_up::<2>(to, &indices, count, colors),
        3 => look_up::<3>(to, &indices, count, colors),
        _ => look_up::<4>(to, &indices, count, colors),
    }
}

/// Looks `count` indices up, eight at a time, which is twice as fast as a plain loop.
#[inline(always)]
fn look_up<const SIZE: usize>(
    pixels: &mut [u8],
    indices: &[u8],
    count: usize,
    colors: &DirectColors,
) {
    let pixels = pixels.as_chunks_mut::<SIZE>().0.as_chunks_mut::<8>().0;
    for (pixels, indices) in
        pixels.iter_mut().zip(indices.as_chunks::<8>().0).take(count.div_ceil(8))
    {
        let mut put = |at: usize| {
            pixels[at]
                .copy_from_slice(&colors[usize::from(indices[at])].get().to_le_bytes()[..SIZE])
        };
        let _ = [put(0), put(1), put(2), put(3), put(4), put(5), put(6), put(7)];
    }
}
