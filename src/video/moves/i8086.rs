//! The 8086's moves, which are in asm/i8086/moves.asm.
//!
//! # Safety
//! Each has the rules of its reference implementation in [`plain`](super::plain).
#![allow(missing_docs, clippy::missing_safety_doc, reason = "the references have the docs")]

use super::Interleaving;
use super::plain::move_planes;
use crate::graphics::loops::{Patch, Rows, copy, gather};
use crate::graphics::store::Planar;
use crate::sys::FarPtr;

unsafe extern "C" {
    #[link_name = "m2v_gather_rows"]
    pub fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16);
    fn m2v_copy_interleaved(from: FarPtr, to: &Interleaving, count: usize, list: *const Patch);
    fn m2v_copy_bit_planes(to: &Rows, from: &Planar, list: *const Patch, count: usize);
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
