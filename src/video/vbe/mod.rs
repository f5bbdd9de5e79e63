//! The VESA BIOS Extensions. Nothing that a BIOS says is trusted further than it must be.

mod controller;
mod mode_info;

pub use controller::Controller;
pub use mode_info::{Access, VesaMode, Window, Windows};

use super::bios;
use crate::sys::real::{self, Registers};
use crate::sys::transfer::Transfer;

const SUCCESS: u16 = 0x004F;
const PALETTE: u16 = 0x4F09;

fn call(function: u16, bx: u16, cx: u16, dx: u16) -> Option<Registers> {
    Some(bios::call(function, bx, cx, dx)).filter(|result| result.ax == SUCCESS)
}

/// Makes a call that takes the transfer buffer in ES:DI, and says whether it worked.
fn call_with_buffer(function: u16, bx: u16, cx: u16, dx: u16) -> bool {
    let buffer = Transfer::get().address;
    let (es, di) = (buffer.segment, buffer.offset);
    // SAFETY: no VBE call touches more than 1 KB there.
    unsafe { real::interrupt(0x10, &Registers { bx, cx, dx, es, di, ..Registers::ax(function) }) }
        .ax
        == SUCCESS
}

pub fn set_mode(number: u16) -> bool {
    call(0x4F02, number, 0, 0).is_some()
}

/// The mode's number, without the flag that keeps video memory.
pub fn current_mode() -> Option<u16> {
    call(0x4F03, 0, 0, 0).map(|result| result.bx & 0x3FFF)
}

pub fn move_window(window: u8, steps: u16) {
    bios::call(0x4F05, window.into(), 0, steps);
}

/// Makes the card's rows at least `pixels` long, and gives their bytes.
pub fn set_row_length(pixels: u16) -> Option<u16> {
    call(0x4F06, 0x00, pixels, 0).map(|result| result.bx)
}

pub fn set_start(column: u16, row: u16) -> bool {
    call(0x4F07, 0x00, column, row).is_some()
}

pub fn set_start_in_retrace(column: u16, row: u16) -> bool {
    call(0x4F07, 0x80, column, row).is_some()
}

pub fn set_dac_bits(bits: u8) {
    bios::call(0x4F08, u16::from(bits) << 8, 0, 0);
}

pub fn dac_bits() -> Option<u8> {
    call(0x4F08, 0x01, 0, 0).map(|result| (result.bx >> 8) as u8)
}

/// Takes red, green and blue. The BIOS's own entries are blue, green, red and padding.
pub fn write_palette(first: u8, levels: &[[u8; 3]]) -> bool {
    let transfer = Transfer::get();
    for (&[r, g, b], index) in levels.iter().zip(0..) {
        transfer.after(index * 4).put(&[b, g, r, 0]);
    }
    call_with_buffer(PALETTE, 0x00, levels.len() as u16, first.into())
}

pub fn read_palette(first: u8, levels: &mut [[u8; 3]]) -> bool {
    let worked = call_with_buffer(PALETTE, 0x01, levels.len() as u16, first.into());
    let transfer = Transfer::get();
    for (level, index) in levels.iter_mut().zip(0..) {
        transfer.after(index * 4).take(level);
        level.reverse();
    }
    worked
}
