//! A tweaked mode from your own register values.
#![no_std]
#![no_main]

use move2vid::prelude::*;
use move2vid::video::Timings;

#[move2vid::main]
fn main() -> Result<()> {
    // Mode 13h's timings, with each row shown four times instead of twice: 320x100.
    let timings = Timings::new(0x63, &[(0x09, 0x43)])?;
    let mut video = Video::open(Setup::with_timings(timings))?;

    let (width, height) = (video.width(), video.height());
    for color in 1..16 {
        let inset = (color - 1) * 3;
        let frame = Rect::new(inset, inset, width - 2 * inset, height - 2 * inset);
        video.buffer().draw_rect(frame, color as Color);
    }
    video.present();

    Keyboard::open()?.wait_for_press();
    Ok(())
}
