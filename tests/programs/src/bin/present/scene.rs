//! `scene`: plays the moving scene until a key is pressed. `/HASTY` leaves out the wait for retrace,
//! and `/SLOW` makes each frame take 20 ms.

use move2vid::prelude::*;
use test_programs::video::options::Options;
use test_programs::video::scene::{boxes, corner, gauge};

pub fn run(options: &Options) -> Result<()> {
    let mut video = crate::open(options)?;
    let keys = Keyboard::open()?;
    let (height, is_hasty) = (video.buffer().height(), options.has("HASTY"));
    let clock = options.has("SLOW").then(Clock::start).transpose()?;
    let mut frame = 0;
    while keys.next_press().is_none() {
        for (rect, _) in boxes(frame, height) {
            video.buffer().fill_rect(rect, 0);
        }
        for (rect, color) in boxes(frame + 1, height) {
            video.buffer().fill_rect(rect, color);
        }
        if let Some(panel) = video.panel() {
            panel.fill_rect(gauge(frame).0, 0);
            panel.fill_rect(gauge(frame + 1).0, gauge(frame + 1).1);
        }
        frame += 1;
        video.scroll_to(corner(frame));
        clock.iter().for_each(|clock| clock.sleep_millis(20));
        if is_hasty { video.move_to_screen() } else { video.present() }
    }
    println!("pages={}", video.pages());
    Ok(())
}
