//! 160x100 in 16 colours, which is 80-column text with 100 rows. Every cell has the same glyph, half
//! background and half foreground, so each attribute is a byte of two pixels.

use alloc::boxed::Box;
use core::ops::Range;

use super::rows::top_run;
use crate::graphics::loops::{self, Patch, Pattern, Rows};
use crate::graphics::store::{Layout, Run, Store};
use crate::graphics::{Canvas, Palette, PixelFormat, Rgb};
use crate::sys::{FarBox, FarPtr};
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::moves::cells::{self, RIGHT_HALF};
use crate::video::palette::{Colors, Hardware, small};
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::text::card::TextCard;
use crate::video::vga::Register;
use crate::video::{Adapter, Mode, Setup, VideoError, adapter, cpu, refresh, user_mode};

pub static TABLE: RouteTable =
    RouteTable { name: "half-cells", list, open, scrolling: Playfields::None };

pub const MODE: Mode = Mode::new(160, 100, 4);
const COLUMNS: u16 = 80;

/// The 6845's rows in all, extra lines, rows shown, row of the sync, and lines in a row less one.
/// They are those of the CGA's graphics modes.
const CGA_ROWS: &[(u8, u8)] = &[(4, 0x7F), (5, 6), (6, 0x64), (7, 0x70), (9, 1)];
const EGA_200_LINES: &[(u8, u8)] = &[(9, 1)];
/// Rows of three lines. The picture ends after 300, and the sync comes 25 early to centre it.
const EGA_350_LINES: &[(u8, u8)] =
    &[(9, 2), (0x12, 0x2B), (0x15, 0x2C), (0x10, 0x45), (0x11, 0x22)];
/// Rows of two lines, each scanned twice.
const VGA_200_LINES: &[(u8, u8)] = &[(9, 0xC1)];
/// For a BIOS that cannot set 200 lines.
const VGA_400_LINES: &[(u8, u8)] = &[(9, 0x43)];

fn list(_: &Setup, found: &mut dyn FnMut(Offer)) {
    // An MCGA only imitates the 6845, and ignores the height of a row.
    if adapter::has_color_monitor() && adapter() != Adapter::Mcga {
        found(Offer::indexed(MODE.width, MODE.height, PixelFormat::INDEXED4, 3));
    }
}

fn open(offer: &Offer, _: &Setup) -> Opened {
    let no_memory = Refusal::Because(VideoError::Unsupported("not enough memory for 160x100"));
    let copy = FarBox::zeroed((COLUMNS * MODE.height).into()).ok_or(no_memory)?;
    let card = TextCard { adapter: adapter(), columns: COLUMNS as u8 };
    if !card.set_mode(user_mode::LINES_200, false) {
        return Err(Refusal::Card);
    }
    card.fill_memory(RIGHT_HALF.into());
    if card.has_font_memory() {
        // Code page 850 has a letter there.
        card.load_glyphs(&mut [RIGHT_HALF].into_iter(), &|_, _| 0x0F);
    }
    let registers = match (card.adapter, card.glyph_height()) {
        (Adapter::Ega, 8) => EGA_200_LINES,
        (Adapter::Ega, _) => EGA_350_LINES,
        (Adapter::Vga, 8) => VGA_200_LINES,
        (Adapter::Vga, _) => {
            card.drop_ninth_column();
            VGA_400_LINES
        }
        _ => CGA_ROWS,
    };
    registers.iter().for_each(|&(index, value)| Register::crtc(index).write(value));
    // SAFETY: the store has the 100 rows of 80 bytes.
    let page = unsafe { Page::over(HalfCells { copy, card }, offer, 0) };
    let timer = if cpu::TIMES_CGA_MODES { refresh::by_timer_if_feigned(offer.mode) } else { None };
    Ok((move_pairs, Display { timer, ..Display::single(page, open_palette) }))
}

/// The only page. Reads go to a copy in ordinary memory.
struct HalfCells {
    copy: FarBox,
    card: TextCard,
}

impl Store for HalfCells {
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        let mut row = [0; COLUMNS as usize];
        let row = Rows { start: FarPtr::from_mut_slice(&mut row), pitch: row.len() };
        // SAFETY: the run is at most a row long, and the area lies on the page.
        unsafe {
            loops::fill_rows(&row, pattern, run.bytes, 1);
            (0..rows).for_each(|below| self.write(&run.below(below), row.start));
        }
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        let rows = Rows { start: self.copy.start(), pitch: COLUMNS.into() };
        // SAFETY: the run lies on the page, all of which the copy has, and `to` has room for it.
        unsafe { loops::copy(to, rows.address(run.column, run.row), run.bytes) }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        let first = run.row * COLUMNS + run.column as u16;
        // SAFETY: the run is not empty and lies on the page, whose glyphs `open` has set.
        unsafe {
            cells::update_pairs(from, &self.copy, first, run.bytes as u16, self.card.avoids_snow())
        }
    }
}

/// The `move2vid` of that page.
///
/// # Safety
/// See [`Move2Vid`](crate::video::display::Move2Vid).
unsafe fn move_pairs(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let Layout::Packed(from) = buffer.layout() else { return };
    for patch in patches {
        let (mut run, mut rows) = (top_run(buffer, patch, 1), patch.rows());
        // Whole rows follow each other on both sides, so they go as one run.
        if run.bytes == usize::from(COLUMNS) {
            (run.bytes, rows) = (run.bytes * usize::from(rows), 1);
        }
        for row in patch.top..patch.top + rows {
            // SAFETY: both have the mode's size and format, in rows without gaps.
            unsafe {
                page.canvas.store_mut().write(&Run { row, ..run }, from.address(run.column, row))
            }
        }
    }
}

fn open_palette(_: &Setup, format: PixelFormat, display: &Display) -> Colors {
    let card = TextCard { adapter: adapter(), columns: COLUMNS as u8 };
    if card.adapter != Adapter::Cga {
        // What an EGA's palette registers mean depends on the lines of the picture.
        let lines = Mode { height: 25 * u16::from(card.glyph_height()), ..MODE };
        return small::open(&Setup::among(lines, &[]), format, display);
    }
    let mut colors = Colors::new(format);
    Fixed.round(&mut colors.palette[..16]);
    colors.hardware = Some(Box::new(Fixed));
    colors
}

/// A CGA's text has its 16 colours, and no palette.
struct Fixed;

impl Hardware for Fixed {
    fn write_after(&self, _: &Palette, _: Range<usize>, wait: &dyn Fn()) {
        wait();
    }

    fn round(&self, colors: &mut [Rgb]) {
        colors.iter_mut().zip(0..16).for_each(|(color, code)| *color = small::rgbi(code));
    }
}
