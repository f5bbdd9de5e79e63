//! The 8086's drawing loops, which are in asm/i8086/drawing.asm and glyphs.asm.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).
#![allow(
    missing_docs,
    clippy::missing_safety_doc,
    reason = "the reference implementations have the docs"
)]

use crate::loops::drawing::{Extent, Ink, Lettering, LineWalk, Scan};
pub use crate::loops::reference::drawing::mirror;

/// The 8086's loops are all linked, and reach only packed pixels of up to 8 bits.
#[inline(always)]
pub fn reaches(bits: usize) -> bool {
    matches!(bits, 1..=8)
}

/// The 8086 fills areas without ink.
#[inline(always)]
pub fn has_ink() -> bool {
    false
}

#[inline(always)]
pub fn note_pixels(_: usize) {}

unsafe extern "C" {
    fn m2v_fill_column(ink: &Ink, height: u16);
    fn m2v_fill_extents(ink: &Ink, top: u16, first: *const Extent, count: usize, step: isize);
    #[link_name = "m2v_draw_line"]
    pub fn draw_line(ink: &Ink, walk: &LineWalk);
    fn m2v_stamp(ink: &Ink, lettering: &Lettering, codes: *const u8, count: usize);
    #[link_name = "m2v_count_alike"]
    pub fn count_alike(ink: &Ink, scan: &Scan) -> u16;
}

#[inline(always)]
pub unsafe fn fill_block(ink: &Ink, width: u16, height: u16) {
    // SAFETY: the block is writable and not empty, and a step of 0 gives every row its one extent.
    unsafe {
        match width {
            1 => m2v_fill_column(ink, height),
            _ => m2v_fill_extents(ink, 0, &[0, width], height.into(), 0),
        }
    }
}

#[inline(always)]
pub unsafe fn fill_extents(ink: &Ink, top: u16, extents: &[Extent], reversed: bool) {
    const STEP: isize = size_of::<Extent>() as isize;
    let (first, step) = if reversed { (extents.len() - 1, -STEP) } else { (0, STEP) };
    // SAFETY: there is at least one extent, so `first` and every step stay in the slice, and their
    // pixels are writable.
    unsafe { m2v_fill_extents(ink, top, extents.as_ptr().add(first), extents.len(), step) }
}

#[inline(always)]
pub unsafe fn stamp(ink: &Ink, lettering: &Lettering, codes: &[u8]) {
    // SAFETY: the box is writable, the strips are readable, and the routine reads only these codes.
    unsafe { m2v_stamp(ink, lettering, codes.as_ptr(), codes.len()) }
}
