//! Holds the clocks against the emulator's, and plays the speaker.
#![no_std]
#![no_main]

use move2vid::env;
use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use move2vid::time::{DateTime, random_seed};
use test_programs::probe::{bios_ticks, emulated_micros, pause};

const TUNE: &[Note] = &[
    Note::new(440, 200),
    Note::new(660, 100),
    Note::rest(150),
    Note::new(880, 300),
    Note::new(262, 250),
];
const MUSIC: &[Note] = &[Note::new(330, 400), Note::new(523, 400)];

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    let mut words = line.split_ascii_whitespace();
    let name = words.next().unwrap_or_default();
    let number: u32 = words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
    match name {
        "read" => read(number)?,
        "sleep" => {
            let clock = Clock::start()?;
            for micros in [0, 300, 5_000, 54_925, 700_000] {
                let start = emulated_micros();
                clock.sleep_micros(micros);
                println!("{} {}", micros, emulated_micros() - start);
            }
        }
        "pace" => pace()?,
        "tick" => show_tick(),
        "slow" => Clock::start()?.sleep_millis(number),
        "fast" => {
            let _speaker = fast_timer()?;
            pause(number);
        }
        "watch" => {
            let _speaker = fast_timer()?;
            for _ in 0..number {
                pause(1000);
                show_tick();
            }
        }
        "reopen" => {
            for round in 0..number {
                let _clock = Clock::start()?;
                pause(round % 5);
            }
        }
        "stick" => {
            let _speaker = fast_timer()?;
            println!("{}", (0..number).filter(|_| Joystick::open().is_err()).count());
        }
        "floppy" => floppy(number != 0)?,
        "now" => println!("{}", DateTime::now()),
        "seed" => println!("{}", random_seed()),
        "pause" => pause(number),
        _ => play(name)?,
    }
    Ok(())
}

/// The timer runs fast only while something plays, so this plays a long rest.
fn fast_timer() -> Result<Speaker> {
    let speaker = Speaker::open()?;
    speaker.beep(0, u16::MAX);
    Ok(speaker)
}

/// Has the BIOS verify sectors five times. Prints the time taken by the clock and by the emulator.
fn floppy(with_speaker: bool) -> Result<()> {
    let _speaker = with_speaker.then(fast_timer).transpose()?;
    let clock = Clock::start()?;
    let (start, emulated_start) = (clock.micros(), emulated_micros());
    for _ in 0..5 {
        // SAFETY: verifying moves no data.
        unsafe { real::interrupt(0x13, &Registers::ax(0x0401)) };
        pause(30);
    }
    println!("{} {}", (clock.micros() - start) as u32, emulated_micros() - emulated_start);
    Ok(())
}

/// Prints the BIOS's count as it changes, and the emulator's time.
fn show_tick() {
    let before = bios_ticks();
    while bios_ticks() == before {}
    let micros = emulated_micros();
    println!("{} {}", bios_ticks(), micros);
}

/// Reads for two seconds or more, while the speaker opens and closes 40 times. Prints how often
/// the clock went back, how often it moved, and its greatest error.
fn read(thousands: u32) -> Result<()> {
    let clock = Clock::start()?;
    let error = || {
        move2vid::sys::without_interrupts(|| emulated_micros().wrapping_sub(clock.micros() as u32))
    };
    let (offset, mut speaker) = (error(), None);
    let (mut latest, mut backwards, mut moves, mut worst) = (0, 0u32, 0u32, 0);
    let (mut reads, mut switches) = (0, 0);
    while reads < thousands * 1000 || switches < 40 {
        if switches < 40 && latest > (switches + 1) * 50_000 {
            switches += 1;
            speaker = if speaker.is_some() { None } else { Some(fast_timer()?) };
        }
        reads += 100;
        for _ in 0..100 {
            let now = clock.micros();
            backwards += u32::from(now < latest);
            moves += u32::from(now > latest);
            latest = now;
        }
        worst = worst.max((error().wrapping_sub(offset) as i32).unsigned_abs());
    }
    println!("{} {} {}", backwards, moves, worst);
    Ok(())
}

/// Prints the time of 120 steps with quick frames and with slow ones, then the steps of a stall.
fn pace() -> Result<()> {
    let mut pacer = Pacer::start(60)?;
    for frame_millis in [3, 45] {
        pacer.wait();
        let (start, mut steps) = (emulated_micros(), 0);
        while steps < 120 {
            pause(frame_millis);
            steps += pacer.wait();
        }
        println!("{} {}", steps, emulated_micros() - start);
    }
    pause(1000);
    println!("{}", pacer.due());
    Ok(())
}

fn play(name: &str) -> Result<()> {
    let standard = Setup::via(Mode::new(320, 200, 8), Route::STANDARD);
    let mut video = Video::open(standard)
        .or_else(|_| Video::open(Setup::via(Mode::new(320, 200, 2), Route::CGA)))?;
    let speaker = Speaker::open()?;
    match name {
        "tune" => {
            speaker.play(TUNE);
            let mut frames = 0;
            while speaker.is_playing() {
                frames += 1;
                video.buffer().clear(frames % 256);
                video.present();
            }
            println!("{}", frames);
        }
        "effect" => {
            speaker.play_music(MUSIC);
            pause(300);
            speaker.beep(1200, 200);
            pause(900);
            speaker.stop();
            pause(300);
        }
        "drop" | "panic" => {
            speaker.play_music(MUSIC);
            pause(200);
            assert!(name == "drop", "in the middle of a note");
            drop(speaker);
            pause(500);
        }
        other => return Err(error!("no test is named {}", other)),
    }
    Ok(())
}
