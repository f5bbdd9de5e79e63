//! One picture from the program's own bytes: scaled, flipped, rotated and recoloured.
#![no_std]
#![no_main]

use move2vid::prelude::*;

const FLAG: &[u8] = b"\
#rrr\
#yr.\
#...";

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 200, 8))?;
    let flag = Surface::wrap_read_only(FLAG, 4, 3, 4, PixelFormat::INDEXED8)?;
    let mut inks = [15; 256];
    (inks[usize::from(b'r')], inks[usize::from(b'y')]) = (12, 14);

    let large = Effects::new().masked(b'.'.into()).recolored(&inks).scaled(56, 42);
    let canvas = video.buffer();
    canvas.clear(1);
    for (x, effects) in [
        (12, large),
        (92, large.flipped_x()),
        (172, large.rotated(Angle::degrees(90))),
        (252, large.rotated(Angle::degrees(30))),
    ] {
        canvas.blit_with(&flag, flag.bounds(), Point::new(x, 20), &effects);
    }
    // A copy within one canvas may overlap itself.
    canvas.blit_within(Rect::new(0, 0, 320, 120), Point::new(0, 80));
    video.present();
    Keyboard::open()?.wait_for_press();
    Ok(())
}
