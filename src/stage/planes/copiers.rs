//! Generated loops that copy a part of a stored tile to a page, through the card's latches.
//!
//! Reading a byte loads the latches from all four planes, and in write mode 1 any write stores them.
//! The code is unrolled with constant displacements, so a byte takes two instructions. For an edge
//! that both pages need, it takes three.

use super::code::{AT_DI, Code, allocate};
use super::cpu::{self, Entry};
use super::job::Job;
use crate::graphics::SurfaceError;
use crate::sys::FarBox;

/// The code starts with a table of jumps. That for a part of `rows` rows and `bytes` bytes is at
/// `rows * 256 + bytes * cpu::JUMP_SLOT`. The source is at [`cpu::AT_SOURCE`], and the target at DI.
pub struct Copiers {
    pub table: Entry,
    _code: FarBox,
}

const LOAD_AL: u8 = 0x8A;
const STORE_AL: u8 = 0x88;
/// The longest instruction here.
const MOST_BYTES: usize = 4 + cpu::SHORT_ADDRESS.len();

impl Copiers {
    /// Makes loops that write each byte to all those `pages`, given as distances from DI.
    pub fn new(job: &Job, pages: &[u16]) -> Result<Self, SurfaceError> {
        let [across, down] = job.tile_size.map(usize::from);
        let mut length = (down + 1) * 256;
        let all_widths = across * (across + 1) / 2;
        let block = allocate(length + all_widths * down * (1 + pages.len()) * MOST_BYTES + across)?;
        let at = |offset: usize| block.start().offset(offset as u32);
        // A part with no rows or no bytes returns at once.
        // SAFETY: the table is the start of the block.
        unsafe { move2vid_far::fill(at(0), cpu::RETURN, length) };
        let mut buffer = [0; 8 * 3 * MOST_BYTES + 1];
        let mut code = Code::new(&mut buffer);
        for bytes in 1..=across {
            for row in (0..down).rev() {
                let slot = (row + 1) * 256 + bytes * cpu::JUMP_SLOT;
                code.put(cpu::jump(length - slot - cpu::jump(0).len()));
                // SAFETY: the slot is in the table.
                unsafe { code.move_to(at(slot)) };
                for column in 0..bytes as u16 {
                    let from = row as u16 * u16::from(job.tile_pitch) + column;
                    copy_byte(&mut code, from, row as u16 * job.pitch + column, pages);
                }
                if row == 0 {
                    code.put([cpu::RETURN]);
                }
                let to = at(length);
                length += code.length;
                // SAFETY: the block was measured for the longest instructions and the returns.
                unsafe { code.move_to(to) };
            }
        }
        Ok(Self { table: cpu::entry(&block, 0), _code: block })
    }
}

fn copy_byte(code: &mut Code, from: u16, to: u16, pages: &[u16]) {
    match from.to_le_bytes() {
        [low @ ..0x80, 0] => code.put_access([LOAD_AL, 0x40 | cpu::AT_SOURCE, low]),
        [low, high] => code.put_access([LOAD_AL, 0x80 | cpu::AT_SOURCE, low, high]),
    }
    for page in pages {
        let [low, high] = to.wrapping_add(*page).to_le_bytes();
        code.put_access([STORE_AL, AT_DI, low, high]);
    }
}
