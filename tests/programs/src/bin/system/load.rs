//! Interrupts under load, while the program is in and out of real mode.

use alloc::{boxed::Box, string::String};
use core::cell::Cell;

use move2vid::critical_section::{self, Mutex};
use move2vid::fs;
use move2vid::prelude::*;

use crate::rtc;
use crate::spinner::RealModeSpinner;

/// Sets modes and reads the file DATA until Esc, and reports what it saw meanwhile.
pub fn run(with_tone: bool) -> Result<()> {
    let keys = Keyboard::open()?;
    let speaker = with_tone.then(Speaker::open).transpose()?;
    let spinner = RealModeSpinner::new()?;
    let first_reading = fs::read("DATA")?;
    rtc::start()?;
    rtc::in_handler(|| {
        if RealModeSpinner::is_spinning() {
            critical_section::with(|section| PASSED_UP.borrow(section).update(|count| count + 1));
        }
    });
    if let Some(speaker) = &speaker {
        speaker.beep(440, 60_000);
    }
    let clock = Clock::start()?;
    let mut video = Video::open(Mode::new(320, 200, 8))?;
    let (mut events, mut rounds) = (String::new(), 0);
    while !events.contains("Esc") {
        let (width, height) = [(320, 240), (640, 480), (320, 200)][rounds % 3];
        video = video.set_mode(Mode::new(width, height, 8))?;
        assert!(fs::read("DATA")? == first_reading, "the file read differently");
        spinner.spin();
        while let Some(event) = keys.next_event() {
            events += &format!("{} ", fmt!("{event:?}"));
        }
        rounds += 1;
    }
    let (millis, interrupts) = (clock.millis(), rtc::count());
    drop(video);
    let passed_up = critical_section::with(|section| PASSED_UP.borrow(section).get());
    let sum: u32 = first_reading.iter().map(|byte| u32::from(*byte)).sum();
    println!("{} {} {} {} {}\n{}", sum, rounds, millis, interrupts, passed_up, events.as_str());
    Ok(())
}

/// Breaks the rule that a handler leaves the heap alone, which a host that swaps must notice.
pub fn touch_heap_in_handler() -> Result<()> {
    static PLACE: Mutex<Cell<Option<&u8>>> = Mutex::new(Cell::new(None));
    let memory = Box::leak(alloc::vec![1; 50_000].into_boxed_slice());
    critical_section::with(|section| PLACE.borrow(section).set(Some(&memory[25_000])));
    rtc::start()?;
    rtc::in_handler(|| {
        let place = critical_section::with(|section| PLACE.borrow(section).get());
        core::hint::black_box(place.copied());
    });
    rtc::wait(200);
    Ok(())
}

static PASSED_UP: Mutex<Cell<u32>> = Mutex::new(Cell::new(0));
