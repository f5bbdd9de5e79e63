//! A 386 has the time to serve every tick in full, so it has no quick ticks.

use super::alarm::{Alarm, Link};
use crate::sys::Global;

/// No alarm has a quick routine here.
#[derive(Clone, Copy)]
pub enum QuickRoutine {}

/// Timer counts from the ticker's start to the last tick that was served.
pub static ELAPSED: Global<i64> = Global::new(0);
/// The low word that the BIOS's count has if only the ticker has given it ticks.
pub static EXPECTED_BIOS_TICKS: Global<u16> = Global::new(0);
/// The list of the alarms that are set.
pub static FIRST_ALARM: Link = Global::new(None);
/// When the first alarm of the program's own is due. With no alarm set, when the timer slows down.
pub static NEXT_FULL_TICK: Global<u32> = Global::new(0);

pub fn install() {}

pub fn forbid() {}

pub fn allow(_period: u16) {}

pub fn look_again() {}

pub fn read_time(_period: &crate::sys::Rare<u32>) -> Option<u32> {
    None
}

/// # Safety
/// There is no routine to call this with.
pub unsafe fn call(routine: QuickRoutine, _: &Alarm) -> Option<u32> {
    match routine {}
}
