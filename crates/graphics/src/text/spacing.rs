//! Making a font proportional, and spacing its letters.

use super::font::columns_before;
use super::{Font, FontError};

impl Font {
    /// Makes this font proportional: each character becomes as wide as its ink, plus `gap` pixels.
    /// A space takes half a cell.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let font = Font::from_bytes(&[0b0011_1100, 0b0001_0000], 8, 1, "-.".chars())?;
    /// assert_eq!(font.proportional(1).measure("-.").width, 5 + 2);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn proportional(mut self, gap: u8) -> Self {
        for code in 0..self.glyphs.len() {
            let mut glyph = self.glyphs[code];
            glyph.advance = self.width.div_ceil(2).into();
            if !glyph.is_blank()
                && let Some((first, last)) = self.inked_columns(glyph.index)
            {
                glyph.skipped = first;
                glyph.advance = u16::from(last - first + 1) + u16::from(gap);
            }
            self.glyphs[code] = glyph;
        }
        self
    }

    /// Gives each character a width of your own, in pixels. `widths` follows the order of the
    /// characters that the font was made with. Each glyph starts at the left of its cell, and loses
    /// any ink beyond its width.
    ///
    /// # Errors
    /// If there is not exactly one width for each character.
    pub fn with_widths(mut self, widths: &[u8]) -> Result<Self, FontError> {
        move2vid_text::made::FONT.note();
        if widths.len() != usize::from(self.count) {
            return Err(FontError::WrongNumberOfWidths { needed: self.count.into() });
        }
        for glyph in self.glyphs.iter_mut().filter(|glyph| !glyph.is_blank()) {
            (glyph.skipped, glyph.advance) = (0, widths[usize::from(glyph.index)].into());
        }
        for (index, width) in widths.iter().enumerate() {
            self.erase_from(index as u8, (*width).into());
        }
        Ok(self)
    }

    /// Makes every character `pixels` wider, at its right. With a negative number it becomes
    /// narrower, down to 1 pixel, and loses any ink beyond its new width.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
    /// assert_eq!(font.with_letter_spacing(3).measure("TITLE").width, 5 * (8 + 3));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn with_letter_spacing(mut self, pixels: i8) -> Self {
        // The widest that `proportional` makes, which a batch of characters allows for.
        const WIDEST: u16 = Font::MAX_SIDE as u16 + 255;
        for code in 0..self.glyphs.len() {
            let glyph = &mut self.glyphs[code];
            let least = glyph.advance.min(1);
            glyph.advance =
                glyph.advance.saturating_add_signed(pixels.into()).min(WIDEST).max(least);
            let glyph = *glyph;
            if pixels < 0 && !glyph.is_blank() {
                self.erase_from(glyph.index, u16::from(glyph.skipped) + glyph.advance);
            }
        }
        self
    }

    /// Takes the ink out of one of the font's pictures, from `column` on.
    #[inline]
    fn erase_from(&mut self, index: u8, column: u16) {
        let mut byte = self.picture(index);
        for strip in 0..self.strips() {
            let kept = columns_before(column, strip.into());
            for _ in 0..self.height {
                // SAFETY: this goes through the bytes of one picture.
                unsafe { byte.write(byte.read::<u8>() & kept) };
                byte = byte.offset(1);
            }
        }
    }

    /// The first and last column of a picture that have any ink.
    fn inked_columns(&self, index: u8) -> Option<(u8, u8)> {
        let (mut byte, mut found) = (self.picture(index), None);
        for strip in 0..self.strips() {
            let mut ink = 0;
            for _ in 0..self.height {
                // SAFETY: this goes through the bytes of one picture.
                ink |= unsafe { byte.read::<u8>() };
                byte = byte.offset(1);
            }
            for column in strip * 8..strip * 8 + 8 {
                if ink & 0x80 != 0 {
                    found = Some((found.map_or(column, |(first, _)| first), column));
                }
                ink <<= 1;
            }
        }
        found
    }
}
