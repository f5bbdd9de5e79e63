//! A piece of a sprite for a planar mode. The code clears the shape in all planes, and then sets the
//! bits of each.
//!
//! The card's barrel shifter can move the pixels, so one version serves all eight positions within a
//! byte. It then runs twice: for the bits that stay in their byte, and for those that pass into the
//! next. A preshifted piece has a version for each position, which runs once.

use super::{Outline, SIDE};
use crate::graphics::SurfaceError;
use crate::stage::planes::code::{AT_DI, Code, allocate};
use crate::stage::planes::cpu;
use crate::sys::FarBox;

/// The rows of a bit plane, as big-endian words.
pub type Plane = [[u8; 2]; SIDE];

/// Enough for a version of any piece: five passes over three bytes of each row, and what leads to each.
pub const LONGEST_CODE: usize = 5 * (3 * SIDE * (5 + cpu::SHORT_ADDRESS.len()) + 16);

const AND_BYTE: [u8; 2] = [0x80, AT_DI | 4 << 3];

/// Writes code that takes the address in DI, the graphics controller's port in DX, and what selects
/// the rotation with AND in BX, and with OR in CX. The card must read as all ones, so that one `and`
/// instruction loads the latches and writes its operand.
pub fn compile(
    code: &mut Code,
    planes: &[Plane; 4],
    shape: &Outline,
    pitch: u16,
    is_preshifted: bool,
) -> Result<FarBox, SurfaceError> {
    if !is_preshifted {
        write_version(code, planes, shape, pitch, 0);
        return code.move_to_block();
    }
    // Each of five passes has an instruction for each byte, and up to 16 bytes before those.
    let [left, top, right, bottom] = shape.edges.map(usize::from);
    let pass =
        (right - left + 7).div_ceil(8) * (bottom - top) * (5 + cpu::SHORT_ADDRESS.len()) + 16;
    let mut length = 8 * cpu::JUMP_SLOT;
    let block = allocate(length + 8 * 5 * pass)?;
    for shift in 0..8 {
        let slot = usize::from(shift) * cpu::JUMP_SLOT;
        code.put(cpu::jump(length - slot - cpu::jump(0).len()));
        // SAFETY: the table is the start of the block.
        unsafe { code.move_to(block.start().offset(slot as u32)) };
        write_version(code, planes, shape, pitch, shift);
        let to = block.start().offset(length as u32);
        length += code.length;
        // SAFETY: the block was measured for the longest versions.
        unsafe { code.move_to(to) };
    }
    Ok(block)
}

fn write_version(code: &mut Code, planes: &[Plane; 4], shape: &Outline, pitch: u16, shift: u8) {
    const AX_FROM_BX: [u8; 2] = [0x89, 0xD8];
    const AX_FROM_CX: [u8; 2] = [0x89, 0xC8];
    const LOAD_AX: u8 = 0xB8;
    const ENABLE_SET_RESET: u8 = 1;
    // The planes that set/reset is enabled for get zeros, which change nothing under OR.
    let leave_out = |code: &mut Code, planes: u8| {
        code.put_all(&cpu::WORD_OPERAND);
        code.put_out(&[LOAD_AX, ENABLE_SET_RESET, planes]);
    };
    code.put_out(&AX_FROM_BX);
    leave_out(code, 0);
    write_bits(code, &[[0xFF; 2]; SIDE], shape, pitch, shift, 0xFF);
    code.put_out(&AX_FROM_CX);
    for (bits, plane) in planes.iter().zip(0..) {
        let start = code.length;
        leave_out(code, 0x0F ^ 1 << plane);
        if !write_bits(code, bits, shape, pitch, shift, 0) {
            code.length = start;
        }
    }
    code.put_all(&[cpu::RETURN]);
}

/// Writes each byte of `rows` that has bits within the shape, after moving them `shift` pixels to
/// the right and XOR with `inverter`. Says whether there was any.
#[inline(never)]
fn write_bits(
    code: &mut Code,
    rows: &Plane,
    shape: &Outline,
    pitch: u16,
    shift: u8,
    inverter: u8,
) -> bool {
    let [left, top, _, bottom] = shape.edges.map(usize::from);
    let (start, mut offset) = (code.length, 0_u16);
    for (row, opaque) in rows[top..bottom].iter().zip(&shape.rows[top..]) {
        let bits = (u16::from_be_bytes(*row) & opaque) << left;
        let [first, second] = (bits >> shift).to_be_bytes();
        write_byte(code, first, offset, inverter);
        write_byte(code, second, offset + 1, inverter);
        write_byte(code, (bits << (8 - shift)) as u8, offset + 2, inverter);
        offset += pitch;
    }
    code.length > start
}

#[inline(always)]
fn write_byte(code: &mut Code, bits: u8, offset: u16, inverter: u8) {
    if bits != 0 {
        let [low, high] = offset.to_le_bytes();
        code.put_access([AND_BYTE[0], AND_BYTE[1], low, high, bits ^ inverter]);
    }
}
