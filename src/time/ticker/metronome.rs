//! The timer at a rate that its user steers, without ever stopping it.
//!
//! In mode 2 a new count takes effect only when the old one runs out, so steering loses no time.

use super::{
    COUNTER, IRQ, LISTENER, OWN_PERIOD, RATE_GENERATOR, Ticker, advance, listener_period,
    read_counter, restart, since_tick,
};
use crate::sys::{Global, Rare, irq, ports, without_interrupts};

/// A new count is written only if this much of the period is left: 0.8 ms.
const WRITING_TIME: u32 = 1000;

pub(super) static BEAT: Rare<Option<fn()>> = Rare::new(None);
/// The length of the periods after the one that is under way.
static UPCOMING: Global<u16> = Global::new(0);
/// Whether the pending interrupt is no beat.
static IS_DROPPED: Global<bool> = Global::new(false);

/// Has `beat` called every `period` timer counts.
///
/// # Safety
/// `beat` runs in the timer interrupt. It must not use the heap, files, printing or `Video`, and
/// may share only statics that the program uses with interrupts off.
pub unsafe fn start(_: &Ticker, period: u16, beat: fn()) {
    without_interrupts(|| {
        restart(RATE_GENERATOR, LISTENER.get(), period.into(), &since_tick);
        UPCOMING.set(period);
        IS_DROPPED.set(irq::is_pending(IRQ));
        BEAT.set(Some(beat));
    });
}

pub fn stop() {
    without_interrupts(|| {
        if BEAT.get().is_some() {
            restart(RATE_GENERATOR, LISTENER.get(), listener_period(), &since_tick);
            BEAT.set(None);
        }
    });
}

pub(super) fn on_tick(beat: fn()) {
    OWN_PERIOD.set(UPCOMING.get().into());
    if !IS_DROPPED.replace(false) {
        beat();
    }
}

/// Returns the timer counts since the last tick that was served. Call it with interrupts off.
pub fn since_beat() -> u32 {
    loop {
        let (was_pending, left) = (irq::is_pending(IRQ), read_counter());
        if was_pending == irq::is_pending(IRQ) {
            let missed = if was_pending { UPCOMING.get() } else { 0 };
            return (OWN_PERIOD.get() + u32::from(missed)).saturating_sub(left.into());
        }
    }
}

/// Whether this period and the next are equally long. Call it with interrupts off.
pub fn is_steady() -> bool {
    OWN_PERIOD.get() == UPCOMING.get().into()
}

/// Sets the length in timer counts of the periods after this one, unless this one is nearly over.
/// Call it with interrupts off.
pub fn steer(period: u16) -> bool {
    if period != UPCOMING.get() && since_beat() + WRITING_TIME < OWN_PERIOD.get() {
        UPCOMING.set(period);
        // SAFETY: the counter is in mode 2, and `on_tick` keeps count of each period.
        unsafe { ports::write_each(COUNTER, &period.to_le_bytes()) };
    }
    period == UPCOMING.get()
}

/// Keeps the clock right after a beat that outlasted two periods. Neither gets a beat of its own.
/// Call it with interrupts off.
pub fn drop_beats() {
    advance(UPCOMING.get().into());
    IS_DROPPED.set(true);
}
