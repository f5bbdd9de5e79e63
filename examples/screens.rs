//! Virtual screens: draw on them as on any other, and blit them whole or in part.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(320, 240, 8))?;

    let mut tile = Surface::new(48, 48, video.format())?;
    tile.clear(1);
    tile.fill_circle(Point::new(24, 24), 18, 9);

    // The last column of tiles hangs over the edge, and is clipped.
    let mut wall = Surface::new(320, 240, video.format())?;
    for y in (0..240).step_by(48) {
        for x in (0..320).step_by(48) {
            wall.blit(&tile, Point::new(x, y));
        }
    }

    let buffer = video.buffer();
    buffer.blit(&wall, Point::ORIGIN);
    buffer.fill_rect(Rect::new(80, 60, 160, 120), 14);
    // Putting back a part of the background is also how a sprite is erased.
    buffer.blit_part(&wall, Rect::new(100, 80, 120, 80), Point::new(100, 80));
    video.present();

    Keyboard::open()?.wait_for_press();
    Ok(())
}
