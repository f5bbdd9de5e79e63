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
        Ok(Self { effects, tune: None, audio })
    }

    #[inline(never)]
    pub fn play(&self, noise: Noise) {
        self.audio.play(&self.effects[noise as usize]);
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
