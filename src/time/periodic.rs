//! The program's own handlers on the shared timer.

use super::ticker::alarm::{Alarm, LONGEST_PERIOD};
use super::ticker::{COUNTS_PER_SECOND, Ticker};
use crate::sys::{Global, SystemError, at_exit, irq, without_interrupts};

const FASTEST: u16 = 4000;

struct Slot {
    alarm: Alarm,
    handler: Global<fn()>,
    hertz: Global<u16>,
    /// Timer counts from one call to the next, and what that division leaves.
    interval: Global<(u32, u16)>,
    /// The sum of those remainders, below `hertz`.
    fraction: Global<u16>,
}

static SLOTS: [Slot; 4] = [Slot::new(0), Slot::new(1), Slot::new(2), Slot::new(3)];

impl Slot {
    const fn new(index: u8) -> Self {
        Self {
            alarm: Alarm::for_program(ring, index),
            handler: Global::new(|| {}),
            hertz: Global::new(1),
            interval: Global::new((0, 0)),
            fraction: Global::new(0),
        }
    }
}

/// A handler that the timer interrupt calls at a steady rate, such as a music player of your own.
/// It shares the timer with clocks, pacers and sound. Dropping it, or any exit from the program,
/// ends the calls.
#[derive(Debug)]
pub struct Periodic {
    index: u8,
    _ticker: Ticker,
}

impl Periodic {
    /// Has `handler` called `hertz` times a second, from 1 to 4,000. Any other rate counts as the
    /// nearest of those. Calls that a mode set or a floppy transfer holds up are made afterwards.
    ///
    /// # Errors
    /// [`SystemError::InUse`] if four are running, or the program has hooked IRQ 0 itself.
    ///
    /// # Safety
    /// The handler interrupts any code, with interrupts off and 4 KB of stack (600 bytes on the
    /// 8086). It must not use the heap or memory from it, files, printing, `Video` or `Audio`, and
    /// may share only statics that the program uses with interrupts off.
    pub unsafe fn start(hertz: u16, handler: fn()) -> Result<Self, SystemError> {
        let free = SLOTS.iter().zip(0..).find(|(slot, _)| !slot.alarm.is_set());
        let (slot, index) = free.ok_or(SystemError::InUse("timer"))?;
        irq::prepare_for_crashes();
        let periodic = Self { index, _ticker: Ticker::start()? };
        at_exit(|| SLOTS.iter().for_each(|slot| slot.alarm.stop()));
        slot.handler.set(handler);
        periodic.set_rate(hertz);
        Ok(periodic)
    }

    /// Changes the rate to `hertz` calls a second. The next call comes one new interval from now.
    pub fn set_rate(&self, hertz: u16) {
        let (slot, hertz) = (slot(self.index), hertz.clamp(1, FASTEST));
        let interval = COUNTS_PER_SECOND / u32::from(hertz);
        let period = interval.div_ceil(interval.div_ceil(LONGEST_PERIOD.into()));
        without_interrupts(|| {
            slot.hertz.set(hertz);
            slot.interval.set((interval, (COUNTS_PER_SECOND % u32::from(hertz)) as u16));
            slot.fraction.set(0);
            // Half a period early, so that rounding does not move a call to the next tick.
            let delay = interval - period / 2;
            // SAFETY: this holds a ticker, and `start` requires the handler to keep to the rules.
            unsafe { slot.alarm.set(delay, Some(period as u16)) };
        });
    }
}

impl Drop for Periodic {
    fn drop(&mut self) {
        slot(self.index).alarm.stop();
    }
}

fn slot(index: u8) -> &'static Slot {
    &SLOTS[usize::from(index) % SLOTS.len()]
}

fn ring(index: u8) -> Option<u32> {
    let slot = slot(index);
    slot.handler.get()();
    let (interval, remainder) = slot.interval.get();
    let sum = slot.fraction.get() + remainder;
    let carried = sum.checked_sub(slot.hertz.get());
    slot.fraction.set(carried.unwrap_or(sum));
    Some(interval + u32::from(carried.is_some()))
}
