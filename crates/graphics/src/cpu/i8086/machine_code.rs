//! The 8086 instructions of a compiled sprite. DS:DI points at a row, and BX has the pitch.

use crate::loops::blits::MaskedRuns;
use crate::memory::push;
use move2vid_far::FarBox;

/// Where code starts, as a far call takes it: an offset and a segment.
pub type Entry = [u16; 2];

/// The entry to the code at byte `offset` of `block`.
#[inline(always)]
pub fn entry(block: &FarBox, offset: u32) -> Entry {
    [offset as u16 % 16, block.segment() + (offset / 16) as u16]
}

/// The widest store, in bytes.
pub const WORD: u16 = 2;
/// The most bytes in one version of a sprite. An 8086 gains at any length, so this only bounds the
/// memory.
pub const LONGEST: u32 = 8192;
/// How many rows an instruction can reach before the row pointer must move.
pub const ROWS_IN_REACH: u16 = 1;

/// The registers need no preparing.
pub const PROLOGUE: [u8; 0] = [];
/// `add di, bx`
pub const NEXT_ROWS: [u8; 2] = [0x01, 0xDF];
/// `retf`
pub const RETURN: [u8; 1] = [0xCB];

/// Whether one segment's size limits how far apart a sprite's rows may be.
pub const IS_SEGMENTED: bool = true;

/// The routine that compiles runs of small pixels, which is most of the time that a sprite takes
/// to make.
pub const COMPILE_MASKED: Option<unsafe extern "C" fn(&mut MaskedRuns)> = Some(m2v_compile_masked);

unsafe extern "C" {
    fn m2v_compile_masked(runs: &mut MaskedRuns);
}

/// Writes an instruction on `[di]`, up to its displacement. `mode` has the top five bits of the
/// ModRM byte.
///
/// # Safety
/// The cursor must have room for an instruction.
#[inline(always)]
pub unsafe fn start_instruction(
    cursor: *mut u8,
    opcode: u8,
    mode: u8,
    _row: u16,
    _bytes: u16,
) -> *mut u8 {
    // SAFETY: there is room for an instruction.
    unsafe { push(cursor, [opcode, mode | 5]) }
}

/// The long form of an instruction's displacement.
#[inline(always)]
pub fn displacement(column: u16) -> [u8; 2] {
    column.to_le_bytes()
}
