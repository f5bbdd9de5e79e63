//! One-byte pixels dealt out over four planes, as in the unchained VGA modes.

use super::{Layout, Store};
use crate::graphics::{Area, Span};
use crate::sys::FarPtr;
use crate::sys::loops::{self, Pattern, Rows};

/// The pixels of a run that fall in one plane.
pub struct PlanePart {
    /// The plane, 0 to 3.
    pub plane: u8,
    /// How far into the run the first of them is.
    pub skipped: u32,
    /// The first one's byte within the plane's row.
    pub column: u32,
    /// How many there are.
    pub count: u32,
}

impl PlanePart {
    /// Divides the run of `length` pixels from column `x`.
    pub fn of_run(x: u16, length: u16) -> impl Iterator<Item = Self> {
        (0..length.min(4)).map(move |skipped| Self {
            plane: ((x + skipped) % 4) as u8,
            skipped: skipped.into(),
            column: ((x + skipped) / 4).into(),
            count: (length - skipped).div_ceil(4).into(),
        })
    }
}

/// [`Store::read`] for planes that `open` makes readable.
///
/// # Safety
/// As for [`Store::read`]; the rows that `open` gives must cover the canvas.
pub unsafe fn read_planes(span: Span, to: FarPtr, open: impl Fn(u8) -> Rows) {
    for part in PlanePart::of_run(span.x, span.length) {
        let from = open(part.plane).at(part.column, span.y).start;
        // SAFETY: `part` names only pixels of the span.
        unsafe { loops::scatter(to.offset(part.skipped), from, part.count) }
    }
}

/// [`Store::write`] for planes that `open` makes writable.
///
/// # Safety
/// As for [`Store::write`]; the rows that `open` gives must cover the canvas.
pub unsafe fn write_planes(span: Span, from: FarPtr, open: impl Fn(u8) -> Rows) {
    for part in PlanePart::of_run(span.x, span.length) {
        let to = open(part.plane).at(part.column, span.y).start;
        // SAFETY: `part` names only pixels of the span.
        unsafe { loops::gather(to, from.offset(part.skipped), part.count) }
    }
}

/// Four planes in memory that someone else owns.
pub struct Split(pub [Rows; 4]);

impl Store for Split {
    unsafe fn fill(&mut self, area: Area, pattern: Pattern) {
        for part in PlanePart::of_run(area.x, area.width) {
            let to = self.0[usize::from(part.plane)].at(part.column, area.y);
            // SAFETY: `part` names only columns of the area, which lies on the canvas.
            unsafe { loops::fill_rows(to, pattern, part.count, area.height) }
        }
    }

    unsafe fn read(&self, span: Span, to: FarPtr) {
        // SAFETY: the caller's promise; the planes cover the canvas.
        unsafe { read_planes(span, to, |plane| self.0[usize::from(plane)]) }
    }

    unsafe fn write(&mut self, span: Span, from: FarPtr) {
        // SAFETY: the caller's promise; the planes cover the canvas.
        unsafe { write_planes(span, from, |plane| self.0[usize::from(plane)]) }
    }

    fn layout(&self) -> Layout {
        Layout::Split(self.0)
    }
}
