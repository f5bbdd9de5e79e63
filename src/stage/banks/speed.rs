//! How long this PC takes to copy blocks to the screen, in counts of the timer.

use super::cpu;
use super::job::{BANK, BYTES_DOWN, Band, BankJob, Block, Edges};
use crate::time::ticker::passive;

/// The rows of a trial block. They fit the bytes that do not show.
const ROWS: u16 = 4;
/// How many blocks a trial copies. With [`ROWS`], that makes 16 rows.
const BLOCKS: usize = 4;
/// The width of the narrow trial block, which is still copied by rows.
const NARROW_WORDS: u16 = 3;
/// So that the tallest block's cost has 16 bits. A refresh has time for only 22 such rows.
const DEAREST_ROW: u16 = 880;

#[repr(C)]
pub struct Speed {
    /// Reading the clock.
    pub reading: u16,
    /// Starting on a band.
    pub band: u16,
    /// What a block takes besides its rows.
    pub block: u16,
    /// A row of one word or two, in a block that the 8086 copies by columns.
    pub column_rows: [u16; 2],
    /// Any other row, by the number of its words.
    pub rows: [u16; 81],
}

impl Speed {
    pub const UNKNOWN: Self =
        Self { reading: 0, band: 0, block: 0, column_rows: [0; _], rows: [0; _] };

    /// The time for a block, which must be whole words of the screen and not too tall.
    pub fn cost(&self, block: &Edges) -> u16 {
        self.block + self.row(block) * (block.bottom - block.top) as u16
    }

    /// The time for each row of such a block.
    pub fn row(&self, block: &Edges) -> u16 {
        self.rows[(block.right - block.left) as usize / 2]
    }

    /// Measures again, if the PC has been made faster.
    ///
    /// # Safety
    /// The banks must be lent.
    pub unsafe fn catch_up(&mut self, job: &mut BankJob) {
        // SAFETY: the banks are lent.
        unsafe {
            if trial(job, 0) < self.reading - self.reading / 4 {
                self.measure(job);
            }
        }
    }

    /// Times a few copies to the bytes just before the picture.
    ///
    /// # Safety
    /// The banks must be lent.
    #[cold]
    #[inline(never)]
    pub unsafe fn measure(&mut self, job: &mut BankJob) {
        let (start, words) = (job.start, job.pitch / 2);
        job.start = start.wrapping_sub(ROWS * BYTES_DOWN as u16) % BANK;
        // SAFETY: the banks are lent, and no width is over a row's.
        let [nothing, narrow, wide] = [0, NARROW_WORDS, words].map(|it| unsafe { trial(job, it) });
        job.start = start;

        // These are for the 16 rows of a trial.
        let word = wide.saturating_sub(narrow) / (words - NARROW_WORDS) + 1;
        let overhead = narrow.saturating_sub(nothing).saturating_sub(NARROW_WORDS * (word - 1));
        let mut row =
            overhead.saturating_mul(ROWS) / cpu::ROWS_PER_SMALL_BLOCK[usize::from(words > 40)];
        let in_column = (word.saturating_add(row / 3) / 16 + 1).min(DEAREST_ROW / 2);
        self.column_rows = [in_column, 2 * in_column];
        for cost in &mut self.rows {
            *cost = (row / 16 + 1).min(DEAREST_ROW);
            row = row.saturating_add(word);
        }
        // Its four rows have a quarter of a trial block's overhead, at least.
        self.block = (overhead / 16 * 3).min(DEAREST_ROW);
        self.reading = nothing.min(2 * DEAREST_ROW);
        self.band = self.reading / 8 * 3;
    }
}

/// The time for [`BLOCKS`] blocks of that many `words` across and one reading of the clock, with a
/// little to spare.
#[inline(never)]
unsafe fn trial(job: &mut BankJob, words: u16) -> u16 {
    let mut blocks = [Block::new(Edges::new(0, 0, 2 * words as i16, ROWS as i16)); BLOCKS];
    let mut band = Band::EMPTY;
    if words > 0 {
        blocks.iter_mut().for_each(|block| band.add(block, 0));
    }
    // An interrupt is unlikely to fall in all three.
    let mut least = u16::MAX;
    for _ in 0..3 {
        let start = passive::counts();
        // SAFETY: the banks are lent, and the blocks are whole words of the screen.
        unsafe { cpu::copy(job, core::slice::from_ref(&band)) };
        least = least.min(u16::try_from(passive::counts().wrapping_sub(start)).unwrap_or(u16::MAX));
    }
    least.saturating_add(least / 32)
}
