//! The 386's inner loops, which are also the reference for the 8086's.

use super::job::{BANK, Edges, Job, Stamp};
use crate::graphics::{SurfaceError, TileMap};
use crate::sys::{FarBox, FarPtr};
use crate::video::Banks;

/// The bytes before a stamp's rows.
pub const HEADER: usize = 0;

/// Where some bytes are, which start on a paragraph.
pub type Address = FarPtr;

pub fn address(start: FarPtr) -> Address {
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

/// A 386 is quick enough without compiled sprites.
pub unsafe fn compile(_: FarPtr, _: [usize; 2], _: u16) -> Result<Option<FarBox>, SurfaceError> {
    Ok(None)
}

fn in_buffer(job: &Job, x: i16, y: i16) -> *mut u8 {
    job.machine.buffer.wrapping_add(y as usize * usize::from(job.pitch) + x as usize)
}

/// Widens each block to whole words, cuts it to the clip, and draws its tiles in the buffer. A block
/// of which nothing is left gets a bottom of 0.
///
/// # Safety
/// The clip must lie on the buffer and, from the camera, on the map. Each cell must have a picture.
pub unsafe fn fill(job: &mut Job, blocks: &mut [Edges]) {
    let ([across, down], [x_shift, y_shift]) = (job.tile_size.map(usize::from), job.tile_shifts);
    for block in blocks {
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
/// The clip must lie on the buffer, and each stamp's rows must be as large as its edges.
pub unsafe fn draw(job: &mut Job, stamps: &[Stamp]) {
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

/// Copies each block whose bottom is greater than `after`, and at most `until`, from the buffer to
/// the screen.
///
/// # Safety
/// Those blocks must be whole words of the screen, and not empty. The banks must be lent.
pub unsafe fn copy(job: &mut Job, blocks: &[Edges], after: i16, until: i16) {
    for block in blocks.iter().filter(|block| (after + 1..=until).contains(&block.bottom)) {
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
                move2vid_far::copy(bank, from.offset(first.into()), (bytes - first).into());
            }
        }
    }
}
