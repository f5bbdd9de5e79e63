//! Music and effects on the OPL, the SN76489 and the speaker.
//!
//! cargo-dos turns every source into a [`log`] of register writes, so one player of [`music`] and
//! one of [`effects`] serve all three. A chip's [`desk`] decides which of them each channel hears.

mod beeper;
/// What differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
mod desk;
mod effects;
mod log;
mod music;
pub(super) mod opl;
pub(super) mod sn76489;
mod stream;

pub use effects::Cue;
pub(super) use effects::Effects;
pub(super) use music::Tunes;
pub(super) use {beeper::DESK as BEEPER, opl::DESK as OPL, sn76489::DESK as SN76489};
