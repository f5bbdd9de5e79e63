//! The route through a video driver.

use alloc::boxed::Box;
use core::ops::Range;

use super::cpu;
use super::kit::format::entry;
use super::video::{VideoDriver, call};
use crate::graphics::loops::{self, Patch, Pattern, Rows};
use crate::graphics::store::{Layout, Run, Store};
use crate::graphics::{Canvas, Palette, PixelFormat, Rgb};
use crate::sys::real::Address;
use crate::sys::transfer::Transfer;
use crate::sys::{FarBox, FarPtr, Global};
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::palette::{Colors, Hardware, dac};
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::routes::rows::top_run;
use crate::video::{Route, Setup, VideoError};

impl Route {
    /// The mode of the [`VideoDriver`] that is loaded, if one is. This route is not among
    /// [`ALL`](Self::ALL), so that only programs that name it link it.
    pub const DRIVER: Self = Self(&TABLE);
}

static TABLE: RouteTable = RouteTable { name: "driver", list, open, scrolling: Playfields::None };

/// What the gate needs in order to present by runs: the bits of a pixel, and the screen's width.
static SHAPE: Global<[u16; 2]> = Global::new([0; 2]);
/// The driver's count of colours, and its flag for grey.
static COLORS: Global<[u16; 2]> = Global::new([0; 2]);
/// No original entry reads the screen, so there each page has a copy in memory if it fits.
static COPIES: [Global<Option<Rows>>; 2] = [const { Global::new(None) }; 2];

fn list(_: &Setup, found: &mut dyn FnMut(Offer)) {
    if let Some(screen) = VideoDriver::current().map(|driver| driver.screen()) {
        found(Offer { mode: screen.mode, format: screen.format, number: 0 });
    }
}

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let in_mode = VideoDriver::current().ok_or(Refusal::Card)?.enter();
    let in_mode = in_mode.map_err(|cause| Refusal::Because(VideoError::Unsupported(cause)))?;
    let (screen, can_read) = (in_mode.0.screen(), in_mode.0.has_blocks());
    if screen.mode != offer.mode {
        return Err(Refusal::Card);
    }
    SHAPE.set([offer.mode.bits.into(), offer.mode.width]);
    COLORS.set([screen.colors, screen.grey]);
    let page = |number: u16| {
        let pitch = offer.format.row_bytes(offer.mode.width);
        let bytes = pitch as u32 * u32::from(offer.mode.height);
        let copy = if can_read { None } else { FarBox::zeroed(bytes) };
        let rows = copy.as_ref().map(|copy| Rows { start: copy.start(), pitch });
        COPIES[usize::from(number % 2)].set(rows);
        // SAFETY: the driver has this page, for as long as the display holds `in_mode`.
        unsafe { Page::over(DriverPage { number, can_read, _copy: copy }, offer, number) }
    };
    let mut display = Display::single(page(0), open_palette);
    if setup.pages > 1 && screen.pages > 1 {
        display.hidden[0] = Some(page(1));
    }
    display.aim = |page, _| {
        VideoDriver::show_page(page.start);
        VideoDriver::wait_for_retrace();
    };
    (display.aim_waits, display.vga_compatible) = (true, false);
    display._memory = Some(Box::new(in_mode));
    Ok((move_driven, display))
}

unsafe fn move_driven(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let Layout::Packed(from) = buffer.layout() else { return };
    for patch in patches {
        let run = top_run(buffer, patch, 4);
        // SAFETY: both have the mode's size and format.
        unsafe { put(page.start, &run, patch.rows(), &from.at(run.column, run.row)) }
    }
}

/// # Safety
/// The rows must lie on the page, and `from` must hold them.
unsafe fn put(page: u16, run: &Run, rows: u16, from: &Rows) {
    // SAFETY: the rows lie on the page and in `from`, and the copy is as large as the page.
    unsafe {
        if let Some(copy) = COPIES.get(usize::from(page)).and_then(Global::get) {
            loops::copy_rows(&copy.at(run.column, run.row), from, run.bytes, rows);
        }
        exchange(entry::PUT_BLOCK, page, run, rows, from)
    }
}

/// Moves rows between a page and memory, in bands that real mode can reach.
///
/// # Safety
/// The rows must lie on the page, and `memory` must hold them.
unsafe fn exchange(entry: u16, page: u16, run: &Run, rows: u16, memory: &Rows) {
    let most = cpu::rows_in_band(run.bytes, memory.pitch) as u16;
    let (mut done, [bits, width]) = (0, SHAPE.get());
    while done < rows {
        let (band, rows) = (memory.at(0, done), (rows - done).min(most));
        let (column, bytes, row) = (run.column as u16, run.bytes as u16, run.row + done);
        let ask = |Address { offset, segment }, pitch| {
            let words = [page, column, row, bytes, rows, offset, segment, pitch, bits, width];
            // SAFETY: the rows lie on the page, and real mode reaches all of the band from there.
            unsafe { call(entry, &words) };
        };
        // SAFETY: the band is part of `memory`, and has no more rows than real mode can take.
        unsafe { cpu::lend_band(&band, run.bytes, rows, entry == entry::GET_BLOCK, ask) };
        done += rows;
    }
}

/// A page, drawn on directly.
struct DriverPage {
    number: u16,
    can_read: bool,
    _copy: Option<FarBox>,
}

impl Store for DriverPage {
    /// The format's own blocks have no known alignment, so this copies one row over and over.
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        let row = [pattern.first_byte(); 160];
        let mut rest = *run;
        while rest.bytes > 0 {
            let piece = Run { bytes: rest.bytes.min(row.len()), ..rest };
            // SAFETY: the piece is part of the area, and no longer than the row.
            unsafe { put(self.number, &piece, rows, &Rows::single(FarPtr::from_slice(&row))) };
            (rest.column, rest.bytes) = (rest.column + piece.bytes, rest.bytes - piece.bytes);
        }
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        // SAFETY: the run lies on the page, which the copy matches, and `to` has room for it.
        unsafe {
            match COPIES[usize::from(self.number % 2)].get() {
                Some(copy) => loops::copy(to, copy.address(run.column, run.row), run.bytes),
                None if self.can_read => {
                    exchange(entry::GET_BLOCK, self.number, run, 1, &Rows::single(to))
                }
                None => loops::fill_rows(&Rows::single(to), &Pattern::of(0, 8), run.bytes, 1),
            }
        }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        // SAFETY: the run lies on the page, and `from` holds it.
        unsafe { put(self.number, run, 1, &Rows::single(from)) }
    }
}

/// The driver's palette entries.
struct DriverDac {
    /// What a card without a palette shows.
    fixed: Option<Box<Palette>>,
}

fn open_palette(_: &Setup, format: PixelFormat, _: &Display) -> Colors {
    let (mut colors, mut dac) = (Colors::new(format), DriverDac { fixed: None });
    let palette = &mut *colors.palette;
    dac.read(0, palette);
    // No entry says whether the palette can be changed, so this tries one that nothing shows yet.
    let (usual, mut found) = (palette[1], [Rgb::BLACK]);
    palette[1].g ^= 0x80;
    dac.write_after(palette, 0..2, &|| ());
    dac.read(1, &mut found);
    palette[1] = usual;
    dac.write_after(palette, 0..2, &|| ());
    if found[0] == usual {
        dac.fixed = Some(colors.palette.clone());
    }
    colors.hardware = Some(Box::new(dac));
    colors
}

/// Both entries start at colour 0.
fn exchange_levels(entry: u16, levels: &mut [[u8; 3]; 256], count: usize) {
    let (transfer, [colors, grey]) = (Transfer::get(), COLORS.get());
    transfer.put(levels.as_flattened());
    let (at, count) = (transfer.address, colors.min(count as u16));
    // SAFETY: the transfer buffer holds a whole palette.
    unsafe { call(entry, &[at.offset, at.segment, count, grey]) };
    transfer.take(levels.as_flattened_mut());
}

impl Hardware for DriverDac {
    fn write_after(&self, palette: &Palette, entries: Range<usize>, wait: &dyn Fn()) {
        let mut levels = [[0; 3]; 256];
        for (level, color) in levels.iter_mut().zip(palette.iter()).take(entries.end) {
            *level = color.to_vga();
        }
        wait();
        exchange_levels(entry::LOAD_DAC_COLORS, &mut levels, entries.end);
    }

    fn round(&self, colors: &mut [Rgb]) {
        match &self.fixed {
            Some(fixed) => {
                colors.iter_mut().zip(fixed.iter()).for_each(|(color, fixed)| *color = *fixed)
            }
            None => dac::round_to_six_bits(colors),
        }
    }

    fn read(&self, first: u8, colors: &mut [Rgb]) -> bool {
        let mut levels = [[0; 3]; 256];
        exchange_levels(entry::READ_DAC_COLORS, &mut levels, usize::from(first) + colors.len());
        for (color, &[r, g, b]) in colors.iter_mut().zip(&levels[first.into()..]) {
            *color = Rgb::from_vga(r, g, b);
        }
        true
    }
}

/// Copies a whole buffer to one of the driver's pages.
///
/// # Safety
/// The driver must have that page, and the buffer must have the page's size and format.
pub unsafe fn put_whole(page: u16, buffer: &Canvas) {
    if let Layout::Packed(from) = buffer.layout() {
        let run = Run { column: 0, row: 0, bytes: from.pitch };
        // SAFETY: these are all the buffer's rows, and the page has as many.
        unsafe { put(page, &run, buffer.size().1, from) }
    }
}
