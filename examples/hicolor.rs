//! A direct-colour VESA mode, where a pixel holds its own red, green and blue.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(640, 480, 16))?;
    for row in 0..32 {
        for column in 0..64 {
            // The card decides which bits hold which channel, so let `color` pack them.
            let color = video.color(Rgb::new(row * 8, column * 4, 255 - row * 8));
            let patch = Rect::new(i32::from(column) * 10, i32::from(row) * 15, 10, 15);
            video.buffer().fill_rect(patch, color);
        }
    }
    video.present();

    Keyboard::open()?.wait_for_press();
    Ok(())
}
