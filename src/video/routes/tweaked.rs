//! Unchained modes. Pixel `x` is in plane `x % 4`, and all four planes share one 64 KB window.

use super::standard::MODE_13H;
use crate::graphics::loops::{self, Patch, Pattern, Rows};
use crate::graphics::store::{Layout, Run, Store, read_planes, write_planes};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::FarPtr;
use crate::video::display::{Display, Opened, Page, Refusal, row_bytes};
use crate::video::moves::{self, WIDEST_GATHER, gather_rows};
use crate::video::palette::dac;
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::timings::{STANDARD_TIMINGS, V_SYNC_END};
use crate::video::vga::{self, Register};
use crate::video::{Adapter, Setup, Timings, adapter, bios};

pub static TABLE: RouteTable =
    RouteTable { name: "tweaked", list, open, scrolling: Playfields::WithPanel };

const ALL_PLANES: u8 = 0x0F;

// A frame moves in bands, all four planes of one before the next. On a visible page that keeps
// the fringes of a half-moved picture to one band, and a row-major band stays in a 486's cache
// for its four passes. These are bytes of one plane.
const GATHER_BAND: usize = 1536;
const COPY_BAND: usize = 4096;
/// The rows in a band of a narrow rectangle.
const BAND_ROWS: u16 = 48;

fn table(setup: &Setup) -> &[Timings] {
    setup.timings.as_ref().map_or(&STANDARD_TIMINGS, core::slice::from_ref)
}

fn list(setup: &Setup, found: &mut dyn FnMut(Offer)) {
    if adapter() == Adapter::Vga {
        for (timings, number) in table(setup).iter().zip(0..) {
            found(Offer { mode: timings.mode(), format: PixelFormat::INDEXED8, number });
        }
    }
}

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let timings = table(setup).get(usize::from(offer.number)).ok_or(Refusal::Card)?;
    let pitch = row_bytes(setup.page_size().width, 4)?;
    let page = |offer: &Offer, start: u16| {
        let rows = Rows { start: vga::MEMORY.offset(start.into()), pitch: pitch.into() };
        // SAFETY: only pages that fit the planes are asked for.
        unsafe { Page::over(Unchained(rows), offer, start) }
    };
    let display = Display::in_planes(offer, setup, (pitch, u16::MAX), &page, dac::open)?;
    bios::set_graphics_mode(MODE_13H)?;
    unchain(timings);
    Ok((move_tweaked, display))
}

fn unchain(timings: &Timings) {
    const EIGHT_DOT_CHARACTERS: u8 = 0x01;
    const SCREEN_OFF: u8 = 0x20;
    vga::CLOCKING_MODE.write(EIGHT_DOT_CHARACTERS | SCREEN_OFF);
    vga::MEMORY_MODE.write(0x06);
    crate::sys::without_interrupts(|| {
        vga::RESET.write(0x01);
        vga::write_misc_output(timings.misc);
        vga::RESET.write(0x03);
    });
    // The top bit of this register locks the first eight, which come before it below.
    Register::crtc(V_SYNC_END as u8).write(timings.crtc[V_SYNC_END] & 0x7F);
    for (value, index) in timings.crtc.into_iter().zip(0..) {
        Register::crtc(index).write(value);
    }
    // Mode 13h cleared only a quarter of what now shows.
    vga::MAP_MASK.write(ALL_PLANES);
    let window = Rows { start: vga::MEMORY, pitch: timings.pitch().into() };
    // SAFETY: the page fits the window.
    unsafe { loops::fill_rows(&window, &Pattern::of(0, 8), window.pitch, timings.mode().height) };
    vga::CLOCKING_MODE.write(EIGHT_DOT_CHARACTERS);
}

unsafe fn move_tweaked(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let screen = page.rows_in_planes();
    // The screen's pitch is a multiple of 8 pixels, but a mode's width only of 4.
    let whole_row = usize::from(buffer.size().0 / 4);
    for patch in patches {
        let (first, words) = patch.groups(3);
        let (column, bytes) = (first * 2, (words * 2).min(whole_row - first * 2));
        // Whole rows are one run however short they are, as a stage's tiles are.
        let is_narrow = bytes < screen.pitch
            && match buffer.layout() {
                Layout::Packed(_) => bytes <= WIDEST_GATHER && bytes.is_multiple_of(2),
                _ => true,
            };
        let rows_at_once = match (is_narrow, bytes == screen.pitch) {
            (true, _) => BAND_ROWS,
            (false, true) => u16::MAX,
            (false, false) => 1,
        };
        for (top, rows) in patch.bands(rows_at_once) {
            let to = screen.at(column, top);
            // SAFETY: both have these bytes of these rows, and only gapless rows are one run.
            unsafe {
                if is_narrow {
                    move_rows(&to, buffer.layout(), (column, top), bytes, rows)
                } else {
                    move_run(to.start, buffer.layout(), (column, top), bytes * usize::from(rows))
                }
            }
        }
    }
}

/// Where a byte of a plane, given by its column and row, has its pixel in the buffer.
#[inline(always)]
fn source(buffer: &Layout, plane: u8, (column, row): (usize, u16)) -> Rows {
    match buffer {
        Layout::Packed(pixels) => pixels.at(column * 4 + usize::from(plane), row),
        Layout::Split(planes) => planes.plane(plane).at(column, row),
        _ => unreachable!(),
    }
}

/// # Safety
/// The page must have `bytes` bytes in each of those rows, and the buffer their pixels. A packed
/// one has the limits of [`gather_rows`].
unsafe fn move_rows(to: &Rows, buffer: &Layout, corner: (usize, u16), bytes: usize, rows: u16) {
    for plane in 0..4 {
        vga::MAP_MASK.write(1 << plane);
        let from = source(buffer, plane, corner);
        // SAFETY: the page has these rows, and `source` finds this plane's pixels for them.
        unsafe {
            match buffer {
                Layout::Packed(_) => gather_rows(to, &from, bytes, rows),
                _ => loops::copy_rows(to, &from, bytes, rows),
            }
        }
    }
}

/// # Safety
/// The page must have `bytes` consecutive bytes at `to`, and the buffer their pixels.
unsafe fn move_run(to: FarPtr, buffer: &Layout, corner: (usize, u16), bytes: usize) {
    let plane = |index| source(buffer, index, corner).start;
    let from = [plane(0), plane(1), plane(2), plane(3)];
    // SAFETY: the page has these bytes, and `source` finds each plane's pixels for them.
    unsafe {
        match buffer {
            Layout::Packed(_) => moves::gather_planes(to, &from, bytes, GATHER_BAND),
            _ => moves::copy_planes(to, &from, bytes, COPY_BAND),
        }
    }
}

/// A page, drawn on directly.
struct Unchained(Rows);

impl Store for Unchained {
    /// One byte sets up to four pixels: the left edge, the middle and the right edge each take
    /// one pass with their own planes switched on.
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        let last = run.column + run.bytes - 1;
        let (left, right) = (run.column / 4, last / 4);
        let (left_planes, right_planes) =
            (ALL_PLANES << (run.column % 4), ALL_PLANES >> (3 - last % 4));
        let fill = |planes: u8, column: usize, bytes: usize| {
            vga::MAP_MASK.write(planes & ALL_PLANES);
            // SAFETY: these bytes and planes are the area's, which lies on the page.
            unsafe { loops::fill_rows(&self.0.at(column, run.row), pattern, bytes, rows) }
        };
        if left == right {
            return fill(left_planes & right_planes, left, 1);
        }
        fill(left_planes, left, 1);
        fill(ALL_PLANES, left + 1, right - left - 1);
        fill(right_planes, right, 1);
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        let open = |plane: u8| {
            vga::READ_MAP.write(plane);
            self.0
        };
        // SAFETY: the run lies on the page, which the rows cover, and `to` has room for it.
        unsafe { read_planes(run, to, open) }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        let open = |plane: u8| {
            vga::MAP_MASK.write(1 << plane);
            self.0
        };
        // SAFETY: the run lies on the page, which the rows cover, and `from` holds it.
        unsafe { write_planes(run, from, open) }
    }
}
