//! A dirty rectangle, in the form that the loops take.

use crate::Area;

/// A dirty rectangle by its edges, in pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Patch {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Patch {
    pub(crate) const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    /// The height in rows.
    #[inline(always)]
    pub fn rows(&self) -> u16 {
        self.bottom - self.top
    }

    #[inline(always)]
    pub(crate) fn area(&self) -> Area {
        Area { x: self.left, y: self.top, width: self.right - self.left, height: self.rows() }
    }

    /// The first group of `1 << shift` columns that it touches, and how many it does.
    #[inline(always)]
    pub fn groups(&self, shift: u8) -> (usize, usize) {
        let first = self.left >> shift;
        (first.into(), (((self.right - 1) >> shift) + 1 - first).into())
    }

    /// The top row and the height of each band of at most `rows` rows.
    #[inline(always)]
    pub fn bands(&self, rows: u16) -> impl Iterator<Item = (u16, u16)> + use<> {
        let Self { mut top, bottom, .. } = *self;
        core::iter::from_fn(move || {
            let band = (top, rows.min(bottom - top));
            top += band.1;
            (band.1 > 0).then_some(band)
        })
    }
}
