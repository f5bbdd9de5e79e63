//! Keeping time across a PCjr's floppy transfers.
//!
//! Its BIOS masks the timer's interrupt for a whole transfer. It counts the periods that pass
//! meanwhile, and adds that many ticks to the time of day, however short a period is.

use super::cpu::EXPECTED_BIOS_TICKS;
use super::{BIOS_TICKS, COUNTS_PER_SECOND, OWED_TO_DOS, advance, period};
use crate::sys::model::{Model, model};
use crate::sys::real::bios_word;
use crate::sys::{FarPtr, Global};

/// The drive's watchdog ends a transfer sooner. A longer jump is midnight, or a new time of day.
const LONGEST_TRANSFER: u32 = 4 * COUNTS_PER_SECOND;

static IS_WATCHING: Global<bool> = Global::new(false);

pub fn start_watching() {
    IS_WATCHING.set(model() == Model::Pcjr);
    EXPECTED_BIOS_TICKS.set(bios_word(BIOS_TICKS));
}

/// Notes that the BIOS gets a tick from the ticker.
pub fn expect_tick() {
    EXPECTED_BIOS_TICKS.set(EXPECTED_BIOS_TICKS.get().wrapping_add(1));
}

/// Gives the clock the periods of any transfer since the last interrupt, and takes back the ticks
/// that the BIOS has added too many. Call it in the interrupt, once its own period is counted.
pub fn settle() {
    if !IS_WATCHING.get() {
        return;
    }
    let periods = bios_word(BIOS_TICKS).wrapping_sub(EXPECTED_BIOS_TICKS.get());
    if periods == 0 {
        return;
    }
    let counts = u32::from(periods).saturating_mul(period());
    if counts <= LONGEST_TRANSFER {
        // This interrupt has waited for the transfer's end, so it stands for one of them.
        advance((counts - period()) as i32);
        let earned = (OWED_TO_DOS.get().max(0) as u16).min(periods);
        OWED_TO_DOS.set(OWED_TO_DOS.get() - earned as i16);
        let ticks = FarPtr::from_real(0x40, BIOS_TICKS.into());
        // SAFETY: the count is the BIOS's own, and nothing else runs during this interrupt.
        unsafe { ticks.write(ticks.read::<u32>().saturating_sub((periods - earned).into())) };
    }
    start_watching();
}
