//! A sprite as machine code, in which the pixels are the operands of stores.
//!
//! The code takes the address of the sprite's corner and the pitch, so it is never patched, and a
//! 486's prefetch queue cannot hold a stale copy. It has a version for each place within a byte or,
//! so that its stores are aligned, within a word.

use alloc::vec::Vec;

use super::runs::Runs;
use super::writer::Writer;
use crate::cpu::machine_code::{self, Entry, LONGEST, ROWS_IN_REACH, WORD};
use crate::loops::blits::{self, MaskedRuns, RunHeader};
use crate::loops::{self, effects::BLOCK_BYTES};
use crate::memory::push;
use move2vid_far::{FarBox, FarPtr};

/// The most bytes of code that are written between two checks for room.
pub const SLACK: usize = 32;

// The 8086's assembly reads the first two fields.
#[repr(C)]
pub struct Code {
    /// Indexed by the low bits of x.
    versions: [Entry; 8],
    /// With a wider one, an 8086 would leave its segment.
    widest_pitch: usize,
    _block: FarBox,
}

impl Code {
    /// Gives `None` if runs are the better choice, or memory is short.
    pub fn compile(runs: &Runs) -> Option<Self> {
        if !blits::CAN_RUN_COMPILED {
            return None;
        }
        let size = u16::from(runs.format.bytes_per_pixel());
        let count = match runs.format.phases() {
            1 => (WORD >> size.trailing_zeros()).max(1),
            phases => phases,
        };
        // A list is never three times as long as its code.
        let first = runs.list(0);
        if first.1 > 3 * LONGEST {
            return None;
        }
        let (mut reader, mut starts) = (Reader::new(runs, first)?, [0; 8]);
        // A pair of bytes takes up to 12 of code, and a run has one more than a row, at most.
        let run = if runs.format.is_small() { runs.format.row_bytes(runs.width) * 6 } else { 0 };
        let (block, _) = Writer::build(SLACK + run, &mut |out, mut cursor| {
            for (x, start) in (0..count).zip(&mut starts) {
                *start = out.offset_of(cursor);
                // SAFETY: the cursor is the writer's, which has the slack.
                cursor = unsafe { write_version(runs, x, &mut reader, out, cursor) };
                if out.offset_of(cursor) - *start > LONGEST {
                    return None;
                }
            }
            Some(cursor)
        })
        .ok()??;
        let versions = core::array::from_fn(|x| {
            machine_code::entry(&block, starts[x & usize::from(count - 1) & 7])
        });
        Some(Self { versions, widest_pitch: widest_pitch(runs.height), _block: block })
    }

    /// The code for a sprite whose first pixel is in column `x`.
    #[inline(always)]
    pub fn version_at(&self, x: u16) -> &Entry {
        &self.versions[usize::from(x % 8)]
    }
}

/// The greatest pitch at which code can draw `height` rows.
#[inline(always)]
pub fn widest_pitch(height: u16) -> usize {
    if machine_code::IS_SEGMENTED { 0xFE00 / usize::from(height) } else { usize::MAX }
}

/// Brings a list of runs from far memory to the heap, a piece at a time.
struct Reader {
    buffer: Vec<u8>,
    /// The most bytes that one run takes, with room to read a word past its end.
    longest: usize,
    /// What of the list starts at the start of the buffer, and its length.
    rest: (FarPtr, u32),
}

impl Reader {
    fn new(runs: &Runs, rest: (FarPtr, u32)) -> Option<Self> {
        let row = runs.format.row_bytes(runs.width);
        let data = if runs.format.is_small() { row * 2 + 2 } else { row };
        let (mut buffer, longest) = (Vec::new(), size_of::<RunHeader>() + data + 4);
        buffer.try_reserve_exact(BLOCK_BYTES + longest).ok()?;
        Some(Self { buffer, longest, rest })
    }

    /// Passes over the `used` bytes at the start of the buffer, and fills it again. Gives its start.
    /// A run that starts within [`BLOCK_BYTES`] of that is then whole.
    #[inline(never)]
    fn refill(&mut self, used: usize) -> *const u8 {
        self.rest = (self.rest.0.offset(used as u32), self.rest.1 - used as u32);
        let bytes = self.rest.1.min((BLOCK_BYTES + self.longest) as u32) as usize;
        // SAFETY: the buffer has that capacity, and the list has that many bytes left. A list ends
        // with a header, so a word that is read past a run's end is part of it.
        unsafe {
            let buffer = self.buffer.as_mut_ptr();
            loops::copy(FarPtr::from_ptr(buffer), self.rest.0, bytes);
            buffer
        }
    }
}

/// Writes the code for a sprite whose first pixel is in column `x`, and gives the cursor after it.
///
/// # Safety
/// The cursor must be that of `out`, which must have [`SLACK`] and, for small pixels, room for a run.
#[inline(never)]
unsafe fn write_version(
    runs: &Runs,
    x: u16,
    reader: &mut Reader,
    out: &mut Writer,
    mut cursor: *mut u8,
) -> *mut u8 {
    let (is_small, skew) = (runs.format.is_small(), runs.format.bytes_in(x) as u16);
    reader.rest = runs.list(runs.format.phase(x));
    let start = reader.refill(0);
    // `base` is the row that is in the register.
    let (mut next, limit, mut base) = (start, start.wrapping_add(BLOCK_BYTES), 0);
    // SAFETY: `next` moves by whole runs, each of which the reader has in full, and the list ends
    // with a header. Room is made before every few instructions.
    unsafe {
        cursor = push(out.make_room(cursor), machine_code::PROLOGUE);
        loop {
            if next > limit {
                next = reader.refill(next.addr() - start.addr());
            }
            let RunHeader { row, column, bytes } = next.cast::<RunHeader>().read_unaligned();
            if row == RunHeader::END {
                return push(out.make_room(cursor), machine_code::RETURN);
            }
            if let (true, Some(compile)) = (is_small, machine_code::COMPILE_MASKED) {
                cursor = out.make_room(cursor);
                let mut list =
                    MaskedRuns { next, last: limit, cursor, limit: out.limit(), row: base };
                compile(&mut list);
                (next, cursor, base) = (list.next, list.cursor, list.row);
                continue;
            }
            while row - base >= ROWS_IN_REACH {
                cursor = push(out.make_room(cursor), machine_code::NEXT_ROWS);
                base += ROWS_IN_REACH;
            }
            let (data, run) =
                (next.add(size_of::<RunHeader>()), RunHeader { row: row - base, column, bytes });
            if is_small {
                cursor = masked_run(run, data, out, cursor);
                next = data.add(usize::from(bytes) * 2);
            } else {
                cursor = solid_run(run, data, skew, out, cursor);
                next = data.add(bytes.into());
            }
        }
    }
}

/// The first byte of an instruction on a byte, and the middle bits of its second.
#[derive(Clone, Copy)]
struct Operation(u8, u8);

const MOV: Operation = Operation(0xC6, 0 << 3);
const OR: Operation = Operation(0x80, 1 << 3);
const AND: Operation = Operation(0x80, 4 << 3);

/// Writes the stores for a run whose row counts from the one in the register. The sprite's corner is
/// expected `skew` bytes after an aligned address.
///
/// # Safety
/// `data` must have the run's bytes and a word more, and the cursor must be that of `out`.
#[inline(always)]
unsafe fn solid_run(
    run: RunHeader,
    data: *const u8,
    skew: u16,
    out: &mut Writer,
    mut cursor: *mut u8,
) -> *mut u8 {
    let RunHeader { row, column, bytes } = run;
    let lead = (skew.wrapping_add(column).wrapping_neg() % WORD).min(bytes);
    let mut store = {
        #[inline(always)]
        |start: u16, size: u16| {
            // SAFETY: `start` is within the run, and the slack holds an instruction.
            unsafe {
                let value = data.add(start.into()).cast::<[u8; WORD as usize]>().read();
                cursor = emit(out.make_room(cursor), MOV, row, column + start, size, value);
            }
        }
    };
    let mut done = 0;
    while done < bytes {
        if done >= lead {
            while bytes - done >= WORD {
                store(done, WORD);
                done += WORD;
            }
            if done == bytes {
                break;
            }
        }
        let (mut start, mut size) = (done, if done < lead { lead } else { bytes } - done);
        done += size;
        // A dword that overlaps its neighbour takes two bus cycles, as a byte and a word do.
        if WORD > 2 && size == 3 && bytes >= 4 {
            (start, size) = (start.saturating_sub(1), 4);
        } else if WORD > 2 && size == 3 {
            size = if lead == 3 { 1 } else { 2 };
            done = start + size;
        }
        store(start, size);
    }
    cursor
}

/// Writes the instructions for a run of small pixels, two bytes at a time.
///
/// # Safety
/// `data` must have the run's bytes, each with its mask, and the cursor must be that of `out`.
#[inline(always)]
unsafe fn masked_run(
    run: RunHeader,
    mut data: *const u8,
    out: &mut Writer,
    mut cursor: *mut u8,
) -> *mut u8 {
    let RunHeader { row, mut column, bytes } = run;
    // SAFETY: `data` has two bytes for each of the run's, and the slack holds two instructions.
    unsafe {
        for _ in 0..bytes / 2 {
            let [first, first_mask, second, second_mask] = data.cast::<[u8; 4]>().read();
            let (new, opaque) = ([first, second], [first_mask, second_mask]);
            cursor = merge(
                out.make_room(cursor),
                row,
                column,
                2,
                u16::from_le_bytes(new),
                u16::from_le_bytes(opaque),
            );
            (data, column) = (data.add(4), column + 2);
        }
        if bytes % 2 == 1 {
            let opaque = u16::from(*data.add(1)) | 0xFF00;
            cursor = merge(out.make_room(cursor), row, column, 1, (*data).into(), opaque);
        }
    }
    cursor
}

/// Writes the fewest instructions that replace the bits `opaque` of a word by those of `new`. They
/// touch no byte that has none.
///
/// # Safety
/// The cursor must have room for two instructions.
#[inline(always)]
pub unsafe fn merge_word(cursor: *mut u8, row: u16, column: u16, new: u16, opaque: u16) -> *mut u8 {
    let (column, size, new, opaque) = match opaque.to_le_bytes() {
        [0, 0] => return cursor,
        [_, 0] => (column, 1, new, opaque | 0xFF00),
        [0, high] => (column + 1, 1, new >> 8, u16::from(high) | 0xFF00),
        _ => (column, 2, new, opaque),
    };
    let used = if size == 1 { opaque & 0xFF } else { opaque };
    // SAFETY: the cursor has room for two instructions.
    unsafe {
        if new & used == used && opaque != u16::MAX {
            return emit(cursor, OR, row, column, size, used.to_le_bytes());
        }
        merge(cursor, row, column, size, new & used, opaque)
    }
}

/// Writes the instructions that replace the bits `opaque` of `size` bytes by those of `new`.
#[inline(always)]
unsafe fn merge(
    mut cursor: *mut u8,
    row: u16,
    column: u16,
    size: u16,
    new: u16,
    opaque: u16,
) -> *mut u8 {
    // SAFETY: each caller has made room for two instructions.
    unsafe {
        if opaque == u16::MAX {
            return emit(cursor, MOV, row, column, size, new.to_le_bytes());
        }
        cursor = emit(cursor, AND, row, column, size, (!opaque).to_le_bytes());
        match new & opaque {
            0 => cursor,
            set => emit(cursor, OR, row, column, size, set.to_le_bytes()),
        }
    }
}

/// Writes one instruction on memory, whose operand is the first `size` bytes of `value`.
#[inline(always)]
unsafe fn emit<const N: usize>(
    cursor: *mut u8,
    Operation(opcode, middle): Operation,
    row: u16,
    column: u16,
    size: u16,
    value: [u8; N],
) -> *mut u8 {
    let opcode = opcode | u8::from(size > 1);
    // SAFETY: each caller has made room for the longest instruction.
    unsafe {
        let start = {
            #[inline(always)]
            |mode| machine_code::start_instruction(cursor, opcode, middle | mode, row, size)
        };
        let operand = match column {
            0 => start(0),
            1..128 => push(start(0x40), [column as u8]),
            _ => push(start(0x80), machine_code::displacement(column)),
        };
        push(operand, value);
        operand.add(size.into())
    }
}
