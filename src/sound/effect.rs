//! Sound effects, and the handle to one that is playing.

use super::player::{Change, Cue, EffectPlayer, Loaded};
use super::{Audio, Device};
use crate::sys::Global;

type PlayerSlot = Global<Option<&'static dyn EffectPlayer>>;

static LATEST_SERIAL: Global<u32> = Global::new(0);
/// The player of each [`Device`] that has been opened for effects.
static PLAYERS: [PlayerSlot; 5] = [const { Global::new(None) }; 5];

/// A sound effect in memory, from a `Sound` asset. Dropping it stops it wherever it is playing.
#[derive(Debug)]
pub struct Sound {
    loaded: Option<Loaded<dyn EffectPlayer>>,
    cue: Cue,
}

impl Sound {
    pub(crate) fn new(loaded: Option<Loaded<dyn EffectPlayer>>) -> Self {
        let cue = loaded.as_ref().map_or(Cue::NONE, |Loaded { player, device, clip, .. }| {
            PLAYERS[*device as usize].set(Some(*player));
            // SAFETY: the player has just taken the clip, and `drop` stops it.
            unsafe { player.prepare(clip) }
        });
        Self { loaded, cue }
    }

    /// The device that plays this sound, or `None` if it has no version for this machine.
    pub fn device(&self) -> Option<Device> {
        self.loaded.as_ref().map(|loaded| loaded.device)
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        if let Some(loaded) = &self.loaded {
            loaded.player.stop_all(Some(loaded.clip));
        }
    }
}

/// How to play a sound effect. Pan and pitch apply only to sampled sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    /// From 0 for silence to 255, which is as recorded. The speaker is either on or off.
    pub volume: u8,
    /// From -128 for the left to 127 for the right.
    pub pan: i8,
    /// The speed in 256ths: 256 is as recorded, and 512 is an octave higher.
    pub pitch: u16,
    /// Whether the effect repeats until it is stopped.
    pub is_looping: bool,
}

impl Playback {
    /// Once, as recorded.
    pub const NORMAL: Self = Self { volume: u8::MAX, pan: 0, pitch: 256, is_looping: false };
    /// As recorded, until it is stopped.
    pub const LOOPING: Self = Self { is_looping: true, ..Self::NORMAL };
}

impl Default for Playback {
    fn default() -> Self {
        Self::NORMAL
    }
}

/// A handle to a sound effect that has been started. Dropping it changes nothing. Once the effect
/// has ended, its methods do nothing. The default handle is that of an effect that has ended.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    player: Option<&'static dyn EffectPlayer>,
    serial: u32,
}

impl core::fmt::Debug for Effect {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Effect").field("serial", &self.serial).finish_non_exhaustive()
    }
}

impl Effect {
    /// Whether the effect is still playing.
    pub fn is_playing(self) -> bool {
        self.player.is_some_and(|player| player.is_playing(self.serial))
    }

    /// Stops the effect.
    pub fn stop(self) {
        self.change(Change::Stop);
    }

    /// Sets the effect's volume, from 0 for silence to 255.
    pub fn set_volume(self, volume: u8) {
        self.change(Change::Volume(volume));
    }

    /// Moves a sampled effect between -128 for the left and 127 for the right.
    pub fn set_pan(self, pan: i8) {
        self.change(Change::Pan(pan));
    }

    /// Sets a sampled effect's speed in 256ths: 256 is as recorded, and 512 is an octave higher.
    pub fn set_pitch(self, pitch: u16) {
        self.change(Change::Pitch(pitch));
    }

    /// Sets whether the effect starts again when it reaches its end.
    pub fn set_looping(self, is_looping: bool) {
        self.change(Change::Looping(is_looping));
    }

    fn change(self, change: Change) {
        if let Some(player) = self.player {
            player.change(self.serial, change);
        }
    }
}

impl Audio {
    /// Starts playing `sound` once, and returns at once.
    #[inline]
    pub fn play(&self, sound: &Sound) -> Effect {
        self.start_effect(sound, &Playback::NORMAL)
    }

    /// Starts playing `sound` with a volume, pan and pitch or in a loop, and returns at once.
    pub fn play_with(&self, sound: &Sound, playback: Playback) -> Effect {
        self.start_effect(sound, &playback)
    }

    fn start_effect(&self, sound: &Sound, playback: &Playback) -> Effect {
        let Some(Loaded { player, device, ref clip, .. }) = sound.loaded else {
            return Effect::default();
        };
        // The sound may have been loaded for an earlier `Audio`. A chip stays open until this one
        // goes, but a Sound Blaster closes if its mixer cannot be started.
        let slot = &PLAYERS[device as usize];
        if slot.get().is_none() || device == Device::Blaster {
            if player.open(self, clip.format).is_none() {
                return Effect::default();
            }
            slot.set(Some(player));
        }
        let serial = LATEST_SERIAL.get().wrapping_add(1);
        LATEST_SERIAL.set(serial);
        // SAFETY: the player has accepted the format, and `Sound` stops the clip when it is dropped.
        unsafe { player.play(clip, &sound.cue, playback, serial) };
        Effect { player: Some(player), serial }
    }

    /// Stops every sound effect. The music goes on.
    pub fn stop_effects(&self) {
        stop_all();
    }
}

/// Leaves the effects as the next `Audio` expects them.
pub(super) fn reset() {
    stop_all();
    PLAYERS.iter().for_each(|slot| slot.set(None));
}

fn stop_all() {
    PLAYERS.iter().filter_map(Global::get).for_each(|player| player.stop_all(None));
}
