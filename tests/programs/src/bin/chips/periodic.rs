//! Handlers of the program's own on the shared timer.

use core::cell::Cell;

use move2vid::critical_section::{self, Mutex};
use move2vid::prelude::*;
use move2vid::time::Periodic;
use test_programs::probe::{emulated_micros, pause};

static CALLS: [Mutex<Cell<u16>>; 2] = [const { Mutex::new(Cell::new(0)) }; _];

fn count<const INDEX: usize>() {
    critical_section::with(|section| CALLS[INDEX].borrow(section).update(|calls| calls + 1));
}

/// Prints the calls of two handlers in two seconds and then in one more, and the clock's error.
pub fn count_calls() -> Result<()> {
    let take =
        || critical_section::with(|it| CALLS.each_ref().map(|calls| calls.borrow(it).take()));
    let (clock, start) = (Clock::start()?, emulated_micros());
    // SAFETY: the handlers use only their counters, inside critical sections.
    let (slow, fast) =
        unsafe { (Periodic::start(70, count::<0>)?, Periodic::start(560, count::<1>)?) };
    take();
    pause(2000);
    let first = take();
    drop(fast);
    slow.set_rate(18);
    take();
    pause(1000);
    let (second, error) = (take(), (clock.micros() as u32).wrapping_sub(emulated_micros() - start));
    println!("{} {} {} {} {}", first[0], first[1], second[0], second[1], error as i32);
    Ok(())
}

/// Panics in a handler while music plays.
pub fn crash() -> Result<()> {
    let audio = Audio::open()?;
    let music = super::TUNE.load(&audio)?;
    audio.play_music(&music);
    // SAFETY: the handler touches nothing.
    let _periodic = unsafe { Periodic::start(3, || panic!("in a handler")) }?;
    pause(5000);
    Ok(())
}
