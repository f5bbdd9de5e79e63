//! Translucency.

use alloc::boxed::Box;

use super::channels::{Channels, WordLevels};
use super::{IndexTable, as_area};
use crate::effects::{load, store};
use crate::loops::Rows;
use crate::loops::blits::Blit;
use crate::loops::effects::{self, ColorKey};
use crate::{Color, ColorFinder, Palette, PixelFormat, Rgb, SurfaceError};

/// What each colour gives when it is drawn over each other one, for
/// [`Effects::translucent`](crate::Effects::translucent).
///
/// ```
/// # use move2vid::prelude::*;
/// let greys = Palette::from_fn(|i| Rgb::new(i, i, i));
/// let glass = BlendTable::new(PixelFormat::INDEXED8, &greys, 64)?;
/// assert_eq!(glass.blend(200, 40), 80);
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct BlendTable {
    format: PixelFormat,
    /// The indices, or the table of the loop for these channels.
    indices: Option<IndexTable>,
    /// `Other` unless the mix is by an opacity.
    channels: Channels,
    mix: Box<dyn Fn(Rgb, Rgb) -> Rgb>,
}

impl BlendTable {
    /// Builds the table for an `opacity` from 0, which is invisible, to 255, which is opaque.
    /// Direct colour ignores the palette.
    ///
    /// # Errors
    /// If memory is short. 256 colours take 64 KB, and a [`ColorFinder`] while the table is built.
    pub fn new(format: PixelFormat, palette: &Palette, opacity: u8) -> Result<Self, SurfaceError> {
        let channels = Channels::of(format);
        let indices = match channels {
            Channels::Word { top } => {
                let levels = WordLevels::new(top);
                let mut fill = |over, row: &mut _| levels.fill(row, levels.of(over), opacity);
                Some(IndexTable::from_fn(64, &mut fill)?)
            }
            Channels::Bytes => Some(gains(opacity)?),
            Channels::Other => {
                let (rows, finder) = (format.palette_size() as u16, ColorFinder::surveyed);
                let toward = |over: u8| (palette[usize::from(over)], opacity);
                IndexTable::mixing(format, palette, rows, finder, toward)?
            }
        };
        let mix = Box::new(move |over, under: Rgb| under.blend(over, opacity));
        Ok(Self { format, indices, channels, mix })
    }

    /// Builds the table for any way of mixing, such as a sum for glowing light. `mix` takes the
    /// colour that is drawn and then the colour under it. Direct colour ignores the palette.
    ///
    /// # Errors
    /// If memory is short. 256 colours take 64 KB, and a [`ColorFinder`] while the table is built.
    pub fn from_fn(
        format: PixelFormat,
        palette: &Palette,
        mix: impl Fn(Rgb, Rgb) -> Rgb + 'static,
    ) -> Result<Self, SurfaceError> {
        let rows = format.palette_size() as u16;
        let mix_by_reference = &mix;
        let indices = IndexTable::new(format, palette, rows, ColorFinder::surveyed, |over| {
            let over = palette[usize::from(over)];
            move |under| mix_by_reference(over, under)
        })?;
        Ok(Self { format, indices, channels: Channels::Other, mix: Box::new(mix) })
    }

    /// The pixel format that the table was built for.
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The pixel value that results from drawing `over` on top of `under`.
    pub fn blend(&self, over: Color, under: Color) -> Color {
        let (size, mut pixel) = (self.format.bytes_in(1), under.to_le_bytes());
        self.blend_row(&mut over.to_le_bytes()[..size], &mut pixel[..size]);
        load(&pixel[..size])
    }

    /// Draws `over` on `under`, which are as `Canvas::write_row` takes them. They must have the
    /// same length, of 1 to 256 pixels.
    pub(crate) fn blend_row(&self, over: &mut [u8], under: &mut [u8]) {
        let (format, size) = (self.format, self.format.bytes_in(1));
        assert!(over.len() == under.len() && over.len() >= size);
        if format.is_small() {
            let used = (format.palette_size() - 1) as u8;
            over.iter_mut().for_each(|over| *over &= used);
        }
        let ((from, _), (to, blit)) = (as_area(over, size), as_area(under, size));
        // SAFETY: the areas are the two slices, and each index of `over` is one of the format's.
        if unsafe { self.blend_area(&to, &from, &blit, &ColorKey::none(size as u8 * 8)) } {
            return;
        }
        for (under, over) in under.chunks_exact_mut(size).zip(over.chunks_exact(size)) {
            let mixed = (self.mix)(format.unpack(load(over)), format.unpack(load(under)));
            store(under, format.pack(mixed));
        }
    }

    /// Blends an area of `from` onto `to`, if there is a loop for that. Returns whether there is.
    ///
    /// # Safety
    /// Both areas must lie within their rows, and share no byte. Their pixels must have the table's
    /// format, or be a byte for each of its indices.
    pub(crate) unsafe fn blend_area(
        &self,
        to: &Rows,
        from: &Rows,
        blit: &Blit,
        key: &ColorKey,
    ) -> bool {
        // SAFETY: both areas lie within their rows, and each arm has the table for its pixels.
        unsafe {
            match (self.channels, &self.indices) {
                (Channels::Word { .. }, Some(levels)) => {
                    effects::blend_words(to, from, blit, key, &levels.0)
                }
                (Channels::Bytes, Some(gains)) => {
                    effects::blend_bytes(to, from, blit, key, &gains.0)
                }
                (_, Some(indices)) if key.bits == 8 => {
                    effects::blend(to, from, blit, key, &indices.0)
                }
                _ => return false,
            }
        }
        true
    }
}

/// Makes the table for [`effects::blend_bytes`]. No mix lies halfway between two levels, so what a
/// channel gains depends only on the difference.
fn gains(opacity: u8) -> Result<IndexTable, SurfaceError> {
    IndexTable::from_fn(2, &mut |row, gains| {
        let gain = |difference: u8| crate::color::mix(0, difference, opacity);
        for (entry, index) in gains.iter_mut().zip(0..=255_u8) {
            *entry = if row == 0 { gain(index.wrapping_neg()).wrapping_neg() } else { gain(index) };
        }
    })
}
