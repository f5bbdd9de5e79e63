//! The tour's music, and the chime for a key that changes the stop.

use move2vid::prelude::*;
use move2vid::sound::Mixing;

move2vid::assets! {
    TUNE: Music { from: "src/bin/demo/sounds/tour.mml" }
    CHIME: Sound { from: "src/bin/demo/sounds/chime.wav", notes: "@bell o6 l16 c# f# a#8" }
}

/// Dropping it stops the sound and frees its memory.
pub struct Soundtrack {
    tune: Music,
    chime: Sound,
    audio: Audio,
}

impl Soundtrack {
    /// `None` if memory is short.
    #[inline(never)]
    pub fn load() -> Option<Self> {
        let audio = Audio::open().ok()?;
        // It suits one short effect, and takes the least time from the frames.
        audio.set_mixing(Mixing::Direct).ok()?;
        Some(Self { chime: CHIME.load(&audio).ok()?, tune: TUNE.load(&audio).ok()?, audio })
    }

    pub fn start(&self) {
        self.audio.play_music(&self.tune);
    }

    pub fn chime(&self) {
        self.audio.play(&self.chime);
    }
}
