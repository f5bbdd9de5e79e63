//! Tries the driver: from the file that is named, or else linked in, where a crash names its line.
#![no_std]
#![no_main]

use move2vid::drivers::VideoDriver;
use move2vid::env;
use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let driver = match env::command_line().trim() {
        "" => VideoDriver::link::<driver::Card>()?,
        path => VideoDriver::load(path)?,
    };
    let (keys, mut video) = (Keyboard::open()?, driver.open()?);
    video.buffer().fill_circle(Point::new(90, 100), 50, 14);
    video.present();
    if let Some(mut painter) = video.painter() {
        let corners = [(230, 50), (180, 150), (280, 150)].map(|(x, y)| Point::new(x, y));
        painter.polygon(&corners, 12);
    }
    keys.wait_for_press();
    Ok(())
}
