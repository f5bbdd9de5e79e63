//! Drawing calls that need no clipping, by asm/i8086/whole.asm. Such a call is mostly checks, and
//! compiled Rust takes nearly twice as long over them.

use core::mem::offset_of;

use crate::dirty::DirtyRects;
use crate::format::has_planar;
use crate::sprite::{Code, Runs};
use crate::store::Packed;
use crate::{Canvas, Point, Rect};

/// The start of any canvas.
type Head = Canvas<Packed>;

// The assembly's structures must agree with these.
const _: () = {
    assert!(offset_of!(Head, view) == 0 && offset_of!(Head, dirty) == 24);
    assert!(offset_of!(Head, format.storage_bits) == 26 && offset_of!(Head, layout) == 34);
    assert!(offset_of!(DirtyRects, latest) == 0 && offset_of!(DirtyRects, recorder) == 12);
    assert!(offset_of!(Runs, format) == 0 && offset_of!(Runs, width) == 8);
};

#[allow(improper_ctypes, reason = "the routines read only the fields that are checked above")]
unsafe extern "C" {
    fn m2v_blit_whole(target: *mut Head, source: *const Head, part: &Rect, to: &Point) -> bool;
    fn m2v_blit_whole_or_planar(
        target: *mut Head,
        source: *const Head,
        part: &Rect,
        to: &Point,
    ) -> bool;
    fn m2v_draw_whole_sprite(canvas: *mut Head, code: &Code, runs: &Runs, at: &Point) -> bool;
    fn m2v_set_pixel(x: u16, y: u16, canvas: *mut Head, index: u8) -> bool;
}

/// Does [`Canvas::blit_part`] if nothing is clipped, and the canvases have the same indexed pixels
/// in the same layout. Returns whether that is so.
#[inline(always)]
pub fn blit_whole(target: &mut Canvas, source: &Canvas, part: &Rect, to: &Point) -> bool {
    let (target, source) = ((&raw mut *target).cast(), (&raw const *source).cast());
    // SAFETY: the routines check that both areas are in view, and `&mut` rules out an overlap.
    unsafe {
        match has_planar() {
            true => m2v_blit_whole_or_planar(target, source, part, to),
            false => m2v_blit_whole(target, source, part, to),
        }
    }
}

/// Runs a sprite's code if the canvas has packed pixels of its format, and all of it is in view and
/// in reach. Returns whether that is so. The code must have been compiled from the runs.
#[inline(always)]
pub fn draw_whole_sprite(canvas: &mut Canvas, code: &Code, runs: &Runs, at: &Point) -> bool {
    // SAFETY: the routine checks the format, the view and the reach against the sprite's own.
    unsafe { m2v_draw_whole_sprite((&raw mut *canvas).cast(), code, runs, at) }
}

/// Does [`Canvas::set_pixel`] if the canvas has packed indices. Returns whether it has.
#[inline(always)]
pub fn set_index(x: u16, y: u16, canvas: &mut Canvas, index: u8) -> bool {
    // SAFETY: the routine clips the pixel to the view.
    unsafe { m2v_set_pixel(x, y, (&raw mut *canvas).cast(), index) }
}
