//! Where a canvas keeps its pixels.
//!
//! A store is rows of bytes, and knows nothing of pixel formats. Shapes are drawn in terms of its
//! three operations, so a new kind of memory implements those and everything then works on it.

mod packed;
mod planar;
mod planes;
mod split_pieces;

pub use packed::Packed;
pub use planar::Planar;
pub use planes::{Split, read_planes, write_planes};

use crate::loops::{Pattern, Rows};
use move2vid_far::FarPtr;

/// Consecutive bytes of one row, at least one.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The first byte, counted from the start of the row.
    pub column: usize,
    /// The row, counted from the top.
    pub row: u16,
    /// The length in bytes.
    pub bytes: usize,
}

impl Run {
    /// This run, moved `rows` rows down.
    #[must_use]
    pub fn below(&self, rows: u16) -> Self {
        Self { row: self.row + rows, ..*self }
    }
}

/// The memory behind a canvas.
pub trait Store {
    /// Fills `run` in each of `rows` rows, from its own down.
    ///
    /// # Safety
    /// All of that must lie on the canvas.
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern);

    /// Copies a run out.
    ///
    /// # Safety
    /// `run` must lie on the canvas, and `to` must have room for it, outside this store.
    unsafe fn read(&self, run: &Run, to: FarPtr);

    /// Copies a run in.
    ///
    /// # Safety
    /// `run` must lie on the canvas, and `from` must hold its bytes, outside this store.
    unsafe fn write(&mut self, run: &Run, from: FarPtr);

    /// How the bytes can be reached without the calls above. It never changes.
    fn layout(&self) -> Layout {
        Layout::Hidden
    }
}

/// The arrangement of a store's bytes in addressable memory.
#[derive(Clone, Copy, Debug)]
// The 8086's assembly knows the variants by their order.
#[repr(usize)]
pub enum Layout {
    /// Row after row.
    Packed(Rows),
    /// Four such arrays. Array `n` holds the bytes whose column leaves `n` when divided by 4.
    Split(Split),
    /// Pixels of four bits, with each bit in another array.
    Planar(Planar),
    /// Interleaved, or behind bank or plane registers.
    Hidden,
}
