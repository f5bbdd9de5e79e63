//! `colors`: a column for each entry, with a pause under the mode's first palette, after a fade to
//! palette 1, halfway to palette 2, and after cycling entries 10 to 29 of that by 3.

use move2vid::prelude::*;
use test_programs::video::options::Options;
use test_programs::video::palette_entry;

/// Its palettes stay out of the frame of `main`, since an 8086 has only 8 KB of stack.
#[inline(never)]
pub fn run(options: &Options) -> Result<()> {
    let mut video = match options.value("VIA") {
        Some(_) => Video::open(options.setup()?)?,
        None => Video::open_indexed(640, 400)?,
    };
    let (keys, clock) = (Keyboard::open()?, Clock::start()?);
    // The harness takes a program for busy while a character waits.
    let pause = || {
        keys.clear();
        keys.wait_for_press();
    };
    let show = |video: &mut Video| {
        video.present();
        pause();
    };
    for x in 0..256 {
        video.buffer().fill_rect(Rect::new(x, 0, 1, i32::MAX), x as Color);
    }
    show(&mut video);
    let [first, second] = [1, 2].map(|palette| Palette::from_fn(|at| palette_entry(palette, at)));
    let start = clock.millis();
    video.fade_to(&first, 12);
    println!("millis={}", clock.millis() - start);
    pause();
    video.queue_fade(&first, &second, 4, 8);
    show(&mut video);
    video.queue_fade(&first, &second, 8, 8);
    video.cycle_colors(10..=29, 3);
    show(&mut video);
    Ok(())
}
