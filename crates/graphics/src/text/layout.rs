//! Wrapping and aligning text in a rectangle.

use super::{Font, TextStyle};
use crate::{Canvas, Point, Rect};

/// Where text goes in a [`TextBox`] that is larger than it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Align {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// The sizes of a font's characters, which is all that a [`TextBox`] needs to know of it.
pub trait TextMetrics {
    /// The height of one line.
    fn line_height(&self) -> i32;

    /// How far `character` moves the next one on, if it starts `column` from its line's start.
    fn advance(&self, character: char, column: u32) -> u16;
}

impl TextMetrics for Font {
    fn line_height(&self) -> i32 {
        self.height()
    }

    fn advance(&self, character: char, column: u32) -> u16 {
        match character {
            '\t' => self.tab_width(column),
            _ => self.glyph_of(character).map_or(0, |glyph| glyph.advance),
        }
    }
}

/// A rectangle in which text is wrapped and aligned. A plain [`Rect`] converts to one.
///
/// Lines break at spaces, after a hyphen within a word, and at `\n`. A word that is wider than the
/// box breaks where it must.
///
/// ```
/// # use move2vid::prelude::*;
/// use move2vid::graphics::{Align, TextBox};
///
/// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
/// let bubble = TextBox::new(Rect::new(0, 0, 80, 16)).align(Align::Top);
/// let mut lines = bubble.lines(&font, "It is dark in here. Go north?");
/// assert_eq!(lines.next(), Some((Rect::new(0, 0, 80, 8), "It is dark")));
/// assert_eq!(lines.next(), Some((Rect::new(8, 8, 64, 8), "in here.")));
/// assert_eq!((lines.next(), lines.rest()), (None, "Go north?"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TextBox {
    rect: Rect,
    align: Align,
    line_gap: u8,
}

impl TextBox {
    /// A box whose text starts in the top left corner of `rect`.
    pub const fn new(rect: Rect) -> Self {
        Self { rect, align: Align::TopLeft, line_gap: 0 }
    }

    /// This box, with its text at that side or corner, or in the middle.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// This box, with `line_gap` empty rows between its lines.
    pub const fn line_gap(self, line_gap: u8) -> Self {
        Self { line_gap, ..self }
    }

    /// The rectangle that the text is kept in.
    pub const fn rect(self) -> Rect {
        self.rect
    }

    /// Lays `text` out, and gives the rectangle and the text of each line that fits. The first line
    /// always counts as fitting, so that a loop over the pages of a text comes to an end.
    pub fn lines<'a, 't>(self, font: &'a dyn TextMetrics, text: &'t str) -> TextLines<'a, 't> {
        let gap = i32::from(self.line_gap);
        let pitch = font.line_height().saturating_add(gap).max(1);
        let room = (self.rect.height.saturating_add(gap) / pitch).max(1);
        let mut lines = TextLines { frame: self, font, rest: text, room, pitch, y: self.rect.y };
        let halves = self.align as u8 / 3;
        if halves > 0 {
            let taken = lines.clone().fold(-gap, |taken, _| taken.saturating_add(pitch));
            lines.y = lines.y.saturating_add(indent(self.rect.height, taken, halves));
        }
        lines
    }

    /// The smallest rectangle around the lines of `text` that fit. It is empty if the text is.
    pub fn measure(self, font: &dyn TextMetrics, text: &str) -> Rect {
        let lines = self.lines(font, text).map(|(rect, _)| rect);
        lines.reduce(Rect::union).unwrap_or(Rect::new(self.rect.x, self.rect.y, 0, 0))
    }
}

impl From<Rect> for TextBox {
    fn from(rect: Rect) -> Self {
        Self::new(rect)
    }
}

/// None, half or all of the room that is left over, for 0, 1 or 2 `halves`.
fn indent(room: i32, taken: i32, halves: u8) -> i32 {
    let spare = room.saturating_sub(taken).max(0);
    [0, spare / 2, spare][usize::from(halves % 3)]
}

/// The lines of a text in a [`TextBox`], each with the rectangle that it takes.
#[derive(Clone)]
pub struct TextLines<'a, 't> {
    frame: TextBox,
    font: &'a dyn TextMetrics,
    rest: &'t str,
    /// The number of lines that still fit.
    room: i32,
    pitch: i32,
    y: i32,
}

impl<'t> TextLines<'_, 't> {
    /// The text after the lines so far. Once they have run out, this is the next page.
    pub fn rest(&self) -> &'t str {
        self.rest
    }

    /// Takes the next line off the text, without the blanks at its end, and gives its width too.
    fn take_line(&mut self) -> (&'t str, u32) {
        let (text, widest) = (self.rest, self.frame.rect.width.max(0).unsigned_abs());
        // Each of these is the length and the width of a line that might be taken.
        let (mut inked, mut last_break) = ((0, 0), None);
        let (mut column, mut next, mut previous) = (0u32, text.len(), ' ');
        for (at, character) in text.char_indices() {
            let end = column.saturating_add(self.font.advance(character, column).into());
            if character == '\n' {
                next = at + 1;
                break;
            } else if !is_blank(character) {
                if inked.0 > 0 && is_blank(previous) {
                    last_break = Some((inked, at));
                }
                if end > widest && at > 0 {
                    (inked, next) = last_break.unwrap_or((inked, at));
                    break;
                }
                inked = (at + character.len_utf8(), end);
                if character == '-' && previous.is_ascii_alphabetic() {
                    last_break = Some((inked, inked.0));
                }
            }
            (column, previous) = (end, character);
        }
        self.rest = text.get(next..).unwrap_or_default();
        (text.get(..inked.0).unwrap_or_default(), inked.1)
    }
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r')
}

impl<'t> Iterator for TextLines<'_, 't> {
    type Item = (Rect, &'t str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() || self.room == 0 {
            return None;
        }
        let (line, width) = self.take_line();
        let (TextBox { rect, align, .. }, width) = (self.frame, width.min(i32::MAX as u32) as i32);
        let x = rect.x.saturating_add(indent(rect.width, width, align as u8));
        let place = Rect::new(x, self.y, width, self.font.line_height());
        (self.room, self.y) = (self.room - 1, self.y.saturating_add(self.pitch));
        Some((place, line))
    }
}

impl Canvas {
    /// Draws `text` wrapped and aligned in a [`Rect`] or a [`TextBox`], and clipped to it. Returns
    /// the end of the text that did not fit, which is empty if all of it did.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// # let font = Font::from_bytes(&[0xFF; 8], 8, 8, ['?'])?;
    /// # let mut surface = Surface::new(320, 200, PixelFormat::INDEXED8)?;
    /// let style = TextStyle::new(&font, 15);
    /// let rest = surface.draw_text_in(Rect::new(8, 8, 64, 16), style, "You see a small brass key.");
    /// assert_eq!(rest, "brass key.");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn draw_text_in<'t>(
        &mut self,
        frame: impl Into<TextBox>,
        style: TextStyle,
        text: &'t str,
    ) -> &'t str {
        self.draw_lines(frame.into(), style.font, text, &|canvas, at, line| {
            canvas.draw_text(at, style, line)
        })
    }

    pub(super) fn draw_lines<'t>(
        &mut self,
        frame: TextBox,
        font: &dyn TextMetrics,
        text: &'t str,
        draw: &dyn Fn(&mut Canvas, Point, &str) -> Rect,
    ) -> &'t str {
        let (mut canvas, mut lines) = (self.clipped(frame.rect), frame.lines(font, text));
        for (place, line) in &mut lines {
            draw(&mut canvas, place.top_left(), line);
        }
        lines.rest()
    }
}
