//! Flipping a page with new panning, which many cards take only in the ten or so lines between the
//! picture's end and the retrace's.
//!
//! An interrupt that plays music or mixes sound can last longer than that, and on a slow PC so can a
//! plain tick. So this foresees the picture's end by the clock. For the last of the picture, interrupts
//! wait, and a mixer that is running already pauses.

use crate::sys::{Global, beam_watch, without_interrupts};
use crate::time::ticker::{self, Ticker};
use crate::video::vga;

/// The timer's counts for which interrupts may wait: 3.4 ms. A slow PC takes 2.3 to start four notes,
/// and both sees the picture's end and acts on the forecast a little late.
const LONGEST_HOLD: u16 = 4000;
/// Ticks that come faster, as for samples, are brief and cannot wait.
const SHORTEST_TICK: u16 = 1000;
/// After this many refreshes, the clock is compared with the beam again.
const REFRESHES_IN_STEP: u8 = 4;
/// After this many, the forecast is no longer good.
const OLDEST_FORECAST: u8 = 64;
/// A frame that leaves a slow PC less time than this many polls is spared the cost of the forecast.
const MOST_FIRST_POLLS: u16 = 40;

static FIRST_POLLS: Global<u16> = Global::new(1);
/// In counts of the timer, the length of a refresh or 0, and when the picture next ends.
static PERIOD: Global<u32> = Global::new(0);
static END: Global<u32> = Global::new(0);
/// How many refreshes ago that end was last seen.
static AGE: Global<u8> = Global::new(0);
/// Whether a flip that goes by the forecast is waiting.
static IS_WAITING: Global<bool> = Global::new(false);

/// It has no clock if the program has taken the timer for itself.
pub struct Flipper {
    _clock: Option<Ticker>,
}

impl Flipper {
    /// Times a refresh with `wait`, which takes about four.
    pub fn new(wait: &dyn Fn()) -> Self {
        let Ok(clock) = Ticker::start() else { return Self { _clock: None } };
        PERIOD.set(time_refresh(&clock, wait));
        AGE.set(u8::MAX);
        beam_watch::WATCHER.set(Some(look_from_mixer));
        Self { _clock: Some(clock) }
    }

    /// Has the next picture start at byte `start`, panned by `pan`, and returns once this one has ended.
    #[inline(always)]
    pub fn flip(&self, start: u16, pan: u8) {
        if !vga::start_flip(start, pan, FIRST_POLLS.get(), take_first_look) {
            await_flip();
        }
    }
}

impl Drop for Flipper {
    fn drop(&mut self) {
        PERIOD.set(0);
    }
}

/// An interrupt can hide a retrace, or put off a reading. So this goes on until two refreshes agree.
fn time_refresh(clock: &Ticker, wait: &dyn Fn()) -> u32 {
    /// 25 ms is longer than any monitor's refresh, and shorter than two of a game's mode.
    const LONGEST: u32 = 29_830;
    let (mut last, mut period) = (clock.low_counts(), 0_u32);
    for _ in 0..24 {
        wait();
        let now = clock.low_counts();
        let latest = now.wrapping_sub(core::mem::replace(&mut last, now));
        if latest < LONGEST && core::mem::replace(&mut period, latest).abs_diff(latest) < 48 {
            break;
        }
    }
    period
}

/// Goes by the forecast if there is one, and the timer can wait. Says whether the flip is done.
extern "C" fn take_first_look() -> bool {
    let can_hold = PERIOD.get() != 0 && !(1..SHORTEST_TICK).contains(&ticker::own_period());
    FIRST_POLLS.set(if can_hold && hold() == LONGEST_HOLD { MOST_FIRST_POLLS } else { 1 });
    IS_WAITING.set(can_hold);
    can_hold && look()
}

#[inline(never)]
fn await_flip() {
    // Looking ends at the latest when the forecast comes due.
    while !look_if_waiting() {}
    vga::await_flip();
}

fn look_from_mixer() {
    look_if_waiting();
}

#[inline(never)]
fn look_if_waiting() -> bool {
    without_interrupts(|| !IS_WAITING.get() || look())
}

/// Says whether the waiting flip is done. If it is nearly due, this waits for it. Call it with
/// interrupts off.
#[inline(always)]
fn look() -> bool {
    // A slow PC takes so long over the forecast that it must look at the beam in between.
    let is_done = vga::watch_beam() || await_if_near();
    if is_done {
        IS_WAITING.set(false);
        if AGE.get() >= REFRESHES_IN_STEP {
            END.set(ticker::low_counts().wrapping_add(PERIOD.get()));
            AGE.set(0);
        }
    }
    is_done
}

/// Says whether the flip is done.
#[inline(never)]
fn await_if_near() -> bool {
    let now = ticker::low_counts();
    while !vga::watch_beam() {
        let left = END.get().wrapping_sub(now);
        // With no forecast, the picture may end at any moment. That costs the timer a tick or two.
        if AGE.get() >= OLDEST_FORECAST || left <= hold().into() {
            vga::await_flip();
        } else if left <= PERIOD.get() {
            return vga::watch_beam();
        } else {
            END.set(END.get().wrapping_add(PERIOD.get()));
            AGE.set(AGE.get() + 1);
        }
    }
    true
}

#[inline(always)]
fn hold() -> u16 {
    // A second tick that came while the first waited would be lost.
    match ticker::own_period() {
        0 => LONGEST_HOLD,
        tick => LONGEST_HOLD.min(tick / 2),
    }
}
