//! Uses drivers. Each is named by its file, or by a word without a dot if it is to be linked.
#![no_std]
#![no_main]

mod drawing;
mod pointing;
mod stress;
mod timing;

use move2vid::drivers::{Switcher, VideoDriver};
use move2vid::env;
use move2vid::prelude::*;
use move2vid_drivers::{Hercules, ModeX, SegaGlasses};

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    let mut words = line.split_ascii_whitespace();
    let mut word = || words.next().unwrap_or_default();
    let number = |word: &str| word.parse().unwrap_or(0);
    match word() {
        "wait" => drawing::wait(),
        "draw" => drawing::draw(&video(word())?),
        "stress" => stress::run(&video(word())?, switcher(word())?, number(word()), number(word())),
        "mouse" => pointing::as_mouse(word()),
        "head" => pointing::as_head(word()),
        "pose" => pointing::poses(word(), word()),
        "lines" => timing::show_lines(switcher(word())?),
        "stereo" => timing::stereo(&video(word())?, switcher(word())?, number(word())),
        "modes" => timing::set_modes(number(word())),
        "leave" => timing::leave(word(), &video(word())?, word()),
        other => Err(error!("no test is named {}", other)),
    }
}

fn video(name: &str) -> Result<VideoDriver> {
    match name {
        "modex" => VideoDriver::link::<ModeX>(),
        "herc" => VideoDriver::link::<Hercules>(),
        path => VideoDriver::load(path),
    }
}

fn switcher(name: &str) -> Result<Switcher> {
    if name == "sega" { Switcher::link::<SegaGlasses>() } else { Switcher::load(name) }
}
