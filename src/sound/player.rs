//! What [`Audio`] asks of the code that plays one format on one device.
//!
//! `assets!` lists in each constant the players that its files may need, and nothing else names
//! them. So a program links only the players of its own assets, and the devices behind those.

pub use super::chips::Cue;
use super::{Audio, Device, Playback};
use crate::sys::{FarPtr, LockedBox};

/// The players that `assets!` can name for a `Sound`.
pub mod effects {
    use super::EffectPlayer;
    use crate::sound::chips::{self, Effects};

    pub const OPL: &dyn EffectPlayer = &Effects(&chips::OPL);
    pub const SN76489: &dyn EffectPlayer = &Effects(&chips::SN76489);
    pub const SPEAKER: &dyn EffectPlayer = &Effects(&chips::BEEPER);
    pub const SAMPLES: &dyn EffectPlayer = &crate::sound::blaster::SampledEffects;
}

/// The players that `assets!` can name for a `Music`.
pub mod music {
    use super::MusicPlayer;
    use crate::sound::blaster::Modules;
    use crate::sound::chips::{self, Tunes};

    pub const OPL: &dyn MusicPlayer = &Tunes(&chips::OPL);
    pub const SN76489: &dyn MusicPlayer = &Tunes(&chips::SN76489);
    pub const SPEAKER: &dyn MusicPlayer = &Tunes(&chips::BEEPER);
    pub const MODULE: &dyn MusicPlayer = &Modules { gives_way: false };
    pub const MODULE_IF_FAST: &dyn MusicPlayer = &Modules { gives_way: true };
}

/// The formats of an asset's versions, as tools/cargo-dos/src/assets/audio/mod.rs numbers them.
pub mod format {
    pub const SPEAKER_LOG: u8 = 32;
    pub const SN76489_LOG: u8 = 33;
    pub const OPL2_LOG: u8 = 34;
    pub const OPL3_LOG: u8 = 35;
    pub const SAMPLES: u8 = 36;
    pub const MODULE: u8 = 37;
}

/// The bytes of a loaded version. An interrupt may read them until their player is told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip {
    pub start: FarPtr,
    pub bytes: u32,
    pub format: u8,
}

/// What the players of effects and of music have in common.
pub trait Player: Sync {
    /// Returns the device that plays `format`, or `None` if the format is another player's, or the
    /// device is missing or [not allowed](Audio::allows). The first call finds and starts the
    /// device, and has it [closed with](Audio::close_with) `audio`. Later calls must be quick.
    fn open(&self, audio: &Audio, format: u8) -> Option<Device>;
}

/// A change to an effect that is playing, in the units of [`Playback`].
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Volume(u8),
    Pan(i8),
    Pitch(u16),
    Looping(bool),
    Stop,
}

/// Plays sound effects. Each start has a serial number, and one that has ended is ignored.
pub trait EffectPlayer: Player {
    /// Works out what makes `clip` quick to start.
    ///
    /// # Safety
    /// `open` must have accepted the clip's format for the `Audio` that is open. The clip must be
    /// what cargo-dos made, and stay in memory until `stop_all` has been called for it.
    unsafe fn prepare(&self, _clip: &Clip) -> Cue {
        Cue::NONE
    }

    /// Starts `clip` as the effect `serial`.
    ///
    /// # Safety
    /// `open` must have accepted the clip's format for the `Audio` that is open, and a Sound
    /// Blaster's since it last failed to start. The clip must be what cargo-dos made, and stay in
    /// memory until `stop_all` has been called for it. The cue must be that of the clip.
    unsafe fn play(&self, clip: &Clip, cue: &Cue, playback: &Playback, serial: u32);

    fn change(&self, serial: u32, change: Change);

    fn is_playing(&self, serial: u32) -> bool;

    /// Stops each effect that plays `clip`, or with `None` every effect. The device may be closed.
    fn stop_all(&self, clip: Option<Clip>);
}

/// Plays one piece of music at a time. The other methods are called only between `play` and `stop`.
pub trait MusicPlayer: Player {
    /// Starts `clip` from its beginning.
    ///
    /// # Safety
    /// `open` must have accepted the clip's format for the `Audio` that is open. The clip must be
    /// what cargo-dos made, and stay in memory until `stop` has been called.
    unsafe fn play(&self, clip: Clip, volume: u8, is_looping: bool);

    fn stop(&self);

    /// A fade out calls this from the timer interrupt, once the volume is 0.
    fn set_paused(&self, is_paused: bool);

    /// Sets the volume, from 0 to 255. A fade calls this from the timer interrupt.
    fn set_volume(&self, volume: u8);

    /// The milliseconds from the piece's beginning, or `None` once it has ended.
    fn position(&self) -> Option<u32>;
}

/// A version of an asset in memory, with the player that took it.
pub struct Loaded<P: ?Sized + 'static> {
    pub(crate) player: &'static P,
    pub(crate) device: Device,
    pub(crate) clip: Clip,
    pub(crate) _memory: LockedBox,
}

impl<P: ?Sized> core::fmt::Debug for Loaded<P> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { device, clip, .. } = self;
        out.debug_struct("Loaded").field("device", device).field("bytes", &clip.bytes).finish()
    }
}
