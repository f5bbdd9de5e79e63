//! Text in the machine's fonts and in one of our own. It runs on every colour card.
#![no_std]
#![no_main]

use move2vid::prelude::*;

/// A full and an empty battery, of 8 by 5 pixels.
const BATTERIES: [u8; 10] = [0xFC, 0xFE, 0xFE, 0xFE, 0xFC, 0xFC, 0x86, 0x86, 0x86, 0xFC];

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open_best()?;
    let colors = [Rgb::new(85, 255, 255), Rgb::new(255, 85, 255), Rgb::WHITE];
    let [cyan, magenta, white] = colors.map(|color| video.color(color));
    let canvas = video.buffer();

    let tallest = Font::rom_8x16().or_else(|_| Font::rom_8x14()).or_else(|_| Font::rom_8x8())?;
    let title = tallest.measure(" High scores ").centered_on(Point::new(160, 20));
    canvas.draw_text(
        title.top_left(),
        TextStyle::new(&tallest, white).on(magenta),
        " High scores ",
    );

    let font = Font::rom_8x8()?;
    let style = TextStyle::new(&font, cyan);
    draw_text!(canvas, Point::new(21, 50), style, "╔═══╗\n║ ♥ ║ Zoë\t{}\n╚═══╝", 12_500);

    let narrow = font.proportional(1);
    canvas.draw_text(Point::new(21, 90), TextStyle::new(&narrow, white), "Little letters fit in.");

    let batteries = Font::from_bytes(&BATTERIES, 8, 5, "10".chars())?;
    canvas.draw_text(Point::new(21, 110), TextStyle::new(&batteries, magenta), "11100");

    video.present();
    Keyboard::open()?.wait_for_press();
    Ok(())
}
