//! A piece of a sprite for a tweaked mode. The code has a part for every fourth column, and turns to
//! the next plane after each. So it serves all four positions within a byte.

use super::{Outline, SIDE};
use crate::graphics::SurfaceError;
use crate::stage::planes::code::{AT_DI, Code};
use crate::stage::planes::cpu;
use crate::sys::FarBox;

const BYTE_STORE: usize = 5 + cpu::SHORT_ADDRESS.len();
const WORD_STORE: usize = BYTE_STORE + 1 + cpu::WORD_OPERAND.len();
/// The most code for a plane's four pixels of one row. That is when only the middle two form a word.
const LONGEST_ROW: usize = 2 * BYTE_STORE + WORD_STORE;
/// Enough for the two versions of any piece. A row that takes `LONGEST_ROW` in one has two words in
/// the other. The room that is asked for the last plane may go beyond that by a store for each row.
pub const LONGEST_CODE: usize = 4 * SIDE * (LONGEST_ROW + 2 * WORD_STORE) + SIDE * BYTE_STORE + 128;

/// Writes code that takes the address in DI, the sequencer's port in DX, and in AX the map mask for
/// the first column, in both halves of AH. Gives it with the offset of the version for an odd address.
///
/// That for an even address is usually the shorter. With 0 in CX, it serves any address.
pub fn compile(
    code: &mut Code,
    pixels: &[u8; SIDE * SIDE],
    shape: &Outline,
    pitch: u16,
    is_aligned: bool,
) -> Result<(FarBox, usize), SurfaceError> {
    const ROTATE_AH: [u8; 2] = [0xD0, 0xC4];
    const ADD_CARRY_TO_DI: [u8; 3] = [0x83, 0xD7, 0];
    const JUMP_IF_NO_CARRY: u8 = 0x73;
    const JUMP_IF_CX_IS_0: u8 = 0xE3;
    const INCREMENT_DI: u8 = 0x47;
    let mut starts = [[0; 4]; 2];
    for (parity, starts) in starts.iter_mut().enumerate().take(1 + usize::from(is_aligned)) {
        for (plane, start) in starts.iter_mut().enumerate() {
            if plane > 0 {
                code.put_all(&ROTATE_AH);
                if is_aligned {
                    // Passing to the next address also passes to the other version.
                    let (jump, length) = (cpu::jump(0), cpu::jump(0).len() as u8);
                    code.put_all(&[
                        JUMP_IF_NO_CARRY,
                        3 + length,
                        INCREMENT_DI,
                        JUMP_IF_CX_IS_0,
                        length,
                    ]);
                    code.put_all(&jump);
                } else {
                    code.put_all(&ADD_CARRY_TO_DI);
                }
            }
            *start = code.length;
            code.put_out(&[]);
            // A word may start where the low bit of its offset is not this.
            let barred = if is_aligned { 1 - parity as u16 } else { 2 };
            write_plane(code, pixels, shape, plane, pitch, barred);
        }
        code.put_all(&[cpu::RETURN]);
    }
    for plane in (1..4).filter(|_| is_aligned) {
        code.aim_jump(starts[0][plane], starts[1][plane]);
        code.aim_jump(starts[1][plane], starts[0][plane]);
    }
    Ok((code.move_to_block()?, starts[1][0]))
}

/// Stores every fourth pixel from column `plane` of the shape on.
#[inline(never)]
fn write_plane(
    code: &mut Code,
    pixels: &[u8; SIDE * SIDE],
    shape: &Outline,
    plane: usize,
    pitch: u16,
    barred: u16,
) {
    const STORE_BYTE: u8 = 0xC6;
    const STORE_WORD: u8 = 0xC7;
    let [left, top, _, bottom] = shape.edges.map(usize::from);
    let first = left + plane;
    if first >= SIDE {
        return;
    }
    code.put_quickly((bottom - top) * LONGEST_ROW, |cursor| {
        let (mut row_index, mut row_offset) = ((top * SIDE + first) as u8, 0_u16);
        for row in &shape.rows[top..bottom] {
            let (mut bits, mut index, mut offset) = (row << first & 0x8888, row_index, row_offset);
            while bits != 0 {
                // SAFETY: of a row's four pixels, at most two that are opaque miss a word.
                unsafe {
                    if bits >= 0x8800 && offset & 1 != barred {
                        cursor.put(cpu::WORD_OPERAND);
                        cursor.put(cpu::SHORT_ADDRESS);
                        cursor.put(u16::from_le_bytes([STORE_WORD, AT_DI]));
                        cursor.put(offset);
                        cursor.put(pixels[usize::from(index)]);
                        (bits, index, offset) = (bits << 4, index.wrapping_add(4), offset + 1);
                        cursor.put(pixels[usize::from(index)]);
                    } else if bits >= 0x8000 {
                        cursor.put(cpu::SHORT_ADDRESS);
                        cursor.put(u16::from_le_bytes([STORE_BYTE, AT_DI]));
                        cursor.put(offset);
                        cursor.put(pixels[usize::from(index)]);
                    }
                }
                (bits, index, offset) = (bits << 4, index.wrapping_add(4), offset + 1);
            }
            (row_index, row_offset) = (row_index.wrapping_add(SIDE as u8), row_offset + pitch);
        }
    });
}
