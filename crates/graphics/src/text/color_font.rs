//! Fonts whose glyphs have several colours.

use alloc::vec::Vec;

use super::{Font, FontError, TextBox, TextMetrics};
use crate::{Canvas, Color, PixelFormat, Point, Rect, Sprite, SurfaceError};

/// A font whose glyphs are sprites, so that they can have outlines, shadows and gradients. It draws
/// on canvases of the pixel format that it was made in.
///
/// It has up to 256 characters of code page 437, and finds stand-ins for others as a [`Font`] does.
pub struct ColorFont {
    /// The same glyphs in one colour, which give the spacing and each character's sprite.
    shapes: Font,
    sprites: Vec<Sprite>,
    letter_spacing: i8,
}

impl ColorFont {
    /// A font from a grid of cells of `width` by `height` pixels, which hold `characters` in the
    /// order of reading. Pixels of the colour `transparent` are left out.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut sheet = Surface::new(8, 8, PixelFormat::INDEXED8)?;
    /// sheet.fill_circle(Point::new(3, 3), 3, 14);
    /// sheet.draw_circle(Point::new(3, 3), 3, 6);
    /// let coins = ColorFont::from_sheet(&sheet, 0, 8, 8, ['$'])?;
    ///
    /// let mut screen = Surface::new(320, 200, PixelFormat::INDEXED8)?;
    /// assert_eq!(screen.draw_color_text(Point::ORIGIN, &coins, "$$$").width, 24);
    /// assert_eq!(screen.pixel(Point::new(11, 3)), Some(14));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not between 1 and [`Font::MAX_SIDE`], there are not 1 to 256 characters, one is
    /// not in code page 437, the sheet has too few cells, or memory is short.
    pub fn from_sheet(
        sheet: &Canvas,
        transparent: Color,
        width: i32,
        height: i32,
        characters: impl IntoIterator<Item = char>,
    ) -> Result<Self, FontError> {
        let shapes = Font::from_sheet(sheet, transparent, width, height, characters)?;
        let mut font = Self::without_glyphs(shapes).map_err(FontError::Memory)?;
        let columns = sheet.width() / width;
        for index in 0..font.shapes.count.into() {
            let cell = Rect::new(index % columns * width, index / columns * height, width, height);
            let sprite = Sprite::run_length(sheet, cell, transparent);
            font.sprites.push(sprite.map_err(FontError::Memory)?);
        }
        Ok(font)
    }

    /// A font with the characters of `shapes`, whose glyphs [`add_glyph`](Self::add_glyph) gives. It
    /// is part of the [`backend`](crate::backend) interface.
    #[doc(hidden)]
    pub fn without_glyphs(shapes: Font) -> Result<Self, SurfaceError> {
        let (mut sprites, bytes) =
            (Vec::new(), u32::from(shapes.count) * size_of::<Sprite>() as u32);
        sprites
            .try_reserve_exact(shapes.count.into())
            .or(Err(SurfaceError::OutOfMemory { bytes }))?;
        Ok(Self { shapes, sprites, letter_spacing: 0 })
    }

    /// Makes the next glyph of `picture`, for canvases of `format`. It leaves out the pixels where
    /// `mask` is 0, and is part of the [`backend`](crate::backend) interface.
    #[doc(hidden)]
    pub fn add_glyph(
        &mut self,
        picture: &Canvas,
        mask: &Canvas,
        format: PixelFormat,
    ) -> Result<(), SurfaceError> {
        let Font { count, width, height, .. } = self.shapes;
        if self.sprites.len() >= count.into() {
            return Ok(());
        }
        let (mut byte, size) =
            (self.shapes.picture(self.sprites.len() as u8), mask.format().bytes_in(1));
        for left in (0..width).step_by(8) {
            for row in 0..height {
                let mut pixels = [0; 8 * 4];
                let pixels = &mut pixels[..8 * size];
                mask.read_row(Point::new(left.into(), row.into()), pixels);
                let bits = pixels.chunks(size).fold(0, |bits, it| bits << 1 | u8::from(it[0] != 0));
                // SAFETY: this goes through the bytes of one of the font's `count` pictures.
                unsafe { byte.write::<u8>(bits) };
                byte = byte.offset(1);
            }
        }
        self.sprites.push(Sprite::run_length_with_mask(picture, mask)?.in_format(format));
        Ok(())
    }

    /// Makes this font proportional: each character becomes as wide as its visible pixels, plus
    /// `gap`. A space takes half a cell.
    #[must_use]
    pub fn proportional(self, gap: u8) -> Self {
        Self { shapes: self.shapes.proportional(gap), ..self }
    }

    /// Gives each character a width of your own, in pixels. `widths` follows the order of the
    /// characters that the font was made with. A glyph that is wider reaches under the next.
    ///
    /// # Errors
    /// If there is not exactly one width for each character.
    pub fn with_widths(self, widths: &[u8]) -> Result<Self, FontError> {
        Ok(Self { shapes: self.shapes.with_widths(widths)?, ..self })
    }

    /// Makes every character `pixels` wider. With a negative number, glyphs overlap, as suits those
    /// that share an outline.
    #[must_use]
    pub fn with_letter_spacing(self, pixels: i8) -> Self {
        Self { letter_spacing: self.letter_spacing.saturating_add(pixels), ..self }
    }

    /// The width of a glyph's cell, in pixels.
    pub fn width(&self) -> i32 {
        self.shapes.width()
    }

    /// The height of a line of text, in pixels.
    pub fn height(&self) -> i32 {
        self.shapes.height()
    }

    /// The rectangle that `text` would take at (0, 0).
    pub fn measure(&self, text: &str) -> Rect {
        self.lay_out(Point::ORIGIN, text, &mut |_, _| ())
    }

    /// Calls `draw` with each glyph of `text` and its place, and gives the rectangle of them all.
    fn lay_out(&self, at: Point, text: &str, draw: &mut dyn FnMut(&Sprite, Point)) -> Rect {
        let (mut column, mut row, mut taken) = (0i32, 0i32, Rect::new(at.x, at.y, 0, 0));
        for character in text.chars() {
            if character == '\n' {
                (column, row) = (0, row.saturating_add(self.height()));
                taken.height = row;
                continue;
            }
            if let Some(glyph) = self.shapes.glyph_of(character).filter(|it| !it.is_blank())
                && let Some(sprite) = self.sprites.get(usize::from(glyph.index))
            {
                let x = at.x.saturating_add(column - i32::from(glyph.skipped));
                draw(sprite, Point::new(x, at.y.saturating_add(row)));
            }
            column = column.saturating_add(self.advance(character, column as u32).into());
            if column > 0 {
                taken.width = taken.width.max(column);
                taken.height = row.saturating_add(self.height());
            }
        }
        taken
    }
}

impl TextMetrics for ColorFont {
    fn line_height(&self) -> i32 {
        self.height()
    }

    fn advance(&self, character: char, column: u32) -> u16 {
        match self.shapes.advance(character, column) {
            plain if plain == 0 || character == '\t' => plain,
            plain => plain.saturating_add_signed(self.letter_spacing.into()),
        }
    }
}

impl Canvas {
    /// Draws `text` in a font of several colours, with its top left corner `at`, and gives the
    /// rectangle that it takes.
    ///
    /// `\n` starts a new line, `\t` moves on to the next tab stop, and `\r` is ignored.
    ///
    /// # Panics
    /// If the font has a different pixel format from this canvas.
    pub fn draw_color_text(&mut self, at: Point, font: &ColorFont, text: &str) -> Rect {
        font.lay_out(at, text, &mut |sprite, at| self.draw_sprite(sprite, at))
    }

    /// Draws `text` in a font of several colours, wrapped and aligned in a [`Rect`] or a
    /// [`TextBox`], and clipped to it. Returns the end of the text that did not fit.
    ///
    /// # Panics
    /// If the font has a different pixel format from this canvas.
    pub fn draw_color_text_in<'t>(
        &mut self,
        frame: impl Into<TextBox>,
        font: &ColorFont,
        text: &'t str,
    ) -> &'t str {
        self.draw_lines(frame.into(), font, text, &|canvas, at, line| {
            canvas.draw_color_text(at, font, line)
        })
    }
}
