//! Pixels stored row after row.

use super::{Layout, Store};
use crate::graphics::{Area, PixelFormat, Span};
use crate::sys::FarPtr;
use crate::sys::loops::{self, Pattern, Rows};

/// Row-major pixels in memory that someone else owns.
pub struct Packed {
    rows: Rows,
    format: PixelFormat,
}

impl Packed {
    pub fn new(rows: Rows, format: PixelFormat) -> Self {
        Self { rows, format }
    }

    fn at(&self, x: u16, y: u16) -> Rows {
        self.rows.at(self.format.bytes_in(x), y)
    }
}

impl Store for Packed {
    unsafe fn fill(&mut self, area: Area, pattern: Pattern) {
        let bytes = self.format.bytes_in(area.width);
        // SAFETY: the area lies on the canvas, all of whose rows are in memory.
        unsafe { loops::fill_rows(self.at(area.x, area.y), pattern, bytes, area.height) }
    }

    unsafe fn read(&self, span: Span, to: FarPtr) {
        let bytes = self.format.bytes_in(span.length);
        // SAFETY: the span lies on the canvas and `to` has room for it.
        unsafe { loops::copy(to, self.at(span.x, span.y).start, bytes) }
    }

    unsafe fn write(&mut self, span: Span, from: FarPtr) {
        let bytes = self.format.bytes_in(span.length);
        // SAFETY: the span lies on the canvas and `from` holds its pixels.
        unsafe { loops::copy(self.at(span.x, span.y).start, from, bytes) }
    }

    fn layout(&self) -> Layout {
        Layout::Packed(self.rows)
    }
}
