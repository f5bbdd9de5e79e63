//! The 8086's loops for bit planes, from asm/i8086/planar.asm, drawing.asm and glyphs.asm.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).

use crate::Area;
use crate::loops::Rows;
use crate::loops::blits::Blit;
use crate::loops::drawing::{Ink, Lettering, LineWalk};
use crate::loops::effects::ColorKey;
use crate::loops::reference;
use crate::store::Planar;

unsafe extern "C" {
    #[link_name = "m2v_split_area"]
    pub fn split_area(to: &Planar, from: &Rows, blit: &Blit, key: &ColorKey);
    #[link_name = "m2v_copy_planar_masked"]
    pub fn copy_masked(to: &Planar, from: &Planar, blit: &Blit, key: &ColorKey);
    #[link_name = "m2v_copy_stencilled"]
    pub fn copy_stencilled(to: &Planar, from: &Planar, blit: &Blit);
    #[link_name = "m2v_join_groups"]
    pub fn join_groups(to: &Rows, from: &Planar, area: &Area);
    #[link_name = "m2v_draw_planar_line"]
    pub fn draw_line(ink: &Ink, walk: &LineWalk);
    fn m2v_fill_planar_word(to: &Planar, area: &Area, index: u8);
    fn m2v_stamp_planar(ink: &Ink, lettering: &Lettering, codes: *const u8, count: usize);
}

#[inline(always)]
pub unsafe fn stamp(ink: &Ink, lettering: &Lettering, codes: &[u8]) {
    // SAFETY: the box is writable, the strips are readable, and the routine reads only these codes.
    unsafe { m2v_stamp_planar(ink, lettering, codes.as_ptr(), codes.len()) }
}

#[inline(never)]
pub unsafe fn fill_area(to: &Planar, area: &Area, index: u8) {
    // SAFETY: the area lies on the planes, and the routine gets one that a word of each covers.
    unsafe {
        match area.x % 8 + area.width {
            ..=16 => m2v_fill_planar_word(to, area, index),
            _ => reference::planar::fill_area(to, area, index),
        }
    }
}
