//! Writing the buffer as one slice. It is plain rows of bytes, even in a mode that has planes.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 240, 8))?;
    for (y, row) in video.buffer().pixels_mut()?.chunks_exact_mut(320).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = (x ^ y) as u8;
        }
    }
    video.queue_colors(0, &Palette::from_fn(|index| Rgb::new(index / 4, index / 2, index)));
    video.present();

    Keyboard::open()?.wait_for_press();
    Ok(())
}
