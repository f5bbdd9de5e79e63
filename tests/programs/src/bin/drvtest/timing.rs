//! Stereo and the timer, and leaving while both run.

use core::hint::black_box;

use move2vid::drivers::{Eye, Stereo, Switcher, VideoDriver};
use move2vid::prelude::*;
use move2vid::sys::{self, ports};
use test_programs::probe::{bios_ticks, emulated_micros, pause};

/// Prints the modem control registers of two serial ports, for each eye and at the end.
pub fn show_lines(switcher: Switcher) -> Result<()> {
    // SAFETY: reading them changes nothing.
    let report = || unsafe { print!("{}{} ", ports::read(0x3FC), ports::read(0x2FC)) };
    for eye in [Eye::Left, Eye::Right] {
        Switcher::sync(eye);
        report();
    }
    drop(switcher);
    report();
    Ok(())
}

/// The microseconds by which DOS's time of day is ahead of the emulator's, at its next tick.
fn lead_of_dos() -> u32 {
    let before = bios_ticks();
    while bios_ticks() == before {}
    let now = emulated_micros();
    bios_ticks().wrapping_mul(54_925).wrapping_sub(now)
}

/// Prints what the clock and DOS have gained, how long a tune of a second took, and how many pairs
/// of pages were shown. Interrupts are off for 3 ms before each pair.
pub fn stereo(driver: &VideoDriver, switcher: Switcher, seconds: u16) -> Result<()> {
    const TUNE: &[Note] = &[Note::new(440, 250); 4];
    let (clock, video) = (Clock::start()?, driver.open()?);
    let lead_of_clock =
        || sys::without_interrupts(|| (clock.micros() as u32).wrapping_sub(emulated_micros()));
    let before = [lead_of_clock(), lead_of_dos()];
    let mut stereo = Stereo::start(video, switcher)?;
    let speaker = Speaker::open()?;
    let start = emulated_micros();
    speaker.play(TUNE);
    while speaker.is_playing() {}
    let (tune, mut pairs) = (emulated_micros() - start, 0);
    drop(speaker);
    while emulated_micros() - start < u32::from(seconds) * 1_000_000 {
        pause(u32::from(pairs % 16));
        sys::without_interrupts(|| pause(3));
        stereo.show(pairs % 2 * 2, pairs % 2 * 2 + 1);
        pairs += 1;
    }
    let _drivers = stereo.stop();
    let gains = [lead_of_clock().wrapping_sub(before[0]), lead_of_dos().wrapping_sub(before[1])];
    println!("{} {} {} {}", gains[0] as i32, gains[1] as i32, tune, pairs);
    Ok(())
}

/// Prints what DOS gains while a speaker plays, and a mode is set and left so many times.
pub fn set_modes(count: u16) -> Result<()> {
    let (before, speaker) = (lead_of_dos(), Speaker::open()?);
    speaker.beep(0, u16::MAX);
    for _ in 0..count {
        Video::open(Setup::via(Mode::new(320, 200, 8), Route::STANDARD))?;
    }
    drop(speaker);
    println!("{}", lead_of_dos().wrapping_sub(before) as i32);
    Ok(())
}

pub fn leave(how: &str, driver: &VideoDriver, pointer: &str) -> Result<()> {
    let switcher = Switcher::load("COUNT.RSD")?;
    let (mouse, video) = (Mouse::load(pointer)?, driver.open()?);
    let _running = if driver.pages() < 4 {
        Err((video, switcher))
    } else {
        Ok(Stereo::start(video, switcher)?)
    };
    pause(60);
    mouse.state();
    match how {
        "error" => return Err(error!("as asked")),
        "panic" => panic!("as asked"),
        "fault" => _ = recurse(black_box(u32::MAX)),
        "break" => loop {
            sys::exit_on_break();
        },
        _ => {}
    }
    Ok(())
}

fn recurse(depth: u32) -> u32 {
    if depth == 0 { 0 } else { black_box(recurse(black_box(depth - 1))) + 1 }
}
