//! `palette`: 256 swatches, with a pause and a read-back after each kind of change.

use move2vid::prelude::*;
use move2vid::video::DacWidth;
use test_programs::video::options::Options;
use test_programs::video::{QUEUED_RUNS, SET_RUNS, palette_entry};

pub fn run(options: &Options) -> Result<()> {
    let mut video = if options.has("SECOND") {
        let wide = Setup::new(Mode::new(640, 480, 8)).dac_width(DacWidth::Eight);
        let mut first = Video::open(wide)?;
        first.set_colors(0, &crate::palette(9));
        first.set_mode(options.setup()?)?
    } else {
        Video::open(options.setup()?)?
    };
    println!("bits={}", if video.dac_width() == DacWidth::Eight { 8 } else { 6 });
    show(&mut video);

    video.set_colors(0, &crate::palette(1));
    for (first, count) in SET_RUNS {
        match &run_of(2, first)[..count] {
            [color] => video.set_color(first, *color),
            colors => video.set_colors(first, colors),
        }
    }
    for (first, count) in QUEUED_RUNS {
        video.queue_colors(first, &run_of(3, first)[..count]);
    }
    show(&mut video);

    video.present();
    show(&mut video);

    drop(video);
    eprintln!("Light grey text");
    crate::pause();
    Ok(())
}

fn run_of(palette: u8, first: u8) -> Palette {
    Palette::from_fn(|index| palette_entry(palette, first.wrapping_add(index)))
}

fn show(video: &mut Video) {
    let (width, height) = (video.width() / 16, video.height() / 16);
    let first = video.indexed_color(0);
    video.buffer().clear(first);
    for index in 0..=255 {
        let (color, cell) = (video.indexed_color(index), i32::from(index));
        let swatch = Rect::new(cell % 16 * width, cell / 16 * height, width, height);
        video.buffer().fill_rect(swatch, color);
    }
    video.move_to_screen();
    crate::pause();

    // One entry, a run, and a run that asks for more than there is.
    let mut read = [Rgb::WHITE; 260];
    read[0] = video.read_color(0);
    video.read_colors(1, &mut read[1..100]);
    video.read_colors(100, &mut read[100..]);
    let mut line = alloc::string::String::new();
    for color in read {
        line += &format!("{} {} {} ", color.r, color.g, color.b);
    }
    println!("{}", line.as_str());
}
