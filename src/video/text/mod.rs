//! Text modes, with an offscreen buffer of cells.

pub(super) mod card;
mod cell;
mod grid;
mod writer;

pub use card::allow_snow;
pub use cell::{Attribute, TextCell};
pub use grid::CellGrid;
pub use writer::CellWriter;

use core::fmt;

use super::moves::cells;
use super::user_mode::{self, UserMode};
use super::vga::{self, Register};
use super::{Adapter, Mode, ModeFailure, VideoError, adapter, cpu, refresh};
use crate::graphics::{Font, Point, SurfaceError};
use crate::sys::{self, FarBox, FarPtr, code_page, mode_notice};
use card::TextCard;

const CURSOR_TOP: Register = Register::crtc(0x0A);
const CURSOR_BOTTOM: Register = Register::crtc(0x0B);
const CURSOR_HIGH: Register = Register::crtc(0x0E);
const CURSOR_LOW: Register = Register::crtc(0x0F);
/// No screen shows this cell. Moving the cursor there is the one way to hide it on every card.
const NOWHERE: u16 = 0x3FFF;
/// The bits of an attribute that the mouse pointer flips, as in DOS's mouse drivers.
const POINTER_BITS: u8 = 0x77;

/// The look of a text mode's blinking cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorShape {
    /// A line at the foot of the cell.
    Underline,
    /// The whole cell.
    Block,
}

/// The display, in a colour text mode. Dropping it, or any exit path of the program, brings back the
/// mode, the text and the cursor that the user had.
///
/// ```no_run
/// use move2vid::prelude::*;
/// use move2vid::video::Attribute;
///
/// let mut screen = TextScreen::open(80, 25)?;
/// screen.buffer().draw_text(Point::new(2, 1), Attribute(0x0E), "You are in a maze.");
/// screen.present();
/// # Ok::<(), Error>(())
/// ```
pub struct TextScreen {
    buffer: CellGrid,
    /// What video memory holds.
    shown: FarBox,
    /// The cells that were presented last, since a program can swap the buffer for another grid.
    source: FarPtr,
    card: TextCard,
    rows: u8,
    /// The cursor's cell and shape, until the card has been told.
    new_cursor: Option<(u16, CursorShape)>,
    pointer: Option<Point>,
    /// Waits for a refresh by the clock, where nothing on the card tells of retrace.
    timer: Option<fn()>,
    _user_mode: UserMode,
}

impl TextScreen {
    pub(crate) fn take_display(columns: u8, rows: u8) -> Result<Self, ModeFailure> {
        let (user_mode, card) = (UserMode::save()?, TextCard { adapter: adapter(), columns });
        let most_lines = adapter::ega().map_or(200, |ega| ega.lines);
        let lacking = VideoError::Unsupported(match (columns, rows) {
            (40 | 80, 25) => "text modes need a colour card",
            (80, 43) => "80x43 text needs a VGA, or an EGA with its enhanced monitor",
            (80, 50) => "80x50 text needs a VGA",
            _ => "a text mode is 40x25, 80x25, 80x43 or 80x50",
        });
        let lines = match (columns, rows) {
            (40 | 80, 25) if adapter::has_color_monitor() => user_mode::LINES_400,
            (80, 43) if most_lines >= 350 => user_mode::LINES_350,
            (80, 50) if most_lines >= 400 => user_mode::LINES_400,
            _ => return Err(lacking.into()),
        };
        // The buffers come first, so that a shortage never flashes the screen.
        let buffer = CellGrid::new(columns, rows)?;
        let bytes = size_of_val(buffer.cells()) as u32;
        let shown = FarBox::zeroed(bytes).ok_or(SurfaceError::OutOfMemory { bytes })?;
        user_mode.leave();
        let is_set = mode_notice::while_setting_mode(|| card.set_mode(lines, rows > 25));
        if !is_set || card.rows() < rows {
            return Err(lacking.into());
        }
        card.fill_memory(u16::from_le_bytes([b' ', Attribute::PLAIN.0]));
        let source = far(buffer.cells());
        // SAFETY: the box is as long as the buffer, which is as blank as the screen now is.
        unsafe { move2vid_far::copy(shown.start(), source, bytes as usize) };
        mode_notice::set_text_size(columns.into(), rows.into());
        let mode = Mode::new(640, 400, 4);
        let timer = if cpu::TIMES_CGA_MODES { refresh::by_timer_if_feigned(mode) } else { None };
        let new_cursor = Some((NOWHERE, CursorShape::Underline));
        Ok(Self {
            buffer,
            shown,
            source,
            card,
            rows,
            new_cursor,
            pointer: None,
            timer,
            _user_mode: user_mode,
        })
    }

    /// The offscreen buffer. It keeps its cells from frame to frame.
    pub fn buffer(&mut self) -> &mut CellGrid {
        &mut self.buffer
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.card.columns.into()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.rows.into()
    }

    /// Waits for retrace, and shows the buffer, the cursor and the mouse pointer. Only the cells that
    /// differ from the screen's are written, so a program may draw everything again for each frame.
    ///
    /// # Panics
    /// If the buffer has been replaced with a grid of another size.
    pub fn present(&mut self) {
        sys::exit_on_break();
        match self.timer {
            Some(wait) => wait(),
            None => vga::wait_for_retrace(),
        }
        if let Some((cell, shape)) = self.new_cursor.take() {
            self.write_cursor(cell, shape);
        }
        self.flip_pointer();
        self.move_touched_rows();
        self.flip_pointer();
    }

    /// Puts the blinking cursor `at` a cell, from the next [`present`](Self::present) on. It has the
    /// cell's foreground colour. Off the screen, it is hidden.
    pub fn show_cursor(&mut self, at: Point, shape: CursorShape) {
        let cell =
            self.buffer.get(at).map(|_| at.y as u16 * u16::from(self.card.columns) + at.x as u16);
        self.new_cursor = Some((cell.unwrap_or(NOWHERE), shape));
    }

    /// Hides the cursor from the next [`present`](Self::present) on, as it is at first.
    pub fn hide_cursor(&mut self) {
        self.new_cursor = Some((NOWHERE, CursorShape::Underline));
    }

    /// Shows the mouse pointer on a cell, or on none, from the next [`present`](Self::present) on.
    /// That cell shows in other colours, and stays as it is in the buffer.
    pub fn set_pointer(&mut self, at: Option<Point>) {
        self.pointer = at;
    }

    /// Chooses what the top bit of every attribute does. At first it brightens the background, so
    /// that all 16 colours can be one. With `true`, it makes the cell blink.
    pub fn set_blinking(&mut self, blinks: bool) {
        self.card.set_blinking(blinks);
    }

    /// The height of a cell's glyph in pixels: 8, 14 or 16.
    pub fn glyph_height(&self) -> i32 {
        self.card.glyph_height().into()
    }

    /// Replaces the glyphs of `characters` with those of `font`, at once and wherever they show. The
    /// font is stretched to [`glyph_height`](Self::glyph_height), and the other glyphs stay.
    ///
    /// A VGA's cells then become 8 pixels wide instead of 9, so that tiles join without a gap.
    ///
    /// # Errors
    /// If the card is no EGA or VGA, or the font is wider than 8 pixels.
    pub fn set_font(
        &mut self,
        font: &Font,
        characters: impl IntoIterator<Item = char>,
    ) -> Result<(), VideoError> {
        self.load_font(font, &mut characters.into_iter().filter_map(code_page::glyph))
    }

    fn load_font(
        &self,
        font: &Font,
        codes: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), VideoError> {
        if !self.card.has_font_memory() {
            return Err(VideoError::Unsupported("a font in a text mode needs an EGA or VGA"));
        } else if font.width() > 8 {
            return Err(VideoError::Unsupported("a text mode's font is at most 8 pixels wide"));
        }
        let (own, wanted) = (font.height() as u16, u16::from(self.card.glyph_height()));
        let nearest = |row: u8| ((2 * u16::from(row) + 1) * own / (2 * wanted).max(1)) as u8;
        self.card.load_glyphs(codes, &|code, row| font.glyph_row(code, nearest(row)));
        if self.card.adapter == Adapter::Vga {
            self.card.drop_ninth_column();
        }
        Ok(())
    }

    /// The BIOS's call scales the lines from a CGA's, which goes wrong with an EGA's 43 rows.
    fn write_cursor(&self, cell: u16, shape: CursorShape) {
        let height = self.card.glyph_height();
        let bottom =
            if height > 8 && shape == CursorShape::Underline { height - 2 } else { height - 1 };
        CURSOR_TOP.write(if shape == CursorShape::Block { 0 } else { bottom - 1 });
        CURSOR_BOTTOM.write(bottom);
        let [low, high] = cell.to_le_bytes();
        CURSOR_HIGH.write(high);
        CURSOR_LOW.write(low);
    }

    /// Flipping the cell back marks its row, so the next frame takes the pointer away again.
    fn flip_pointer(&mut self) {
        if let Some(at) = self.pointer
            && let Some(mut cell) = self.buffer.get(at)
        {
            cell.attribute.0 ^= POINTER_BITS;
            self.buffer.set(at, cell);
        }
    }

    fn move_touched_rows(&mut self) {
        let (columns, mut count) = (u16::from(self.card.columns), 0);
        if core::mem::replace(&mut self.source, far(self.buffer.cells())) != self.source {
            self.buffer.touch_all();
        }
        let is_as_large = self.buffer.size() == (self.card.columns, self.rows);
        assert!(is_as_large, "the buffer has been replaced with a grid of another size");
        for row in 0..=self.rows {
            if row < self.rows && self.buffer.take_touched(row) {
                count += columns;
            } else if count > 0 {
                let (first, avoids_snow) =
                    (u16::from(row) * columns - count, self.card.avoids_snow());
                let from = self.source.offset(u32::from(first) * 2);
                // SAFETY: these are whole rows of the screen, whose size the buffer and the copy have.
                unsafe { cells::update_cells(from, &self.shown, first, count, avoids_snow) };
                count = 0;
            }
        }
    }
}

fn far(cells: &[TextCell]) -> FarPtr {
    FarPtr::from_ptr(cells.as_ptr().cast_mut().cast())
}

impl fmt::Debug for TextScreen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("TextScreen");
        fields
            .field("columns", &self.card.columns)
            .field("rows", &self.rows)
            .finish_non_exhaustive()
    }
}
