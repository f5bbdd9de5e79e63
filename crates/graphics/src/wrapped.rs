//! Canvases over the user's own bytes.

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use super::store::Packed;
use super::surface::sides;
use super::{Canvas, PixelFormat, Surface, SurfaceError};
use crate::loops::Rows;
use move2vid_far::FarPtr;

/// A canvas over borrowed bytes, from [`Surface::wrap`] or [`Surface::wrap_read_only`]. It has
/// every method of [`Canvas`] that the borrow `B` allows.
pub struct Wrapped<B> {
    canvas: Box<Canvas>,
    _bytes: PhantomData<B>,
}

impl Surface {
    /// A canvas whose pixels are `bytes`, with `pitch` bytes from the start of one row to the next.
    /// The bytes between rows are never touched, and the last row needs none after it. The pixels
    /// are packed, even if `format` is [planar](PixelFormat::planar).
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut bytes = [0; 7];
    /// Surface::wrap(&mut bytes, 3, 2, 4, PixelFormat::INDEXED8)?.clear(9);
    /// assert_eq!(bytes, [9, 9, 9, 0, 9, 9, 9]);
    /// # Ok::<(), SurfaceError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not between 1 and [`MAX_SIDE`](Self::MAX_SIDE), a row is longer than `pitch`,
    /// or the rows need more bytes than there are.
    pub fn wrap(
        bytes: &mut [u8],
        width: i32,
        height: i32,
        pitch: usize,
        format: PixelFormat,
    ) -> Result<Wrapped<&mut [u8]>, SurfaceError> {
        let (length, rows) = (bytes.len(), Rows { start: FarPtr::from_mut_slice(bytes), pitch });
        // SAFETY: the result keeps the bytes borrowed.
        let canvas = unsafe { over(rows, length, width, height, format) }?;
        Ok(Wrapped { canvas, _bytes: PhantomData })
    }

    /// A canvas whose pixels are `bytes` and can only be read, such as those of `include_bytes!`.
    /// It serves as the source of a blit or a sprite. `pitch` is the number of bytes from the start
    /// of one row to the next.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let arrow = Surface::wrap_read_only(&[0b0100_0000, 0b1110_0000], 3, 2, 1, PixelFormat::INDEXED1)?;
    /// assert_eq!(arrow.pixel(Point::new(1, 0)), Some(1));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not between 1 and [`MAX_SIDE`](Self::MAX_SIDE), a row is longer than `pitch`,
    /// or the rows need more bytes than there are.
    pub fn wrap_read_only(
        bytes: &[u8],
        width: i32,
        height: i32,
        pitch: usize,
        format: PixelFormat,
    ) -> Result<Wrapped<&[u8]>, SurfaceError> {
        let rows = Rows { start: FarPtr::from_slice(bytes), pitch };
        // SAFETY: the result keeps the bytes borrowed, and gives out no `&mut Canvas`.
        let canvas = unsafe { over(rows, bytes.len(), width, height, format) }?;
        Ok(Wrapped { canvas, _bytes: PhantomData })
    }
}

/// # Safety
/// `length` bytes must be at the start of `rows` for as long as the canvas is used.
unsafe fn over(
    mut rows: Rows,
    length: usize,
    width: i32,
    height: i32,
    format: PixelFormat,
) -> Result<Box<Canvas>, SurfaceError> {
    let (width, height) = sides(width, height)?;
    let row_bytes = format.row_bytes(width);
    let needed = rows.pitch.saturating_mul(usize::from(height - 1)).saturating_add(row_bytes);
    if rows.pitch < row_bytes || needed > length {
        return Err(SurfaceError::TooFewBytes);
    }
    crate::loops::drawing::note_pixels(format.storage_bits().into());
    // One row can have any pitch, but the loops take none that is longer than a slice.
    if height == 1 {
        rows.pitch = row_bytes;
    }
    // SAFETY: every row ends within `needed` bytes, which is at most the `length` that is there.
    let mut canvas = unsafe { Canvas::over(Packed(rows), width, height, format.packed()) };
    canvas.lendable = rows.pitch == row_bytes;
    Ok(canvas)
}

impl<B> Deref for Wrapped<B> {
    type Target = Canvas;

    #[inline]
    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Wrapped<&mut [u8]> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}
