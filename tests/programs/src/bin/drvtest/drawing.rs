//! Pictures through a video driver.

use move2vid::drivers::VideoDriver;
use move2vid::prelude::*;
use test_programs::painting::{STEPS, Step, levels, pattern};

pub fn wait() -> Result<()> {
    let keys = Keyboard::open()?;
    keys.wait_for_press();
    Ok(())
}

/// Waits for a key after the driver's own drawing, after a few frames, and after drawing straight
/// on the screen.
pub fn draw(driver: &VideoDriver) -> Result<()> {
    let (keys, mut video) = (Keyboard::open()?, open(driver)?);
    let (name, version) = driver.name();
    println!("{} {} {} {}", name, version, video.mode(), driver.pages());
    paint(&mut video, driver.pages());
    keys.wait_for_press();

    keys.clear();
    video.present();
    for (area, color) in [(Rect::new(13, 7, 50, 9), 5), (Rect::new(301, 150, 19, 50), 14)] {
        video.buffer().fill_rect(area, color);
        video.present();
    }
    keys.wait_for_press();

    keys.clear();
    let mut row = [0; 45];
    video.screen().read_row(Point::new(3, 10), &mut row);
    video.screen().write_row(Point::new(101, 100), &row);
    video.screen().fill_rect(Rect::new(51, 50, 205, 3), 9);
    keys.wait_for_press();
    Ok(())
}

/// Sets the mode and the palette, and fills the buffer's first 320x200 pixels.
pub fn open(driver: &VideoDriver) -> Result<Video> {
    let mut video = driver.open()?;
    let color = |[red, green, blue]: [u8; 3]| Rgb::from_vga(red, green, blue);
    video.set_colors(0, &Palette::from_fn(|index| color(levels(index))));
    let (mut row, mask) = ([0; 320], (video.format().palette_size() - 1) as u8);
    for y in 0..200 {
        row.iter_mut().zip(0..).for_each(|(pixel, x)| *pixel = pattern(x, y) & mask);
        video.buffer().write_row(Point::new(0, y.into()), &row);
    }
    Ok(video)
}

pub fn paint(video: &mut Video, pages: u16) {
    let mut painter = video.painter().unwrap();
    let page = |back: u16| pages - 1 - back;
    for step in STEPS {
        match *step {
            Step::Page(back) => painter.set_page(page(back)),
            Step::Mix(mix) => painter.set_mix(mix),
            Step::Clear(color) => painter.clear(color),
            Step::ClearBlock(area, color) => painter.clear_block(area, color),
            Step::CopyPage(back) => painter.copy_page(page(back)),
            Step::CopyBlock(back, area, to) => painter.copy_block(page(back), area, to),
            Step::Polygon(corners, color) => painter.polygon(corners, color),
            Step::Patterned(corners, color, mask, toggle) => {
                painter.patterned_polygon(corners, color, mask, toggle)
            }
            Step::Line(from, to, color) => painter.line(from, to, color),
            Step::Clip(area) => painter.set_clip(area),
            Step::ClippedLine(from, to, color) => painter.clipped_line(from, to, color),
            Step::Dot(at, color) => painter.point(at, color),
            Step::Text(at, text, color, is_mirrored) => painter.text(at, text, color, is_mirrored),
            Step::Cursor(at, color, slot) => painter.draw_cursor(at, color, slot),
            Step::EraseCursor(slot) => painter.erase_cursor(slot),
        }
    }
    VideoDriver::show_page(page(0));
}
