//! Copying pixels from one canvas to another.

use super::store::Layout;
use super::{Area, Canvas, Point, Rect, Span};
use crate::sys::{FarPtr, loops};

/// Pixels carried at a time between two canvases that are both out of direct reach.
const RELAY_PIXELS: u16 = 128;

impl Canvas {
    /// Copies all of `source`, with its top left corner at `to`.
    ///
    /// # Panics
    /// If the two pixel formats differ.
    #[track_caller]
    pub fn blit(&mut self, source: &Canvas, to: Point) {
        self.blit_part(source, source.bounds(), to);
    }

    /// Copies `part` of `source`, with the part's top left corner at `to`.
    ///
    /// # Panics
    /// If the two pixel formats differ.
    #[track_caller]
    pub fn blit_part(&mut self, source: &Canvas, part: Rect, to: Point) {
        assert!(self.format() == source.format(), "blit between different pixel formats");
        if let Some((from, to)) = self.clip_blit(source, part, to) {
            // SAFETY: both areas are clipped and of one size, and the formats are equal.
            unsafe { self.copy_area(to, source, from) }
        }
    }

    /// The areas of `source` and of `self` that remain of a blit, which have the same size.
    pub(super) fn clip_blit(&self, source: &Canvas, part: Rect, to: Point) -> Option<(Area, Area)> {
        let from = source.clip(part)?;
        let x = to.x.checked_add_unsigned(part.x.abs_diff(from.x.into()))?;
        let y = to.y.checked_add_unsigned(part.y.abs_diff(from.y.into()))?;
        let to = self.clip(Rect::new(x, y, from.width.into(), from.height.into()))?;
        let x = from.x + x.abs_diff(to.x.into()) as u16;
        let y = from.y + y.abs_diff(to.y.into()) as u16;
        Some((Area { x, y, ..to }, to))
    }

    /// # Safety
    /// The areas must be of one size and lie on their canvases, which must have one format.
    unsafe fn copy_area(&mut self, to: Area, source: &Canvas, from: Area) {
        let format = self.format();
        let corner = |canvas: &Canvas, area: Area| match canvas.layout() {
            Layout::Packed(rows) => Some(rows.at(format.bytes_in(area.x), area.y)),
            _ => None,
        };
        let (to_rows, from_rows) = (corner(self, to), corner(source, from));
        if let (Some(to_rows), Some(from_rows)) = (to_rows, from_rows) {
            let bytes = format.bytes_in(to.width);
            // SAFETY: the caller's promise; `&mut self` rules out an overlap.
            return unsafe { loops::copy_rows(to_rows, from_rows, bytes, to.height) };
        }
        for row in 0..to.height {
            // SAFETY: as above, for one row of each area.
            unsafe {
                match (to_rows, from_rows) {
                    (_, Some(rows)) => self.store.write(to.row(row), rows.at(0, row).start),
                    (Some(rows), _) => source.store.read(from.row(row), rows.at(0, row).start),
                    _ => self.relay(to.row(row), source, from.row(row)),
                }
            }
        }
    }

    /// # Safety
    /// As for `copy_area`, with spans.
    unsafe fn relay(&mut self, to: Span, source: &Canvas, from: Span) {
        let mut pixels = [0; RELAY_PIXELS as usize * 4];
        let pixels = FarPtr::from_mut_slice(&mut pixels);
        for done in (0..to.length).step_by(RELAY_PIXELS.into()) {
            let length = (to.length - done).min(RELAY_PIXELS);
            // SAFETY: each piece lies within its span, and fits `pixels` in any format.
            unsafe {
                source.store.read(Span { x: from.x + done, length, ..from }, pixels);
                self.store.write(Span { x: to.x + done, length, ..to }, pixels);
            }
        }
    }
}
