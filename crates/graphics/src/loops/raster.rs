//! The loops for 3D polygons and raycasters, and what they take.

pub use super::reference::raster::{load, store};
pub use super::tuned::raster::{column, quotient, ramp, sample, shade, shaded_column};
use move2vid_far::FarPtr;

/// The most pixels that [`sample`] and [`shade`] take at once.
pub const LONGEST: usize = 256;

/// A number in 16.16 fixed point that changes evenly from pixel to pixel.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ramp {
    /// The number at the first pixel.
    pub value: i32,
    /// The change from one pixel to the next.
    pub step: i32,
}

impl Ramp {
    /// Gives the low byte of this pixel's whole number, and moves to the next pixel.
    #[inline(always)]
    pub fn advance(&mut self) -> u8 {
        let whole = (self.value >> 16) as u8;
        self.skip(1);
        whole
    }

    /// Moves on by `pixels`.
    #[inline(always)]
    pub fn skip(&mut self, pixels: i32) {
        self.value = self.value.wrapping_add(self.step.wrapping_mul(pixels));
    }
}

/// A square texture, stored column after column.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Texels {
    pub(super) start: FarPtr,
    /// The number of texels, less one.
    pub(super) mask: u32,
    /// A side has 2 to the power of this many texels.
    pub side_bits: u8,
}

impl Texels {
    /// The texture at `start`, which must be the start of a `FarBox`. `side_bits` is from 1 to 8.
    #[inline]
    pub const fn new(start: FarPtr, side_bits: u8) -> Self {
        Self { start, mask: (1 << (2 * side_bits)) - 1, side_bits }
    }
}

/// A straight line through [`Texels`]. Each number has `u` in its high half and `v` in its low
/// half, in 65,536ths of a side, so that one addition moves both and the texture repeats by itself.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TexelWalk {
    /// The first pixel's place.
    pub place: u32,
    /// The change from one pixel to the next.
    pub step: u32,
}

impl TexelWalk {
    /// Packs a place.
    #[inline(always)]
    pub const fn place(u: i32, v: i32) -> u32 {
        (u << 16 | v & 0xFFFF) as u32
    }

    /// Packs a step. A negative `v` borrows from `u` what its carries will pay back.
    #[inline(always)]
    pub const fn step(u: i32, v: i32) -> u32 {
        (u << 16).wrapping_add(v) as u32
    }
}

/// A walk along consecutive texels, which repeat.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TexelColumn {
    /// The first texel.
    pub texels: FarPtr,
    /// Which texel each pixel gets.
    pub v: Ramp,
    /// The number of texels, which is a power of two, less one.
    pub last: u8,
}
