//! Plays music and effects on the chips and the speaker, and measures what that costs.
#![no_std]
#![no_main]

extern crate alloc;

mod cost;
mod periodic;
mod turns;

use move2vid::assets::AudioAsset;
use move2vid::prelude::*;
use move2vid::sound::{Device, Opl};
use move2vid::{env, fs, sys};
use test_programs::probe::{emulated_micros, pause};

// tests/emulator/chips/pieces.rs writes the files. The OPL's instrument here is a plain sine.
move2vid::assets! {
    OPL2: Music { from: "sounds/opl2.vgm" }
    OPL3: Music { from: "sounds/opl3.vgm" }
    SCATTERED: Music { from: "sounds/scattered.imf", rate: 700 }
    TANDY: Music { from: "sounds/tandy.vgm" }
    TUNE: Music { notes: "@(21 21 3f 00 f0 f0 0f 0f 0 0 0) t150 ml e $ a > d" }
    DRONE: Music { notes: "@(21 21 3f 00 f0 f0 0f 0f 0 0 0) ml a1" }
    BLIP: Sound { notes: "@(21 21 3f 00 f0 f0 0f 0f 0 0 0) t150 ml o6 c16 f16" }
}

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    let mut words = line.split_ascii_whitespace();
    let (job, name) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let millis = words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
    match job {
        "cost" => cost::print(name)?,
        "start" => cost::print_start(name)?,
        "turns" => turns::play(name)?,
        "periodic" => periodic::count_calls()?,
        "crash" => periodic::crash()?,
        "pause" => pause(500),
        _ => {
            // A mock needs a tick of the BIOS's to start stepping the program.
            pause(60);
            let audio = Audio::open()?;
            let music = piece(name).load(&audio)?;
            music.device().inspect(|device| println!("{}", device));
            play(job, audio, music, millis)?;
        }
    }
    Ok(())
}

fn piece(name: &str) -> AudioAsset<Music> {
    match name {
        "opl2" => OPL2,
        "opl3" => OPL3,
        "scattered" => SCATTERED,
        "tandy" => TANDY,
        "drone" => DRONE,
        _ => TUNE,
    }
}

fn play(job: &str, audio: Audio, music: Music, millis: u32) -> Result<()> {
    let blip = BLIP.load(&audio)?;
    if job == "once" {
        audio.play_music_once(&music)
    } else {
        audio.play_music(&music)
    }
    let start = emulated_micros();
    let until = |millis: u32| while emulated_micros() - start < millis * 1000 {};
    let show_position = || println!("{}", audio.music_position().map_or(-1, |it| it as i32));
    match job {
        "loop" | "once" => {
            until(millis);
            show_position();
        }
        "busy" => keep_busy(start + millis * 1000)?,
        "effect" => {
            until(500);
            let effect = audio.play(&blip);
            let delay = emulated_micros() - start - 500_000;
            let was_playing = effect.is_playing();
            until(millis);
            println!("{} {}", delay, u8::from(was_playing && !effect.is_playing()));
        }
        "handles" => {
            audio.stop_music();
            until(100);
            let effect = audio.play_with(&blip, Playback::LOOPING);
            until(500);
            effect.set_volume(0);
            until(700);
            effect.set_volume(255);
            until(800);
            effect.stop();
            until(1000);
            audio.play_with(&blip, Playback::LOOPING);
            // The handle of an effect that has ended must not reach a later one.
            effect.stop();
            until(1100);
            drop(blip);
            until(1400);
        }
        "pause-music" => {
            until(600);
            audio.pause_music();
            until(900);
            show_position();
            audio.resume_music();
            until(1400);
            show_position();
        }
        "fade" => {
            until(300);
            audio.set_music_volume(64);
            until(600);
            audio.fade_music_to(255, 200);
            until(1100);
            audio.fade_music_out(400);
            until(1800);
            show_position();
            audio.play_music(&music);
            until(2200);
        }
        "beside" => {
            let speaker = Speaker::open()?;
            until(500);
            speaker.beep(1200, 200);
            until(1150);
            audio.stop_music();
            println!("{} {}", Opl::open().is_ok(), audio.has(Device::Adlib));
        }
        _ => {
            audio.play_with(&blip, Playback::LOOPING);
            until(300);
            return leave(job, audio, music, blip);
        }
    }
    Ok(())
}

/// Sets modes, draws slow frames and reads its own EXE.
fn keep_busy(end: u32) -> Result<()> {
    let mut pacer = Pacer::start(60)?;
    while emulated_micros() < end {
        let mut video = Video::open(Setup::via(Mode::new(320, 200, 2), Route::CGA))?;
        video.buffer().clear(pacer.wait().into());
        video.present();
        fs::read_far(&env::program_path())?;
        pause(300);
    }
    Ok(())
}

fn leave(how: &str, audio: Audio, music: Music, blip: Sound) -> Result<()> {
    match how {
        "forget" => core::mem::forget((audio, music, blip)),
        "exit" => sys::exit(0),
        "drop-assets" => {
            drop((music, blip));
            // Their memory is now free for this.
            let mut litter = FarArray::<u16>::zeroed(4000)?;
            (0..litter.len()).try_for_each(|index| litter.set(index, 0x3F0F))?;
            pause(500);
        }
        "drop-audio" => {
            drop(audio);
            pause(500);
        }
        _ => panic!("in the middle of a note"),
    }
    Ok(())
}
