//! Virtual screens.

use alloc::boxed::Box;
use core::ops::{Deref, DerefMut};

use ufmt::uwrite;

use super::memory::{clone_or_panic, copy_long, far_bytes};
use super::store::{Layout, Packed, Planar, Split};
use super::{Canvas, PixelFormat};
use crate::loops::Rows;
use crate::loops::drawing::{Ink, note_pixels};
use move2vid_far::FarBox;
use move2vid_text::display;

/// A virtual screen: a bitmap that owns its pixels, in ordinary memory. It derefs to [`Canvas`],
/// which has the drawing methods.
pub struct Surface {
    canvas: Box<Canvas>,
    memory: FarBox,
}

impl Surface {
    /// The greatest width and height in pixels: 16,384, or 4,096 on the 8086.
    pub const MAX_SIDE: i32 = crate::cpu::MAX_SIDE;

    /// Makes a surface of `width` by `height` pixels, all of which are 0.
    ///
    /// # Errors
    /// If a side is not between 1 and [`MAX_SIDE`](Self::MAX_SIDE), or memory is short.
    #[inline(always)]
    pub fn new(width: i32, height: i32, format: PixelFormat) -> Result<Self, SurfaceError> {
        note_pixels(format.storage_bits().into());
        Self::unnoted(width, height, format)
    }

    /// Makes a surface whose format the caller has passed to [`note_pixels`]. Otherwise, drawing on
    /// it may be slow. It is part of the [`backend`](crate::backend) interface.
    #[doc(hidden)]
    pub fn unnoted(width: i32, height: i32, format: PixelFormat) -> Result<Self, SurfaceError> {
        let (width, height) = sides(width, height)?;
        if format.is_planar() && height <= Planar::MOST_ROWS {
            return Self::in_bit_planes(width, height, format);
        }
        let pitch = format.row_bytes(width);
        let memory = far_bytes(pitch as u32 * u32::from(height))?;
        let store = Packed(Rows { start: memory.start(), pitch });
        // SAFETY: the memory holds every row, and lives as long as the canvas.
        let mut canvas = unsafe { Canvas::over(store, width, height, format) };
        canvas.lendable = true;
        Ok(Self { canvas, memory })
    }

    #[inline(always)]
    fn in_bit_planes(width: u16, height: u16, format: PixelFormat) -> Result<Self, SurfaceError> {
        let line_bytes = Planar::line_bytes(width);
        let pitch = line_bytes * 4;
        let memory = far_bytes(pitch as u32 * u32::from(height))?;
        let store = Planar { first: Rows { start: memory.start(), pitch }, line_bytes };
        // SAFETY: the memory holds four lines for every row, and lives as long as the canvas.
        let canvas = unsafe { Canvas::over(store, width, height, format) };
        Ok(Self { canvas, memory })
    }

    /// Makes a 256-colour surface of `width` by `height` pixels that is stored as four planes, as
    /// Mode X stores the screen. Its pixels are all 0.
    ///
    /// # Errors
    /// If a side is not between 1 and [`MAX_SIDE`](Self::MAX_SIDE), or memory is short.
    pub fn split_by_plane(width: i32, height: i32) -> Result<Self, SurfaceError> {
        let (width, height) = sides(width, height)?;
        note_pixels(Ink::SPLIT);
        let pitch = usize::from(width.div_ceil(4));
        let plane_bytes = pitch as u32 * u32::from(height);
        let memory = far_bytes(plane_bytes * 4)?;
        let store = Split { first: Rows { start: memory.start(), pitch }, plane_bytes };
        // SAFETY: the memory holds every row of each plane, and lives as long as the canvas.
        let canvas = unsafe { Canvas::over(store, width, height, PixelFormat::INDEXED8) };
        Ok(Self { canvas, memory })
    }

    /// Makes a surface with the same size, format and pixels, in memory of its own.
    ///
    /// # Errors
    /// If memory is short.
    pub fn try_clone(&self) -> Result<Self, SurfaceError> {
        let (width, height) = self.canvas.size();
        let (copy, bytes) = match self.layout() {
            Layout::Split(split) => {
                (Self::split_by_plane(width.into(), height.into())?, split.plane_bytes * 4)
            }
            _ => {
                let pitch =
                    self.planar().map_or(self.format().row_bytes(width), |it| it.first.pitch);
                let bytes = pitch as u32 * u32::from(height);
                (Self::new(width.into(), height.into(), self.format())?, bytes)
            }
        };
        // SAFETY: the same constructor gave each surface its own block of `bytes` bytes.
        unsafe { copy_long(copy.memory.start(), self.memory.start(), bytes) };
        Ok(copy)
    }
}

clone_or_panic!(Surface);

pub(super) fn sides(width: i32, height: i32) -> Result<(u16, u16), SurfaceError> {
    let allowed = 1..=Surface::MAX_SIDE;
    if allowed.contains(&width) && allowed.contains(&height) {
        Ok((width as u16, height as u16))
    } else {
        Err(SurfaceError::BadSize { width, height })
    }
}

impl Deref for Surface {
    type Target = Canvas;

    #[inline]
    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Surface {
    #[inline]
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}

/// Why a surface could not be made, lent or converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurfaceError {
    /// A side is not between 1 and [`Surface::MAX_SIDE`].
    BadSize {
        /// The width that was asked for, in pixels.
        width: i32,
        /// The height that was asked for, in pixels.
        height: i32,
    },
    /// No free block of memory is large enough.
    OutOfMemory {
        /// The size of the block that was needed, in bytes.
        bytes: u32,
    },
    /// The pixels cannot be lent as one slice: they are in video memory, part of another canvas,
    /// in planes, or in rows with gaps.
    NotOneSlice,
    /// The pixels are palette indices, where colours were needed.
    NotDirectColor,
    /// The slice to be wrapped is too short for the rows, or the pitch is shorter than one row.
    TooFewBytes,
}

display!(SurfaceError, |error, out| match *error {
    SurfaceError::BadSize { width, height } => {
        uwrite!(out, "{}x{} is not from 1 to {} pixels a side", width, height, Surface::MAX_SIDE)
    }
    SurfaceError::OutOfMemory { bytes } => {
        uwrite!(out, "not enough memory: {} KB needed in one block", bytes.div_ceil(1024))
    }
    SurfaceError::NotOneSlice => out.write_str("these pixels are not one row-major slice"),
    SurfaceError::NotDirectColor => out.write_str("these pixels are not in direct colour"),
    SurfaceError::TooFewBytes => out.write_str("too few bytes for these rows"),
});

impl core::error::Error for SurfaceError {}
