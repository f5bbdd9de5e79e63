//! VIDTEST: the DOS half of tests/emulator/video. Its first word names a job.
#![no_std]
#![no_main]

extern crate alloc;

mod animate;
mod draw;
mod leave;
mod loops;
mod moving;
mod options;
mod pace;
mod palette;
mod screens;
mod user;

use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use test_programs::video::palette_entry;

use options::Options;

#[move2vid::main]
fn main() -> Result<()> {
    let options = Options::read();
    match options.word(0) {
        "animate" => animate::run(&options),
        "draw" => draw::run(&options),
        "leave" => leave::run(&options),
        "loops" => loops::run(&options),
        "move" => moving::show(&options),
        "moves" => moving::repeat(&options),
        "pace" => pace::run(&options),
        "palette" => palette::run(&options),
        "tiles" => screens::tiles(&options),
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

/// Opens the mode, with palette 0.
fn open(options: &Options) -> Result<Video> {
    let mut video = Video::open(options.setup()?)?;
    video.set_colors(0, &palette(0));
    Ok(video)
}
