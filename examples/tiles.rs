//! A wrapping tile map, on any colour card. The arrows scroll it, the space bar changes one cell,
//! and any other key leaves.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open_best()?;
    let keys = Keyboard::open()?;

    let mut art = Surface::new(48, 16, video.format())?;
    art.fill_rect(Rect::new(16, 0, 15, 15), video.color(Rgb::new(255, 85, 255)));
    art.fill_circle(Point::new(40, 8), 5, video.color(Rgb::WHITE));
    let tiles = TileSet::new(&art, 16, 16)?;

    let mut map = TileMap::new(7, 5)?.wrapping();
    for step in 0..7 {
        map.set(step, step / 2, 1);
    }
    let mut scroll = Point::ORIGIN;
    loop {
        video.buffer().draw_changed_tiles(&mut map, &tiles, scroll);
        video.present();
        match keys.wait_for_press() {
            Key::Left => scroll.x -= 3,
            Key::Right => scroll.x += 3,
            Key::Up => scroll.y -= 3,
            Key::Down => scroll.y += 3,
            Key::Space => map.set(1, 3, 2),
            _ => return Ok(()),
        }
    }
}
