//! A rectangle in the form that is quickest to compare.

use crate::Area;
use crate::loops::Patch;

/// A [`Patch`] in the CPU's own width, in which a 386 needs half the instructions.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Edges {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Edges {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    #[inline(always)]
    #[allow(dead_code, reason = "the 8086 does this in assembly")]
    pub fn of_area(area: &Area) -> Self {
        let (left, top) = (usize::from(area.x), usize::from(area.y));
        Self {
            left,
            top,
            right: left + usize::from(area.width),
            bottom: top + usize::from(area.height),
        }
    }

    #[inline(always)]
    pub fn of_pixel(x: usize, y: usize) -> Self {
        Self { left: x, top: y, right: x + 1, bottom: y + 1 }
    }

    #[inline(always)]
    pub fn of_patch(patch: &Patch) -> Self {
        let (left, top) = (patch.left.into(), patch.top.into());
        Self { left, top, right: patch.right.into(), bottom: patch.bottom.into() }
    }

    #[inline(always)]
    pub fn store_in(&self, patch: &mut Patch) {
        (patch.left, patch.top) = (self.left as u16, self.top as u16);
        (patch.right, patch.bottom) = (self.right as u16, self.bottom as u16);
    }

    #[inline(always)]
    pub fn has_pixel(&self, x: usize, y: usize) -> bool {
        x < self.right && x >= self.left && y >= self.top && y < self.bottom
    }

    /// Whether every pixel of `other` is in this rectangle.
    #[inline(always)]
    pub fn covers(&self, other: &Self) -> bool {
        self.right >= other.right
            && self.left <= other.left
            && self.top <= other.top
            && self.bottom >= other.bottom
    }

    /// Whether the two overlap or meet.
    #[inline(always)]
    pub fn touches(&self, patch: &Patch) -> bool {
        self.left as u16 <= patch.right
            && self.right as u16 >= patch.left
            && self.top as u16 <= patch.bottom
            && self.bottom as u16 >= patch.top
    }

    /// The smallest rectangle that covers both.
    #[inline(always)]
    pub fn with(&self, other: &Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
