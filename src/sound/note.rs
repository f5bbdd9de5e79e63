//! One tone, or one silence.

use crate::time::ticker::COUNTS_PER_SECOND;

/// A tone or a rest for the PC speaker: a pitch and a length. Making one takes a division, so tunes
/// are best written as constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Timer counts in one wave, or 0 for silence.
    pub(super) wave: u16,
    millis: u16,
}

impl Note {
    /// A tone of `hertz` Hz that lasts `millis` milliseconds. The speaker cannot go below 19 Hz, so
    /// a lower pitch is a rest.
    pub const fn new(hertz: u16, millis: u16) -> Self {
        let wave =
            if hertz < 19 { 0 } else { (COUNTS_PER_SECOND + hertz as u32 / 2) / hertz as u32 };
        Self { wave: wave as u16, millis }
    }

    /// A silence that lasts `millis` milliseconds.
    pub const fn rest(millis: u16) -> Self {
        Self::new(0, millis)
    }

    /// The note's length in timer counts.
    pub(super) const fn counts(self) -> u32 {
        self.millis as u32 * (COUNTS_PER_SECOND / 1000)
    }
}
