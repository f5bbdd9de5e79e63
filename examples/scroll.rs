//! Hardware scrolling: the arrow keys move the screen over a playfield that is drawn only once,
//! above a panel that stays still.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let setup = Setup::new(Mode::new(320, 240, 8)).playfield(480, 240).split_screen(24);
    let mut video = Video::open(setup)?;
    for tile in 0..12 * 6 {
        let (column, row) = (tile % 12, tile / 12);
        let color = 1 + (column + row * 5) % 15;
        video.buffer().fill_rect(Rect::new(column * 40, row * 40, 38, 38), color as Color);
    }

    let keys = Keyboard::open()?;
    while !keys.is_down(Key::Esc) {
        let axis = |less, more| i32::from(keys.is_down(more)) - i32::from(keys.is_down(less));
        let Point { x, y } = video.scroll_position();
        video.scroll_to(Point::new(
            x + 3 * axis(Key::Left, Key::Right),
            y + axis(Key::Up, Key::Down),
        ));
        let thumb = Rect::new(video.scroll_position().x, 8, 160, 8);
        if let Some(panel) = video.panel() {
            panel.clear(8);
            panel.fill_rect(thumb, 15);
        }
        video.present();
    }
    Ok(())
}
