//! The 386 instructions of a compiled sprite.
//!
//! ECX points at a row, EDX has the pitch, and EAX has three times the pitch. With those, one
//! instruction can reach any of four rows.

use crate::loops::blits::MaskedRuns;
use crate::memory::push;
use move2vid_far::{FarBox, FarPtr};

/// Where code starts.
pub type Entry = FarPtr;

/// The entry to the code at byte `offset` of `block`.
#[inline(always)]
pub fn entry(block: &FarBox, offset: u32) -> Entry {
    block.start().offset(offset)
}

/// The widest store, in bytes.
pub const WORD: u16 = 4;
/// The most bytes in one version of a sprite. Beyond half of a 486's cache, fetching the code costs
/// more than copying runs does.
pub const LONGEST: u32 = 4096;
/// How many rows an instruction can reach before the row pointer must move.
pub const ROWS_IN_REACH: u16 = 4;

/// `lea eax, [edx + edx * 2]`
pub const PROLOGUE: [u8; 3] = [0x8D, 0x04, 0x52];
/// `lea ecx, [ecx + edx * 4]`
pub const NEXT_ROWS: [u8; 3] = [0x8D, 0x0C, 0x91];
/// `ret`
pub const RETURN: [u8; 1] = [0xC3];

/// Whether one segment's size limits how far apart a sprite's rows may be.
pub const IS_SEGMENTED: bool = false;

/// A 386 is quick enough without a routine that compiles runs of small pixels.
pub const COMPILE_MASKED: Option<unsafe extern "C" fn(&mut MaskedRuns)> = None;

/// Writes an instruction up to its displacement, for an operand of `bytes` bytes that is `row` rows
/// below the row pointer. `mode` has the top five bits of the ModRM byte.
///
/// # Safety
/// The cursor must have room for an instruction.
#[inline(always)]
pub unsafe fn start_instruction(
    cursor: *mut u8,
    opcode: u8,
    mode: u8,
    row: u16,
    bytes: u16,
) -> *mut u8 {
    // SAFETY: there is room for the four bytes that are the most that this writes.
    unsafe {
        let cursor = if bytes == 2 { push(cursor, [0x66]) } else { cursor };
        match row {
            0 => push(cursor, [opcode, mode | 1]), // [ecx]
            // [ecx + edx], [ecx + edx * 2] or [ecx + eax]
            _ => push(cursor, [opcode, mode | 4, [0, 0x11, 0x51, 0x01][usize::from(row % 4)]]),
        }
    }
}

/// The long form of an instruction's displacement.
#[inline(always)]
pub fn displacement(column: u16) -> [u8; 4] {
    u32::from(column).to_le_bytes()
}
