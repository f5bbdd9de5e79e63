//! Telling the time without taking the timer over, so that its interrupt stays free for the
//! program. It needs an AT's timer chip.

use super::{
    BIOS_TICKS, DOS_PERIOD, IRQ, SQUARE_WAVE, USERS, now, read_bios_timer, read_counter,
    since_tick, with_missed_tick,
};
use crate::sys::real::bios_word;
use crate::sys::{irq, without_interrupts};

/// Timer counts since some moment. They jump when the ticker starts or stops, and mean little if
/// the program has set the timer's rate itself.
pub fn counts() -> u32 {
    without_interrupts(|| {
        if USERS.get() > 0 {
            return now().wrapping_add(since_tick());
        }
        let was_pending = irq::is_pending(IRQ);
        let gone = with_missed_tick(was_pending, read_bios_timer(None).1);
        (u32::from(bios_word(BIOS_TICKS)) * DOS_PERIOD).wrapping_add(gone)
    })
}

/// Waits until [`counts`] is next a multiple of `period`. It adds up the counter's own steps, and
/// so ends within a period whatever has been done to the timer.
pub fn await_multiple_of(period: u16) {
    let (mode, _) = without_interrupts(|| read_bios_timer(None));
    let steps_per_count = if mode == SQUARE_WAVE { 2 } else { 1 };
    let mut left = (u32::from(period) - counts() % u32::from(period)) * steps_per_count;
    let mut latest = without_interrupts(read_counter);
    while left > 0 {
        let count = without_interrupts(read_counter);
        left = left.saturating_sub(latest.saturating_sub(count).into());
        latest = count;
    }
}
