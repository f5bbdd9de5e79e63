//! `animate HOW`: turns the whole screen the next of `FRAME_COLORS`, until a key is pressed.

use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use test_programs::video::FRAME_COLORS;
use test_programs::video::options::Options;

pub fn run(options: &Options) -> Result<()> {
    let mut video = Video::open(options.setup()?)?;
    let how = options.word(1);
    if how.ends_with("colors") {
        // Every row shows every entry.
        for x in 0..video.width() {
            video.buffer().fill_rect(Rect::new(x, 0, 1, i32::MAX), x as Color);
        }
        video.present();
    } else {
        video.set_colors(0, &FRAME_COLORS);
    }
    for (index, color) in (0..).zip(FRAME_COLORS).cycle() {
        // SAFETY: the call only looks for a key.
        if !unsafe { real::interrupt(0x16, &Registers::ax(0x0100)) }.zero() {
            break;
        }
        match how {
            "colors" => video.set_colors(0, &[color; 256]),
            "hasty-colors" => (0..=255).for_each(|entry| video.set_color(entry, color)),
            "pictures" | "hasty-pictures" => {
                let pixel = video.indexed_color(index);
                video.buffer().clear(pixel);
                if how == "pictures" { video.present() } else { video.move_to_screen() }
            }
            "both" => {
                // Under any other frame's palette, this picture is white.
                let (mut palette, entry) = ([Rgb::WHITE; 256], 255 - index * 63);
                palette[usize::from(entry)] = color;
                video.queue_colors(0, &palette);
                video.buffer().clear(entry.into());
                video.present();
            }
            _ => return Err(error!("no animation is named {}", how)),
        }
    }
    crate::pause();
    Ok(())
}
