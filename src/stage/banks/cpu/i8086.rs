//! The 8086's inner loops, from asm/i8086/banks.asm. The 386's file has the same loops in Rust, and
//! says what each needs.

use alloc::vec;

use super::blocks::Cursor;
use super::job::{Band, BankJob, Block, Stamp};
use super::timetable::Timetable;
use crate::graphics::{SurfaceError, TileMap};
use crate::stage::planes::code::{AT_DI, Code};
use crate::sys::{FarBox, FarPtr};
use crate::video::Banks;

/// The bytes before a stamp's rows.
pub const HEADER: usize = 6;

pub const COMPILES: bool = true;
pub const ROWS_PER_SMALL_BLOCK: [u16; 2] = [11, 13];

const RETF: u8 = 0xCB;
/// Each is followed by the word to add.
const ADD_SI: [u8; 2] = [0x81, 0xC6];
const ADD_DI: [u8; 2] = [0x81, 0xC7];

/// A segment.
pub type Paragraphs = u16;

pub fn address(start: FarPtr) -> Paragraphs {
    start.to_real().0
}

#[repr(C)]
pub struct Machine {
    cells: Paragraphs,
    row_paragraphs: u16,
    buffer: Paragraphs,
    screen: Paragraphs,
    first_copier: Paragraphs,
    /// Far pointers, which select the size to copy.
    copiers: [[u16; 2]; 3],
    /// The variables of the assembly, which has no register to spare for its stack frame.
    scratch: [u16; 8],
    _copiers: FarBox,
}

impl Machine {
    /// The rows of `map` must be whole paragraphs.
    pub fn new(banks: &Banks, map: &TileMap, tile: [u16; 2]) -> Result<Self, SurfaceError> {
        let copiers = copiers(tile.map(usize::from), banks.pitch)?;
        Ok(Self {
            cells: address(map.cells().start()),
            row_paragraphs: map.columns() as u16 / 8,
            buffer: address(banks.buffer),
            screen: banks.segment,
            first_copier: copiers.segment(),
            copiers: [[0, copiers.segment() + tile[1] - 1]; 3],
            scratch: [0; _],
            _copiers: copiers,
        })
    }
}

/// Unrolled code that copies part of a tile from DS:SI to the buffer at ES:DI, leaves DI below it,
/// and changes CX. The way in is at 256 times the bytes across, plus a paragraph for each row after the
/// first.
#[inline(never)]
fn copiers([across, down]: [usize; 2], pitch: u8) -> Result<FarBox, SurfaceError> {
    /// Rows of more words than this go quicker by `rep movsw`.
    const NARROW: usize = 3;
    let tables = across * 256 + down * 16;
    let mut buffer = vec![0; tables + across / 2 * down * 30];
    let mut code = Code::new(&mut buffer);
    code.length = tables;
    let put = |code: &mut Code, opcode: &[u8], operand: usize| {
        code.put_all(opcode);
        code.put_all(&operand.to_le_bytes());
    };
    for words in 1..=across / 2 {
        let (bytes, pitch) = (2 * words, usize::from(pitch));
        for rows in (1..=down).rev() {
            let row = code.length;
            code.length = bytes * 256 + (rows - 1) * 16;
            if words <= NARROW {
                put(&mut code, &ADD_SI, rows * across);
                put(&mut code, &ADD_DI, rows * pitch);
            }
            code.aim_jump(code.length + 3, row);
            code.length = row;
            if words > NARROW {
                code.put_all(&[0xB9, words as u8, 0, 0xF3, 0xA5]);
                if bytes < across && rows > 1 {
                    code.put_all(&[0x83, 0xC6, (across - bytes) as u8]);
                }
                put(&mut code, &ADD_DI, pitch - bytes);
                continue;
            }
            // Each word goes through CX, at fixed distances before the ends.
            for byte in (0..words).map(|word| 2 * word) {
                put(&mut code, &[0x8B, 0x8C], byte.wrapping_sub(rows * across));
                put(&mut code, &[0x26, 0x89, 0x8D], byte.wrapping_sub(rows * pitch));
            }
        }
        code.put_all(&[RETF]);
    }
    code.move_to_block()
}

/// Compiles a stamp of moderate size for a buffer of `buffer_pitch`, and notes that in its header.
/// The code draws at DS:DI. Before it come the offsets of each row's instructions, and of their end.
///
/// # Safety
/// `stamp` must have a header, and then `height` rows of twice `pitch` bytes.
#[inline(never)]
pub unsafe fn compile(
    stamp: FarPtr,
    [pitch, height]: [usize; 2],
    buffer_pitch: u16,
) -> Result<Option<FarBox>, SurfaceError> {
    const WIDEST: usize = 17;
    if pitch > WIDEST || height > 32 {
        return Ok(None);
    }
    let first = 2 * (height + 1);
    let mut buffer = vec![0; first + (pitch + 1) * height * 6 + 1];
    let (mut code, mut keep, mut set) =
        (Code::new(&mut buffer), [0xFF; WIDEST + 1], [0; WIDEST + 1]);
    let note_row = |code: &mut Code, y: usize| {
        let start = core::mem::replace(&mut code.length, 2 * y);
        code.put(start.to_le_bytes());
        code.length = start;
    };
    code.length = first;
    let mut from = stamp.offset(HEADER as u32);
    for y in 0..height {
        for half in [&mut keep, &mut set] {
            // SAFETY: the stamp has both halves of this row, and each fits.
            unsafe { move2vid_far::copy(FarPtr::from_mut_slice(half), from, pitch) };
            from = from.offset(pitch as u32);
        }
        note_row(&mut code, y);
        let line = y as u16 * buffer_pitch;
        let mut x = 0;
        while x < pitch {
            // The byte after the row is transparent.
            let (keep, set) = ([keep[x], keep[x + 1]], [set[x], set[x + 1]]);
            let is_word = keep[0] != 0xFF && keep[1] != 0xFF;
            let [low, high] = (line + x as u16).to_le_bytes();
            let mut put = |opcode: u8, operation: u8, [first, second]: [u8; 2]| {
                let operation = AT_DI | operation << 3;
                code.put([opcode + u8::from(is_word), operation, low, high, first, second]);
                code.length -= usize::from(!is_word);
            };
            // The operations are MOV, AND and OR.
            if keep[0] == 0 && (keep[1] == 0 || !is_word) {
                put(0xC6, 0, set);
            } else if keep[0] != 0xFF {
                put(0x80, 4, keep);
                put(0x80, 1, set);
            }
            x += 1 + usize::from(is_word);
        }
    }
    note_row(&mut code, height);
    code.put_all(&[RETF]);
    let block = code.move_to_block()?;
    // SAFETY: these three words are the header.
    unsafe { stamp.write([buffer_pitch, first as u16, block.segment()]) };
    Ok(Some(block))
}

#[allow(improper_ctypes, reason = "the assembly reads only the fields that have a fixed layout")]
unsafe extern "C" {
    fn m2v_banks_cover(
        job: &mut BankJob,
        list: Cursor,
        old: *const Stamp,
        new: *const Stamp,
    ) -> Cursor;
    fn m2v_banks_fill(job: &mut BankJob, first: *mut Block, count: usize);
    fn m2v_banks_draw(job: &mut BankJob, first: *const Stamp, count: usize);
    fn m2v_banks_copy(job: &mut BankJob, first: *const Band, count: usize);
    fn m2v_banks_sort(timetable: &mut Timetable, first: *mut Block, count: usize) -> bool;
    fn m2v_banks_only_byte(job: &BankJob, row: i16) -> u16;
}

#[inline(always)]
pub unsafe fn cover(job: &mut BankJob, list: Cursor, old: &[Stamp], new: &[Stamp]) -> Cursor {
    (job.machine.scratch[0], job.machine.scratch[1]) = (old.len() as u16, new.len() as u16);
    // SAFETY: the list has room for a block for each stamp.
    unsafe { m2v_banks_cover(job, list, old.as_ptr(), new.as_ptr()) }
}

#[inline(always)]
pub unsafe fn fill(job: &mut BankJob, blocks: &mut [Block]) {
    // SAFETY: the clip lies on the buffer and the map, and each cell has a picture.
    unsafe { m2v_banks_fill(job, blocks.as_mut_ptr(), blocks.len()) }
}

#[inline(always)]
pub unsafe fn draw(job: &mut BankJob, stamps: &[Stamp]) {
    // SAFETY: the clip lies on the buffer, and each stamp has its rows.
    unsafe { m2v_banks_draw(job, stamps.as_ptr(), stamps.len()) }
}

#[inline(always)]
pub unsafe fn only_byte(job: &BankJob, row: i16) -> u16 {
    // SAFETY: the buffer has that row.
    unsafe { m2v_banks_only_byte(job, row) }
}

#[inline(always)]
pub unsafe fn sort(timetable: &mut Timetable, blocks: &mut [Block]) -> bool {
    // SAFETY: a block on the screen has a band, and its width has a cost.
    unsafe { m2v_banks_sort(timetable, blocks.as_mut_ptr(), blocks.len()) }
}

#[inline(always)]
pub unsafe fn copy(job: &mut BankJob, bands: &[Band]) {
    // SAFETY: the bands' blocks are whole words of the screen, which is lent.
    unsafe { m2v_banks_copy(job, bands.as_ptr(), bands.len()) }
}
