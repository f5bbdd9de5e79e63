//! What a game needs: the mouse, keys, a fixed rate, sound and a saved file.
//!
//! The left button paints and the right one wipes. Esc keeps the picture for next time.
#![no_std]
#![no_main]

use move2vid::fs::{self, FileError};
use move2vid::prelude::*;

const FILE: &str = "PAINT.SAV";
const WIPE: &[Note] = &[Note::new(880, 40), Note::new(660, 40), Note::new(440, 80)];

#[move2vid::main]
fn main() -> Result<()> {
    let (mouse, keys, speaker) = (Mouse::open()?, Keyboard::open()?, Speaker::open()?);
    let mut video = Video::open(Setup::via(Mode::new(320, 240, 8), Route::TWEAKED))?;
    let mut paper = Surface::new(video.width(), video.height(), video.format())?;
    match fs::load(FILE) {
        Ok(saved) => {
            (0..).zip(saved.chunks(320)).for_each(|(y, row)| paper.write_row(Point::new(0, y), row))
        }
        Err(FileError::NotFound) => {}
        Err(cause) => return Err(error!("{}: {}", FILE, cause)),
    }

    let mut pacer = Pacer::start(30)?;
    let mut steps = 0;
    while keys.next_press() != Some(Key::Esc) {
        steps = (steps + pacer.due()) % 24;
        let pointer = mouse.state();
        if pointer.is_down(Button::Left) {
            paper.fill_circle(pointer.position, 4, 32 + Color::from(steps));
        }
        if mouse.take_presses(Button::Right) > 0 {
            paper.clear(0);
            speaker.play(WIPE);
        }
        video.buffer().blit(&paper, Point::ORIGIN);
        video.buffer().draw_circle(pointer.position, 5, 15);
        video.present();
    }
    fs::save(FILE, paper.pixels()?).map_err(|cause| error!("{}: {}", FILE, cause))
}
