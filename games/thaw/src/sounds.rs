//! What the speaker plays.

use move2vid::prelude::Note;

/// Pairs of hertz and milliseconds. They become notes when the game is built.
macro_rules! notes {
    ($($hertz:literal $millis:literal),*) => {
        const { &[$(Note::new($hertz, $millis)),*] }
    };
}

pub const TUNE: &[Note] = notes![
    330 360, 494 180, 440 180, 392 360, 370 180, 392 180, 440 360, 294 360, 0 360,
    330 360, 494 180, 587 180, 659 360, 587 180, 494 180, 554 720, 0 360,
    523 360, 494 180, 440 180, 494 360, 392 360, 370 180, 392 180, 294 360, 330 720, 0 2400
];

#[derive(Clone, Copy)]
pub enum Sound {
    Bat,
    Knock,
    Melt,
    Drip,
    Gift,
    Chill,
    Lost,
    Cleared,
}

impl Sound {
    pub fn notes(self) -> &'static [Note] {
        match self {
            Self::Bat => notes![262 50],
            Self::Knock => notes![147 35],
            Self::Melt => notes![1047 30, 1568 30],
            Self::Drip => notes![1319 14, 1976 21],
            Self::Gift => notes![523 50, 659 50, 784 50, 1047 90],
            Self::Chill => notes![1865 40, 1397 40, 1760 40, 1245 60],
            Self::Lost => notes![311 120, 233 120, 185 120, 123 300],
            Self::Cleared => notes![392 120, 494 120, 587 120, 784 240, 659 120, 784 480],
        }
    }
}
