//! A log that is being played, as music or as an effect.

use super::desk::{Desk, Softening, Steps};
use super::log::{Cursor, Write, head};
use crate::sys::Global;
use crate::time::ticker::alarm::Alarm;

/// asm/i8086/chips.asm has these fields too.
#[repr(C)]
pub struct WriteStream {
    pub alarm: Alarm,
    pub cursor: Global<Cursor>,
    /// The timer counts in a wait of 1.
    pub tick: Global<u16>,
    /// `None` once it has been stopped.
    pub desk: Global<Option<&'static Desk>>,
    /// What moves an effect's writes to its channel.
    pub steps: Global<Steps>,
    /// The bits of a head that keep the alarm's quick routine from a batch.
    left_to_rust: Global<u8>,
    softening: Global<Softening>,
}

impl WriteStream {
    pub const fn new(alarm: Alarm) -> Self {
        Self {
            alarm,
            cursor: Global::new(Cursor::NONE),
            tick: Global::new(0),
            desk: Global::new(None),
            steps: Global::new(Steps::NONE),
            left_to_rust: Global::new(0),
            softening: Global::new(0),
        }
    }

    #[inline(always)]
    pub fn softening(&self) -> Softening {
        self.softening.get()
    }

    /// Notes how softly it plays. The quick routines pass writes on as they are.
    #[inline(always)]
    pub fn soften(&self, softening: Softening) {
        self.softening.set(softening);
        self.left_to_rust.set(match softening {
            0 => head::END,
            Softening::MAX => head::END | head::COUNT,
            _ => head::END | head::LEVELS,
        });
    }

    /// Hands `play` each write of the next batch, with its bank. Returns the timer counts until the
    /// batch after it, or `None` at the log's end.
    pub fn play_batch(&self, play: &dyn Fn(u8, Write)) -> Option<u32> {
        let (next, wait) = self.cursor.get().play(play)?;
        self.cursor.set(next);
        Some(u32::from(wait) * u32::from(self.tick.get()))
    }
}
