//! The 386's inner loops, which are also the reference for the 8086's.

use super::blocks::Cursor;
use super::job::{BANK, Band, BankJob, Block, Edges, Stamp};
use super::panel::DETAILED;
use super::timetable::{BAND_ROWS, TALLEST_BLOCK, Timetable};
use crate::graphics::{SurfaceError, TileMap};
use crate::sys::{FarBox, FarPtr};
use crate::video::Banks;

/// The bytes before a stamp's rows.
pub const HEADER: usize = 0;

/// A 386 is quick enough without compiled sprites.
pub const COMPILES: bool = false;
/// Leaving their words aside, copying a block of four rows takes as long as this many further rows,
/// with two banks and with four.
pub const ROWS_PER_SMALL_BLOCK: [u16; 2] = [4, 4];

/// Where some bytes are, which start on a paragraph.
pub type Paragraphs = FarPtr;

pub fn address(start: FarPtr) -> Paragraphs {
    start
}

/// Where the loops find the map, the buffer and the screen.
pub struct Machine {
    cells: *const u16,
    columns: usize,
    buffer: *mut u8,
    screen: FarPtr,
}

impl Machine {
    pub fn new(banks: &Banks, map: &TileMap, _tile: [u16; 2]) -> Result<Self, SurfaceError> {
        Ok(Self {
            cells: map.cells().start().as_ptr().cast(),
            columns: map.columns() as usize,
            buffer: banks.buffer.as_ptr(),
            screen: FarPtr::from_real(banks.segment, 0),
        })
    }
}

pub unsafe fn compile(_: FarPtr, _: [usize; 2], _: u16) -> Result<Option<FarBox>, SurfaceError> {
    Ok(None)
}

fn in_buffer(job: &BankJob, x: i16, y: i16) -> *mut u8 {
    job.machine.buffer.wrapping_add(y as usize * usize::from(job.pitch) + x as usize)
}

/// Lists blocks that cover the `old` stamps, which have since moved against the camera, and the
/// `new`. Two in the same place of their lists may share a block, or need none if they are alike.
///
/// # Safety
/// The list must have room for a block for each stamp.
pub unsafe fn cover(job: &mut BankJob, mut list: Cursor, old: &[Stamp], new: &[Stamp]) -> Cursor {
    let [across, down] = job.moved;
    let moved = |Edges { left, top, right, bottom }| {
        Edges::new(left - across, top - down, right - across, bottom - down)
    };
    for index in 0..old.len().max(new.len()) {
        let (old, new) = (old.get(index), new.get(index));
        let mut blocks = [old.map(|old| moved(old.edges)), new.map(|new| new.edges)];
        if let ([Some(a), Some(b)], Some(old), Some(new)) = (blocks, old, new) {
            if (a.left, a.top, old.rows) == (b.left, b.top, new.rows) {
                continue;
            }
            // One block round both costs less than two while they mostly overlap.
            if a.left.abs_diff(b.left) <= 4 && a.top.abs_diff(b.top) <= 10 {
                let (right, bottom) = (a.right.max(b.right), a.bottom.max(b.bottom));
                let both = Edges::new(a.left.min(b.left), a.top.min(b.top), right, bottom);
                blocks = [Some(both), None];
            }
        }
        // SAFETY: these are no more blocks than stamps.
        blocks.into_iter().flatten().for_each(|block| unsafe { list.put(block) });
    }
    list
}

/// Widens each block to whole words, cuts it to the clip, and draws its tiles in the buffer. A block
/// of which nothing is left gets a bottom of 0.
///
/// # Safety
/// The clip must lie on the buffer and, from the camera, on the map. Each cell must have a picture.
pub unsafe fn fill(job: &mut BankJob, blocks: &mut [Block]) {
    let ([across, down], [x_shift, y_shift]) = (job.tile_size.map(usize::from), job.tile_shifts);
    for Block { edges: block, .. } in blocks {
        (block.left, block.right) = (block.left & !1, (block.right + 1) & !1);
        *block = block.intersection(&job.clip);
        if block.left >= block.right || block.top >= block.bottom {
            block.bottom = 0;
            continue;
        }
        let (left, top) = (usize::from(job.camera[0]), usize::from(job.camera[1]));
        let (left, right) = (left + block.left as usize, left + block.right as usize);
        for row in block.top..block.bottom {
            let (mut x, y, mut to) = (left, top + row as usize, in_buffer(job, block.left, row));
            let cells = job.machine.cells.wrapping_add((y >> y_shift) * job.machine.columns);
            while x < right {
                let inset = x & (across - 1);
                let bytes = (across - inset).min(right - x);
                // SAFETY: the block is within the clip, and these bytes within one row of a tile.
                unsafe {
                    let picture = *job.pictures.add(usize::from(*cells.add(x >> x_shift)));
                    let from = picture.as_ptr().add((y & (down - 1)) * across + inset);
                    to.copy_from_nonoverlapping(from, bytes);
                }
                (x, to) = (x + bytes, to.wrapping_add(bytes));
            }
        }
    }
}

/// Draws the part of each stamp that is within the clip in the buffer.
///
/// # Safety
/// The clip must lie on the buffer, and each stamp's rows must be as large as its edges. If any is
/// compiled, the clip must be the view.
pub unsafe fn draw(job: &mut BankJob, stamps: &[Stamp]) {
    for Stamp { edges, rows, pitch } in stamps {
        let (seen, pitch) = (edges.intersection(&job.clip), usize::from(*pitch));
        for y in seen.top..seen.bottom {
            let row = rows.as_ptr().wrapping_add((y - edges.top) as usize * 2 * pitch);
            for x in seen.left..seen.right {
                let (keep, to) =
                    (row.wrapping_add((x - edges.left) as usize), in_buffer(job, x, y));
                // SAFETY: the byte is within both the stamp and the clip.
                unsafe { *to = *to & *keep | *keep.add(pitch) };
            }
        }
    }
}

/// The byte that fills a row of the buffer, or [`DETAILED`].
///
/// # Safety
/// The buffer must have that row.
pub unsafe fn only_byte(job: &BankJob, row: i16) -> u16 {
    // SAFETY: the buffer has the row, and nothing writes to it meanwhile.
    let row = unsafe { core::slice::from_raw_parts(in_buffer(job, 0, row), job.pitch.into()) };
    if row.iter().all(|byte| *byte == row[0]) { row[0].into() } else { DETAILED }
}

/// Empties the timetable's bands, and adds each block to the one that has its last row. Gives up with
/// `false` at one that is too tall.
///
/// # Safety
/// Each block must be whole words of the screen, or have a bottom of 0.
pub unsafe fn sort(timetable: &mut Timetable, blocks: &mut [Block]) -> bool {
    timetable.bands.fill(Band::EMPTY);
    for block in blocks.iter_mut().filter(|block| block.edges.bottom > 0) {
        if block.edges.bottom - block.edges.top > TALLEST_BLOCK {
            return false;
        }
        let cost = timetable.speed.cost(&block.edges);
        timetable.bands[((block.edges.bottom - 1) / BAND_ROWS) as usize].add(block, cost);
    }
    true
}

/// Copies the blocks of each band from the buffer to the screen.
///
/// # Safety
/// The blocks must be where they were when they joined their bands. They must be whole words of the
/// screen, and not empty. The banks must be lent.
pub unsafe fn copy(job: &mut BankJob, bands: &[Band]) {
    for band in bands {
        let mut link = band.first;
        // SAFETY: a link is null, or leads to a block that is still there.
        while let Some(Block { edges, next }) = unsafe { link.as_ref() } {
            // SAFETY: the banks are lent. A block of a band is on the screen, and has its link.
            link = unsafe {
                copy_block(job, edges);
                next.assume_init()
            };
        }
    }
}

unsafe fn copy_block(job: &BankJob, block: &Edges) {
    for y in block.top..block.bottom {
        let (row, bank) = (y as u16 >> job.bank_shift, y as u16 & ((1 << job.bank_shift) - 1));
        let offset = (job.start + row * job.pitch + block.left as u16) % BANK;
        let bank = job.machine.screen.offset((bank * BANK).into());
        let from = FarPtr::from_ptr(in_buffer(job, block.left, y));
        let bytes = (block.right - block.left) as u16;
        let first = bytes.min(BANK - offset);
        // SAFETY: the row is on the buffer, and both its parts are within the bank.
        unsafe {
            move2vid_far::copy(bank.offset(offset.into()), from, first.into());
            if first < bytes {
                move2vid_far::copy(bank, from.offset(first.into()), (bytes - first).into());
            }
        }
    }
}
