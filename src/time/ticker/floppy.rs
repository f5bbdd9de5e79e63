//! Keeping time across a PCjr's floppy transfers.
//!
//! Its BIOS masks the timer's interrupt for a whole transfer. It counts the periods that pass
//! meanwhile, and adds that many ticks to the time of day, however short a period is.

use super::{BIOS_TICKS, COUNTS_PER_SECOND, DOS_PERIOD, OWED_TO_DOS, advance, period};
use crate::sys::model::{Model, model};
use crate::sys::real::bios_word;
use crate::sys::{FarPtr, Global};

/// The drive's watchdog ends a transfer sooner. A longer jump is midnight, or a new time of day.
const LONGEST_TRANSFER: u32 = 4 * COUNTS_PER_SECOND;

/// On a PCjr, the low word that the BIOS's count has if only the ticker has given it ticks.
static EXPECTED: Global<Option<u16>> = Global::new(None);

pub fn start_watching() {
    EXPECTED.set((model() == Model::Pcjr).then(|| bios_word(BIOS_TICKS)));
}

/// The low word that the BIOS's count should have, on a PCjr.
pub fn expected() -> Option<u16> {
    EXPECTED.get()
}

/// Notes that the BIOS gets `count` ticks from the ticker.
pub fn expect_ticks(count: u16) {
    EXPECTED.set(EXPECTED.get().map(|ticks| ticks.wrapping_add(count)));
}

/// Gives the clock the periods of any transfer since the last interrupt, and takes back the ticks
/// that the BIOS has added too many. Call it in the interrupt, once its own period is counted.
pub fn settle() {
    let Some(expected) = EXPECTED.get() else { return };
    let periods = bios_word(BIOS_TICKS).wrapping_sub(expected);
    if periods == 0 {
        return;
    }
    let counts = u32::from(periods).saturating_mul(period());
    if counts <= LONGEST_TRANSFER {
        // This interrupt has waited for the transfer's end, so it stands for one of them.
        advance((counts - period()) as i32);
        let owed = OWED_TO_DOS.get().max(0) as u32;
        let earned = (owed / DOS_PERIOD).min(periods.into());
        OWED_TO_DOS.set(OWED_TO_DOS.get() - (earned * DOS_PERIOD) as i32);
        let ticks = FarPtr::from_real(0x40, BIOS_TICKS.into());
        // SAFETY: the count is the BIOS's own, and nothing else runs during this interrupt.
        unsafe { ticks.write(ticks.read::<u32>().saturating_sub(u32::from(periods) - earned)) };
    }
    start_watching();
}
