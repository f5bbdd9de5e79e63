//! Fades a picture in and out. It has 256 colours even on a card whose modes are all direct colour.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open_indexed(640, 400)?;
    video.set_colors(0, &Palette::BLACK);
    for row in 0..200 {
        video.buffer().fill_rect(Rect::new(0, row * 2, 640, 2), row as Color);
    }
    let dusk = Palette::from_fn(|row| Rgb::new(row, row / 2, 96 - row / 4));
    video.fade_to(&dusk, 20);
    Keyboard::open()?.wait_for_press();
    video.fade_out(20);
    Ok(())
}
