//! The states of the graphics controller that a frame passes through. Each function takes the
//! mode's pixel shift, which is 2 in a tweaked mode and 3 in a planar one.

use crate::video::vga::{self, Register};

const ENABLE_SET_RESET: Register = Register::graphics(1);
const ROTATION_AND_FUNCTION: Register = Register::graphics(3);
const MODE: Register = Register::graphics(5);
pub const PLANES_TO_COMPARE: Register = Register::graphics(7);
pub const BIT_MASK: Register = Register::graphics(8);

const COLORS_256: u8 = 0x40;
const WRITE_LATCHES: u8 = 0x01;
const READ_COMPARISON: u8 = 0x08;

#[inline(always)]
fn plain_mode(pixel_shift: u8) -> u8 {
    if pixel_shift == 2 { COLORS_256 } else { 0 }
}

/// Has every write store the latches in all four planes.
#[inline(always)]
pub fn use_latches(pixel_shift: u8) {
    vga::MAP_MASK.write(0x0F);
    MODE.write(plain_mode(pixel_shift) | WRITE_LATCHES);
}

/// Goes from copying through the latches to the state that the mode started in.
#[inline(always)]
pub fn use_plain_writes(pixel_shift: u8) {
    MODE.write(plain_mode(pixel_shift));
}

/// Goes from copying through the latches to what compiled sprites need. A comparison that involves
/// no planes reads as all ones.
#[inline(always)]
pub fn begin_sprites(pixel_shift: u8) {
    MODE.write(if pixel_shift == 2 { COLORS_256 } else { READ_COMPARISON });
}

/// Goes from drawing sprites to the state that the mode started in.
#[inline(always)]
pub fn end_sprites(pixel_shift: u8) {
    if pixel_shift != 2 {
        MODE.write(0);
        ENABLE_SET_RESET.write(0);
        ROTATION_AND_FUNCTION.write(0);
        BIT_MASK.write(0xFF);
    }
}
