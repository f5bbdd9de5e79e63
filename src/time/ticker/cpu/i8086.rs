//! Quick ticks, which asm/i8086/ticks.asm serves.
//!
//! A full tick takes some 300 instructions. A quick one counts the time in 16, and rings the library's
//! own alarms if any is due. Call these functions with interrupts off, but for [`read_time`].

use super::IRQ;
use super::alarm::{Alarm, Link};
use crate::sys::model::{Model, model};
use crate::sys::real::Address;
use crate::sys::{Global, Rare, divert_irq};

/// Assembly that rings an alarm, as asm/i8086/ticks.inc describes.
pub type QuickRoutine = unsafe extern "C" fn(&Alarm) -> i32;

/// `struc ticks` of asm/i8086/ticks.asm.
#[repr(C)]
struct Ticks {
    next_handler: Global<Address>,
    ring_once: Global<Option<extern "C" fn(&Alarm)>>,
    period: Global<u16>,
    busy_at: Global<u16>,
}

#[expect(improper_ctypes, reason = "the assembly uses only the first fields of an alarm")]
unsafe extern "C" {
    /// Timer counts from the ticker's start to the last tick that was served.
    #[link_name = "m2v_elapsed"]
    pub safe static ELAPSED: Global<i64>;
    /// The low word that the BIOS's count has if only the ticker has given it ticks.
    #[link_name = "m2v_expected_bios_ticks"]
    pub safe static EXPECTED_BIOS_TICKS: Global<u16>;
    /// The list of the alarms that are set.
    #[link_name = "m2v_first_alarm"]
    pub safe static FIRST_ALARM: Link;
    /// When the first alarm of the program's own is due. With no alarm set, when the timer slows down.
    #[link_name = "m2v_next_full_tick"]
    pub safe static NEXT_FULL_TICK: Global<u32>;
    #[link_name = "m2v_ticks"]
    safe static TICKS: Ticks;
    fn m2v_quick_tick();
    fn m2v_quick_tick_on_pcjr();
    safe fn m2v_read_time(period: &Rare<u32>) -> u32;
}

// The assembly finds the fields that follow an alarm after this many bytes.
const _: () = assert!(size_of::<Alarm>() == 16);

/// Puts the quick entry in front of the timer's usual one, until the timer is handed back.
pub fn install() {
    let entry = if model() == Model::Pcjr { m2v_quick_tick_on_pcjr } else { m2v_quick_tick };
    TICKS.ring_once.set(Some(Alarm::ring_once));
    // SAFETY: either entry serves the tick itself, or goes on to the usual one.
    TICKS.next_handler.set(unsafe { divert_irq(IRQ, entry) });
}

/// Makes the next tick a full one.
#[inline(always)]
pub fn forbid() {
    allow(0);
}

/// Lets ticks of `period` be quick, unless that is 0. The BIOS must have had all its ticks.
#[inline(always)]
pub fn allow(period: u16) {
    TICKS.period.set(period);
    look_again();
}

/// Has the next tick look at the alarms.
#[inline(always)]
pub fn look_again() {
    TICKS.busy_at.set(0);
}

/// Reads the low 32 bits of the time. A `period` of 0 is DOS's. It is
/// read with interrupts off, since a tick can change it.
#[inline(always)]
pub fn read_time(period: &Rare<u32>) -> Option<u32> {
    Some(m2v_read_time(period))
}

/// Returns the interval that `routine` gives, unless it leaves the work to Rust.
///
/// # Safety
/// `routine` must be that of `alarm`, and all that it uses must be ready.
#[inline(always)]
pub unsafe fn call(routine: QuickRoutine, alarm: &Alarm) -> Option<u32> {
    // SAFETY: the routine finds its fields after those of its own alarm.
    unsafe { routine(alarm) }.try_into().ok()
}
