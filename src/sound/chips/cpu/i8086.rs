//! Writing to the chips, by asm/i8086/chips.asm.

use super::log::Write;
use crate::time::ticker::QuickRoutine;

/// Plays the batches of music that need no thought, in a quick tick.
pub const PLAY_BATCH: Option<QuickRoutine> = Some(m2v_play_batch);

// The assembly finds a track's own fields after this many bytes.
const _: () = assert!(size_of::<crate::time::ticker::alarm::Alarm>() == 16);

unsafe extern "C" {
    fn m2v_play_batch();
    #[link_name = "m2v_write_opl"]
    pub fn write_opl(write: Write, port: u16);
    #[link_name = "m2v_write_sn76489"]
    pub fn write_sn76489(write: Write, port: u16);
}
