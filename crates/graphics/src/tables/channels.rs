//! The direct-colour formats that have loops of their own for shading and blending.

use crate::color::Mix;
use crate::loops::effects::{CAN_MIX_CHANNELS, WORD_COLUMNS};
use crate::{Channel, Color, PixelFormat};

/// How a direct-colour format's channels lie, as far as the loops care.
#[derive(Clone, Copy)]
pub enum Channels {
    /// Two bytes: 5 bits at the bottom, then 5 or 6, and then 5 from bit `top` on.
    Word { top: u32 },
    /// Each of the lowest three bytes is a channel.
    Bytes,
    /// Any other format, which is mixed a pixel at a time.
    Other,
}

impl Channels {
    pub fn of(format: PixelFormat) -> Self {
        let channels @ [red, green, blue] = format.channels();
        let (low, high) = if red.shift < blue.shift { (red, blue) } else { (blue, red) };
        if !CAN_MIX_CHANNELS {
            Self::Other
        } else if channels.iter().all(|it| it.bits == 8 && matches!(it.shift, 0 | 8 | 16)) {
            Self::Bytes
        } else if format.storage_bits() == 16
            && (low, green.shift, high) == (Channel::new(5, 0), 5, Channel::new(5, 5 + green.bits))
            && green.bits >= 5
        {
            Self::Word { top: high.shift.into() }
        } else {
            Self::Other
        }
    }
}

/// The levels from 0 to 255 that the three parts of a [`Channels::Word`] pixel stand for, in the
/// order of [`WORD_COLUMNS`].
pub struct WordLevels {
    top: u32,
    levels: [[u8; 64]; 3],
}

impl WordLevels {
    pub fn new(top: u32) -> Self {
        let top_bit = top as u8;
        let channels =
            [Channel::new(5, 0), Channel::new(5, top_bit - 10), Channel::new(top_bit - 5, 0)];
        let levels = channels.map(|it| core::array::from_fn(|part| it.unpack(part as Color)));
        Self { top, levels }
    }

    /// The level that each part stands for if it is `value`, which is below 64.
    pub fn of(&self, value: u8) -> [u8; 3] {
        self.levels.each_ref().map(|levels| levels[usize::from(value)])
    }

    /// Makes a row of levels, in which each part is mixed with its level in `toward`.
    pub fn fill(&self, row: &mut [u8; 256], toward: [u8; 3], amount: u8) {
        let (mix, [low, high, middle]) = (Mix::new(toward, amount), WORD_COLUMNS);
        let (high_shift, middle_shift) = (self.top - 8, 29 - self.top);
        let [lows, highs, middles] = &self.levels;
        for value in 0..64 {
            let [a, b, c] = mix.scaled([lows[value], highs[value], middles[value]]);
            row[low + value % 32] = (a >> 19) as u8;
            row[high + value] = (b >> 19 << high_shift) as u8;
            [row[middle + value * 2], row[middle + value * 2 + 1]] =
                ((c >> middle_shift << 5) as u16).to_le_bytes();
        }
    }
}
