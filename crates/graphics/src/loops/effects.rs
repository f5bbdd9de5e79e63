//! The loops behind masked blits and effects. Each draws a whole rectangle, column or rotated row.
//!
//! The 386's are mostly Rust, which the host runs too. They define what the 8086's assembly must do.

pub use super::effect_loops::*;

use super::Rows;
use super::blits::Blit;
use super::drawing::Extent;
use crate::{Area, Color};

/// The size of the pixels, and the colour among them that is not drawn.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ColorKey {
    /// It has no bits beyond a pixel's. If nothing is masked, it has all 32.
    pub color: Color,
    pub bits: u8,
    pub is_masked: bool,
    /// A byte that is full of the colour, for pixels of up to 8 bits.
    pub pattern: u8,
}

impl ColorKey {
    /// The key that leaves out nothing.
    #[inline(always)]
    pub const fn none(bits: u8) -> Self {
        Self { color: Color::MAX, bits, is_masked: false, pattern: 0 }
    }

    /// The key that leaves out `color`, of which only a pixel's bits count.
    #[inline(always)]
    pub const fn new(color: Color, bits: u8) -> Self {
        let (color, repeat) = match bits {
            8 => (color & 0xFF, 1),
            1 => (color & 1, 0xFF),
            2 => (color & 3, 0x55),
            4 => (color & 15, 0x11),
            16 => (color & 0xFFFF, 0),
            24 => (color & 0xFF_FFFF, 0),
            _ => (color, 0),
        };
        Self { color, bits, is_masked: true, pattern: color as u8 * repeat }
    }
}

/// A rectangle whose pixel (`x`, `y`) is the source's pixel (`columns[x]`, `rows[y]`).
#[repr(C)]
pub struct Stretch {
    /// The target, from the rectangle's corner on.
    pub to: Rows,
    pub from: Rows,
    /// The table and its length, as `prepare_columns` has left them.
    pub columns: *const u16,
    pub width: usize,
    pub rows: *const u16,
    pub height: usize,
}

/// One column of pixels, scaled from one column of the source.
#[repr(C)]
pub struct ScaledColumn {
    /// Its columns count bytes, and no row above `from_y` is read.
    pub blit: Blit,
    /// The bytes from there to the first pixel, and from each to the next. Sums wrap round.
    pub first: usize,
    pub stride: usize,
    /// The bytes that a step adds when it takes more `fraction` from `lacking` than there is.
    pub carry: usize,
    pub fraction: u16,
    pub lacking: u16,
    /// What `lacking` gains with each carry.
    pub denominator: u16,
    /// How far left a source byte is rotated, and which of its bits are then the pixel's.
    pub shift: u8,
    pub mask: u8,
}

/// Where a row of levels for two-byte pixels has its three tables. A pixel's lowest 5 bits pick the
/// low byte from the first, its highest 6 pick the high byte from the second, and the 6 from bit 5
/// on pick a word from the third. The result is their union.
pub const WORD_COLUMNS: [usize; 3] = [0, 32, 96];

/// Rows of a rotated picture, each of which is a [`Slant`].
pub struct Slants<'a> {
    /// The target's column and row that the extents count from.
    pub corner: [u16; 2],
    /// What is drawn of each row. There is at least one.
    pub extents: &'a [Extent],
    /// The source's column and row for the corner, and the steps to the right and down, in 16.16
    /// fixed point.
    pub place: [i32; 2],
    pub right: [i32; 2],
    pub down: [i32; 2],
}

impl Slants<'_> {
    /// Calls `each` for the rows that are not empty.
    #[inline(always)]
    pub fn for_each(&self, mut each: impl FnMut(&mut Slant)) {
        let ([left, mut y], mut start) = (self.corner, self.place);
        let mut slant = Slant { to: Area::EMPTY, place: start, step: self.right };
        for &[first, end] in self.extents {
            if first < end {
                let at = |axis: usize| start[axis] + i32::from(first) * self.right[axis];
                slant.to = Area { x: left + first, y, width: end - first, height: 1 };
                slant.place = [at(0), at(1)];
                each(&mut slant);
            }
            (start, y) = ([start[0] + self.down[0], start[1] + self.down[1]], y + 1);
        }
    }
}

/// One row of pixels, taken from along a slanting line through the source.
#[repr(C)]
pub struct Slant {
    /// It is one row high.
    pub to: Area,
    /// The column and row of the first source pixel, and the step to the next, in 16.16 fixed
    /// point.
    pub place: [i32; 2],
    pub step: [i32; 2],
}
