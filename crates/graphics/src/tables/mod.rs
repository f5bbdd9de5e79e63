//! Tables that mix colours: shading and translucency.
//!
//! Indexed formats look their answers up. Direct colour mixes each channel.

mod blend;
mod channels;
mod shade;

pub use blend::BlendTable;
pub use shade::{Shade, ShadeTable};

use super::{ColorFinder, Palette, PixelFormat, Rgb, SurfaceError};
use crate::Area;
use crate::color::Mix;
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::blits::Blit;
use crate::loops::{self, Rows};
use move2vid_far::{FarBox, FarPtr};

/// Rows of 256 bytes in far memory: palette indices, or the levels of direct colour.
struct IndexTable(FarBox);

impl IndexTable {
    /// Entry `index` of each row is the nearest to `color(row)(palette[index])`. Gives `None` for
    /// direct colour.
    fn new<F: Fn(Rgb) -> Rgb>(
        format: PixelFormat,
        palette: &Palette,
        rows: u16,
        new_finder: fn(&Palette) -> Result<ColorFinder, SurfaceError>,
        color: impl Fn(u8) -> F,
    ) -> Result<Option<Self>, SurfaceError> {
        if !format.is_indexed() {
            return Ok(None);
        }
        let count = format.palette_size();
        // A short palette is as quick to search outright.
        let finder = if format.is_small() { None } else { Some(new_finder(palette)?) };
        Self::from_fn(rows, &mut |row, indices| {
            let color = color(row);
            if let Some(finder) = &finder {
                for (index, entry) in indices.iter_mut().zip(&palette.0) {
                    *index = finder.nearest(color(*entry));
                }
                return;
            }
            // The row repeats, so that the bits which a pixel has no room for do not matter.
            for index in 0..256 {
                indices[index] = match index.checked_sub(count) {
                    Some(earlier) => indices[earlier],
                    None => palette.nearest_among(count, color(palette[index])),
                };
            }
        })
        .map(Some)
    }

    /// Entry `index` of each row is the nearest to `palette[index]`, mixed with the colour and by the
    /// amount that `toward` gives for the row. Gives `None` for direct colour.
    fn mixing(
        format: PixelFormat,
        palette: &Palette,
        rows: u16,
        new_finder: fn(&Palette) -> Result<ColorFinder, SurfaceError>,
        toward: impl Fn(u8) -> (Rgb, u8),
    ) -> Result<Option<Self>, SurfaceError> {
        if !HAS_FAST_PATHS || format.storage_bits() != 8 {
            return Self::new(format, palette, rows, new_finder, |row| {
                let (toward, amount) = toward(row);
                move |color: Rgb| color.blend(toward, amount)
            });
        }
        let finder = new_finder(palette)?;
        Self::from_fn(rows, &mut |row, indices| {
            let (Rgb { r, g, b }, amount) = toward(row);
            finder.nearest_to_mixes(palette, &Mix::new([r, g, b], amount), indices);
        })
        .map(Some)
    }

    /// A table of `rows` rows, each of which `fill` makes from its number.
    #[inline(never)]
    fn from_fn(rows: u16, fill: &mut dyn FnMut(u8, &mut [u8; 256])) -> Result<Self, SurfaceError> {
        let (table, mut bytes) = (super::memory::far_bytes(u32::from(rows) * 256)?, [0; 256]);
        for row in 0..rows {
            fill(row as u8, &mut bytes);
            let to = table.start().offset(u32::from(row) * 256);
            // SAFETY: the row is in the block.
            unsafe { loops::copy(to, FarPtr::from_slice(&bytes), 256) };
        }
        Ok(Self(table))
    }
}

/// A row of bytes, as the loops take a rectangle of pixels of `size` bytes. It must not be empty.
#[inline(always)]
fn as_area(pixels: &mut [u8], size: usize) -> (Rows, Blit) {
    let to = Area { x: 0, y: 0, width: (pixels.len() / size) as u16, height: 1 };
    (Rows::single(FarPtr::from_mut_slice(pixels)), Blit { to, from_x: 0, from_y: 0 })
}
