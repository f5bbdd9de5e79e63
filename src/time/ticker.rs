//! Channel 0 of the timer chip (PIT) and its interrupt, shared by all that needs time.
//!
//! It runs at DOS's own 18.2 Hz, or eight times as fast while something listens to it. Either
//! way the BIOS gets its ticks at the usual rate, so the time of day stays right.

use crate::sys::irq::{self, Hook, Outcome};
use crate::sys::real::{self, Registers};
use crate::sys::{Global, SystemError, at_exit, ports, without_interrupts};

pub const COUNTS_PER_SECOND: u32 = 1_193_182;
/// Counts between two calls of a listener: 6.9 ms.
pub const FAST_PERIOD: u32 = DOS_PERIOD / 8;
/// Counts between the ticks that DOS keeps the time of day by.
const DOS_PERIOD: u32 = 0x1_0000;

const IRQ: u8 = 0;
const COUNTER: u16 = 0x40;
pub const CONTROL: u16 = 0x43;
const LATCH: u8 = 0x00;
/// Mode 2 counts down once a period, so that a reading tells the time.
const RATE_GENERATOR: u8 = 0x34;
/// Mode 3, which the BIOS sets, counts down twice.
const SQUARE_WAVE: u8 = 0x36;

static USERS: Global<u16> = Global::new(0);
static LISTENER: Global<Option<fn()>> = Global::new(None);
/// Counts up to the start of the current period.
static ELAPSED: Global<i64> = Global::new(0);
/// Those of them that the BIOS has had no tick for.
static OWED_TO_DOS: Global<i32> = Global::new(0);
static LATEST_READING: Global<i64> = Global::new(0);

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

    /// The time in counts. It never goes back.
    pub fn counts(&self) -> u64 {
        without_interrupts(|| {
            let now = (ELAPSED.get() + i64::from(since_tick())).max(LATEST_READING.get());
            LATEST_READING.set(now);
            now as u64
        })
    }

    /// Has `listener` called every [`FAST_PERIOD`], or stops that.
    ///
    /// # Safety
    /// It runs in the interrupt, and must keep the rules of [`Hook::new`].
    pub unsafe fn set_listener(&self, listener: Option<fn()>) {
        restart(RATE_GENERATOR, listener);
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

fn period() -> u32 {
    if LISTENER.get().is_some() { FAST_PERIOD } else { DOS_PERIOD }
}

fn advance(counts: i32) {
    ELAPSED.set(ELAPSED.get() + i64::from(counts));
    OWED_TO_DOS.set(OWED_TO_DOS.get() + counts);
}

/// Takes one tick off the debt, if that is at least `counts`.
fn pay_dos_from(counts: u32) -> bool {
    let due = OWED_TO_DOS.get() >= counts as i32;
    if due {
        OWED_TO_DOS.set(OWED_TO_DOS.get() - DOS_PERIOD as i32);
    }
    due
}

fn on_tick() -> Outcome {
    advance(period() as i32);
    if let Some(listener) = LISTENER.get() {
        listener();
    }
    if pay_dos_from(DOS_PERIOD / 2) { Outcome::PassOn } else { Outcome::Handled }
}

/// The counter as it stands. Call it with interrupts off.
pub fn read_counter() -> u16 {
    // SAFETY: latching and reading leave the counter running.
    unsafe {
        ports::write(CONTROL, LATCH);
        u16::from_le_bytes([ports::read(COUNTER), ports::read(COUNTER)])
    }
}

/// Counts since the last tick that was served. Call it with interrupts off.
fn since_tick() -> u32 {
    let was_pending = irq::is_pending(IRQ);
    let gone = u32::from((period() as u16).wrapping_sub(read_counter()));
    // A request that came between the two looks belongs before the reading only if that is early.
    let missed = was_pending || (irq::is_pending(IRQ) && gone < period() / 2);
    if missed { gone + period() } else { gone }
}

/// Call it with interrupts off.
fn program(mode: u8) {
    let [low, high, ..] = period().to_le_bytes();
    // SAFETY: `on_tick` keeps the BIOS's ticks at their usual rate.
    unsafe {
        ports::write(CONTROL, mode);
        ports::write(COUNTER, low);
        ports::write(COUNTER, high);
    }
}

/// Changes the rate without losing the part of a period that has gone.
fn restart(mode: u8, listener: Option<fn()>) {
    without_interrupts(|| {
        advance(since_tick() as i32);
        LISTENER.set(listener);
        program(mode);
        // That request is counted above, and will be counted again when it is served.
        if irq::is_pending(IRQ) {
            advance(-(period() as i32));
        }
    });
}

fn stop() {
    if USERS.replace(0) == 0 {
        return;
    }
    without_interrupts(|| {
        restart(SQUARE_WAVE, None);
        irq::unhook(IRQ);
    });
    // Rounding to the nearest tick keeps the time of day from drifting over many runs.
    while pay_dos_from(DOS_PERIOD / 2) {
        // SAFETY: the BIOS's timer handler takes no arguments.
        unsafe { real::interrupt(0x08, &Registers::default()) };
    }
}
