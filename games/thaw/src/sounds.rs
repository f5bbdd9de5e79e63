//! The music and the effects. Each plays on the best device that the machine has.

use move2vid::prelude::*;

move2vid::assets! {
    TITLE_TUNE: Music { from: "sounds/title.mml" }
    // The speaker has one voice, which the effects need.
    FIELD_TUNE: Music { adlib: "sounds/field.mml", tandy: "sounds/field.mml" }

    BAT: Sound { from: "sounds/bat.wav", notes: "@pluck o4 c16", speaker: [(262, 50)] }
    KNOCK: Sound { from: "sounds/knock.wav", notes: "@pluck o3 d32.", speaker: [(147, 35)] }
    MELT: Sound {
        from: "sounds/melt.wav", notes: "@bell o6 c64 g16.", speaker: [(1047, 30), (1568, 30)]
    }
    DRIP: Sound {
        from: "sounds/drip.wav", notes: "@pluck o6 e64& b32", speaker: [(1319, 14), (1976, 21)]
    }
    GIFT: Sound {
        from: "sounds/gift.wav", notes: "@bell o5 l32 c e g >c8",
        speaker: [(523, 50), (659, 50), (784, 50), (1047, 90)]
    }
    CHILL: Sound {
        from: "sounds/chill.wav", notes: "@bell o6 l40 a# f a d#8",
        speaker: [(1865, 40), (1397, 40), (1760, 40), (1245, 60)]
    }
    LOST: Sound {
        from: "sounds/lost.wav", notes: "@brass o5 l12 d# <a# f# <b4",
        speaker: [(311, 120), (233, 120), (185, 120), (123, 300)]
    }
    CLEARED: Sound {
        from: "sounds/cleared.wav", notes: "@brass o4 l16 g b >d g8 e g4",
        speaker: [(392, 120), (494, 120), (587, 120), (784, 240), (659, 120), (784, 480)]
    }
}

/// Something that happens in the game, and has a sound effect.
#[derive(Clone, Copy)]
pub enum Cue {
    Bat,
    Knock,
    Melt,
    Drip,
    Gift,
    Chill,
    Lost,
    Cleared,
}

#[derive(Clone, Copy)]
pub enum Tune {
    Title,
    Field,
}

/// What finds no room in memory is `None`, and the game goes on without it.
pub struct Sounds {
    /// One for each [`Cue`].
    effects: [Option<Sound>; 8],
    /// One for each [`Tune`].
    tunes: [Option<Music>; 2],
    pub audio: Audio,
}

impl Sounds {
    #[inline(never)]
    pub fn load() -> Result<Self> {
        let audio = Audio::open()?;
        let effects = [&BAT, &KNOCK, &MELT, &DRIP, &GIFT, &CHILL, &LOST, &CLEARED];
        let effects = effects.map(|asset| asset.load(&audio).ok());
        let tunes = [&TITLE_TUNE, &FIELD_TUNE].map(|asset| asset.load(&audio).ok());
        Ok(Self { effects, tunes, audio })
    }

    pub fn play(&self, cue: Cue) {
        if let Some(effect) = &self.effects[cue as usize] {
            self.audio.play(effect);
        }
    }

    pub fn play_tune(&self, tune: Tune) {
        if let Some(music) = &self.tunes[tune as usize] {
            self.audio.play_music(music);
        }
    }
}
