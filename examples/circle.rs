//! The smallest useful program: one mode, one shape, and Esc to leave.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 240, 8))?;
    let keys = Keyboard::open()?;
    while !keys.is_down(Key::Esc) {
        video.buffer().fill_circle(Point::new(160, 120), 40, 14);
        video.present();
    }
    Ok(())
}
