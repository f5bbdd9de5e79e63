//! Does what its first argument says, for the tests of `cargo dos run`, `debug` and `cycles`.
#![no_std]
#![no_main]

mod costs;
mod scores;

use core::hint::black_box;

use move2vid::prelude::*;
use move2vid::{env, fs, log, logging, sys};

#[move2vid::main]
fn main() -> Result<u8> {
    let line = env::command_line();
    let (task, rest) = line[1..].split_once(' ').unwrap_or((&line[1..], ""));
    match task {
        "echo" => {
            println!("{}", rest);
            eprintln!("to standard error");
            return Ok(42);
        }
        "costs" => costs::in_step_with_the_timer()?,
        "loading" => costs::after_loading()?,
        "beep" => {
            let speaker = Speaker::open()?;
            speaker.beep(440, 200);
            Clock::start()?.sleep_millis(rest.parse().unwrap_or(0));
        }
        "scores" => return Ok(scores::play(black_box(2))),
        "panic" => outer(black_box(7)),
        "overflow" => return Ok(recurse(0)),
        "visit" => {
            let mut visits = fs::read("VISITS").or_else(|_| fs::read("LEVELS\\1.TXT"))?;
            visits.push(b'+');
            fs::save("VISITS", &visits)?;
            println!("{}", core::str::from_utf8(&visits).unwrap_or_default());
        }
        "edit" => {
            let mut level = fs::read("LEVELS\\1.TXT")?;
            level.push(b'!');
            fs::save("LEVELS\\1.TXT", &level)?;
            println!("{}", core::str::from_utf8(&level).unwrap_or_default());
        }
        "keys" => {
            let keys = Keyboard::open()?;
            let mut event = KeyEvent::Pressed(keys.wait_for_press());
            while event != KeyEvent::Pressed(Key::Esc) {
                match event {
                    KeyEvent::Pressed(key) => print!("+{} ", key.name()),
                    KeyEvent::Released(key) => print!("-{} ", key.name()),
                }
                event = core::iter::repeat_with(|| keys.next_event()).flatten().next().unwrap();
            }
        }
        _ => draw(task, rest.parse().unwrap_or(0))?,
    }
    Ok(0)
}

/// A white square at the top left, which may then move a pixel a frame.
fn draw(task: &str, work: u16) -> Result<()> {
    let mut video = Video::open_best()?;
    let white = video.color(Rgb::WHITE);
    for x in (0..300).cycle() {
        video.buffer().clear(0);
        video.buffer().fill_rect(Rect::new(x, 0, 20, 20), white);
        video.present();
        match task {
            "flash" => break,
            "hang" | "freeze" => {
                logging::start(log::LevelFilter::Info)?;
                log::info!("Zoë is about to {task}");
                if task == "freeze" {
                    // With interrupts off, only a picture from before can be had.
                    Clock::start()?.sleep_millis(1200);
                    sys::without_interrupts(spin);
                }
                spin();
            }
            _ => (0..work).for_each(|step| _ = black_box(step)),
        }
    }
    Ok(())
}

fn spin() {
    while black_box(true) {}
}

#[inline(never)]
fn outer(index: usize) {
    black_box(inner(index));
}

#[inline(never)]
fn inner(index: usize) -> u8 {
    black_box([1, 2, 3])[index]
}

#[inline(never)]
fn recurse(depth: u8) -> u8 {
    if black_box(false) { 0 } else { black_box(recurse(depth.wrapping_add(1))) }
}
