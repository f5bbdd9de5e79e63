//! The loops that move patches to video memory.
//!
//! Each has a reference implementation in [`plain`], which the tests hold it against.

pub(super) mod cells;
pub mod plain;

use core::cell::Cell;

use crate::graphics::Color;
use crate::graphics::loops::{Patch, Rows};
use crate::sys::FarPtr;

/// The distance between the banks of an [`Interleaving`].
pub const BANK_BYTES: usize = 0x2000;
/// The most bytes that [`gather_rows`] takes for a row.
pub const WIDEST_GATHER: usize = 32;

/// The direct colour of each palette index, for [`expand`]. One of two bytes is in both halves.
pub type DirectColors = [Cell<Color>; 256];
/// Room for the pixels of any size that `expand_batch` makes at a time, as [`expand`] would.
pub(super) type ExpandedBatch = [u8; super::cpu::EXPANDED_PIXELS * 4];

/// Rows that are dealt out over 2 or 4 banks, as on a CGA.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Interleaving {
    /// The first bank, at a multiple of 16 below 1 MB.
    pub start: FarPtr,
    /// The bytes of a row: even, and at most 254.
    pub pitch: u8,
    /// There are `1 << bank_shift` banks.
    pub bank_shift: u8,
    /// A byte has `1 << pixel_shift` pixels.
    pub pixel_shift: u8,
}

impl Interleaving {
    /// The rows of `row`'s bank, from its byte `column` on.
    #[inline]
    pub fn at(&self, column: usize, row: u16) -> Rows {
        let bank = usize::from(row & ((1 << self.bank_shift) - 1));
        let rows = Rows { start: self.start, pitch: self.pitch.into() };
        rows.at(bank * BANK_BYTES + column, row >> self.bank_shift)
    }

    /// The first byte and the length of the whole words that a row of `patch` is moved in.
    fn words(&self, patch: &Patch) -> (usize, usize) {
        let (first, bytes) = patch.groups(self.pixel_shift);
        let bytes = bytes.next_multiple_of(2);
        (first.min(usize::from(self.pitch) - bytes), bytes)
    }
}

#[cfg_attr(target_pointer_width = "16", path = "i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386.rs")]
mod tuned;

pub use tuned::{
    copy_bit_planes, copy_interleaved, copy_packed, copy_planes, expand, gather_planes, gather_rows,
};
pub(super) use tuned::{expand_batch, poke_first_word};
