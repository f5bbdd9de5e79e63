//! The 8086's inner loops, from asm/i8086/banks.asm. The 386's file has the same loops in Rust, and
//! says what each needs.

use alloc::vec;

use super::job::{Edges, Job, Stamp};
use crate::graphics::{SurfaceError, TileMap};
use crate::stage::planes::code::{AT_DI, Code};
use crate::sys::{FarBox, FarPtr};
use crate::video::Banks;

/// The bytes before a stamp's rows.
pub const HEADER: usize = 6;

const RETF: u8 = 0xCB;
/// Each is followed by the word to add.
const ADD_SI: [u8; 2] = [0x81, 0xC6];
const ADD_DI: [u8; 2] = [0x81, 0xC7];

/// A segment.
pub type Address = u16;

pub fn address(start: FarPtr) -> Address {
    start.to_real().0
}

#[repr(C)]
pub struct Machine {
    cells: Address,
    row_paragraphs: u16,
    buffer: Address,
    /// The segment in which the last bank ends at 8000h.
    screen: Address,
    /// A far pointer, whose offset selects the size to copy.
    copier: [u16; 2],
    /// The variables of the assembly, which has no register to spare for its stack frame.
    scratch: [u16; 12],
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
            screen: banks.segment - if banks.pitch == 80 { 0x400 } else { 0 },
            copier: [0, copiers.segment()],
            scratch: [0; _],
            _copiers: copiers,
        })
    }
}

/// Unrolled code that copies part of a tile from DS:SI to the buffer at ES:DI, leaves DI below it,
/// and changes CX. The way in is at 256 times the bytes across, plus 4 times the rows.
#[inline(never)]
fn copiers([across, down]: [usize; 2], pitch: u8) -> Result<FarBox, SurfaceError> {
    /// Rows of more words than this go quicker by `rep movsw`.
    const NARROW: usize = 3;
    let tables = (across + 1) * 256;
    let mut buffer = vec![0; tables + across / 2 * down * 30];
    let mut code = Code::new(&mut buffer);
    code.length = tables;
    let put = |code: &mut Code, opcode: &[u8], operand: usize| {
        code.put_all(opcode);
        code.put_all(&operand.to_le_bytes());
    };
    for words in 1..=across / 2 {
        let (bytes, pitch, first) = (2 * words, usize::from(pitch), code.length);
        let way_in = |rows: usize| bytes * 256 + rows * 4 + 3;
        for rows in (1..=down).rev() {
            if words > NARROW {
                code.aim_jump(way_in(rows), code.length);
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
        for rows in 1..=if words > NARROW { 0 } else { down } {
            code.aim_jump(way_in(rows), code.length);
            put(&mut code, &ADD_SI, rows * across);
            put(&mut code, &ADD_DI, rows * pitch);
            code.length += 3;
            code.aim_jump(code.length, first + (down - rows) * words * 9);
        }
    }
    code.move_to_block()
}

/// Compiles a stamp of moderate size for a buffer of `buffer_pitch`, and notes that in its header.
/// The code draws at ES:DI.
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
    let mut buffer = vec![0; (pitch + 1) * height * 6 + 3];
    let (mut code, mut row) = (Code::new(&mut buffer), [0; 2 * WIDEST]);
    // `push es` and `pop ds`
    code.put_all(&[0x06, 0x1F]);
    for y in 0..height {
        let from = stamp.offset((HEADER + y * 2 * pitch) as u32);
        // SAFETY: the stamp has this row, and it fits.
        unsafe { move2vid_far::copy(FarPtr::from_mut_slice(&mut row), from, 2 * pitch) };
        let mut x = 0;
        while x < pitch {
            let is_word = x + 1 < pitch && row[x] != 0xFF && row[x + 1] != 0xFF;
            let length = 1 + usize::from(is_word);
            let (keep, set) = (&row[x..x + length], &row[pitch + x..][..length]);
            let [low, high] = (y as u16 * buffer_pitch + x as u16).to_le_bytes();
            let mut put = |opcode: u8, operation: u8, operand: &[u8]| {
                code.put([opcode + u8::from(is_word), AT_DI | operation << 3, low, high]);
                code.put_all(operand);
            };
            // The operations are MOV, AND and OR.
            if keep[0] | keep[length - 1] == 0 {
                put(0xC6, 0, set);
            } else if keep[0] != 0xFF {
                put(0x80, 4, keep);
                put(0x80, 1, set);
            }
            x += length;
        }
    }
    code.put_all(&[RETF]);
    let block = code.move_to_block()?;
    // SAFETY: these three words are the header.
    unsafe { stamp.write([buffer_pitch, 0, block.segment()]) };
    Ok(Some(block))
}

#[allow(improper_ctypes, reason = "the assembly reads only the fields that have a fixed layout")]
unsafe extern "C" {
    fn m2v_banks_fill(job: &mut Job, first: *mut Edges, count: usize);
    fn m2v_banks_draw(job: &mut Job, first: *const Stamp, count: usize);
    fn m2v_banks_copy(job: &mut Job, first: *const Edges, count: usize);
}

#[inline(always)]
pub unsafe fn fill(job: &mut Job, blocks: &mut [Edges]) {
    // SAFETY: the clip lies on the buffer and the map, and each cell has a picture.
    unsafe { m2v_banks_fill(job, blocks.as_mut_ptr(), blocks.len()) }
}

#[inline(always)]
pub unsafe fn draw(job: &mut Job, stamps: &[Stamp]) {
    // SAFETY: the clip lies on the buffer, and each stamp has its rows.
    unsafe { m2v_banks_draw(job, stamps.as_ptr(), stamps.len()) }
}

#[inline(always)]
pub unsafe fn copy(job: &mut Job, blocks: &[Edges], after: i16, until: i16) {
    (job.machine.scratch[0], job.machine.scratch[1]) = (after as u16, until as u16);
    // SAFETY: the blocks in that range are whole words of the screen, which is lent.
    unsafe { m2v_banks_copy(job, blocks.as_ptr(), blocks.len()) }
}
