//! VESA modes seen through a window that the BIOS moves over video memory.
//!
//! A window has a size and, apart from that, a step by which it moves. A card may also have two,
//! of which only one can be written and only one read.

use super::rows::top_run;
use super::vesa;
use crate::graphics::Canvas;
use crate::graphics::loops::{self, LONGEST_RUN, Patch, Pattern, Rows};
use crate::graphics::store::{Layout, Run, Store};
use crate::sys::{FarPtr, Global};
use crate::video::display::{Opened, Page, Refusal};
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::vbe::{self, Access, Window, Windows};
use crate::video::{ScreenAddress, Setup};

pub static TABLE: RouteTable = RouteTable {
    name: "banked",
    list: |_, found| vesa::list(Access::Banked, found),
    open,
    scrolling: Playfields::Whole,
};

/// The windows and the pitch of the mode that is set.
static CARD: Global<Option<(Windows, u16)>> = Global::new(None);
/// The byte of video memory at which each window starts, once it has been placed.
static PLACES: [Global<Option<u32>>; 2] = [const { Global::new(None) }; 2];

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let card = vesa::set(offer, setup, Access::Banked)?;
    CARD.set(Some((card.mode.windows.ok_or(Refusal::Card)?, card.mode.pitch)));
    PLACES.iter().for_each(|place| place.set(None));
    // SAFETY: the store never reaches outside a window.
    let page = |first_row: u16| unsafe { Page::over(Banked { first_row }, &card.page, first_row) };
    Ok((move_banked, vesa::display(&card, setup, &page)))
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

/// Takes the address of a piece of a run, the bytes before it, and its length.
type EachPiece<'a> = &'a dyn Fn(FarPtr, u32, usize);

/// Hands `each` the pieces into which the window cuts a run of video memory. The run starts at
/// byte `column` of `row`, and may go on over further rows.
fn in_pieces(direction: Direction, column: usize, row: u16, length: u32, each: EachPiece) {
    let Some((windows, pitch)) = CARD.get() else { return };
    let window = match direction {
        Direction::Read => windows.read,
        Direction::Write => windows.write,
    };
    let start = u32::from(row) * u32::from(pitch) + column as u32;
    let mut done = 0;
    while done < length {
        let (piece, room) = reach(&windows, window, start + done);
        let bytes = room.min(length - done).min(LONGEST_RUN as u32);
        each(piece, done, bytes as usize);
        done += bytes;
    }
}

/// Brings a byte of video memory into the window. Gives its address, and the room from there on.
#[inline(always)]
fn reach(windows: &Windows, window: Window, offset: u32) -> (FarPtr, u32) {
    let place = &PLACES[usize::from(window.index % 2)];
    let inside =
        place.get().map(|place| offset.wrapping_sub(place)).filter(|inside| *inside < windows.size);
    let inside = inside.unwrap_or_else(|| move_window(window, windows.step, offset));
    (FarPtr::from_real(window.segment, 0).offset(inside), windows.size - inside)
}

/// Moves the window to the last step at or before `offset`, and gives that byte's place in it.
#[inline(never)]
fn move_window(window: Window, step: u32, offset: u32) -> u32 {
    let inside = offset % step;
    vbe::move_window(window.index, (offset / step) as u16);
    PLACES[usize::from(window.index % 2)].set(Some(offset - inside));
    inside
}

/// Brings the byte `offset` bytes after the start of a page's `row` into the window for writing.
pub fn address(page: &Page, row: u16, offset: u32) -> Option<ScreenAddress> {
    let (windows, pitch) = CARD.get()?;
    let offset = (u32::from(page.start) + u32::from(row)) * u32::from(pitch) + offset;
    let (start, room) = reach(&windows, windows.write, offset);
    Some(ScreenAddress { start, pitch: pitch.into(), room })
}

unsafe fn move_banked(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let (Layout::Packed(pixels), Some((windows, pitch))) = (buffer.layout(), CARD.get()) else {
        return;
    };
    for patch in patches {
        let Run { column, mut row, bytes } = top_run(buffer, patch, size_of::<usize>());
        while row < patch.bottom {
            let (from, left) = (pixels.at(column, row), patch.bottom - row);
            let offset = u32::from(page.start + row) * u32::from(pitch) + column as u32;
            let (start, room) = reach(&windows, windows.write, offset);
            // Whole rows without gaps are one run. Other rows go together while the window has them.
            let is_gapless = bytes == pixels.pitch && bytes == pitch.into();
            if let Some(spare) = room.checked_sub(bytes as u32).filter(|_| !is_gapless) {
                let rows = (spare / u32::from(pitch) + 1).min(left.into()) as u16;
                // SAFETY: these rows lie in the window and in the buffer.
                unsafe {
                    loops::copy_rows(&Rows { start, pitch: pitch.into() }, &from, bytes, rows)
                };
                row += rows;
                continue;
            }
            let rows = if is_gapless { left } else { 1 };
            let length = bytes as u32 * u32::from(rows);
            in_pieces(Direction::Write, column, page.start + row, length, &|piece, done, bytes| {
                // SAFETY: each piece lies in the window and in the buffer.
                unsafe { loops::copy(piece, from.start.offset(done), bytes) }
            });
            row += rows;
        }
    }
}

/// A page, drawn on directly.
struct Banked {
    first_row: u16,
}

impl Banked {
    fn in_pieces(&self, direction: Direction, run: &Run, each: EachPiece) {
        in_pieces(direction, run.column, self.first_row + run.row, run.bytes as u32, each);
    }
}

impl Store for Banked {
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        for row in 0..rows {
            self.in_pieces(Direction::Write, &run.below(row), &|piece, done, bytes| {
                // SAFETY: the piece lies in the window.
                unsafe {
                    loops::fill_rows(&Rows::single(piece), &pattern.after(done as usize), bytes, 1)
                }
            });
        }
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        self.in_pieces(Direction::Read, run, &|piece, done, bytes| {
            // SAFETY: the piece lies in the window, and `to` has room for the run.
            unsafe { loops::copy(to.offset(done), piece, bytes) }
        });
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        self.in_pieces(Direction::Write, run, &|piece, done, bytes| {
            // SAFETY: the piece lies in the window, and `from` holds the run's bytes.
            unsafe { loops::copy(piece, from.offset(done), bytes) }
        });
    }
}
