//! `pace /WORK:n`: 40 frames that take n milliseconds each, under the marker. Prints how long they
//! took and how many refreshes were missed, and goes on until a key is pressed.

use move2vid::prelude::*;
use test_programs::video::options::Options;

pub fn run(options: &Options) -> Result<()> {
    let mut video = crate::open(options)?;
    video.set_colors(0, &[Rgb::BLACK, Rgb::new(255, 0, 0), Rgb::new(255, 255, 0)]);
    video.set_colors(3, &[Rgb::BLACK; 253]);
    video.show_marker()?;
    video.count_missed_frames()?;
    let (clock, keys) = (Clock::start()?, Keyboard::open()?);
    let (work, moves_all) = (options.number("WORK").unwrap_or(0), options.has("ALL"));
    let mut frame = || {
        clock.sleep_millis(work.into());
        if moves_all {
            video.buffer().mark_all_changed();
        }
        video.present();
        (clock.millis(), video.missed_frames())
    };
    let [_, start, .., end] = [(); 42].map(|()| frame());
    while keys.next_press().is_none() {
        frame();
    }
    println!("millis={} missed={}", end.0 - start.0, end.1 - start.1);
    Ok(())
}
