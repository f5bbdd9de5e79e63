//! Saves the screen as FLAG.PCX, and a part of it as DISC.BMP.
#![no_std]
#![no_main]

use move2vid::fs::save_picture;
use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 200, 8))?;
    video.buffer().clear(1);
    video.buffer().fill_circle(Point::new(160, 100), 60, 14);
    video.present();

    let palette = video.palette().clone();
    save_picture("FLAG.PCX", video.screen(), &palette)?;
    save_picture("DISC.BMP", &video.buffer().sub_surface(Rect::new(100, 40, 121, 121)), &palette)?;
    Keyboard::open()?.wait_for_press();
    Ok(())
}
