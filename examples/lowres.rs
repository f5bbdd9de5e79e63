//! All 16 colours at once on a CGA, in 160x100. The same EXE runs on the later cards.
//!
//! Any key moves the ball, and Esc leaves.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Mode::new(160, 100, 4))?;
    let mut bars = Surface::new(160, 100, video.format())?;
    for color in 0..16 {
        bars.fill_rect(Rect::new(color as i32 * 10, 0, 10, 100), color);
    }
    video.buffer().blit(&bars, Point::ORIGIN);

    let keys = Keyboard::open()?;
    let mut ball = Rect::new(21, 30, 41, 41);
    loop {
        video.buffer().fill_circle(ball.center(), 20, 15);
        video.present();
        if keys.wait_for_press() == Key::Esc {
            return Ok(());
        }
        video.buffer().blit_part(&bars, ball, ball.top_left());
        ball.x = (ball.x + 7) % 120;
    }
}
