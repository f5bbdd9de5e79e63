//! The loops behind blits and sprites. Each is defined by its reference implementation.
//!
//! They take whole areas, because on the 8086 finding the bytes costs as much as moving them.

pub use super::tuned::blits::{
    CAN_RUN_COMPILED, copy_area, copy_runs, copy_tiles, encode_rows, fill_indexed, find_tile,
    merge_runs, mirror, run_compiled, shift_tiles,
};

use super::Rows;
use crate::{Area, ClippedSpan};
use move2vid_far::FarPtr;

/// Where a blit's pixels go, and where the first of them comes from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Blit {
    pub to: Area,
    pub from_x: u16,
    pub from_y: u16,
}

impl Blit {
    /// Where a part of the target comes from.
    pub fn origin_of(&self, span: ClippedSpan) -> ClippedSpan {
        ClippedSpan {
            x: self.from_x + (span.x - self.to.x),
            y: self.from_y + (span.y - self.to.y),
            ..span
        }
    }
}

/// Tiles that lie side by side on the target, and are whole bytes wide.
#[repr(C)]
pub struct TileRun {
    /// The target, from the first tile's corner on.
    pub to: Rows,
    /// The picture, from the first row of tile 0 that is to be drawn.
    pub from: Rows,
    /// The tiles' numbers. There is at least one.
    pub tiles: *const u16,
    pub count: usize,
    /// How many tiles the picture has side by side, and the height of each.
    pub per_row: usize,
    pub tile_height: usize,
    /// The width of a tile in bytes, and how many of its rows are drawn.
    pub bytes: usize,
    pub rows: usize,
}

/// Rows of bytes that are copied to ordinary memory, and perhaps turned round on the way.
#[repr(C)]
pub struct Mirror {
    pub from: Rows,
    /// Where the first row goes, and the bytes from there to the next, which may be negative.
    pub to: *mut u8,
    pub step: isize,
    /// The length of a row, and how many there are. Neither is 0.
    pub bytes: usize,
    pub rows: usize,
    /// The size of the pixels whose order is reversed, up to 8. With 0, rows stay as they are.
    pub bits: u8,
}

/// The start of one run of a sprite, which its bytes follow. Runs are listed from the top down,
/// and after the last comes a row of [`RunHeader::END`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RunHeader {
    pub row: u16,
    pub column: u16,
    pub bytes: u16,
}

impl RunHeader {
    pub const END: u16 = u16::MAX;
}

/// Rows of pixels of under 8 bits that are being turned into a list of runs.
#[repr(C)]
pub struct Band {
    /// Where the next run goes, and the last place at which a row may start.
    pub cursor: *mut u8,
    pub limit: *mut u8,
    /// The next row's bytes, and the masks of their opaque bits. Each row ends with a mask that is
    /// 0 even once it is shifted.
    pub pixels: *const u8,
    pub masks: *const u8,
    pub pitch: usize,
    /// The next row's number, and the number after the last.
    pub row: u16,
    pub end: u16,
    /// Where the next row's offset goes. That is the cursor's address plus `origin`.
    pub index: *mut [u8; 4],
    pub origin: u32,
    /// How many bits the rows move to the right, from 0 to 7.
    pub shift: u8,
}

/// A list of runs of small pixels that is being compiled. That stops at the list's end, or once
/// `next` has passed `last` or the cursor its limit.
#[repr(C)]
pub struct MaskedRuns {
    pub next: *const u8,
    pub last: *const u8,
    pub cursor: *mut u8,
    pub limit: *mut u8,
    /// The row that the code so far has in its register.
    pub row: u16,
}

/// A rectangle of a map's cells that is searched for some tiles.
#[repr(C)]
pub struct TileSearch {
    pub cells: Rows,
    /// The first cell, and then the one that was found.
    pub column: u16,
    pub row: u16,
    pub end_column: u16,
    pub end_row: u16,
    /// One bit for each tile's index, the lowest first.
    pub wanted: *const u8,
    pub wanted_bytes: usize,
}

/// The part of a list of runs that is to be drawn.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RunWindow {
    /// The first run in row `top` or below it.
    pub first: FarPtr,
    pub top: u16,
    /// The row after the last.
    pub bottom: u16,
    pub left: u16,
    /// The byte after the last. `u16::MAX` is quickest, if no run is cut off there.
    pub right: u16,
}

impl RunWindow {
    /// Calls `each` with what remains of each run, counted from the window's corner, and with its
    /// data, which has `stride` bytes for each byte of the run.
    ///
    /// # Safety
    /// `first` must lead to such a list.
    pub unsafe fn for_each(&self, stride: u16, each: &mut dyn FnMut(RunHeader, FarPtr)) {
        let mut next = self.first;
        loop {
            // SAFETY: `next` starts at a header and moves on by whole runs, and the list ends with
            // a whole header.
            let RunHeader { row, column, bytes } = unsafe { next.read() };
            if row >= self.bottom {
                return;
            }
            let data = next.offset(size_of::<RunHeader>() as u32);
            let (start, end) = (column.max(self.left), (column + bytes).min(self.right));
            if start < end {
                let (row, bytes) = (row - self.top, end - start);
                let data = data.offset(((start - column) * stride).into());
                each(RunHeader { row, column: start - self.left, bytes }, data);
            }
            next = data.offset((bytes * stride).into());
        }
    }
}

/// The bytes of a row that `width` pixels of 1, 2 or 4 `bits` touch, from pixel `x` on.
pub struct Cover {
    pub column: usize,
    pub bytes: usize,
    /// The pixels' own bits in the first and in the last byte. With one byte, the second is 0.
    pub masks: [u8; 2],
}

impl Cover {
    pub fn new(x: u16, width: u16, bits: u8) -> Self {
        let first = usize::from(x) << (bits / 2);
        let last = first + (usize::from(width) << (bits / 2)) - 1;
        let (column, bytes) = (first / 8, last / 8 - first / 8 + 1);
        let [left, right] = [0xFF >> (first % 8), 0xFF << (7 - last % 8)];
        Self { column, bytes, masks: if bytes == 1 { [left & right, 0] } else { [left, right] } }
    }

    /// Calls `each` with the index and mask of the first and the last byte, if they are shared.
    #[inline(always)]
    pub fn for_ragged_ends(&self, mut each: impl FnMut(usize, u8)) {
        let (mut index, [mut mask, mut next]) = (0, self.masks);
        while mask != 0 {
            if mask != 0xFF {
                each(index, mask);
            }
            (index, mask, next) = (self.bytes - 1, next, 0);
        }
    }

    /// The index of the first byte that is not shared, and how many there are.
    pub fn middle(&self) -> (usize, usize) {
        let before = usize::from(self.masks[0] != 0xFF);
        let after = usize::from(self.masks[1] != 0xFF && self.masks[1] != 0);
        (before, self.bytes - before - after)
    }
}
