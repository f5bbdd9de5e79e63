//! Laying text out, and drawing it.

use core::convert::Infallible;
use core::fmt;
use core::mem::MaybeUninit;

use super::Font;
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::drawing::Lettering;
use crate::shapes::Brush;
use crate::{Canvas, Color, Point, Rect};
use move2vid_text::code_page;

/// The most characters that are drawn in one go. Even the widest then span less than 32,767 pixels.
const BATCH: usize = 80;

/// Draws formatted text with `format!`'s syntax, and gives the rectangle that it takes. It allocates
/// nothing. The arguments are a canvas, the top left corner, a [`TextStyle`], and then the text.
///
/// ```
/// # use move2vid::prelude::*;
/// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
/// # let mut surface = Surface::new(320, 200, PixelFormat::INDEXED8)?;
/// let style = TextStyle::new(&font, 15);
/// let taken = draw_text!(surface, Point::new(4, 4), style, "Score {}", 1200);
/// assert_eq!(taken, Rect::new(4, 4, 80, 8));
/// draw_text!(surface, Point::new(4, 12), style, "{} fps", fmt!("{:.1}", 59.94));
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! draw_text {
    ($canvas:expr, $at:expr, $style:expr, $($arguments:tt)*) => {{
        let (at, style) = ($at, $style);
        $crate::write_text!($canvas.text_writer(at, style), $($arguments)*)
    }};
}

/// Returns the rectangle that formatted text would take at (0, 0), without drawing it. The
/// arguments are a [`Font`], and then a format string and its values.
///
/// ```
/// # use move2vid::prelude::*;
/// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
/// assert_eq!(measure_text!(font, "{} lives", 10).width, 64);
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! measure_text {
    ($font:expr, $($arguments:tt)*) => {
        $crate::write_text!($font.ruler(), $($arguments)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! write_text {
    ($writer:expr, $($arguments:tt)*) => {
        // Unlike a `let`, this keeps a temporary sub-surface alive.
        match $writer {
            mut writer => {
                {
                    let mut line = $crate::Joiner::new(&mut writer);
                    let Ok(()) =
                        $crate::for_macros::write_formatted!(&mut line, "", $($arguments)*);
                    line.flush();
                }
                writer.bounds()
            }
        }
    };
}

/// The font and the colours in which text is drawn.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    /// The font whose glyphs are drawn.
    pub font: &'a Font,
    /// The colour of the glyphs.
    pub color: Color,
    /// The colour of the rest of each character's cell. Without one, that is left as it was.
    pub background: Option<Color>,
}

impl<'a> TextStyle<'a> {
    /// A style that draws `font` in `color`, and leaves the pixels around the glyphs unchanged.
    pub const fn new(font: &'a Font, color: Color) -> Self {
        Self { font, color, background: None }
    }

    /// This style with the rest of each character's cell filled with `background`.
    #[must_use]
    pub const fn on(self, background: Color) -> Self {
        Self { background: Some(background), ..self }
    }
}

impl Canvas {
    /// Draws `text` with its top left corner `at`, and gives the rectangle that it takes.
    ///
    /// `\n` starts a new line, `\t` moves on to a multiple of 8 spaces, and `\r` is ignored.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
    /// # let mut surface = Surface::new(320, 200, PixelFormat::INDEXED8)?;
    /// let taken = surface.draw_text(Point::ORIGIN, TextStyle::new(&font, 15).on(1), "Game\nover ☺");
    /// assert_eq!(taken, Rect::new(0, 0, 48, 16));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn draw_text(&mut self, at: Point, style: TextStyle, text: &str) -> Rect {
        if HAS_FAST_PATHS && let Some(width @ 1..) = plain_width(style.font, text.as_bytes()) {
            self.draw_cells(at, &style, text.as_bytes(), width);
            return Rect::new(at.x, at.y, width.into(), style.font.height());
        }
        let mut writer = self.text_writer(at, style);
        writer.write(text);
        writer.bounds()
    }

    /// Makes a writer that draws text on this canvas, starting with its top left corner at `at`. It
    /// works with `uwrite!` and `write!`.
    pub fn text_writer<'a>(&'a mut self, at: Point, style: TextStyle<'a>) -> TextWriter<'a> {
        TextWriter { canvas: Some(self), style, start: at, ..style.font.ruler() }
    }
}

impl Font {
    /// The rectangle that `text` would take at (0, 0).
    pub fn measure(&self, text: &str) -> Rect {
        let mut ruler = self.ruler();
        ruler.write(text);
        ruler.bounds()
    }

    /// A writer that draws nothing, to measure formatted text.
    pub fn ruler(&self) -> TextWriter<'_> {
        let (style, start) = (TextStyle::new(self, 0), Point::ORIGIN);
        TextWriter { canvas: None, style, start, column: 0, row: 0, width: 0, height: 0 }
    }
}

/// Draws text piece by piece, each after the last. Both `ufmt` and `core::fmt` can write to it.
///
/// ```
/// # use move2vid::prelude::*;
/// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
/// # let mut surface = Surface::new(320, 200, PixelFormat::INDEXED8)?;
/// use core::fmt::Write;
///
/// let mut writer = surface.text_writer(Point::ORIGIN, TextStyle::new(&font, 7));
/// writer.write("Fuel ");
/// writer.style.color = 12;
/// write!(writer, "{:3}%", 9).unwrap();
/// assert_eq!(writer.position(), Point::new(72, 0));
/// # Ok::<(), Error>(())
/// ```
pub struct TextWriter<'a> {
    /// The style of the text that is written next. It can be changed between pieces.
    pub style: TextStyle<'a>,
    canvas: Option<&'a mut Canvas>,
    start: Point,
    /// From `start` to the next character.
    column: u32,
    row: u32,
    /// The size of the text so far.
    width: u32,
    height: u32,
}

impl TextWriter<'_> {
    /// Draws `text` after what has been written so far. `\n` starts a new line, `\t` moves on to a
    /// multiple of 8 spaces, and `\r` is ignored.
    pub fn write(&mut self, mut text: &str) {
        while !text.is_empty() {
            if let Some(width) = plain_width(self.style.font, text.as_bytes()) {
                return self.draw(text.as_bytes(), width);
            }
            text = self.write_batch(text);
        }
    }

    /// Draws a batch of any characters, and obeys the control character that ends it, if one does.
    /// Returns the rest of the text.
    #[inline(never)]
    fn write_batch<'t>(&mut self, text: &'t str) -> &'t str {
        let (font, mut characters) = (self.style.font, text.chars());
        let mut codes = [MaybeUninit::uninit(); BATCH];
        let (mut count, mut width, mut control) = (0, 0, None);
        while count < BATCH
            && let Some(character) = characters.next()
        {
            let code = match character {
                ' '..='\x7F' => character as u8,
                '\r' | '\u{FEFF}' => continue,
                '\n' | '\t' => {
                    control = Some(character as u8);
                    break;
                }
                _ => code_page::glyph(character).unwrap_or(b'?'),
            };
            codes[count].write(code);
            (count, width) = (count + 1, width + font.glyph_table()[usize::from(code)].advance);
        }
        // SAFETY: that many codes have been written.
        self.draw(unsafe { codes[..count].assume_init_ref() }, width);
        match control {
            Some(b'\t') => self.draw(&[], font.tab_width(self.column)),
            Some(_) => {
                (self.column, self.row) = (0, self.row.saturating_add(font.height.into()));
                self.height = self.height.max(self.row);
            }
            None => {}
        }
        characters.as_str()
    }

    /// Where the next character's top left corner will be.
    pub fn position(&self) -> Point {
        let x = self.start.x.saturating_add_unsigned(self.column);
        Point::new(x, self.start.y.saturating_add_unsigned(self.row))
    }

    /// The rectangle that the text so far takes, whether or not it can be seen.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.start.x, self.start.y, side(self.width), side(self.height))
    }

    /// Draws the glyphs of at most a [`BATCH`] of `codes` in cells that are `width` pixels wide in
    /// all, and moves on past them.
    #[inline(never)]
    fn draw(&mut self, codes: &[u8], width: u16) {
        if width == 0 {
            return;
        }
        let (at, font) = (self.position(), self.style.font);
        self.column = self.column.saturating_add(width.into());
        self.width = self.width.max(self.column);
        self.height = self.height.max(self.row.saturating_add(font.height.into()));
        if let Some(canvas) = &mut self.canvas {
            canvas.draw_cells(at, &self.style, codes, width);
        }
    }
}

impl Canvas {
    /// Draws the glyphs of at most a [`BATCH`] of `codes` in cells that are `width` pixels wide in
    /// all.
    #[inline]
    fn draw_cells(&mut self, at: Point, style: &TextStyle, codes: &[u8], width: u16) {
        let TextStyle { font, color, background } = *style;
        let cells = Rect::new(at.x, at.y, width.into(), font.height());
        let Some(area) = cells.clip(&self.view.writable) else { return };
        let lettering = Lettering {
            pictures: font.picture(0).offset(area.y.wrapping_sub(at.y as u16).into()),
            glyphs: font.glyph_table(),
            strip_bytes: font.height.into(),
            picture_bytes: font.glyph_bytes(),
            x: (at.x as u16).wrapping_sub(area.x) as i16,
            width: area.width,
            height: area.height,
        };
        let area = self.mark_dirty(area);
        // SAFETY: the area lies on the store, and was clipped from one as high as the font.
        unsafe {
            if let Some(background) = background {
                Brush::new(self, area, background).fill_box();
            }
            Brush::new(self, area, color).stamp(&lettering, codes);
        }
    }
}

fn side(length: u32) -> i32 {
    length.try_into().unwrap_or(i32::MAX)
}

/// The width of `text`, if it is at most a [`BATCH`] of bytes that are their own codes. Most text
/// is, and is drawn from where it lies.
#[inline(always)]
fn plain_width(font: &Font, text: &[u8]) -> Option<u16> {
    if text.len() > BATCH {
        return None;
    }
    let (glyphs, mut width) = (font.glyph_table(), 0);
    for &byte in text {
        if (byte as i8) < b' ' as i8 {
            return None;
        }
        width += glyphs[usize::from(byte)].advance;
    }
    Some(width)
}

impl ufmt::uWrite for TextWriter<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.write(text);
        Ok(())
    }
}

impl fmt::Write for TextWriter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
