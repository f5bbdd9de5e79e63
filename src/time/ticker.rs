//! Channel 0 of the timer chip (PIT) and its interrupt, shared by all that needs time.

use crate::sys::irq::{self, Hook, Outcome};
use crate::sys::real::{self, Registers};
use crate::sys::{Global, SystemError, at_exit, ports, without_interrupts};

const IRQ: u8 = 0;
const COUNTER: u16 = 0x40;
const CONTROL: u16 = 0x43;
const LATCH: u8 = 0x00;
/// Mode 2 counts down once a period, so that a reading tells the time.
const RATE_GENERATOR: u8 = 0x34;
/// Mode 3, which the BIOS sets, counts down twice.
const SQUARE_WAVE: u8 = 0x36;
/// Counts between the ticks that DOS keeps the time of day by.
const DOS_PERIOD: u32 = 0x1_0000;

static USERS: Global<u16> = Global::new(0);
/// Counts up to the start of the current period.
static ELAPSED: Global<u64> = Global::new(0);
static LATEST_READING: Global<u64> = Global::new(0);

/// A share in the timer, which runs while anyone has one.
#[derive(Debug)]
pub struct Ticker(());

impl Ticker {
    pub fn start() -> Result<Self, SystemError> {
        if USERS.get() == 0 {
            // SAFETY: the handler touches only statics that are read with interrupts off.
            core::mem::forget(unsafe { Hook::new(IRQ, on_tick) }?);
            at_exit(stop);
            without_interrupts(|| program(RATE_GENERATOR));
        }
        USERS.set(USERS.get() + 1);
        Ok(Self(()))
    }

    /// The time in counts, of which a second has 1,193,182. It never goes back.
    pub fn counts(&self) -> u64 {
        without_interrupts(|| {
            let now = (ELAPSED.get() + u64::from(since_tick())).max(LATEST_READING.get());
            LATEST_READING.set(now);
            now
        })
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        match USERS.get() {
            1 => stop(),
            users => USERS.set(users - 1),
        }
    }
}

fn on_tick() -> Outcome {
    ELAPSED.set(ELAPSED.get() + u64::from(DOS_PERIOD));
    Outcome::PassOn
}

/// Counts since the last tick that was served. Call it with interrupts off.
fn since_tick() -> u32 {
    // SAFETY: latching and reading leave the counter running.
    let left = unsafe {
        ports::write(CONTROL, LATCH);
        u16::from_le_bytes([ports::read(COUNTER), ports::read(COUNTER)])
    };
    let gone = u32::from(left.wrapping_neg());
    // A request may also have come just after the latch, when the period was nearly over.
    let missed = irq::is_pending(IRQ) && gone < DOS_PERIOD / 2;
    if missed { gone + DOS_PERIOD } else { gone }
}

/// Restarts the counter at DOS's rate. Call it with interrupts off.
fn program(mode: u8) {
    // SAFETY: the rate stays the one that DOS expects.
    unsafe {
        ports::write(CONTROL, mode);
        ports::write(COUNTER, 0);
        ports::write(COUNTER, 0);
    }
}

fn stop() {
    if USERS.replace(0) == 0 {
        return;
    }
    let dropped = without_interrupts(|| {
        let dropped = since_tick() % DOS_PERIOD;
        program(SQUARE_WAVE);
        irq::unhook(IRQ);
        dropped
    });
    // Restarting the counter drops part of a tick. Rounding keeps the time of day from drifting.
    if dropped >= DOS_PERIOD / 2 {
        // SAFETY: the BIOS's timer handler takes no arguments.
        unsafe { real::interrupt(0x08, &Registers::default()) };
    }
}
