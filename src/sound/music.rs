//! Music: which piece is playing, and how loud.

use super::player::{Loaded, MusicPlayer};
use super::{Audio, Device};
use crate::sys::{FarPtr, Global, without_interrupts};

/// The player of the current piece, and where that piece lies.
static CURRENT: Global<Option<(&'static dyn MusicPlayer, FarPtr)>> = Global::new(None);
/// The volume at which a piece starts.
pub(super) static VOLUME: Global<u8> = Global::new(u8::MAX);
/// The volume of the current piece, which differs during a fade.
pub(super) static LEVEL: Global<u8> = Global::new(u8::MAX);
pub(super) static IS_FADING: Global<bool> = Global::new(false);
pub(super) static HAS_FADED_OUT: Global<bool> = Global::new(false);

/// A piece of music in memory, from a `Music` asset. Dropping it stops it if it is playing.
#[derive(Debug)]
pub struct Music(pub(crate) Option<Loaded<dyn MusicPlayer>>);

impl Music {
    /// The device that plays this piece, or `None` if it has no version for this machine.
    pub fn device(&self) -> Option<Device> {
        self.0.as_ref().map(|loaded| loaded.device)
    }
}

impl Drop for Music {
    fn drop(&mut self) {
        if self.0.as_ref().map(|it| it.clip.start) == CURRENT.get().map(|(_, start)| start) {
            stop();
        }
    }
}

impl Audio {
    /// Starts `music` in place of any other, and returns at once. At its end it goes back to its
    /// loop point, or to its beginning if it has none.
    pub fn play_music(&self, music: &Music) {
        self.start_music(music, true);
    }

    /// Starts `music` in place of any other, and returns at once. It stops at its end.
    pub fn play_music_once(&self, music: &Music) {
        self.start_music(music, false);
    }

    fn start_music(&self, music: &Music, is_looping: bool) {
        stop();
        let Some(Loaded { player, clip, .. }) = music.0 else { return };
        // The piece may have been loaded for an earlier `Audio`.
        if player.open(self, clip.format).is_some() {
            LEVEL.set(VOLUME.get());
            // SAFETY: the player has just accepted the format, and `Music` stops it when dropped.
            unsafe { player.play(clip, VOLUME.get(), is_looping) };
            without_interrupts(|| CURRENT.set(Some((player, clip.start))));
        }
    }

    /// Stops the music. Sound effects go on.
    pub fn stop_music(&self) {
        stop();
    }

    /// Silences the music, and keeps its place.
    pub fn pause_music(&self) {
        player().inspect(|player| player.set_paused(true));
    }

    /// Lets paused music go on from where it was.
    pub fn resume_music(&self) {
        player().inspect(|player| player.set_paused(false));
    }

    /// Sets the volume of this piece and of later ones, from 0 for silence to 255, which is as
    /// recorded. The speaker is either on or off.
    pub fn set_music_volume(&self, volume: u8) {
        IS_FADING.set(false);
        VOLUME.set(volume);
        LEVEL.set(volume);
        player().inspect(|player| player.set_volume(volume));
    }

    /// How many milliseconds the music is from its beginning. The number falls when the music loops.
    /// It is `None` if the music has ended or been stopped, or has no version for this machine.
    pub fn music_position(&self) -> Option<u32> {
        player()?.position()
    }

    /// Whether there is music that has neither ended nor been stopped. Paused music counts.
    pub fn is_music_playing(&self) -> bool {
        self.music_position().is_some()
    }
}

pub(super) fn player() -> Option<&'static dyn MusicPlayer> {
    CURRENT.get().filter(|_| !HAS_FADED_OUT.get()).map(|(player, _)| player)
}

fn stop() {
    if let Some((player, _)) = without_interrupts(|| CURRENT.replace(None)) {
        player.stop();
    }
    IS_FADING.set(false);
    HAS_FADED_OUT.set(false);
}

/// Leaves the music as the next `Audio` expects it.
pub(super) fn reset() {
    stop();
    VOLUME.set(u8::MAX);
}
