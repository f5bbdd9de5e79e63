//! Playing notes from the timer interrupt.

use super::Note;
use super::tone::{self, User};
use crate::sys::{Global, SystemError, at_exit, without_interrupts};
use crate::time::ticker::Ticker;
use crate::time::ticker::alarm::Alarm;

static OPEN: Global<bool> = Global::new(false);
static MUSIC: Beep = Beep::new(|_| MUSIC.sing_next());
static EFFECT: Beep = Beep::new(|_| EFFECT.sing_next());

/// The PC speaker. It plays while the program goes on, in steps of 7 ms, and falls silent when it
/// is dropped or the program ends in any way.
///
/// It has one voice. An effect takes that over, while the music goes on unheard and keeps time.
///
/// ```no_run
/// # use move2vid::prelude::*;
/// const JUMP: &[Note] = &[Note::new(440, 30), Note::new(660, 30), Note::new(880, 60)];
/// let speaker = Speaker::open()?;
/// speaker.play(JUMP);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Speaker {
    _ticker: Ticker,
}

impl Speaker {
    /// Opens the PC speaker, which starts silent.
    ///
    /// # Errors
    /// [`SystemError::InUse`] if another `Speaker` is open, or the program has hooked IRQ 0 itself.
    pub fn open() -> Result<Self, SystemError> {
        if OPEN.get() {
            return Err(SystemError::InUse("speaker"));
        }
        let ticker = Ticker::start()?;
        OPEN.set(true);
        at_exit(silence);
        Ok(Self { _ticker: ticker })
    }

    /// Starts a tone of `hertz` Hz for `millis` milliseconds, and returns at once. The tone is a
    /// sound effect, and replaces any effect that is playing.
    pub fn beep(&self, hertz: u16, millis: u16) {
        EFFECT.start(Some(Note::new(hertz, millis)), Tune::NONE);
    }

    /// Starts playing `notes` once as a sound effect, and returns at once. It replaces any effect
    /// that is playing, and the music is unheard until it ends.
    pub fn play(&self, notes: &'static [Note]) {
        EFFECT.start(None, Tune::once(notes));
    }

    /// Starts playing `notes` in a loop as the music, and returns at once. An empty slice stops the
    /// music.
    pub fn play_music(&self, notes: &'static [Note]) {
        MUSIC.start(None, Tune::looping(notes));
    }

    /// Whether a sound effect is still playing. Music does not count.
    pub fn is_playing(&self) -> bool {
        EFFECT.alarm.is_set()
    }

    /// Stops the effect and the music.
    pub fn stop(&self) {
        silence();
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        silence();
        OPEN.set(false);
    }
}

/// The notes that are still to come.
#[derive(Clone, Copy)]
struct Tune {
    coming: &'static [Note],
    /// What follows `coming`, for ever.
    again: &'static [Note],
}

impl Tune {
    const NONE: Self = Self::once(&[]);

    const fn once(notes: &'static [Note]) -> Self {
        Self { coming: notes, again: &[] }
    }

    fn looping(notes: &'static [Note]) -> Self {
        // A loop that takes no time would leave the program none.
        let takes_time = notes.iter().any(|note| note.counts() > 0);
        if takes_time { Self { coming: &[], again: notes } } else { Self::NONE }
    }
}

impl Iterator for Tune {
    type Item = Note;

    fn next(&mut self) -> Option<Note> {
        let note;
        (note, self.coming) = self.coming.split_first().or(self.again.split_first())?;
        Some(*note)
    }
}

struct Beep {
    /// It rings at the end of each note.
    alarm: Alarm,
    tune: Global<Tune>,
    /// The current note's wavelength in timer counts, or `None` once the voice has ended.
    wave: Global<Option<u16>>,
}

impl Beep {
    const fn new(ring: fn(u8) -> Option<u32>) -> Self {
        Self { alarm: Alarm::new(ring, 0), tune: Global::new(Tune::NONE), wave: Global::new(None) }
    }

    /// Sings `first`, if there is one, and then `tune`.
    fn start(&'static self, first: Option<Note>, mut tune: Tune) {
        let first = first.or_else(|| tune.next());
        without_interrupts(|| {
            self.tune.set(tune);
            match self.sing(first) {
                // SAFETY: `Speaker` has a ticker, and stops both voices before it goes. The alarm
                // uses the voices, as others do with interrupts off, and notes that last for ever.
                Some(counts) => unsafe { self.alarm.set(counts, None) },
                None => self.alarm.stop(),
            }
        });
    }

    fn sing_next(&self) -> Option<u32> {
        let mut tune = self.tune.get();
        let note = tune.next();
        self.tune.set(tune);
        self.sing(note)
    }

    /// Returns the note's length in timer counts. Call it with interrupts off.
    fn sing(&self, note: Option<Note>) -> Option<u32> {
        self.wave.set(note.map(|note| note.wave));
        tone::set(User::Speaker, EFFECT.wave.get().or(MUSIC.wave.get()).unwrap_or(0));
        note.map(Note::counts)
    }
}

fn silence() {
    MUSIC.start(None, Tune::NONE);
    EFFECT.start(None, Tune::NONE);
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    const TUNE: &[Note] = &[Note::new(440, 13), Note::rest(7), Note::new(1000, 7)];

    #[test]
    fn notes_follow_each_other_and_end() {
        assert_eq!(Tune::once(TUNE).map(|note| note.wave).collect::<Vec<_>>(), [2712, 0, 1193]);
    }

    #[test]
    fn music_starts_again_at_its_end() {
        assert_eq!(Tune::looping(TUNE).take(9).collect::<Vec<_>>(), TUNE.repeat(3));
    }

    #[test]
    fn music_of_no_length_is_silence() {
        assert_eq!(Tune::looping(const { &[Note::new(440, 0)] }).next(), None);
    }
}
