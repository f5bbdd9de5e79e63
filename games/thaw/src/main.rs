//! THAW: melt the ice with an ember. One EXE for a VGA, an EGA, a PCjr, a Tandy and a CGA.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod art;
mod game;
mod levels;
mod play;
mod scores;
mod sounds;
mod title;
mod view;

use move2vid::prelude::*;

use scores::Scores;
use sounds::Sounds;
use view::View;

const STEPS_PER_SECOND: u16 = 60;

/// The parts of the PC that every scene uses.
struct Console {
    view: View,
    keys: Keyboard,
    sounds: Sounds,
    pacer: Pacer,
}

#[move2vid::main]
fn main() -> Result<()> {
    let console = &mut Console {
        // First, so that a key counts even while the art is loading.
        keys: Keyboard::open()?,
        view: View::open()?,
        // After the art, which has the first claim on memory.
        sounds: Sounds::load()?,
        pacer: Pacer::start(STEPS_PER_SECOND)?,
    };
    let mut scores = Scores::load();
    let mut is_saved = true;
    while title::wants_to_play(console, &scores, is_saved) {
        if let Some(entry) = play::one_game(console, &scores) {
            is_saved = scores.record(entry).is_ok();
        }
    }
    Ok(())
}
