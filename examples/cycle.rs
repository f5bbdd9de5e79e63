//! Palette cycling: rings are drawn once, and only their colours move.
#![no_std]
#![no_main]

use move2vid::prelude::*;

const RINGS: u8 = 64;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 240, 8))?;
    // Entry 0 is left alone, because it is also the screen's border.
    for ring in (1..=RINGS).rev() {
        video.buffer().fill_circle(Point::new(160, 120), i32::from(ring) * 4, ring.into());
    }
    let colors: [Rgb; RINGS as usize] =
        core::array::from_fn(|step| Rgb::from_vga(step as u8, step as u8 / 2, 24));
    video.queue_colors(1, &colors);
    video.present();

    let keys = Keyboard::open()?;
    while keys.next_press().is_none() {
        video.cycle_colors(1..=RINGS, 1);
        video.present();
    }
    Ok(())
}
