//! Copying pixels from one canvas to another.

use super::store::{Layout, Run};
use super::{Area, Canvas, Point, Rect};
use crate::sys::{FarPtr, loops};

/// Bytes carried at a time from a canvas that is out of direct reach.
const RELAY_BYTES: usize = 256;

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
            let (from, to) = (source.view.place(from), self.touch(to));
            // SAFETY: both areas are clipped and of one size, and the formats are equal.
            unsafe {
                if self.format().is_small() {
                    self.copy_bits(to, source, from)
                } else {
                    self.copy_bytes(&self.run(to.row(0)), source, &self.run(from.row(0)), to.height)
                }
            }
        }
    }

    /// The areas of `source`'s view and of this one that remain of a blit, which have the same size.
    pub(super) fn clip_blit(&self, source: &Canvas, part: Rect, to: Point) -> Option<(Area, Area)> {
        let from = part.clip(&source.view.readable)?;
        let x = to.x.checked_add_unsigned(part.x.abs_diff(from.x.into()))?;
        let y = to.y.checked_add_unsigned(part.y.abs_diff(from.y.into()))?;
        let to =
            Rect::new(x, y, from.width.into(), from.height.into()).clip(&self.view.writable)?;
        let x = from.x + x.abs_diff(to.x.into()) as u16;
        let y = from.y + y.abs_diff(to.y.into()) as u16;
        Some((Area { x, y, ..to }, to))
    }

    /// Copies a run in each of `rows` rows.
    ///
    /// # Safety
    /// The runs must be of one length, and those rows must lie on their canvases.
    pub(super) unsafe fn copy_bytes(&mut self, to: &Run, source: &Canvas, from: &Run, rows: u16) {
        let corner = |canvas: &Canvas, run: &Run| match canvas.layout() {
            Layout::Packed(rows) => Some(rows.at(run.column, run.row)),
            _ => None,
        };
        let (to_rows, from_rows) = (corner(self, to), corner(source, from));
        if let (Some(to_rows), Some(from_rows)) = (&to_rows, &from_rows) {
            // SAFETY: the caller's promise; `&mut self` rules out an overlap.
            return unsafe { loops::copy_rows(to_rows, from_rows, to.bytes, rows) };
        }
        for row in 0..rows {
            // SAFETY: as above, for one row.
            unsafe {
                match &from_rows {
                    Some(rows) => self.store.write(&to.below(row), rows.address(0, row)),
                    None => self.relay(to.below(row), source, from.below(row)),
                }
            }
        }
    }

    /// # Safety
    /// As for `copy_bytes`, with one row.
    unsafe fn relay(&mut self, mut to: Run, source: &Canvas, mut from: Run) {
        let mut carried = [0; RELAY_BYTES];
        let carried = FarPtr::from_mut_slice(&mut carried);
        let mut left = to.bytes;
        while left > 0 {
            let bytes = left.min(RELAY_BYTES);
            (to.bytes, from.bytes) = (bytes, bytes);
            // SAFETY: each piece lies within its run, and fits `carried`.
            unsafe {
                source.store.read(&from, carried);
                self.store.write(&to, carried);
            }
            (to.column, from.column, left) = (to.column + bytes, from.column + bytes, left - bytes);
        }
    }
}
