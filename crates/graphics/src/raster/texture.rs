//! Pictures that are laid out for texture mapping.

use ufmt::uwrite;

use super::with_pixel_size;
use crate::loops::Rows;
use crate::loops::raster::{self, Ramp, TexelColumn, Texels};
use crate::memory::far_bytes;
use crate::{Canvas, PixelFormat, Point, SurfaceError};
use move2vid_far::{FarBox, FarPtr};
use move2vid_text::display;

/// A picture for 3D polygons and raycasters, whose pixels are called *texels*. It repeats in every
/// direction.
///
/// ```
/// # use move2vid::prelude::*;
/// let mut picture = Surface::new(64, 64, PixelFormat::INDEXED8)?;
/// picture.fill_circle(Point::new(32, 32), 20, 14);
/// let texture = Texture::new(&picture)?;
/// # Ok::<(), Error>(())
/// ```
pub struct Texture {
    /// A square, column after column. The shorter side is repeated to fill it.
    block: FarBox,
    side_bits: u8,
    size: (u16, u16),
    format: PixelFormat,
}

impl Texture {
    /// The greatest width and height, in texels.
    pub const MAX_SIDE: i32 = 256;

    /// Copies `picture`, which must have the format of the canvases that it will be drawn on. The
    /// copy takes as much memory as a square of the longer side, and at least a byte a texel.
    ///
    /// # Errors
    /// Unless each side is a power of two up to [`MAX_SIDE`](Self::MAX_SIDE), or if memory is short.
    pub fn new(picture: &Canvas) -> Result<Self, TextureError> {
        move2vid_text::made::TEXTURE.note();
        let (width, height, format) = (picture.width(), picture.height(), picture.format());
        let suits = |side: i32| side <= Self::MAX_SIDE && (side as u16).is_power_of_two();
        if !suits(width) || !suits(height) {
            return Err(TextureError::BadSize);
        }
        let size = (width as u16, height as u16);
        let side = size.0.max(size.1).max(2);
        let pitch = format.bytes_in(side);
        let block = far_bytes(u32::from(side) * pitch as u32).map_err(TextureError::Memory)?;
        for v in 0..side {
            let mut row = [0; Self::MAX_SIDE as usize * 4];
            picture.read_row(Point::new(0, (v % size.1).into()), &mut row);
            let to = Rows { start: block.start().offset(format.bytes_in(v) as u32), pitch };
            let (texels, last) = (FarPtr::from_slice(&row), (size.0 - 1) as u8);
            let from = TexelColumn { texels, last, v: Ramp { value: 0, step: 1 << 16 } };
            // SAFETY: the row has `last + 1` pixels, and the block has `side` columns of `side`.
            unsafe { stretch(&to, side, &from, format) };
        }
        Ok(Self { block, side_bits: side.trailing_zeros() as u8, size, format })
    }

    /// The width in texels.
    #[inline]
    pub fn width(&self) -> i32 {
        self.size.0.into()
    }

    /// The height in texels.
    #[inline]
    pub fn height(&self) -> i32 {
        self.size.1.into()
    }

    /// The format of the texels.
    #[inline]
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    #[inline]
    pub(super) fn texels(&self) -> Texels {
        Texels::new(self.block.start(), self.side_bits)
    }

    /// A walk down column `u`.
    #[inline]
    pub(super) fn column(&self, u: i32, v: Ramp) -> TexelColumn {
        let first = (u as u16 & (self.size.0 - 1)) << self.side_bits;
        let texels =
            self.block.start().offset(u32::from(first) * u32::from(self.format.bytes_per_pixel()));
        TexelColumn { texels, last: (self.size.1 - 1) as u8, v }
    }
}

/// [`raster::column`] for pixels of `format`, whose rules it has.
#[inline]
pub unsafe fn stretch(to: &Rows, count: u16, from: &TexelColumn, format: PixelFormat) {
    // SAFETY: the loop is the one for the size of these pixels.
    unsafe {
        match format.bytes_per_pixel() {
            1 => raster::column::<1>(to, count, from),
            size => with_pixel_size!(size, N => raster::column::<N>(to, count, from)),
        }
    }
}

/// Why a [`Texture`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextureError {
    /// A side is not a power of two, or is over [`Texture::MAX_SIDE`].
    BadSize,
    /// No free block of memory is large enough.
    Memory(SurfaceError),
}

display!(TextureError, |error, out| match *error {
    TextureError::BadSize => out.write_str("a texture's sides must be powers of two up to 256"),
    TextureError::Memory(cause) => uwrite!(out, "{}", cause),
});

impl core::error::Error for TextureError {}
