//! The smallest EXE. Naming one route keeps the code of all the others out, and every colour card
//! has this one.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open(Setup::via(Mode::new(320, 200, 2), Route::CGA))?;
    video.screen().fill_rect(Rect::new(110, 60, 100, 80), 2);
    Keyboard::open()?.wait_for_press();
    Ok(())
}
