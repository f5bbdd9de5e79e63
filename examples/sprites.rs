//! A sprite sheet and pixel-exact collision, on any colour card. The right arrow moves a ring,
//! which fills in while it touches the other. Any other key leaves.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open_best()?;
    let keys = Keyboard::open()?;
    let [white, magenta, cyan] =
        [Rgb::WHITE, Rgb::new(255, 85, 255), Rgb::new(85, 255, 255)].map(|rgb| video.color(rgb));

    let mut art = Surface::new(62, 31, video.format())?;
    art.fill_circle(Point::new(15, 15), 15, white);
    art.fill_circle(Point::new(15, 15), 8, 0);
    art.fill_circle(Point::new(46, 15), 15, magenta);
    let sheet = SpriteSheet::new(&art, 31, 31, 0)?;

    let (mut player, other) = (Point::new(130, 70), Point::new(155, 94));
    loop {
        let is_hit = sheet[0].collides(player, &sheet[0], other);
        let canvas = video.buffer();
        canvas.clear(0);
        canvas.fill_rect(Rect::new(0, 80, 320, 10), cyan);
        canvas.draw_sprite(&sheet[0], other);
        canvas.draw_sprite(&sheet[usize::from(is_hit)], player);
        video.present();
        if keys.wait_for_press() != Key::Right {
            return Ok(());
        }
        player.x += 7;
    }
}
