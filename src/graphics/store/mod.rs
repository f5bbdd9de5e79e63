//! Where a canvas keeps its pixels.
//!
//! Shapes are drawn in terms of three operations on clipped areas. A new kind of memory
//! implements those, and every shape and pixel size then works on it.

mod packed;
mod planes;

pub use packed::Packed;
pub use planes::{Split, read_planes, write_planes};

use super::{Area, Span};
use crate::sys::FarPtr;
use crate::sys::loops::{Pattern, Rows};

/// The memory behind a canvas. Every area and span must lie on that canvas.
pub trait Store {
    /// Sets all of `area` to one pixel value.
    ///
    /// # Safety
    /// `area` must lie on the canvas.
    unsafe fn fill(&mut self, area: Area, pattern: Pattern);

    /// Copies a span's pixels out, one after the other.
    ///
    /// # Safety
    /// `span` must lie on the canvas, and `to` must have room for it, outside this store.
    unsafe fn read(&self, span: Span, to: FarPtr);

    /// Copies a span's pixels in.
    ///
    /// # Safety
    /// `span` must lie on the canvas, and `from` must hold its pixels, outside this store.
    unsafe fn write(&mut self, span: Span, from: FarPtr);

    /// How the pixels can be reached without the calls above. It never changes.
    fn layout(&self) -> Layout {
        Layout::Hidden
    }
}

/// The arrangement of a store's pixels in addressable memory.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Row after row.
    Packed(Rows),
    /// Four such arrays: array `n` holds the pixels whose column leaves `n` when divided by 4.
    Split([Rows; 4]),
    /// Behind bank or plane registers.
    Hidden,
}
