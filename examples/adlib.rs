//! The AdLib's registers, for a player of your own: one note, silent on every exit path.
//!
//! Press P to panic, or any other key to leave.
#![no_std]
#![no_main]

use move2vid::prelude::*;
use move2vid::sound::Opl;

const KEY_ON: u8 = 0x20;
/// Octave 4, and the top bits of the frequency number 244h: the A at 440 Hz.
const PITCH_HIGH: u8 = 4 << 2 | 0x02;

#[move2vid::main]
fn main() -> Result<()> {
    let (keys, opl) = (Keyboard::open()?, Opl::open()?);
    // Channel 0's two operators: sustained, with the fastest attack and release.
    for (operator, softness) in [(0, 0x20), (3, 0x00)] {
        for (register, value) in [(0x20, 0x21), (0x40, softness), (0x60, 0xF0), (0x80, 0x0F)] {
            opl.write(register + operator, value);
        }
    }
    opl.write(0xA0, 0x44);
    opl.write(0xB0, PITCH_HIGH | KEY_ON);

    println!("P panics, and any other key leaves.");
    assert!(keys.wait_for_press() != Key::P, "you asked for it");
    Ok(())
}
