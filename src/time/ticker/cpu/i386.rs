//! A 386 has the time to serve every tick in full, so it has no quick ticks.

use super::alarm::Alarm;

/// No alarm has a quick routine here.
#[derive(Clone, Copy)]
pub enum QuickRoutine {}

pub fn install() {}

pub fn gone() -> u32 {
    0
}

pub fn finish() -> u16 {
    0
}

pub fn allow(_now: u32, _period: u16, _owed: u16, _bios_ticks: Option<u16>) {}

pub fn expect(_due: u32, _quick: Option<&'static Alarm>) {}
