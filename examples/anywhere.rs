//! One program for every card from the CGA on: `open_best` picks the mode, and `color` the colours.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open_best()?;
    let keys = Keyboard::open()?;
    let rings = [Rgb::WHITE, Rgb::new(255, 85, 255), Rgb::new(85, 255, 255)];
    for (radius, color) in [90, 60, 30].into_iter().zip(rings) {
        let color = video.color(color);
        video.buffer().fill_circle(Point::new(160, 100), radius, color);
    }
    video.present();
    keys.wait_for_press();
    Ok(())
}
