//! Channel 0 of the timer chip (PIT) and its interrupt, shared by all that needs time.
//!
//! It runs at DOS's own 18.2 Hz, faster while an [`alarm`] is set, or as a
//! [`metronome`] is steered. The BIOS always gets its ticks at the usual rate, so the time of day
//! stays right.

pub mod alarm;
/// What differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "ticker/cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "ticker/cpu/i386.rs")]
mod cpu;
mod floppy;
pub mod metronome;
pub mod passive;

use cpu::ELAPSED;
pub use cpu::QuickRoutine;

use crate::sys::irq::{self, Hook, Outcome};
use crate::sys::real::{self, Registers, bios_byte};
use crate::sys::{Global, Rare, SystemError, at_exit, mode_notice, ports, without_interrupts};

pub const COUNTS_PER_SECOND: u32 = 1_193_182;
/// Counts between the ticks that DOS keeps the time of day by.
const DOS_PERIOD: u32 = 0x1_0000;

const IRQ: u8 = 0;
pub const BIOS_TICKS: u8 = 0x6C;
const COUNTER: u16 = 0x40;
pub const CONTROL: u16 = 0x43;
const LATCH: u8 = 0x00;
/// Latches channel 0's status and count, on an 8254. A further latch changes neither.
const READ_BACK: u8 = 0xC2;
const OUTPUT_HIGH: u8 = 0x80;
/// Mode 2 counts down once a period, so that a reading tells the time.
const RATE_GENERATOR: u8 = 0x34;
/// Mode 3, which most BIOSes set, counts down twice: with its output high, then low.
const SQUARE_WAVE: u8 = 0x36;

/// A function that the interrupt calls on each full tick.
type Listener = Option<fn()>;

static USERS: Global<u16> = Global::new(0);
static BIOS_MODE: Global<u8> = Global::new(SQUARE_WAVE);
static LISTENER: Rare<Listener> = Rare::new(None);
/// The period that the listener has asked for.
static LISTENER_PERIOD: Rare<u16> = Rare::new(0);
static IS_SETTING_MODE: Global<bool> = Global::new(false);
/// The length of the current period, or 0 if it is DOS's.
static OWN_PERIOD: Rare<u32> = Rare::new(0);
/// The ticks that the BIOS has yet to get. It earns one whenever the low word of `ELAPSED` overflows.
static OWED_TO_DOS: Global<i16> = Global::new(0);
static LATEST_READING: Global<i64> = Global::new(0);

/// A share in the timer, which runs while anyone has one.
#[derive(Debug)]
pub struct Ticker(());

impl Ticker {
    pub fn start() -> Result<Self, SystemError> {
        if USERS.get() == 0 {
            take_over()?;
            at_exit(finish);
        }
        USERS.set(USERS.get() + 1);
        Ok(Self(()))
    }

    /// Returns the time in timer counts, of which a second has 1,193,182. It never goes back.
    pub fn counts(&self) -> u64 {
        without_interrupts(|| {
            let now = (ELAPSED.get() + i64::from(since_tick())).max(LATEST_READING.get());
            LATEST_READING.set(now);
            now as u64
        })
    }

    /// Returns the low 32 bits of the time, in far fewer instructions than [`counts`](Self::counts).
    /// It can go back a little after a tick has been lost.
    #[inline(always)]
    pub fn low_counts(&self) -> u32 {
        low_counts()
    }
}

/// What [`Ticker::low_counts`] gives. It means nothing unless there is a [`Ticker`].
#[inline(always)]
pub fn low_counts() -> u32 {
    let quick = if metronome::BEAT.get().is_none() { cpu::read_time(&OWN_PERIOD) } else { None };
    quick.unwrap_or_else(read_time)
}

#[cold]
#[inline(never)]
fn read_time() -> u32 {
    without_interrupts(|| now().wrapping_add(since_tick()))
}

/// The low 32 bits of the time of the latest tick. Call it with interrupts off.
#[inline(always)]
pub fn now() -> u32 {
    // SAFETY: the low half comes first, and no interrupt can change it meanwhile.
    unsafe { ELAPSED.as_ptr().cast::<u32>().read_volatile() }
}

/// Makes the next tick a full one.
fn end_quick_ticks() {
    if LISTENER.get().is_some() {
        cpu::forbid();
    }
}

/// The period that the listener has asked for, or 0 if there is none.
fn listener_period() -> u32 {
    if LISTENER.get().is_some() { LISTENER_PERIOD.get().into() } else { 0 }
}

/// Has the timer tick every `period` counts for `listener`, once nothing else decides its rate.
/// Call it with interrupts off, while there is a [`Ticker`].
fn set_listener(listener: Listener, period: u16) {
    mode_notice::ON_MODE_SET.set(Some(slow_down));
    cpu::install();
    LISTENER_PERIOD.set(period);
    if metronome::BEAT.get().is_some() || IS_SETTING_MODE.get() {
        LISTENER.set(listener);
    } else {
        restart(RATE_GENERATOR, listener, period.into(), &since_tick);
    }
}

/// A BIOS keeps interrupts off for several fast periods while it sets a mode, and all but one of
/// their ticks would be lost.
fn slow_down(is_slow: bool) {
    without_interrupts(|| {
        IS_SETTING_MODE.set(is_slow);
        let period = if is_slow { 0 } else { listener_period() };
        if metronome::BEAT.get().is_none() && period != OWN_PERIOD.get() {
            restart(RATE_GENERATOR, LISTENER.get(), period, &since_tick);
        }
    });
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if USERS.replace(USERS.get().saturating_sub(1)) == 1 {
            hand_back();
        }
    }
}

/// The counts between ticks, or 0 while the timer runs at DOS's own rate.
#[inline]
pub fn own_period() -> u16 {
    OWN_PERIOD.get() as u16
}

fn period() -> u32 {
    period_for(OWN_PERIOD.get())
}

fn period_for(own_period: u32) -> u32 {
    if own_period == 0 { DOS_PERIOD } else { own_period }
}

fn advance(counts: i32) {
    let before = ELAPSED.get();
    let after = before + i64::from(counts);
    ELAPSED.set(after);
    OWED_TO_DOS.set(OWED_TO_DOS.get() + ((after >> 16) as i16).wrapping_sub((before >> 16) as i16));
}

/// Takes one BIOS tick off `OWED_TO_DOS` if any is owed, and returns whether it was.
fn pay_dos() -> bool {
    let due = OWED_TO_DOS.get() > 0;
    if due {
        OWED_TO_DOS.set(OWED_TO_DOS.get() - 1);
    }
    due
}

fn on_tick() -> Outcome {
    advance(period() as i32);
    end_quick_ticks();
    floppy::settle();
    if let Some(beat) = metronome::BEAT.get() {
        metronome::on_tick(beat);
    }
    if let Some(listener) = LISTENER.get() {
        listener();
    }
    let is_for_dos = pay_dos();
    if is_for_dos {
        floppy::expect_tick();
    }
    if LISTENER.get().is_some() && metronome::BEAT.get().is_none() && OWED_TO_DOS.get() == 0 {
        cpu::allow(OWN_PERIOD.get() as u16);
    }
    if is_for_dos { Outcome::PassOn } else { Outcome::Handled }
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
    if metronome::BEAT.get().is_some() {
        return metronome::since_beat();
    }
    let was_pending = irq::is_pending(IRQ);
    let gone = (period() as u16).wrapping_sub(read_counter());
    with_missed_tick(was_pending, gone.into())
}

/// Adds a period to the counts that are `gone`, if one ended before they were read.
fn with_missed_tick(was_pending: bool, gone: u32) -> u32 {
    // A request that came between the two looks belongs before the reading only if that is early.
    let missed = was_pending || (irq::is_pending(IRQ) && gone < period() / 2);
    if missed { gone + period() } else { gone }
}

/// Waits until the counter has counted `due`, or starts again. It needs no interrupt, as a crash
/// may have left them off.
fn await_count(due: u32) {
    let mut latest = 0;
    loop {
        let gone = u32::from(without_interrupts(read_counter).wrapping_neg());
        if gone >= due || gone < latest {
            return;
        }
        latest = gone;
    }
}

/// The 8253 of the machines before the AT cannot say which half of the wave it is in. So this
/// waits for the next, up to 27 ms, and gives the status that an 8254 would.
fn await_half_wave() -> u8 {
    let before = bios_byte(BIOS_TICKS);
    await_count(DOS_PERIOD);
    let ticked = without_interrupts(|| irq::is_pending(IRQ) || bios_byte(BIOS_TICKS) != before);
    if ticked { SQUARE_WAVE | OUTPUT_HIGH } else { SQUARE_WAVE }
}

/// The BIOS's mode, and the counts since its last tick. Call it with interrupts off.
fn read_bios_timer(known_status: Option<u8>) -> (u8, u32) {
    // SAFETY: latching and reading leave the counter running.
    let status = known_status.unwrap_or_else(|| unsafe {
        ports::write(CONTROL, READ_BACK);
        ports::read(COUNTER)
    });
    let counted = u32::from(read_counter().wrapping_neg());
    // The modes have a second number each, with bit 3 set.
    match status & 0x37 {
        RATE_GENERATOR => (RATE_GENERATOR, counted),
        SQUARE_WAVE if status & OUTPUT_HIGH != 0 => (SQUARE_WAVE, counted / 2),
        SQUARE_WAVE => (SQUARE_WAVE, (DOS_PERIOD + counted) / 2),
        _ => (SQUARE_WAVE, DOS_PERIOD / 2),
    }
}

/// Starts a new period, after `gone` gives the part of the old one to keep count of.
fn restart(mode: u8, listener: Listener, own_period: u32, gone: &dyn Fn() -> u32) {
    let [low, high, ..] = period_for(own_period).to_le_bytes();
    without_interrupts(|| {
        // The time between this and the writes is lost, so the sums come afterwards.
        let gone = gone();
        // SAFETY: `on_tick` keeps the BIOS's ticks at their usual rate.
        unsafe {
            ports::write(CONTROL, mode);
            ports::write(COUNTER, low);
            ports::write(COUNTER, high);
        }
        end_quick_ticks();
        LISTENER.set(listener);
        OWN_PERIOD.set(own_period);
        // A waiting request is counted already, or came from setting the mode. Either way no
        // period has gone by when it is served.
        let counted_twice = if irq::is_pending(IRQ) { period() } else { 0 };
        advance(gone as i32 - counted_twice as i32);
    });
}

fn take_over() -> Result<(), SystemError> {
    let status = (!irq::has_at_chips()).then(await_half_wave);
    without_interrupts(|| {
        // SAFETY: the handler touches only statics that are read with interrupts off.
        core::mem::forget(unsafe { Hook::infallible(IRQ, on_tick) }?);
        floppy::start_watching();
        restart(RATE_GENERATOR, None, 0, &|| {
            let was_pending = irq::is_pending(IRQ);
            let (mode, gone) = read_bios_timer(status);
            BIOS_MODE.set(mode);
            with_missed_tick(was_pending, gone)
        });
        Ok(())
    })
}

fn hand_back() {
    // Interrupts come on in between, so a request from setting the mode never reaches the BIOS.
    restart(BIOS_MODE.get(), None, 0, &since_tick);
    irq::unhook(IRQ);
    while pay_dos() {
        // SAFETY: the BIOS's timer handler takes no arguments.
        unsafe { real::interrupt(0x08, &Registers::default()) };
    }
}

/// Hands the timer back just as the BIOS's next tick is due, which is up to 55 ms away. At any
/// other moment DOS would lose the part of a tick that has gone, on every run.
fn finish() {
    if USERS.replace(0) == 0 && take_over().is_err() {
        return;
    }
    restart(RATE_GENERATOR, None, 0, &since_tick);
    await_count(DOS_PERIOD - u32::from(now() as u16));
    hand_back();
}
