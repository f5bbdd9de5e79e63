//! Unchained modes. Pixel `x` is in plane `x % 4`, and all four planes share one 64 KB window.

use super::standard::MODE_13H;
use crate::graphics::store::{Layout, Run, Store, read_planes, write_planes};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::FarPtr;
use crate::sys::loops::{self, Pattern, Rows};
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::palette::dac;
use crate::video::route::{Driver, Offer};
use crate::video::timings::{TABLE, V_SYNC_END};
use crate::video::vga::{self, Register};
use crate::video::{Adapter, Setup, Timings, adapter, bios};

pub static DRIVER: Driver = Driver { name: "tweaked", list, open };

const ALL_PLANES: u8 = 0x0F;

// A frame moves in bands, all four planes of one before the next. On a visible page that keeps
// the fringes of a half-moved picture to one band, and a row-major band stays in a 486's cache
// for its four passes. These are bytes of one plane.
const GATHER_BAND: usize = 1536;
const COPY_BAND: usize = 4096;

fn table(setup: &Setup) -> &[Timings] {
    setup.timings.as_ref().map_or(&TABLE, core::slice::from_ref)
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
    bios::set_graphics_mode(MODE_13H)?;
    unchain(timings);
    let page = |start: u16| {
        let rows = Rows { start: vga::MEMORY.offset(start.into()), pitch: timings.pitch().into() };
        // SAFETY: the page fits the planes, as `Timings` and the test below have checked.
        unsafe { Page::over(Unchained(rows), offer, start) }
    };
    // Pages whose addresses differ only in the high byte flip in one write.
    let flips = setup.flips && timings.page_bytes() <= 0x8000;
    let second = flips.then(|| page(timings.page_bytes().next_multiple_of(256) as u16));
    // The screen's pitch is a multiple of 8 pixels, so other widths leave gaps between its rows.
    let move2vid = if offer.mode.width.is_multiple_of(8) { move_whole } else { move_by_rows };
    Ok((move2vid, Display::vga(page(0), second, dac::open)))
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

/// Moves `bytes` bytes of each plane, starting with the buffer's `row`, to `to`.
///
/// # Safety
/// The buffer must have four pixels for each of those bytes, and the page must have the bytes.
#[inline]
unsafe fn move_run(to: FarPtr, buffer: &Canvas, row: u16, bytes: usize) {
    // SAFETY: the caller's promise; a buffer's rows have no gaps.
    unsafe {
        match buffer.layout() {
            Layout::Packed(pixels) => {
                let first = pixels.address(0, row);
                let from = [first, first.offset(1), first.offset(2), first.offset(3)];
                loops::gather_planes(to, &from, bytes, GATHER_BAND)
            }
            Layout::Split(planes) => {
                let plane = |index| planes.plane(index).address(0, row);
                loops::copy_planes(to, &[plane(0), plane(1), plane(2), plane(3)], bytes, COPY_BAND)
            }
            Layout::Hidden => {}
        }
    }
}

unsafe fn move_whole(buffer: &Canvas, page: &Page) {
    let (width, height) = buffer.size();
    let bytes = usize::from(width / 4) * usize::from(height);
    // SAFETY: the buffer and the page have one size, and the page's rows have no gaps either.
    unsafe { move_run(vga::MEMORY.offset(page.start.into()), buffer, 0, bytes) }
}

unsafe fn move_by_rows(buffer: &Canvas, page: &Page) {
    let (width, height) = buffer.size();
    let screen = Rows {
        start: vga::MEMORY.offset(page.start.into()),
        pitch: usize::from(width.div_ceil(8)) * 2,
    };
    for row in 0..height {
        // SAFETY: both have this row, and the width is a multiple of 4.
        unsafe { move_run(screen.address(0, row), buffer, row, (width / 4).into()) }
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
        // SAFETY: the caller's promise; the rows cover the page.
        unsafe { read_planes(run, to, open) }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        let open = |plane: u8| {
            vga::MAP_MASK.write(1 << plane);
            self.0
        };
        // SAFETY: the caller's promise; the rows cover the page.
        unsafe { write_planes(run, from, open) }
    }
}
