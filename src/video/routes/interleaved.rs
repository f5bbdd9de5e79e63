//! The memory of the CGA, the PCjr and the Tandy: rows dealt out over two or four banks of 8 KB.

use crate::graphics::Canvas;
use crate::graphics::store::{Layout, Run, Store};
use crate::sys::FarPtr;
use crate::sys::loops::{self, BANK_BYTES, Pattern, Rows};
use crate::video::display::Page;

/// A page, drawn on directly.
#[derive(Clone, Copy)]
pub struct Interleaved {
    /// The first bank's rows.
    pub rows: Rows,
}

impl Interleaved {
    pub fn new(start: FarPtr, row_bytes: usize) -> Self {
        Self { rows: Rows { start, pitch: row_bytes } }
    }

    /// Each bank holds 8,000 bytes of the 200 rows.
    fn banks(&self) -> u16 {
        if self.rows.pitch > 80 { 4 } else { 2 }
    }

    /// The rows of a run's bank, from that run on.
    pub fn at(&self, run: &Run) -> Rows {
        let banks = self.banks();
        let bank = usize::from(run.row & (banks - 1));
        self.rows.at(bank * BANK_BYTES + run.column, run.row >> (banks / 2))
    }
}

impl Store for Interleaved {
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        let banks = self.banks();
        for first in 0..rows.min(banks) {
            let count = (rows - first + banks - 1) >> (banks / 2);
            // SAFETY: these are the area's rows in one bank.
            unsafe { loops::fill_rows(&self.at(&run.below(first)), pattern, run.bytes, count) }
        }
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        // SAFETY: the caller's promise.
        unsafe { loops::copy(to, self.at(run).start, run.bytes) }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        // SAFETY: the caller's promise.
        unsafe { loops::copy(self.at(run).start, from, run.bytes) }
    }
}

/// The `move2vid` of such a page, whose `start` is its segment.
///
/// # Safety
/// See [`Move2Vid`](crate::video::display::Move2Vid).
pub unsafe fn move_interleaved(buffer: &Canvas, page: &Page) {
    if let Layout::Packed(pixels) = buffer.layout() {
        let screen = Interleaved::new(FarPtr::from_real(page.start, 0), pixels.pitch);
        // SAFETY: both have the mode's 200 rows, and the buffer's have no gaps.
        unsafe { loops::copy_interleaved(&screen.rows, pixels.start, screen.banks(), 200) }
    }
}
