//! The fast path of a drawing call that needs no clipping.
//!
//! Such a call *claims* its rectangle, which checks that it is writable and makes it dirty. A canvas
//! remembers bounds within which both are already so, and most claims end there.

use super::holds;
use crate::dirty::Edges;
use crate::loops::{self, Rows, blits};
use crate::sprite::{Code, Runs};
use crate::{Area, Canvas, Point, Rect};

/// The edges of a rectangle in the view's coordinates. None is negative.
pub struct Bounds {
    left: i32,
    top: i32,
    right: u32,
    bottom: u32,
}

impl Bounds {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    #[inline(always)]
    pub fn forget(&mut self) {
        self.right = 0;
    }
}

/// Whether a rectangle is known to be writable and dirty. Its sides must be positive.
#[inline(always)]
pub fn is_claimed(canvas: &Canvas, Point { x, y }: Point, width: i32, height: i32) -> bool {
    let known = &canvas.hot.claimed;
    x >= known.left
        && x as u32 + width as u32 <= known.right
        && y >= known.top
        && y as u32 + height as u32 <= known.bottom
}

/// Records a rectangle as dirty, if all of it is writable. Returns whether it is. Its sides must be
/// positive.
#[inline(always)]
pub fn claim(canvas: &mut Canvas, at: Point, width: i32, height: i32) -> bool {
    is_claimed(canvas, at, width, height) || claim_other(canvas, at.x, at.y, width, height)
}

#[cold]
#[inline(never)]
fn claim_other(canvas: &mut Canvas, x: i32, y: i32, width: i32, height: i32) -> bool {
    let limits = &canvas.view.writable;
    if !(holds(x, width, limits.x, limits.width) && holds(y, height, limits.y, limits.height)) {
        return false;
    }
    let corner = canvas.view.place(Area { x: x as u16, y: y as u16, ..Area::EMPTY });
    let (left, top) = (usize::from(corner.x), usize::from(corner.y));
    let edges = Edges { left, top, right: left + width as usize, bottom: top + height as usize };
    match &mut canvas.dirty {
        Some(list) if !list.latest.covers(&edges) => {
            list.latest = edges;
            (list.recorder.0)(list);
        }
        _ => canvas.claim_latest(),
    }
    true
}

impl Canvas {
    /// The writable part of the latest dirty rectangle, which must have one, in the view's
    /// coordinates.
    #[inline(always)]
    pub(super) fn writable_part_of_latest(&self) -> Area {
        let writable = Edges::of_area(&self.view.place(self.view.writable));
        let latest = self.dirty.as_ref().map_or(&writable, |dirty| &dirty.latest);
        let (left, top) = (latest.left.max(writable.left), latest.top.max(writable.top));
        Area {
            x: (left as u16).wrapping_sub(self.view.origin[0]),
            y: (top as u16).wrapping_sub(self.view.origin[1]),
            width: (latest.right.min(writable.right) - left) as u16,
            height: (latest.bottom.min(writable.bottom) - top) as u16,
        }
    }

    #[inline(never)]
    fn claim_latest(&mut self) {
        let Edges { left, top, right, bottom } = Edges::of_area(&self.writable_part_of_latest());
        let (left, top, right, bottom) = (left as i32, top as i32, right as u32, bottom as u32);
        self.hot.claimed = Bounds { left, top, right, bottom };
    }
}

/// Claims a rectangle, if the canvas has packed pixels of whole bytes. Returns the rows
/// from its corner on. Its sides must be positive.
#[inline(always)]
pub fn claim_rows(canvas: &mut Canvas, at: Point, width: i32, height: i32) -> Option<Rows> {
    let is_plain = canvas.hot.readable.size() != 0;
    (is_plain && claim(canvas, at, width, height)).then(|| canvas.hot.readable.rows_at(at))
}

/// The rows from the corner of a rectangle on, and the bytes of each pixel, if all of it can be read
/// as packed pixels of whole bytes. Its sides must be positive.
#[inline(always)]
pub fn readable_rows(canvas: &Canvas, at: Point, width: i32, height: i32) -> Option<(Rows, usize)> {
    let window = &canvas.hot.readable;
    window.holds(at, width, height).then(|| (window.rows_at(at), window.size()))
}

/// Does [`Canvas::blit_part`] if nothing is clipped, and both canvases have packed pixels of the same
/// whole bytes. Returns whether that is so.
#[inline(always)]
pub fn blit_whole(target: &mut Canvas, source: &Canvas, part: &Rect, to: &Point) -> bool {
    let Some((to, from, bytes)) = target.claim_blit(source, part, to) else { return false };
    // SAFETY: both rectangles lie on their stores, and `&mut` rules out an overlap.
    unsafe { loops::copy_rows(&to, &from, bytes, part.height as u16) };
    true
}

/// Runs a sprite's code if the canvas has packed pixels of its format in whole bytes, and all of it
/// is in view. Returns whether that is so. The code must have been compiled from the runs.
#[inline(always)]
pub fn draw_whole_sprite(canvas: &mut Canvas, code: &Code, runs: &Runs, at: &Point) -> bool {
    if canvas.format.is_same(&runs.format)
        && let Some(rows) = claim_rows(canvas, *at, runs.width.into(), runs.height.into())
    {
        let x = (at.x as u16).wrapping_add(canvas.view.origin[0]);
        // SAFETY: the whole sprite is on the canvas, in its format, and memory is flat.
        unsafe { blits::run_compiled(&rows, 0, 0, code.version_at(x)) };
        return true;
    }
    false
}
