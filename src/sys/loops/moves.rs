//! The loops that move patches to video memory which is not plain rows.

use super::{Patch, Rows};
use crate::sys::FarPtr;

/// The distance between the banks of an [`Interleaving`].
pub const BANK_BYTES: usize = 0x2000;
/// The most bytes that [`gather_rows`] takes for a row.
pub const WIDEST_GATHER: usize = 32;

/// Rows that are dealt out over 2 or 4 banks, as on a CGA.
#[derive(Clone, Copy)]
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

/// Writes the word at offset 0 of a real-mode segment, in a few instructions on either CPU.
///
/// # Safety
/// It must be writable.
#[inline(always)]
pub(crate) unsafe fn poke_first_word(segment: u16, word: u16) {
    #[cfg(target_pointer_width = "16")]
    unsafe extern "C" {
        fn m2v_poke_first_word(segment: u16, word: u16);
    }
    // SAFETY: the caller's promise.
    unsafe {
        cfg_select! {
            target_pointer_width = "16" => m2v_poke_first_word(segment, word),
            _ => FarPtr::from_real(segment, 0).write(word),
        }
    }
}

/// These loops a byte at a time.
pub mod plain {
    use super::super::plain::{copy, gather};
    use super::{FarPtr, Interleaving, Patch, Rows};

    /// Copies each patch from gapless rows, rounded up to whole words.
    ///
    /// # Safety
    /// The patches must not be empty, and must lie on both, in the first 200 rows. No bank may
    /// overflow, and on the 8086 `from` must be a multiple of 16.
    pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
        let from = Rows { start: from, pitch: to.pitch.into() };
        for patch in patches {
            let (column, bytes) = to.words(patch);
            for row in patch.top..patch.bottom {
                // SAFETY: the caller's promise.
                unsafe { copy(to.at(column, row).start, from.address(column, row), bytes) }
            }
        }
    }

    /// [`gather`]s `bytes` bytes into each of `count` rows.
    ///
    /// # Safety
    /// As for [`gather`], with each row. Neither number may be 0, and `bytes` must be even and at
    /// most [`WIDEST_GATHER`](super::WIDEST_GATHER).
    pub unsafe fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16) {
        for row in 0..count {
            // SAFETY: the caller's promise.
            unsafe { gather(to.address(0, row), from.address(0, row), bytes) }
        }
    }
}

#[cfg(not(target_os = "dos"))]
pub use plain::{copy_interleaved, gather_rows};
#[cfg(target_os = "dos")]
pub use tuned::{copy_interleaved, gather_rows};

#[cfg(all(target_os = "dos", target_pointer_width = "16"))]
#[allow(missing_docs, clippy::missing_safety_doc, reason = "the twins have the docs")]
mod tuned {
    use super::{FarPtr, Interleaving, Patch, Rows};

    unsafe extern "C" {
        #[link_name = "m2v_gather_rows"]
        pub fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16);
        fn m2v_copy_interleaved(from: FarPtr, to: &Interleaving, count: usize, list: *const Patch);
    }

    #[inline(always)]
    pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
        // SAFETY: the caller's promise.
        unsafe { m2v_copy_interleaved(from, to, patches.len(), patches.as_ptr()) }
    }
}

#[cfg(all(target_os = "dos", not(target_pointer_width = "16")))]
#[allow(missing_docs, clippy::missing_safety_doc, reason = "the twins have the docs")]
mod tuned {
    use super::super::copy_rows;
    use super::{FarPtr, Interleaving, Patch, Rows};

    /// One bank gets its share of this many rows before the next does.
    const BAND_ROWS: u16 = 32;

    unsafe extern "C" {
        fn m2v_gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u32);
    }

    #[inline]
    pub unsafe fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16) {
        // SAFETY: the caller's promise.
        unsafe { m2v_gather_rows(to, from, bytes, count.into()) }
    }

    pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
        let (banks, pitch) = (1 << to.bank_shift, usize::from(to.pitch));
        for patch in patches {
            let (column, bytes) = to.words(patch);
            for (top, rows) in patch.bands(BAND_ROWS) {
                for first in 0..rows.min(banks) {
                    let start = Rows { start: from, pitch }.address(column, top + first);
                    let from = Rows { start, pitch: pitch << to.bank_shift };
                    let count = (rows - first).div_ceil(banks);
                    // SAFETY: the caller's promise.
                    unsafe { copy_rows(&to.at(column, top + first), &from, bytes, count) }
                }
            }
        }
    }
}
