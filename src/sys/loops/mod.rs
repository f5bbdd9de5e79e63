//! The loops that move pixels.
//!
//! DOS programs get tuned assembly. Each routine has a twin in [`plain`], which defines what it
//! must do and is what the host runs.

pub mod plain;
#[cfg(target_os = "dos")]
mod tuned;

#[cfg(not(target_os = "dos"))]
pub use plain::{copy_planes, copy_rows, fill_rows, gather, gather_planes};
#[cfg(target_os = "dos")]
pub use tuned::{copy_planes, copy_rows, fill_rows, gather, gather_planes};

pub use plain::scatter;

use super::FarPtr;

/// Rows of bytes at a fixed distance from each other.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    /// The first byte of the first row.
    pub start: FarPtr,
    /// Bytes from one row to the next.
    pub pitch: u32,
}

impl Rows {
    /// A single run of bytes.
    pub const fn single(start: FarPtr) -> Self {
        Self { start, pitch: 0 }
    }

    /// The same rows from byte `column` of row `row` on.
    #[must_use]
    #[inline]
    pub const fn at(self, column: u32, row: u16) -> Self {
        let start = self.start.offset(row as u32 * self.pitch + column);
        Self { start, ..self }
    }
}

/// The repeating bytes of a run of equal pixels.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// The first four bytes, lowest first.
    first: u32,
    /// Whether they repeat every three bytes instead of every four.
    triple: bool,
}

impl Pattern {
    /// The pattern of `pixel`, of which the low `bytes` bytes (1 to 4) are used.
    #[inline]
    pub const fn of(pixel: u32, bytes: u8) -> Self {
        let first = match bytes {
            1 => (pixel & 0xFF) * 0x0101_0101,
            2 => (pixel & 0xFFFF) * 0x0001_0001,
            3 => (pixel & 0xFF_FFFF) | pixel << 24,
            _ => pixel,
        };
        let triple = bytes == 3;
        Self { first, triple }
    }

    /// What remains of the pattern after `bytes` bytes, which may end inside a pixel.
    #[must_use]
    pub const fn after(self, bytes: u32) -> Self {
        if self.triple {
            let shift = bytes % 3 * 8;
            let pixel = self.first & 0xFF_FFFF;
            Self::of(pixel >> shift | pixel << (24 - shift), 3)
        } else {
            Self::of(self.first.rotate_right(bytes % 4 * 8), 4)
        }
    }
}

/// Copies `bytes` bytes.
///
/// # Safety
/// As for [`copy_rows`], with one row.
#[inline]
pub unsafe fn copy(to: FarPtr, from: FarPtr, bytes: u32) {
    // SAFETY: the caller's promise.
    unsafe { copy_rows(Rows::single(to), Rows::single(from), bytes, 1) }
}
