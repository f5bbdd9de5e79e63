//! VIDTEST: the DOS half of tests/emulator/video. Its first word names a job. The 8086 has
//! room only for some.
#![no_std]
#![no_main]

extern crate alloc;

mod animate;
mod draw;
mod leave;
mod moving;
mod pace;
#[cfg(not(target_pointer_width = "16"))]
mod palette;
#[cfg(not(target_pointer_width = "16"))]
mod screens;
mod stripes;
mod user;

use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use test_programs::video::options::Options;
use test_programs::video::palette_entry;

#[move2vid::main]
fn main() -> Result<()> {
    let options = Options::read();
    match options.word(0) {
        "animate" => animate::run(&options),
        "draw" => draw::run(&options),
        "leave" => leave::run(&options),
        "move" => moving::show(&options),
        #[cfg(not(target_pointer_width = "16"))]
        "moves" => moving::repeat(&options),
        "pace" => pace::run(&options),
        #[cfg(not(target_pointer_width = "16"))]
        "palette" => palette::run(&options),
        "stripes" => stripes::run(&options),
        #[cfg(not(target_pointer_width = "16"))]
        "tiles" => screens::tiles(&options),
        #[cfg(not(target_pointer_width = "16"))]
        "churn" => screens::churn(),
        "user" => user::set(&options),
        "state" => user::report(),
        other => Err(error!("no job is named {}", other)),
    }
}

/// Waits for a key, which the harness presses once it has its screenshot.
fn pause() {
    // SAFETY: the call only takes a key.
    unsafe { real::interrupt(0x16, &Registers::ax(0)) };
}

fn palette(number: u8) -> Palette {
    Palette::from_fn(|index| palette_entry(number, index))
}

/// Opens the mode, with palette 0. Modes of up to 16 colours keep their own, which every chip has.
fn open(options: &Options) -> Result<Video> {
    let mut video = Video::open(options.setup()?)?;
    if video.mode().bits >= 8 {
        video.set_colors(0, &palette(0));
    }
    Ok(video)
}
