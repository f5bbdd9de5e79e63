//! Draws with the `embedded-graphics` and `embedded-text` crates, as they come.
#![no_std]
#![no_main]

mod card;

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 200, 8))?;
    let palette = video.palette().clone();
    let Ok(()) = card::draw(&mut video.buffer().as_nearest(&palette));
    video.present();
    Keyboard::open()?.wait_for_press();
    Ok(())
}
