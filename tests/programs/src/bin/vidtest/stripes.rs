//! `stripes CHIP`: a stripe for each entry of a mode of up to 16 colours, with a pause after each
//! palette of that chip's tour. Prints how many entries read back differently.

use move2vid::prelude::*;
use test_programs::video::chips::TOURS;
use test_programs::video::options::Options;

pub fn run(options: &Options) -> Result<()> {
    let tour = TOURS.iter().find(|tour| tour.name == options.word(1));
    let tour = tour.ok_or_else(|| error!("no such chip"))?;
    let mut video = Video::open(options.setup()?)?;
    let entries = 1_u8 << video.mode().bits;
    let width = video.width() / i32::from(entries);
    for index in 0..entries {
        let stripe = Rect::new(i32::from(index) * width, 0, width, 480);
        video.screen().fill_rect(stripe, index.into());
        video.buffer().fill_rect(stripe, index.into());
    }
    let mut misread = 0;
    for step in 0..tour.steps {
        let colors: [Rgb; 16] = core::array::from_fn(|index| (tour.color)(step, index as u8));
        match step % 3 {
            0 => video.set_colors(0, &colors),
            1 => {
                video.queue_colors(0, &colors);
                video.present();
            }
            _ => (0..entries).zip(colors).for_each(|(index, color)| video.set_color(index, color)),
        }
        for (index, color) in (0..entries).zip(colors) {
            misread += u16::from(video.read_color(index).to_vga() != color.to_vga());
        }
        crate::pause();
    }
    println!("misread={}", misread);
    Ok(())
}
