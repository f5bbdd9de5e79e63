//! The fast paths of the shapes that are so simple that clipping them would be most of their work.

use super::claim::{claim, is_claimed};
use super::keep_jump;
use crate::loops::drawing::{self, Ink};
use crate::{Canvas, Color, Point, Rect};

impl Canvas {
    /// The ink, with its corner at a pixel of the view.
    ///
    /// # Safety
    /// The canvas must have ink.
    #[inline(always)]
    unsafe fn ink_at(&mut self, at: Point, color: Color) -> &Ink {
        let [x, y] = self.view.origin;
        // SAFETY: there is ink.
        let ink = unsafe { self.ink.as_mut().unwrap_unchecked() };
        ink.dip(x.wrapping_add(at.x as u16), y.wrapping_add(at.y as u16), color)
    }
}

/// The body of [`Canvas::fill_rect`].
#[inline(always)]
pub fn fill_rect(canvas: &mut Canvas, rect: &Rect, color: Color) {
    let (at, Rect { width, height, .. }) = (rect.top_left(), *rect);
    let has_ink = drawing::has_ink() && canvas.ink.is_some();
    if !is_positive(width, height) || !has_ink || !claim(canvas, at, width, height) {
        return clip_and_fill(canvas, rect, color);
    }
    // SAFETY: there is ink, and the rectangle is writable and not empty.
    unsafe { drawing::fill_block(canvas.ink_at(at, color), width as u16, height as u16) }
}

/// Whether both sides are positive, by one test. The least `i32` passes, and fails every claim.
#[inline(always)]
pub fn is_positive(width: i32, height: i32) -> bool {
    width.wrapping_sub(1) | height.wrapping_sub(1) >= 0
}

/// This is apart so that the fast path has the registers to itself.
#[inline(never)]
fn clip_and_fill(canvas: &mut Canvas, rect: &Rect, color: Color) {
    if let Some(area) = super::clip_edges(rect, &canvas.view.writable) {
        let area = canvas.mark_dirty(area);
        // SAFETY: the area is clipped, and so is not empty.
        unsafe { canvas.fill_area(area, color) }
    }
}

/// Draws the outline of a rectangle that is not empty, if all of that is already dirty. Otherwise
/// only its edges are worth recording. Returns whether it has drawn.
#[inline(always)]
pub fn draw_frame(canvas: &mut Canvas, rect: &Rect, color: Color) -> bool {
    let (at, Rect { width, height, .. }) = (rect.top_left(), *rect);
    if width < 2 || height < 3 || canvas.ink.is_none() || !is_claimed(canvas, at, width, height) {
        return false;
    }
    // SAFETY: there is ink, and the rectangle is writable and large enough.
    unsafe { drawing::draw_frame(canvas.ink_at(at, color), width as usize, height as usize) };
    true
}

/// Draws a line, if it needs no clipping. Returns whether it has.
#[inline(always)]
pub fn draw_whole_line(canvas: &mut Canvas, from: &Point, to: &Point, color: Color) -> bool {
    let (mut top, mut bottom) = (*from, *to);
    if (top.x | top.y | bottom.x | bottom.y) >> 16 != 0 || canvas.ink.is_none() {
        return false;
    }
    if top.y > bottom.y {
        keep_jump();
        (top, bottom) = (bottom, top);
    }
    let (right, down) = (bottom.x - top.x, bottom.y - top.y);
    let (corner, width) = (Point::new(top.x + (right & right >> 31), top.y), right.abs() + 1);
    if !claim(canvas, corner, width, down + 1) {
        return false;
    }
    // SAFETY: there is ink, and the line's box is writable.
    unsafe {
        if right == 0 || down == 0 {
            drawing::fill_block(canvas.ink_at(corner, color), width as u16, down as u16 + 1);
        } else {
            drawing::draw_whole_line(canvas.ink_at(top, color), right as isize, down as usize);
        }
    }
    true
}
