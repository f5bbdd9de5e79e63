//! Shading.

use super::channels::{Channels, WordLevels};
use super::{IndexTable, as_area};
use crate::color::Mix;
use crate::effects::{indices, load, store};
use crate::loops::blits::Blit;
use crate::loops::effects::{self, ColorKey};
use crate::loops::{self, Rows};
use crate::{Color, ColorFinder, Palette, PixelFormat, Recolor, Rgb, SurfaceError};
use move2vid_far::FarPtr;

/// Every colour at several levels between itself and another, such as black for shadow or grey for
/// fog.
///
/// ```
/// # use move2vid::prelude::*;
/// let greys = Palette::from_fn(|i| Rgb::new(i, i, i));
/// let dusk = ShadeTable::new(PixelFormat::INDEXED8, &greys, Rgb::BLACK, 5)?;
/// assert_eq!([0, 1, 4].map(|level| dusk.level(level).of(200)), [200, 150, 0]);
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct ShadeTable {
    pub(crate) format: PixelFormat,
    channels: Channels,
    indices: Option<IndexTable>,
    pub(crate) toward: Rgb,
    pub(crate) last: u8,
}

impl ShadeTable {
    /// Builds a table of `levels` levels for `format`. Level 0 changes nothing, and the last turns
    /// every colour into `toward`. Fewer than 2 levels count as 2. Direct colour ignores the
    /// palette.
    ///
    /// # Errors
    /// If memory is short. A level takes up to 256 bytes, and 256 colours need a
    /// [`ColorFinder`] while the table is built.
    pub fn new(
        format: PixelFormat,
        palette: &Palette,
        toward: Rgb,
        levels: u8,
    ) -> Result<Self, SurfaceError> {
        let last = levels.max(2) - 1;
        let (rows, channels) = (u16::from(last) + 1, Channels::of(format));
        let indices = match channels {
            Channels::Word { top } => {
                let (levels, [red, _, blue]) = (WordLevels::new(top), format.channels());
                let Rgb { r, g, b } = toward;
                let toward = if red.shift < blue.shift { [r, b, g] } else { [b, r, g] };
                let mut fill = |level, row: &mut _| levels.fill(row, toward, amount(level, last));
                Some(IndexTable::from_fn(rows, &mut fill)?)
            }
            Channels::Bytes if is_grey(toward) => {
                Some(IndexTable::from_fn(rows, &mut |level, row| {
                    let mix = Mix::new([toward.g; 3], amount(level, last));
                    *row =
                        core::array::from_fn(|from| (mix.scaled([from as u8; 3])[0] >> 16) as u8);
                })?)
            }
            _ => {
                let toward = |level| (toward, amount(level, last));
                IndexTable::mixing(format, palette, rows, ColorFinder::new, toward)?
            }
        };
        let table = Self { format, channels, indices, toward, last };
        if let Some(first_row) = table.index_rows() {
            // At level 0 an index stays itself, even if an earlier one has the same colour.
            let unchanged: [u8; 256] = core::array::from_fn(|index| index as u8);
            // SAFETY: the table has at least two rows of 256 bytes.
            unsafe { loops::copy(first_row, FarPtr::from_slice(&unchanged), 256) };
        }
        Ok(table)
    }

    /// The rows of 256 indices, one for each level, if the format is indexed.
    #[inline]
    pub(crate) fn index_rows(&self) -> Option<FarPtr> {
        self.indices.as_ref().filter(|_| self.format.is_indexed()).map(|table| table.0.start())
    }

    /// The row of [`index_rows`](Self::index_rows) for `level`, or the last.
    #[inline]
    pub(crate) fn index_row(&self, level: u8) -> Option<FarPtr> {
        Some(self.index_rows()?.offset(u32::from(level.min(self.last)) * 256))
    }

    /// Copies out one level, counted from 0. A number beyond the last level gives the last.
    pub fn level(&self, level: u8) -> Shade {
        let level = level.min(self.last);
        let mut indices = [0; 256];
        if let Some(IndexTable(table)) = &self.indices {
            let row = table.start().offset(u32::from(level) * 256);
            // SAFETY: the table has that row.
            unsafe { loops::copy(FarPtr::from_mut_slice(&mut indices), row, 256) };
        }
        Shade {
            format: self.format,
            channels: self.channels,
            indices,
            toward: self.toward,
            amount: amount(level, self.last),
        }
    }
}

/// Whether all three channels move towards one level, so that one table serves them.
fn is_grey(toward: Rgb) -> bool {
    toward.r == toward.g && toward.g == toward.b
}

fn amount(level: u8, last: u8) -> u8 {
    ((u16::from(level) * 255 + u16::from(last / 2)) / u16::from(last)) as u8
}

/// One level of a [`ShadeTable`], for [`Effects::shaded`](crate::Effects::shaded) and
/// [`Canvas::recolor_rect`](crate::Canvas::recolor_rect).
#[derive(Clone)]
pub struct Shade {
    format: PixelFormat,
    channels: Channels,
    /// The new indices, or the levels of direct colour.
    indices: [u8; 256],
    toward: Rgb,
    amount: u8,
}

impl Shade {
    /// The pixel value that `color` becomes in this shade.
    pub fn of(&self, color: Color) -> Color {
        let mut pixel = color.to_le_bytes();
        let pixel = &mut pixel[..self.format.bytes_in(1)];
        self.recolor(pixel, self.format);
        load(pixel)
    }
}

impl Recolor for Shade {
    fn recolor(&self, pixels: &mut [u8], format: PixelFormat) {
        format.assert_same(self.format);
        if self.amount == 0 {
            return;
        }
        if format.is_indexed() {
            return self.indices.recolor(pixels, format);
        }
        let (size, key) = (format.bytes_in(1), ColorKey::none(format.storage_bits()));
        for pixels in pixels.chunks_mut(size << 10).filter(|pixels| pixels.len() >= size) {
            let (rows, blit) = as_area(pixels, size);
            // SAFETY: the area is the slice, and is its own source.
            if !unsafe { self.recolor_area(&rows, &rows, &blit, &key, format) } {
                for pixel in pixels.chunks_exact_mut(size) {
                    let color = format.unpack(load(pixel)).blend(self.toward, self.amount);
                    store(pixel, format.pack(color));
                }
            }
        }
    }

    unsafe fn recolor_area(
        &self,
        to: &Rows,
        from: &Rows,
        blit: &Blit,
        key: &ColorKey,
        format: PixelFormat,
    ) -> bool {
        format.assert_same(self.format);
        let Self { indices, amount, .. } = self;
        // SAFETY: both areas lie within their rows, and each arm is for pixels of this format.
        unsafe {
            match self.channels {
                _ if format.is_indexed() => return indices::look_up(to, from, blit, key, indices),
                _ if *amount == 0 => return false,
                Channels::Word { .. } => effects::shade_words(to, from, blit, key, indices),
                Channels::Bytes if is_grey(self.toward) => {
                    effects::look_up_bytes(to, from, blit, key, indices)
                }
                Channels::Bytes => {
                    effects::shade_bytes(to, from, blit, key, format.pack(self.toward), *amount)
                }
                Channels::Other => return false,
            }
        }
        true
    }
}
