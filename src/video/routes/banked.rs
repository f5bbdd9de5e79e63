//! VESA modes seen through a window that the BIOS moves over video memory.
//!
//! A window has a size and, apart from that, a step by which it moves. A card may also have two,
//! of which only one can be written and only one read.

use super::vesa;
use crate::graphics::store::{Layout, Store};
use crate::graphics::{Area, Canvas, PixelFormat, Span};
use crate::sys::loops::{self, Pattern, Rows};
use crate::sys::{FarPtr, Global};
use crate::video::Setup;
use crate::video::display::{Display, Move2Vid, Page};
use crate::video::route::{Driver, Offer};
use crate::video::vbe::{self, Access, Windows};

pub static DRIVER: Driver =
    Driver { name: "banked", list: |_, found| vesa::list(Access::Banked, found), open };

/// The windows and the pitch of the mode that is set.
static CARD: Global<Option<(Windows, u32)>> = Global::new(None);
/// The byte of video memory at which each window starts, once it has been placed.
static PLACES: [Global<Option<u32>>; 2] = [const { Global::new(None) }; 2];

fn open(offer: &Offer, setup: &Setup) -> Option<(Move2Vid, Display)> {
    let mode = vesa::describe(offer, Access::Banked)?;
    CARD.set(Some((mode.windows?, mode.pitch)));
    if !vbe::set_mode(offer.number) {
        return None;
    }
    PLACES.iter().for_each(|place| place.set(None));
    let page = |start: u16| {
        let store = Banked { first_row: start, format: offer.format };
        // SAFETY: the store never reaches outside a window.
        let canvas =
            unsafe { Canvas::over(store, offer.mode.width, offer.mode.height, offer.format) };
        Page { canvas, start }
    };
    Some((move_banked, vesa::display(&mode, setup, None, &page)))
}

#[derive(Clone, Copy)]
pub enum Direction {
    Read,
    Write,
}

/// Calls `each(piece, done, bytes)` for the pieces into which the window cuts a run of video
/// memory. The run starts at byte `column` of `row`, and may go on over further rows.
#[inline]
pub fn in_pieces(
    direction: Direction,
    column: u32,
    row: u32,
    length: u32,
    mut each: impl FnMut(FarPtr, u32, u32),
) {
    let mut done = 0;
    while done < length {
        let Some((piece, room)) = reach(direction, column + done, row) else { return };
        let bytes = room.min(length - done);
        each(piece, done, bytes);
        done += bytes;
    }
}

/// Brings a byte into view. Gives its address, and how much of the window is left from there.
fn reach(direction: Direction, column: u32, row: u32) -> Option<(FarPtr, u32)> {
    let (windows, pitch) = CARD.get()?;
    let window = match direction {
        Direction::Read => windows.read,
        Direction::Write => windows.write,
    };
    let offset = row * pitch + column;
    let place = &PLACES[usize::from(window.index % 2)];
    let inside = place
        .get()
        .and_then(|start| offset.checked_sub(start))
        .filter(|inside| *inside < windows.size);
    let inside = inside.unwrap_or_else(|| {
        let (steps, inside) = (offset / windows.step, offset % windows.step);
        vbe::move_window(window.index, steps as u16);
        place.set(Some(offset - inside));
        inside
    });
    Some((FarPtr::from_real(window.segment, 0).offset(inside), windows.size - inside))
}

/// Calls `run(row, from, bytes)` for the longest runs that the buffer and the page both have.
pub fn in_runs(buffer: &Canvas, page: &Page, mut run: impl FnMut(u32, FarPtr, u32)) {
    let (Layout::Packed(pixels), Some((_, pitch))) = (*buffer.layout(), CARD.get()) else { return };
    let height = buffer.size().1;
    let (runs, bytes) =
        if pitch == pixels.pitch { (1, pitch * u32::from(height)) } else { (height, pixels.pitch) };
    for row in 0..runs {
        run(u32::from(page.start) + u32::from(row), pixels.at(0, row).start, bytes);
    }
}

unsafe fn move_banked(buffer: &Canvas, page: &Page) {
    // SAFETY: each run lies in the buffer.
    in_runs(buffer, page, |row, from, bytes| unsafe { write_run(0, row, from, bytes) });
}

/// # Safety
/// `length` bytes must be readable at `from`.
unsafe fn write_run(column: u32, row: u32, from: FarPtr, length: u32) {
    in_pieces(Direction::Write, column, row, length, |piece, done, bytes| {
        // SAFETY: the caller's promise; the piece lies in the window.
        unsafe { loops::copy(piece, from.offset(done), bytes) }
    });
}

/// A page, drawn on directly.
struct Banked {
    first_row: u16,
    format: PixelFormat,
}

impl Banked {
    /// A span's first byte in its row, that row in video memory, and its length in bytes.
    fn run(&self, span: Span) -> (u32, u32, u32) {
        let row = u32::from(self.first_row) + u32::from(span.y);
        (self.format.bytes_in(span.x), row, self.format.bytes_in(span.length))
    }
}

impl Store for Banked {
    unsafe fn fill(&mut self, area: Area, pattern: Pattern) {
        for index in 0..area.height {
            let (column, row, length) = self.run(area.row(index));
            in_pieces(Direction::Write, column, row, length, |piece, done, bytes| {
                // SAFETY: the piece lies in the window.
                unsafe { loops::fill_rows(Rows::single(piece), pattern.after(done), bytes, 1) }
            });
        }
    }

    unsafe fn read(&self, span: Span, to: FarPtr) {
        let (column, row, length) = self.run(span);
        in_pieces(Direction::Read, column, row, length, |piece, done, bytes| {
            // SAFETY: the piece lies in the window, and `to` has room for the span.
            unsafe { loops::copy(to.offset(done), piece, bytes) }
        });
    }

    unsafe fn write(&mut self, span: Span, from: FarPtr) {
        let (column, row, length) = self.run(span);
        // SAFETY: `from` holds the span's pixels.
        unsafe { write_run(column, row, from, length) }
    }
}
