//! Loading the version of a sound or a piece of music that suits the machine.

use super::pack::{Pack, Plain};
use super::version::VersionEntry;
use super::{Asset, AssetError, Handle, Problem};
use crate::graphics::SurfaceError;
use crate::sound::player::{Clip, EffectPlayer, Loaded, MusicPlayer, Player};
use crate::sound::{Audio, Device, Music, Sound};
use crate::sys::LockedBox;

/// What an [`AudioAsset`] loads as: a [`Sound`] or a [`Music`].
pub trait Playable {
    #[doc(hidden)]
    type Player: Player + ?Sized + 'static;
}

impl Playable for Sound {
    type Player = dyn EffectPlayer;
}

impl Playable for Music {
    type Player = dyn MusicPlayer;
}

/// A `Sound` or `Music` that [`assets!`](crate::assets!) has declared. It has a version for each
/// kind of device that its options name.
pub struct AudioAsset<T: Playable> {
    #[doc(hidden)]
    pub asset: Asset<T>,
    /// Naming the players here is what links them.
    #[doc(hidden)]
    pub players: &'static [&'static T::Player],
}

impl<T: Playable> core::fmt::Debug for AudioAsset<T> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.asset.fmt(out)
    }
}

impl AudioAsset<Sound> {
    /// Reads the version for the machine's best device into far memory. If no version suits the
    /// machine, the sound is silent and takes no memory.
    ///
    /// # Errors
    /// If the asset cannot be read, or memory is short.
    pub fn load(&self, audio: &Audio) -> Result<Sound, AssetError> {
        self.read(audio).map(Sound::new)
    }
}

impl AudioAsset<Music> {
    /// Reads the version for the machine's best device into far memory. If no version suits the
    /// machine, the piece is silent and takes no memory.
    ///
    /// # Errors
    /// If the asset cannot be read, or memory is short.
    pub fn load(&self, audio: &Audio) -> Result<Music, AssetError> {
        self.read(audio).map(Music)
    }
}

impl<T: Playable> AudioAsset<T> {
    fn read(&self, audio: &Audio) -> Result<Option<Loaded<T::Player>>, AssetError> {
        let Handle { name, file, .. } = self.asset.handle;
        let mut taker: Option<(&T::Player, Device)> = None;
        let version = read_first(&self.asset.handle, &mut |format| {
            taker = self.players.iter().find_map(|&it| Some((it, it.open(audio, format)?)));
            taker.is_some()
        });
        let version = version.map_err(|problem| AssetError { asset: name, file, problem })?;
        Ok(version.zip(taker).map(|((clip, _memory), (player, device))| Loaded {
            player,
            device,
            clip,
            _memory,
        }))
    }
}

/// Reads the first version whose format `is_playable`. They are listed best first.
#[inline(never)]
fn read_first(
    asset: &Handle,
    is_playable: &mut dyn FnMut(u8) -> bool,
) -> Result<Option<(Clip, LockedBox)>, Problem> {
    let mut pack = Pack::open(asset.file)?;
    let (mut outcome, mut entry) = (Err(Problem::Missing), VersionEntry::default());
    for _ in 0..pack.start_directory(asset.id)? {
        pack.read(entry.as_bytes())?;
        if entry.id != asset.id {
            continue;
        }
        let (bytes, format) = (entry.length(), entry.bits as u8);
        if is_playable(format) {
            let memory = LockedBox::zeroed(bytes).ok_or(SurfaceError::OutOfMemory { bytes })?;
            pack.start_stream(entry.pixels)?;
            // SAFETY: `memory` was just allocated with that length, and nothing else refers to it.
            unsafe { pack.read_far(memory.start(), bytes)? };
            return Ok(Some((Clip { start: memory.start(), bytes, format }, memory)));
        }
        outcome = Ok(None);
    }
    outcome
}
