//! WICK: carry a flame to four beacons. One EXE for a VGA, an EGA, a PCjr, a Tandy and a CGA.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod assets;
mod camera;
mod cast;
mod controls;
mod levels;
mod play;
mod progress;
mod rules;
mod screens;
mod sounds;

use alloc::boxed::Box;

use move2vid::env;
use move2vid::prelude::*;

use cast::Animations;
use controls::Controls;
use levels::{Course, LEVELS};
use play::Tally;
use progress::Progress;
use screens::Screens;
use sounds::Sounds;

/// The parts of the PC that every scene uses, but for the screen.
struct Console {
    controls: Controls,
    sounds: Sounds,
    pacer: Pacer,
    tally: Tally,
}

#[move2vid::main]
fn main() -> Result<()> {
    let mut wants_tally = false;
    for argument in env::arguments() {
        if argument.value_of("FRAMES").is_none() {
            return Err(error!("WICK [/FRAMES]   /FRAMES counts the frames that play misses."));
        }
        wants_tally = true;
    }
    let Tally { frames, missed, sprites } = run()?;
    if wants_tally {
        println!("{} frames shown, {} missed, {} sprites", frames, missed, sprites);
    }
    Ok(())
}

fn run() -> Result<Tally> {
    // First, so that a key counts even while the art is loading.
    let controls = Controls::open()?;
    let video = &mut open_video()?;
    let screens = Screens::load(video)?;
    let mut progress = Progress::load();
    let mut level = progress.furthest();
    screens.title(video, &progress, level)?;

    let (sounds, pacer) = (Sounds::open()?, Pacer::start(60)?);
    let console = &mut Console { controls, sounds, pacer, tally: Tally::default() };
    let mut animations = None;
    while screens.choose_level(video, console, &progress, &mut level)? {
        loop {
            screens.announce(video, level);
            let animations = match &mut animations {
                Some(loaded) => loaded,
                none => none.insert(Animations::load(video.format())?),
            };
            let course = Course::load(&LEVELS[level], video.format())?;
            let all_gems = course.gems;
            let Some(gems) = play::level(video, console, animations, course)? else { break };
            progress.record(level, gems);
            let goes_on = screens.congratulate(video, console, &progress, level, [gems, all_gems]);
            level = (level + 1) % LEVELS.len();
            if level == 0 {
                screens.ending(video, console, &progress)?;
            }
            if level == 0 || !goes_on {
                break;
            }
        }
        screens.title(video, &progress, level)?;
    }
    Ok(console.tally)
}

/// Each of these modes refreshes at 60 Hz, and can scroll by hardware.
#[inline(never)]
fn open_video() -> Result<Box<Video>> {
    let mut video = Box::new(Video::open_first(&[
        Setup::via(Mode::new(320, 240, 8), Route::TWEAKED),
        Setup::new(Mode::new(320, 200, 4)),
        Setup::new(Mode::new(320, 200, 2)),
    ])?);
    assets::COLORS.set_palette(&mut video)?;
    Ok(video)
}
