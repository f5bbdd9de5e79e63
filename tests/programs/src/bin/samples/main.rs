//! Plays sampled sound: `SAMPLES JOB [WORD...]`. The words prepare the machine and choose the mixing.
#![no_std]
#![no_main]

extern crate alloc;

mod machine;
#[path = "../system/rtc.rs"]
#[allow(dead_code, reason = "only its interrupt is needed")]
mod rtc;
mod twins;

use alloc::vec::Vec;
use core::hint::black_box;

use move2vid::prelude::*;
use move2vid::sound::{Frame, Mixing};
use move2vid::{env, fs, sys};
use test_programs::probe::spins;

move2vid::assets! {
    NOISE: Sound { from: "sounds/noise.wav" }
    FINE: Sound { from: "sounds/fine.wav" }
    WAVE: Sound { from: "sounds/wave.wav" }
    TONE: Sound { from: "sounds/tone.wav" }
    TUNE: Music { from: "sounds/opl2.vgm" }
}

const RATE: u16 = 11_025;
const LEFT: Playback = Playback { pan: i8::MIN, ..Playback::NORMAL };

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    let mut words = line.split_ascii_whitespace();
    let job = words.next().unwrap_or_default();
    match job {
        "twins" => return twins::compare(),
        "state" => return machine::print_state(),
        _ => {}
    }
    let clock = Clock::start()?;
    let idle = if job.ends_with("cost") { spins() } else { 0 };
    let audio = Audio::open()?;
    let mix = |mixing| {
        // Only a pause after the search's transfers brings the emulator's resampler back into step.
        audio.blaster();
        clock.sleep_millis(5);
        audio.set_mixing(mixing)
    };
    for word in words {
        match word {
            "direct" => mix(Mixing::Direct)?,
            "mono" => mix(Mixing::Mono(RATE))?,
            "stereo" => mix(Mixing::Stereo(RATE))?,
            "best" => mix(Mixing::Stereo(44_100))?,
            "rtc" => rtc::start()?,
            "hole" => machine::leave_hole()?,
            "high" => machine::prefer_upper_memory(),
            _ => machine::use_memory_up_to(word.parse().unwrap_or(0))?,
        }
    }
    let (noise, tone) = (NOISE.load(&audio)?, TONE.load(&audio)?);
    let finish = |effect: Effect| {
        while effect.is_playing() {
            clock.sleep_millis(5);
        }
        clock.sleep_millis(40);
    };
    match job {
        "play" => {
            finish(audio.play(&noise));
            finish(audio.play_with(&noise, LEFT));
            finish(audio.play(&FINE.load(&audio)?));
        }
        "music" => {
            let tune = TUNE.load(&audio)?;
            audio.play_music(&tune);
            let start = clock.millis();
            (0..7).for_each(|_| {
                _ = audio.play_with(&tone, Playback { pan: 127, pitch: 300, ..Playback::LOOPING })
            });
            (0..5).for_each(|_| finish(audio.play_with(&noise, LEFT)));
            println!("{} {}", audio.music_position().unwrap_or(0), clock.millis() - start);
        }
        "page" => machine::print_page(audio.play(&noise)),
        "handle" => change_an_effect(&audio, &clock, tone),
        "ninth" => start_too_many(&audio, &tone),
        "delay" => (0..8).for_each(|trial| {
            clock.sleep_micros(trial * 1700);
            machine::click();
            let effect = audio.play_with(&noise, LEFT);
            clock.sleep_millis(50);
            effect.stop();
            clock.sleep_millis(50);
        }),
        "stream" => {
            stream(&audio, &clock, |at| (at * 7) as u8)?;
            stream(&audio, &clock, |at| [(at << 8) as i16, (at << 9) as i16])?;
        }
        "cost" | "short-cost" => {
            let tone = if job == "cost" { tone } else { WAVE.load(&audio)? };
            (0..8).for_each(|_| _ = audio.play_with(&tone, Playback::LOOPING));
            println!("{} {}", idle, spins());
        }
        "busy" => play_through_work(&audio, &tone)?,
        way => {
            audio.play_with(&tone, Playback { volume: 200, ..Playback::LOOPING });
            clock.sleep_millis(100);
            match way {
                "panic" => panic!("as planned"),
                "exit" => sys::exit(9),
                "fault" => _ = recurse(0),
                "forget" => core::mem::forget((audio, tone)),
                _ => loop {
                    clock.sleep_millis(10);
                },
            }
            return Ok(());
        }
    }
    match audio.blaster().zip(audio.mixing()) {
        None => println!("no card"),
        Some((card, Mixing::Mono(rate))) => println!("{}, mono {}", card, rate),
        Some((card, Mixing::Stereo(rate))) => println!("{}, stereo {}", card, rate),
        Some((card, Mixing::Direct)) => println!("{}, direct", card),
    }
    Ok(())
}

/// Each step lasts 300 ms, and those with an odd number are silent.
fn change_an_effect(audio: &Audio, clock: &Clock, tone: Sound) {
    let wait = || clock.sleep_millis(300);
    let effect = audio.play_with(&tone, Playback::LOOPING);
    wait();
    effect.set_volume(0);
    wait();
    effect.set_pitch(384);
    effect.set_volume(255);
    wait();
    effect.stop();
    // The next effect gets the same voice, and the old handle must not reach it.
    let next = audio.play_with(&tone, Playback { volume: 0, pitch: 192, ..Playback::LOOPING });
    effect.set_volume(255);
    wait();
    next.set_volume(255);
    wait();
    drop(tone);
    assert!(!next.is_playing());
    wait();
}

/// Prints which effects still play: of ten whose first loops, and then of nine that all do.
fn start_too_many(audio: &Audio, tone: &Sound) {
    for (count, looping) in [(10, 1), (9, 9)] {
        let start = |at| audio.play_with(tone, Playback { is_looping: at < looping, ..LEFT });
        let effects: Vec<_> = (0..count).map(start).collect();
        effects.iter().for_each(|effect| print!("{}", u8::from(effect.is_playing())));
        println!();
        audio.stop_effects();
    }
}

/// Streams 2,000 frames in uneven pieces, and then lets the stream run dry.
fn stream<F: Frame>(audio: &Audio, clock: &Clock, frame: fn(u16) -> F) -> Result<()> {
    let frames: Vec<_> = (0..2000).map(frame).collect();
    let (mut stream, mut rest) = (audio.open_stream(RATE, 777)?, &frames[..]);
    while !rest.is_empty() {
        rest = &rest[stream.write(rest)..];
        clock.sleep_millis(7);
    }
    clock.sleep_millis(200);
    assert!(stream.queued() == 0 && stream.room() == 777);
    Ok(())
}

fn play_through_work(audio: &Audio, tone: &Sound) -> Result<()> {
    audio.play_with(tone, Playback::LOOPING);
    for _ in 0..3 {
        let mut video = Video::open(Setup::via(Mode::new(320, 200, 8), Route::STANDARD))?;
        fs::save("WORK.TMP", &[1; 4000])?;
        fs::read("WORK.TMP")?;
        (0..10).for_each(|_| video.present());
    }
    Ok(())
}

#[inline(never)]
fn recurse(depth: u16) -> u16 {
    if black_box(false) { 0 } else { black_box(recurse(depth.wrapping_add(1))) }
}
