//! Writing text in cells.

use core::convert::Infallible;
use core::fmt;

use super::{Attribute, CellGrid, TextCell};
use crate::graphics::{Point, Rect, TextMetrics};

const TAB_STOP: u32 = 8;

/// The measure in which every character is one cell.
pub struct CellMetrics;

impl TextMetrics for CellMetrics {
    fn line_height(&self) -> i32 {
        1
    }

    fn advance(&self, character: char, column: u32) -> u16 {
        match character {
            '\t' => (TAB_STOP - column % TAB_STOP) as u16,
            '\n' | '\r' | '\u{FEFF}' => 0,
            _ => 1,
        }
    }
}

/// Writes text on a [`CellGrid`] piece by piece, each after the last.
#[derive(Debug)]
pub struct CellWriter<'a> {
    /// The colours of the text that is written next. They can be changed between pieces.
    pub attribute: Attribute,
    grid: &'a mut CellGrid,
    taken: Rect,
    column: u16,
    row: u16,
}

impl<'a> CellWriter<'a> {
    pub(super) fn new(grid: &'a mut CellGrid, at: Point, attribute: Attribute) -> Self {
        Self { attribute, grid, taken: Rect::new(at.x, at.y, 0, 0), column: 0, row: 0 }
    }

    /// Writes `text` after what has been written so far. `\n` starts a new line, `\t` moves on to a
    /// multiple of 8 columns, and `\r` is ignored.
    pub fn write(&mut self, text: &str) {
        let mut characters = text.chars();
        while self.write_line(&mut characters) {
            (self.column, self.row) = (0, self.row.saturating_add(1));
            self.taken.height = self.row.into();
        }
    }

    /// Writes as far as the next `\n`, and tells whether there was one. The row is clipped only once,
    /// since an 8088 is slow with a point's 32-bit numbers.
    fn write_line(&mut self, characters: &mut core::str::Chars) -> bool {
        let Point { x, y } = self.position();
        let (cells, text) = (self.grid.rest_of_row(Point::new(x.max(0), y)), characters.as_str());
        let plain = if x < 0 { 0 } else { copy_plain(cells, text.as_bytes(), self.attribute) };
        *characters = text.get(plain..).unwrap_or_default().chars();
        self.column = self.column.saturating_add(plain as u16);
        let mut cells = cells.get_mut(plain..).unwrap_or_default().iter_mut();
        let (mut hidden, mut has_end) =
            (x.min(0).unsigned_abs().min(u16::MAX.into()) as u16, false);
        for character in characters {
            if character == '\n' {
                has_end = true;
                break;
            }
            let cell =
                TextCell::new(if character == '\t' { ' ' } else { character }, self.attribute);
            let count = CellMetrics.advance(character, self.column.into());
            self.column = self.column.saturating_add(count);
            for _ in 0..count {
                if hidden > 0 {
                    hidden -= 1;
                } else if let Some(place) = cells.next() {
                    *place = cell;
                }
            }
        }
        if self.column > 0 {
            self.taken.width = self.taken.width.max(self.column.into());
            self.taken.height = i32::from(self.row) + 1;
        }
        has_end
    }

    /// The cell that the next character goes to, which is where a cursor belongs.
    pub fn position(&self) -> Point {
        let Rect { x, y, .. } = self.taken;
        Point::new(x.saturating_add(self.column.into()), y.saturating_add(self.row.into()))
    }

    /// The rectangle that the text so far takes, whether or not it is on the grid.
    pub fn bounds(&self) -> Rect {
        self.taken
    }
}

/// Copies the printable ASCII that `text` starts with, as most text is, and gives its length.
#[inline(never)]
fn copy_plain(cells: &mut [TextCell], text: &[u8], attribute: Attribute) -> usize {
    let count = cells.len().min(text.len());
    for (index, (cell, &glyph)) in cells.iter_mut().zip(text).enumerate() {
        if (glyph as i8) < b' ' as i8 {
            return index;
        }
        *cell = TextCell { glyph, attribute };
    }
    count
}

impl ufmt::uWrite for CellWriter<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.write(text);
        Ok(())
    }
}

impl fmt::Write for CellWriter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
