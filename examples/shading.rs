//! A shadow and a pane of glass in 256 colours, through tables made for the palette.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 200, 8))?;
    // Sixteen levels each of red and blue.
    let palette = Palette::from_fn(|index| Rgb::new(index / 16 * 16, 0, index % 16 * 16));
    video.set_colors(0, &palette);
    let shades = ShadeTable::new(video.format(), &palette, Rgb::BLACK, 3)?;
    let glass = BlendTable::new(video.format(), &palette, 128)?;

    let mut disc = Surface::new(121, 121, video.format())?;
    disc.fill_circle(Point::new(60, 60), 60, 0xE0);

    let canvas = video.buffer();
    for stripe in 0..8 {
        canvas.fill_rect(Rect::new(stripe * 40, 0, 40, 200), stripe as Color * 2);
    }
    canvas.recolor_rect(Rect::new(0, 170, 320, 30), &shades.level(1));
    let effects = Effects::new().masked(0).translucent(&glass);
    canvas.blit_with(&disc, disc.bounds(), Point::new(100, 30), &effects);
    video.present();
    Keyboard::open()?.wait_for_press();
    Ok(())
}
