//! The player of tracker modules.

use super::{is_direct, open, open_mixer, with_mixer};
use crate::sound::mixer::{Mixer, Voice};
use crate::sound::module::{ModuleRow, Replay};
use crate::sound::player::{Clip, MusicPlayer, Player, format};
use crate::sound::{Audio, Device, music};
use crate::sys::Global;

/// How often paused music looks whether it may go on, in a second.
const PAUSED_TICKS: u16 = 50;

/// It is used only where the mixer is.
static mut REPLAY: Replay = Replay::IDLE;
/// A fade sets these from the timer's interrupt, which can come in the middle of a tick.
static VOLUME: Global<u8> = Global::new(0);
static IS_PAUSED: Global<bool> = Global::new(false);

/// Plays music that was made from MOD, S3M, XM and IT files.
#[derive(Debug)]
pub struct Modules {
    /// Whether to leave a machine that is too slow for mixing to the asset's other versions.
    pub gives_way: bool,
}

impl Player for Modules {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        let is_spared = || self.gives_way && open(audio) && is_direct();
        (format == format::MODULE && !is_spared() && open_mixer(audio)).then_some(Device::Blaster)
    }
}

impl MusicPlayer for Modules {
    unsafe fn play(&self, clip: Clip, volume: u8, is_looping: bool) {
        VOLUME.set(volume);
        IS_PAUSED.set(false);
        with_replay(|replay, mixer| {
            // SAFETY: the clip is cargo-dos's, in a locked block of its own that stays until `stop`.
            unsafe { replay.start(clip.start, is_looping) };
            mixer.tick = Some(tick);
            mixer.until_tick = 0;
        });
    }

    fn stop(&self) {
        with_replay(|replay, mixer| {
            replay.stop(mixer.music());
            mixer.tick = None;
        });
    }

    fn set_paused(&self, is_paused: bool) {
        IS_PAUSED.set(is_paused);
    }

    fn set_volume(&self, volume: u8) {
        VOLUME.set(volume);
    }

    fn position(&self) -> Option<u32> {
        with_replay(|replay, _| replay.millis())
    }
}

impl Audio {
    /// The order and row that a tracker module has come to. It is `None` if the music has ended or
    /// been stopped, or is not playing as a module on this machine.
    pub fn music_row(&self) -> Option<ModuleRow> {
        music::player().and_then(|_| with_replay(|replay, _| replay.row()))
    }
}

fn with_replay<T>(work: impl FnOnce(&mut Replay, &mut Mixer) -> T) -> T {
    let replay = &raw mut REPLAY;
    // SAFETY: interrupts are off, so `tick` cannot run, and the callers only stop voices.
    unsafe { with_mixer(|mixer| work(&mut *replay, mixer)) }
}

fn tick(voices: &mut [Voice], rate: u16) -> u16 {
    let (replay, is_paused) = (&raw mut REPLAY, IS_PAUSED.get());
    // A voice with no samples ready keeps its place.
    voices.iter_mut().for_each(|voice| voice.ready = is_paused.then_some(0));
    if is_paused {
        return rate / PAUSED_TICKS;
    }
    // SAFETY: only the mixer calls this, while the program is stopped outside `with_replay`.
    unsafe { (*replay).tick(voices, rate, VOLUME.get()) }
}
