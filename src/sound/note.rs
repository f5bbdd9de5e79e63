//! One tone, or one silence.

use crate::time::ticker::COUNTS_PER_SECOND;

/// A pitch and a length. Making one divides, so tunes are best written as constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Timer counts in one wave, or 0 for silence.
    pub(super) wave: u16,
    millis: u16,
}

impl Note {
    /// A tone of `hertz`. The speaker cannot go below 19 Hz, which is silence.
    pub const fn new(hertz: u16, millis: u16) -> Self {
        let wave =
            if hertz < 19 { 0 } else { (COUNTS_PER_SECOND + hertz as u32 / 2) / hertz as u32 };
        Self { wave: wave as u16, millis }
    }

    /// Silence.
    pub const fn rest(millis: u16) -> Self {
        Self::new(0, millis)
    }

    /// Its length in timer counts.
    pub(super) const fn counts(self) -> i32 {
        self.millis as i32 * (COUNTS_PER_SECOND / 1000) as i32
    }
}
