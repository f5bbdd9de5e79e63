//! Plays a tracker module: `MODULES JOB`.
#![no_std]
#![no_main]

use move2vid::env;
use move2vid::prelude::*;
use move2vid::sound::Mixing;
use test_programs::probe::spins;

// tests/host/modules/mod.rs writes the module.
move2vid::assets! {
    TUNE: Music { from: "sounds/tune.xm" }
    EITHER: Music { blaster: "sounds/tune.xm", speaker: [(440, 500)] }
    NOISE: Sound { from: "sounds/noise.wav" }
}

#[move2vid::main]
fn main() -> Result<()> {
    let (line, clock, audio) = (env::command_line(), Clock::start()?, Audio::open()?);
    let job = line.trim_ascii();
    if job == "choose" {
        for music in [EITHER.load(&audio)?, TUNE.load(&audio)?] {
            music.device().inspect(|device| println!("{}", device));
        }
        return Ok(());
    }
    let idle = if job == "cost" { spins() } else { 0 };
    audio.set_mixing(Mixing::Stereo(11_025))?;
    let tune = TUNE.load(&audio)?;
    match job {
        "once" => {
            let (mut last, mut rows) = (None, 0);
            audio.play_music_once(&tune);
            while let Some(row) = audio.music_row() {
                rows += u8::from(last.replace(row) < Some(row));
            }
            println!("{}", rows);
        }
        "cost" => {
            audio.play_music(&tune);
            println!("{} {}", idle, spins());
        }
        _ => control(&audio, &clock, &tune)?,
    }
    Ok(())
}

/// Prints the position after each step, or 0 if there is none.
fn control(audio: &Audio, clock: &Clock, tune: &Music) -> Result<()> {
    let noise = NOISE.load(audio)?;
    let wait = |millis| {
        clock.sleep_millis(millis);
        audio.music_position().unwrap_or(0)
    };
    audio.play_music(tune);
    let played = wait(500);
    audio.pause_music();
    wait(100);
    audio.play(&noise);
    let paused = wait(400);
    audio.resume_music();
    audio.play(&noise);
    let looped = wait(1600);
    audio.fade_music_out(600);
    println!("{} {} {} {}", played, paused, looped, wait(800));
    Ok(())
}
