//! The music and the effects, on whatever the machine has.

use alloc::vec::Vec;

use move2vid::assets::AudioAsset;
use move2vid::prelude::*;

use crate::assets::{CHIME, DOUSED, GEM, HURT, JUMP, SPRING, STOMP};

#[derive(Clone, Copy)]
pub enum Noise {
    Jump,
    Spring,
    Stomp,
    Gem,
    Chime,
    Hurt,
    Doused,
}

pub struct Sounds {
    /// One for each [`Noise`].
    effects: Vec<Sound>,
    /// Gems come in rows, and starting the last one's sound again is quicker than finding a new voice.
    last_gem: Option<Effect>,
    /// Dropping it would stop it.
    tune: Option<Music>,
    pub audio: Audio,
}

impl Sounds {
    #[inline(never)]
    pub fn open() -> Result<Self> {
        let (audio, mut effects) = (Audio::open()?, Vec::new());
        for asset in &[JUMP, SPRING, STOMP, GEM, CHIME, HURT, DOUSED] {
            effects.push(asset.load(&audio)?);
        }
        Ok(Self { effects, last_gem: None, tune: None, audio })
    }

    #[inline(never)]
    pub fn play(&mut self, noise: Noise) {
        let sound = &self.effects[noise as usize];
        if matches!(noise, Noise::Gem) {
            self.last_gem.inspect(|effect| effect.stop());
            self.last_gem = Some(self.audio.play(sound));
        } else {
            self.audio.play(sound);
        }
    }

    #[inline(never)]
    pub fn start_tune(&mut self, asset: &AudioAsset<Music>, repeats: bool) -> Result<()> {
        let tune = self.tune.insert(asset.load(&self.audio)?);
        if repeats {
            self.audio.play_music(tune)
        } else {
            self.audio.play_music_once(tune)
        }
        Ok(())
    }
}
