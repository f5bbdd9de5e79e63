//! Keep the ball up with the left and right arrows. Esc quits.
#![no_std]
#![no_main]

use move2vid::prelude::*;
use move2vid::{log, logging};

const WIDTH: i32 = 320;
const HEIGHT: i32 = 200;
const RADIUS: i32 = 4;
const BAT_WIDTH: i32 = 48;
const BAT_TOP: i32 = 188;

#[derive(Clone, Copy)]
struct Game {
    ball: Point,
    speed: Point,
    bat: i32,
    score: u16,
}

impl Game {
    fn new() -> Self {
        Self {
            ball: Point::new(40, 40),
            speed: Point::new(2, 2),
            bat: (WIDTH - BAT_WIDTH) / 2,
            score: 0,
        }
    }

    /// Plays a sixtieth of a second. `steer` is -1, 0 or 1.
    fn step(&mut self, steer: i32) {
        self.bat = (self.bat + 4 * steer).clamp(0, WIDTH - BAT_WIDTH);
        self.ball.x += self.speed.x;
        self.ball.y += self.speed.y;
        if !(RADIUS..WIDTH - RADIUS).contains(&self.ball.x) {
            self.speed.x = -self.speed.x;
        }
        let is_over_bat = (self.bat..self.bat + BAT_WIDTH).contains(&self.ball.x);
        if self.ball.y <= RADIUS {
            self.speed.y = 2;
        } else if self.ball.y == BAT_TOP - RADIUS && is_over_bat {
            self.speed.y = -2;
            self.score += 1;
        } else if self.ball.y > HEIGHT + RADIUS {
            log::info!("missed, with a score of {}", self.score);
            *self = Self {
                bat: self.bat,
                ..Self::new()
            };
        }
    }

    fn ball_corner(&self) -> Point {
        self.ball - Point::new(RADIUS, RADIUS)
    }

    fn bat_rect(&self) -> Rect {
        Rect::new(self.bat, BAT_TOP, BAT_WIDTH, 4)
    }
}

struct Art {
    ball: Sprite,
    font: Font,
    ink: Color,
}

impl Art {
    fn new(video: &Video) -> Result<Self> {
        let mut picture = Surface::new(2 * RADIUS + 1, 2 * RADIUS + 1, video.format())?;
        picture.fill_circle(Point::new(RADIUS, RADIUS), RADIUS, video.color(Rgb::WHITE));
        Ok(Self {
            ball: Sprite::new(&picture, 0)?,
            font: Font::rom_8x8()?,
            ink: video.color(Rgb::new(85, 255, 255)),
        })
    }

    /// Only what is drawn goes to the screen, so rubbing out `before` is quicker than clearing.
    fn draw(&self, canvas: &mut Canvas, before: &Game, game: &Game) {
        canvas.fill_rect(self.ball.bounds_at(before.ball_corner()), 0);
        canvas.fill_rect(before.bat_rect(), 0);
        let style = TextStyle::new(&self.font, self.ink).on(0);
        draw_text!(canvas, Point::new(8, 8), style, "Score {}  ", game.score);
        canvas.draw_sprite(&self.ball, game.ball_corner());
        canvas.fill_rect(game.bat_rect(), self.ink);
    }
}

fn play(game: &mut Game) -> Result<()> {
    let mut video = Video::open_best()?;
    let keys = Keyboard::open()?;
    let art = Art::new(&video)?;
    let mut pacer = Pacer::start(60)?;
    while keys.next_press() != Some(Key::Esc) {
        let before = *game;
        let steer = i32::from(keys.is_down(Key::Right)) - i32::from(keys.is_down(Key::Left));
        for _ in 0..pacer.due() {
            game.step(steer);
        }
        art.draw(video.buffer(), &before, game);
        video.present();
    }
    Ok(())
}

#[move2vid::main]
fn main() -> Result<()> {
    // `cargo dos run` shows the log as it is written.
    logging::start(log::LevelFilter::Info)?;
    let mut game = Game::new();
    play(&mut game)?;
    println!("Your score: {}", game.score);
    Ok(())
}

/// Run these with `cargo dos test` and `cargo dos bench`.
#[cfg(test)]
mod tests {
    use super::*;
    use move2vid::testing::Bencher;

    #[move2vid::test]
    fn the_bat_returns_the_ball() {
        let mut game = Game::new();
        game.bat = 160;
        (0..80).for_each(|_| game.step(0));
        assert_eq!((game.score, game.speed.y), (1, -2));
    }

    #[move2vid::test(keys = "wait:500 left:2000 esc")]
    fn the_left_arrow_moves_the_bat() -> Result<()> {
        let mut game = Game::new();
        play(&mut game)?;
        assert_eq!(game.bat, 0);
        Ok(())
    }

    #[move2vid::bench]
    fn draw(bencher: &mut Bencher) -> Result<()> {
        let mut video = Video::open_best()?;
        let (art, game) = (Art::new(&video)?, Game::new());
        bencher.iter(|| art.draw(video.buffer(), &game, &game));
        Ok(())
    }
}
