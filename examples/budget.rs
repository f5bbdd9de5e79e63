//! The frame budget: each press of Space adds work, until the marker in the corner turns red. With
//! a third page, the rate then falls gently instead of halving.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video =
        Video::open(Setup::via(Mode::new(320, 240, 8), Route::TWEAKED).triple_buffer())?;
    video.set_colors(0, &[Rgb::BLACK, Rgb::new(200, 0, 0), Rgb::new(255, 255, 85), Rgb::WHITE]);
    video.show_marker()?;

    let keys = Keyboard::open()?;
    let mut rounds: u16 = 1;
    loop {
        match keys.next_press() {
            Some(Key::Esc) => break,
            Some(Key::Space) => rounds = rounds.min(1000) * 4,
            _ => {}
        }
        (0..rounds).for_each(|_| video.buffer().fill_rect(Rect::new(60, 40, 200, 160), 3));
        video.present();
    }
    let missed = video.missed_frames();
    drop(video);
    println!("{} frames missed", missed);
    Ok(())
}
