//! Quick ticks, which asm/i8086/ticks.asm serves without entering Rust.
//!
//! A full tick takes some 200 instructions, and most ticks of a fast timer have nothing to do but
//! be counted. Call these functions with interrupts off.

use super::IRQ;
use super::alarm::Alarm;
use crate::sys::model::{Model, model};
use crate::sys::real::Address;
use crate::sys::{Global, divert_irq};

/// Assembly that rings an alarm, as asm/i8086/ticks.inc describes. Rust never calls it.
pub type QuickRoutine = unsafe extern "C" fn();

/// `struc ticks` of asm/i8086/ticks.asm.
#[repr(C)]
struct Ticks {
    base: Global<u32>,
    next_due: Global<u32>,
    next_handler: Global<Address>,
    alarm: Global<Option<&'static Alarm>>,
    latest: Global<u16>,
    period: Global<u16>,
    passed_on: Global<u16>,
    bios_ticks: Global<u16>,
}

/// What `latest` was at the last full tick.
static START: Global<u16> = Global::new(0);

#[expect(improper_ctypes, reason = "the assembly uses only the first fields of an alarm")]
unsafe extern "C" {
    #[link_name = "m2v_ticks"]
    safe static TICKS: Ticks;
    safe fn m2v_plan_ticks();
    fn m2v_quick_tick();
    fn m2v_quick_tick_on_pcjr();
}

/// Puts the quick entry in front of the timer's usual one, until the timer is handed back.
pub fn install() {
    let entry = if model() == Model::Pcjr { m2v_quick_tick_on_pcjr } else { m2v_quick_tick };
    // SAFETY: either entry serves the tick itself, or goes on to the usual one.
    TICKS.next_handler.set(unsafe { divert_irq(IRQ, entry) });
}

/// The counts of the quick ticks since the last full one.
pub fn gone() -> u32 {
    (u32::from(TICKS.passed_on.get()) << 16 | u32::from(TICKS.latest.get()))
        - u32::from(START.get())
}

/// Forgets those ticks, and makes the next a full one. Returns how many went on to the BIOS.
pub fn finish() -> u16 {
    TICKS.period.set(u16::MAX);
    TICKS.latest.set(0);
    START.set(0);
    TICKS.passed_on.replace(0)
}

/// Lets ticks of `period` be quick from `now`, when the BIOS is `owed` so many counts. On a PCjr
/// that ends as soon as the BIOS has changed `bios_ticks` by itself.
pub fn allow(now: u32, period: u16, owed: u16, bios_ticks: Option<u16>) {
    TICKS.base.set(now.wrapping_sub(owed.into()));
    TICKS.latest.set(owed);
    START.set(owed);
    TICKS.period.set(period);
    TICKS.bios_ticks.set(bios_ticks.unwrap_or(0));
    m2v_plan_ticks();
}

/// Has the tick at which `due` comes be a full one, and lets the others ring `quick`.
pub fn expect(due: u32, quick: Option<&'static Alarm>) {
    TICKS.next_due.set(due);
    TICKS.alarm.set(quick);
    m2v_plan_ticks();
}
