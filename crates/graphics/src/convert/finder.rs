//! Nearest colours in bulk.

use super::matcher::Matcher;
use crate::color::Mix;
use crate::{Palette, PixelFormat, Rgb, SurfaceError};

/// Finds the nearest palette entries for many colours. It remembers its answers, so most cost one
/// look-up, where [`Palette::nearest`] searches every entry.
///
/// A colour of the palette gives its first index. Any other is judged in general by the top five
/// bits of each channel.
///
/// ```
/// # use move2vid::prelude::*;
/// let reds = Palette::from_fn(|i| Rgb::new(i, 0, 0));
/// assert_eq!(ColorFinder::new(&reds)?.nearest(Rgb::new(99, 1, 2)), 99);
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct ColorFinder(Matcher);

impl ColorFinder {
    /// Makes a finder for `palette`. Later changes to the palette do not affect it.
    ///
    /// # Errors
    /// If 80 KB of far memory cannot be had.
    pub fn new(palette: &Palette) -> Result<Self, SurfaceError> {
        Matcher::new(PixelFormat::XRGB8888, palette).map(Self)
    }

    /// One with the same answers, for a caller that will ask about much of colour space.
    pub(crate) fn surveyed(palette: &Palette) -> Result<Self, SurfaceError> {
        let finder = Self::new(palette)?;
        finder.0.fill_cells()?;
        Ok(finder)
    }

    /// Finds what [`nearest`](Self::nearest) does for each of `colors`, once that has been mixed.
    pub(crate) fn nearest_to_mixes(&self, colors: &Palette, mix: &Mix, indices: &mut [u8; 256]) {
        self.0.match_mixes(colors, mix, indices);
    }

    /// The index of the entry that is nearest to `color`.
    #[inline(always)]
    pub fn nearest(&self, color: Rgb) -> u8 {
        self.0.match_one(u32::from_le_bytes([color.b, color.g, color.r, 0]))
    }
}
