//! A rectangle of text cells, and drawing on it.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::writer::{CellMetrics, CellWriter};
use super::{Attribute, TextCell};
use crate::graphics::loops::{self, Pattern, Rows};
use crate::graphics::{Point, Rect, SurfaceError, TextBox};
use crate::sys::FarPtr;

/// Rows of text cells: the offscreen buffer of a [`TextScreen`](super::TextScreen), or a map or a
/// window of your own. Positions are columns and rows, and every call is clipped.
///
/// ```
/// use move2vid::prelude::*;
/// use move2vid::video::{Attribute, CellGrid, TextCell};
///
/// let mut grid = CellGrid::new(20, 3)?;
/// grid.draw_frame(grid.bounds(), Attribute::PLAIN);
/// draw_text!(grid, Point::new(1, 1), Attribute(0x0C), "♥ {}", 12);
/// assert_eq!(grid.get(Point::new(4, 1)), Some(TextCell::new('2', Attribute(0x0C))));
/// # Ok::<(), Error>(())
/// ```
pub struct CellGrid {
    cells: Vec<TextCell>,
    columns: u8,
    rows: u8,
    /// A bit for each row that has been drawn on since the screen last took them.
    touched: [u8; 32],
}

impl CellGrid {
    /// Makes a grid of blank cells. On the 8086 it takes two bytes of the heap for each.
    ///
    /// # Errors
    /// If a side is 0, or memory is short.
    pub fn new(columns: u8, rows: u8) -> Result<Self, SurfaceError> {
        let (mut cells, count) = (Vec::new(), usize::from(columns) * usize::from(rows));
        if count == 0 {
            return Err(SurfaceError::BadSize { width: columns.into(), height: rows.into() });
        }
        cells
            .try_reserve_exact(count)
            .or(Err(SurfaceError::OutOfMemory { bytes: count as u32 * 2 }))?;
        cells.resize(count, TextCell::BLANK);
        Ok(Self { cells, columns, rows, touched: [u8::MAX; _] })
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.columns.into()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.rows.into()
    }

    /// The rectangle of all cells.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// The cell `at` that column and row, or `None` if the grid has none there.
    #[inline]
    pub fn get(&self, at: Point) -> Option<TextCell> {
        self.cells.get(self.index(at)?).copied()
    }

    /// Replaces the cell `at` that column and row.
    #[inline]
    pub fn set(&mut self, at: Point, cell: TextCell) {
        if let Some(place) = self.index(at).and_then(|index| self.cells.get_mut(index)) {
            *place = cell;
            self.touch(at.y as u8);
        }
    }

    /// All cells, row after row.
    pub fn cells(&self) -> &[TextCell] {
        &self.cells
    }

    /// All cells, row after row, to change. This is the quickest way to draw a whole map.
    pub fn cells_mut(&mut self) -> &mut [TextCell] {
        self.touch_all();
        &mut self.cells
    }

    /// Makes every cell a space with that attribute.
    pub fn clear(&mut self, attribute: Attribute) {
        self.fill_rect(self.bounds(), TextCell { glyph: b' ', attribute });
    }

    /// Fills `rect` with copies of `cell`.
    pub fn fill_rect(&mut self, rect: Rect, cell: TextCell) {
        let Some(rect) = rect.intersection(self.bounds()) else { return };
        let (top, height) = (rect.y as u8, rect.height as u8);
        (top..top + height).for_each(|row| self.touch(row));
        let first = self.span(top, rect).start;
        let start = FarPtr::from_ptr(self.cells.as_mut_ptr().wrapping_add(first).cast());
        let rows = Rows { start, pitch: usize::from(self.columns) * 2 };
        let pattern = Pattern::of(u16::from_le_bytes([cell.glyph, cell.attribute.0]).into(), 16);
        // SAFETY: the rectangle has been clipped to the grid, and any two bytes are a cell.
        unsafe { loops::fill_rows(&rows, &pattern, rect.width as usize * 2, height.into()) }
    }

    /// Gives the cells of `rect` another attribute, and keeps their glyphs, as a menu's bar does.
    pub fn recolor(&mut self, rect: Rect, attribute: Attribute) {
        self.each_row(rect, &mut |_, row| {
            row.iter_mut().for_each(|cell| cell.attribute = attribute)
        });
    }

    /// Fills `rect` with spaces, inside a frame of single lines.
    pub fn draw_frame(&mut self, rect: Rect, attribute: Attribute) {
        const GLYPHS: [[u8; 3]; 3] = [*b"\xDA\xC4\xBF", *b"\xB3 \xB3", *b"\xC0\xC4\xD9"];
        let (right, bottom) = (rect.right().saturating_sub(1), rect.bottom().saturating_sub(1));
        self.each_row(rect, &mut |start, row| {
            let kind = if start.y == rect.y { 0 } else { 1 + usize::from(start.y == bottom) };
            let [first, middle, last] = GLYPHS[kind].map(|glyph| TextCell { glyph, attribute });
            let is_whole = start.x + row.len() as i32 > right;
            row.fill(middle);
            row.last_mut().filter(|_| is_whole).into_iter().for_each(|cell| *cell = last);
            row.first_mut()
                .filter(|_| start.x == rect.x)
                .into_iter()
                .for_each(|cell| *cell = first);
        });
    }

    /// Copies all of `source`, with its top left cell at `to`. With a negative `to`, a small grid
    /// saves the part of a large one that a window is about to cover.
    pub fn blit(&mut self, source: &Self, to: Point) {
        self.each_row(Rect::new(to.x, to.y, source.width(), source.height()), &mut |start, row| {
            let first = source.index(Point::new(start.x - to.x, start.y - to.y));
            if let Some(cells) = first.and_then(|first| source.cells.get(first..first + row.len()))
            {
                row.copy_from_slice(cells);
            }
        });
    }

    /// Moves the cells of `rect` up by one row, and fills its last row with `blank`.
    pub fn scroll_up(&mut self, rect: Rect, blank: TextCell) {
        let Some(rect) = rect.intersection(self.bounds()) else { return };
        for row in rect.y as u8..rect.bottom() as u8 - 1 {
            let (from, to) = (self.span(row + 1, rect), self.span(row, rect));
            self.cells.copy_within(from, to.start);
            self.touch(row);
        }
        self.fill_rect(Rect::new(rect.x, rect.bottom() - 1, rect.width, 1), blank);
    }

    /// Writes `text` from the cell `at`, and gives the rectangle that it takes.
    ///
    /// `\n` starts a new line, `\t` moves on to a multiple of 8 columns, and `\r` is ignored.
    pub fn draw_text(&mut self, at: Point, attribute: Attribute, text: &str) -> Rect {
        let mut writer = self.text_writer(at, attribute);
        writer.write(text);
        writer.bounds()
    }

    /// Writes `text` wrapped and aligned in a [`Rect`] or a [`TextBox`]. Returns the end of the text
    /// that did not fit, which is empty if all of it did.
    pub fn draw_text_in<'t>(
        &mut self,
        frame: impl Into<TextBox>,
        attribute: Attribute,
        text: &'t str,
    ) -> &'t str {
        let frame = frame.into();
        let mut lines = frame.lines(&CellMetrics, text);
        for (place, line) in &mut lines {
            if frame.rect().contains_rect(place) {
                self.draw_text(place.top_left(), attribute, line);
            }
        }
        lines.rest()
    }

    /// Makes a writer that starts at the cell `at`. It serves [`draw_text!`](crate::draw_text!), and
    /// works with `uwrite!` and `write!`.
    pub fn text_writer(&mut self, at: Point, attribute: Attribute) -> CellWriter<'_> {
        CellWriter::new(self, at, attribute)
    }

    /// Whether `row` has been drawn on since this was last asked.
    pub(super) fn take_touched(&mut self, row: u8) -> bool {
        let (byte, bit) = (&mut self.touched[usize::from(row / 8)], 1 << (row % 8));
        core::mem::replace(byte, *byte & !bit) & bit != 0
    }

    pub(super) fn size(&self) -> (u8, u8) {
        (self.columns, self.rows)
    }

    pub(super) fn touch_all(&mut self) {
        self.touched = [u8::MAX; _];
    }

    #[inline]
    fn touch(&mut self, row: u8) {
        self.touched[usize::from(row / 8)] |= 1 << (row % 8);
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        let (x, y) = (u8::try_from(at.x).ok()?, u8::try_from(at.y).ok()?);
        let index = usize::from(y) * usize::from(self.columns) + usize::from(x);
        (x < self.columns && y < self.rows).then_some(index)
    }

    /// The cells of `row` in the columns of `rect`, which is clipped.
    fn span(&self, row: u8, rect: Rect) -> Range<usize> {
        let first = usize::from(row) * usize::from(self.columns) + rect.x as usize;
        first..first + rect.width as usize
    }

    /// The cells from `at` to the end of its row, or none if it is off the grid.
    pub(super) fn rest_of_row(&mut self, at: Point) -> &mut [TextCell] {
        let Some(first) = self.index(at) else { return &mut [] };
        self.touch(at.y as u8);
        let end = first + usize::from(self.columns) - at.x as usize;
        self.cells.get_mut(first..end).unwrap_or_default()
    }

    /// Calls `draw` with the place and the cells of each row of `rect` that is on the grid.
    fn each_row(&mut self, rect: Rect, draw: &mut dyn FnMut(Point, &mut [TextCell])) {
        let Some(rect) = rect.intersection(self.bounds()) else { return };
        for row in rect.y as u8..rect.bottom() as u8 {
            let span = self.span(row, rect);
            draw(Point::new(rect.x, row.into()), self.cells.get_mut(span).unwrap_or_default());
            self.touch(row);
        }
    }
}

/// Every row of a copy counts as drawn on, so that it shows if it is assigned to a screen's buffer.
impl Clone for CellGrid {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), touched: [u8::MAX; _], ..*self }
    }
}

impl fmt::Debug for CellGrid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("CellGrid");
        fields.field("columns", &self.columns).field("rows", &self.rows).finish_non_exhaustive()
    }
}
