//! Unchained modes. Pixel `x` is in plane `x % 4`, and all four planes share one 64 KB window.

use super::standard::MODE_13H;
use crate::graphics::store::{Layout, Store, read_planes, write_planes};
use crate::graphics::{Area, Canvas, PixelFormat, Span};
use crate::sys::FarPtr;
use crate::sys::loops::{self, Pattern, Rows};
use crate::video::display::{Display, Move2Vid, Page};
use crate::video::route::{Driver, Offer};
use crate::video::timings::{TABLE, V_SYNC_END};
use crate::video::vga::{self, Register};
use crate::video::{Adapter, Setup, Timings, adapter, bios};

pub static DRIVER: Driver = Driver { name: "tweaked", list, open };

const PLANE_BYTES: u32 = 0x1_0000;
const ALL_PLANES: u8 = 0x0F;

// A frame moves in bands, all four planes of one before the next. On a visible page that keeps
// the fringes of a half-moved picture to one band, and a row-major band stays in a 486's cache
// for its four passes. These are bytes of one plane.
const GATHER_BAND: u32 = 1536;
const COPY_BAND: u32 = 4096;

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

fn open(offer: &Offer, setup: &Setup) -> Option<(Move2Vid, Display)> {
    let timings = table(setup).get(usize::from(offer.number))?;
    if !bios::set_mode(MODE_13H) {
        return None;
    }
    unchain(timings);
    // Pages whose addresses differ only in the high byte flip in one write.
    let second = timings.page_bytes().next_multiple_of(256);
    let flips = setup.flips && second + timings.page_bytes() <= PLANE_BYTES;
    let page = |start: u32| {
        let store = Unchained(Rows { start: vga::MEMORY.offset(start), pitch: timings.pitch() });
        // SAFETY: the page fits the planes, as `Timings` and the test above have checked.
        let canvas =
            unsafe { Canvas::over(store, offer.mode.width, offer.mode.height, offer.format) };
        Page { canvas, start: start as u16 }
    };
    let pages = [0, second].into_iter().take(1 + usize::from(flips)).map(page).collect();
    // The screen's pitch is a multiple of 8 pixels, so other widths leave gaps between its rows.
    let move2vid = if offer.mode.width.is_multiple_of(8) { move_whole } else { move_by_rows };
    Some((move2vid, Display::vga(pages)))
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
    // SAFETY: the window is 64 KB long.
    unsafe {
        loops::fill_rows(Rows::single(vga::MEMORY), Pattern::of(0, 1), timings.page_bytes(), 1)
    };
    vga::CLOCKING_MODE.write(EIGHT_DOT_CHARACTERS);
}

/// Moves `bytes` bytes of each plane, starting with the buffer's `row`, to `to`.
///
/// # Safety
/// The buffer must have four pixels for each of those bytes, and the page must have the bytes.
#[inline]
unsafe fn move_run(to: FarPtr, buffer: &Canvas, row: u16, bytes: u32) {
    // SAFETY: the caller's promise; a buffer's rows have no gaps.
    unsafe {
        match buffer.layout() {
            Layout::Packed(pixels) => {
                let first = pixels.at(0, row).start;
                let from = [first, first.offset(1), first.offset(2), first.offset(3)];
                loops::gather_planes(to, from, bytes, GATHER_BAND)
            }
            Layout::Split(planes) => {
                let plane = |index: usize| planes[index].at(0, row).start;
                loops::copy_planes(to, [plane(0), plane(1), plane(2), plane(3)], bytes, COPY_BAND)
            }
            Layout::Hidden => {}
        }
    }
}

unsafe fn move_whole(buffer: &Canvas, page: &Page) {
    let (width, height) = buffer.size();
    let bytes = u32::from(width / 4) * u32::from(height);
    // SAFETY: the buffer and the page have one size, and the page's rows have no gaps either.
    unsafe { move_run(vga::MEMORY.offset(page.start.into()), buffer, 0, bytes) }
}

unsafe fn move_by_rows(buffer: &Canvas, page: &Page) {
    let (width, height) = buffer.size();
    let screen = Rows {
        start: vga::MEMORY.offset(page.start.into()),
        pitch: u32::from(width.div_ceil(8)) * 2,
    };
    for row in 0..height {
        // SAFETY: both have this row, and the width is a multiple of 4.
        unsafe { move_run(screen.at(0, row).start, buffer, row, (width / 4).into()) }
    }
}

/// A page, drawn on directly.
struct Unchained(Rows);

impl Store for Unchained {
    /// One byte sets up to four pixels: the left edge, the middle and the right edge each take
    /// one pass with their own planes switched on.
    unsafe fn fill(&mut self, area: Area, pattern: Pattern) {
        let last = area.x + area.width - 1;
        let (left, right) = (u32::from(area.x / 4), u32::from(last / 4));
        let (left_planes, right_planes) =
            (ALL_PLANES << (area.x % 4), ALL_PLANES >> (3 - last % 4));
        let fill = |planes: u8, column: u32, bytes: u32| {
            vga::MAP_MASK.write(planes & ALL_PLANES);
            // SAFETY: these bytes and planes are the area's, which lies on the page.
            unsafe { loops::fill_rows(self.0.at(column, area.y), pattern, bytes, area.height) }
        };
        if left == right {
            return fill(left_planes & right_planes, left, 1);
        }
        fill(left_planes, left, 1);
        fill(ALL_PLANES, left + 1, right - left - 1);
        fill(right_planes, right, 1);
    }

    unsafe fn read(&self, span: Span, to: FarPtr) {
        let open = |plane: u8| {
            vga::READ_MAP.write(plane);
            self.0
        };
        // SAFETY: the caller's promise; the rows cover the page.
        unsafe { read_planes(span, to, open) }
    }

    unsafe fn write(&mut self, span: Span, from: FarPtr) {
        let open = |plane: u8| {
            vga::MAP_MASK.write(1 << plane);
            self.0
        };
        // SAFETY: the caller's promise; the rows cover the page.
        unsafe { write_planes(span, from, open) }
    }
}
