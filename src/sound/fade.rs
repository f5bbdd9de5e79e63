//! Changing the music's volume over time.

use super::Audio;
use super::music::{self, HAS_FADED_OUT, IS_FADING, LEVEL, VOLUME};
use crate::sys::{Global, without_interrupts};
use crate::time::ticker::COUNTS_PER_SECOND;
use crate::time::ticker::alarm::Alarm;

const STEPS_PER_SECOND: u16 = 25;
const STEP: u32 = COUNTS_PER_SECOND / STEPS_PER_SECOND as u32;

#[derive(Clone, Copy)]
struct Fade {
    from: u8,
    /// `None` fades to silence, and then ends the music.
    to: Option<u8>,
    steps: u16,
    done: u16,
}

static FADE: Global<Fade> = Global::new(Fade { from: 0, to: None, steps: 0, done: 0 });
static ALARM: Alarm = Alarm::new(ring, 0);

impl Audio {
    /// Moves the music's volume to `volume` over `millis` milliseconds, and returns at once. Later
    /// pieces have that volume too. To fade a piece in, start it at a volume of 0.
    pub fn fade_music_to(&self, volume: u8, millis: u16) {
        VOLUME.set(volume);
        self.start_fade(Some(volume), millis);
    }

    /// Fades the music out over `millis` milliseconds and then ends it, and returns at once. The
    /// next piece has the usual volume again.
    pub fn fade_music_out(&self, millis: u16) {
        self.start_fade(None, millis);
    }

    fn start_fade(&self, to: Option<u8>, millis: u16) {
        self.close_with(|| ALARM.stop());
        let steps = (millis / (1000 / STEPS_PER_SECOND)).max(1);
        without_interrupts(|| {
            FADE.set(Fade { from: LEVEL.get(), to, steps, done: 0 });
            IS_FADING.set(true);
            // SAFETY: this has a ticker, and stops the alarm before it goes. `ring` uses statics
            // that others use with interrupts off, and methods that an interrupt may call.
            unsafe { ALARM.set(STEP, None) };
        });
    }
}

fn ring(_: u8) -> Option<u32> {
    let player = music::player().filter(|_| IS_FADING.get())?;
    let Fade { from, to, steps, done } = FADE.get();
    if done == steps {
        if to.is_none() {
            // A player cannot be stopped from an interrupt. That waits for the next piece.
            player.set_paused(true);
            HAS_FADED_OUT.set(true);
        }
        return None;
    }
    FADE.set(Fade { from, to, steps, done: done + 1 });
    let part = |level: u8, steps: u16| u32::from(level) * u32::from(steps);
    let level = (part(from, steps - done - 1) + part(to.unwrap_or(0), done + 1)) / u32::from(steps);
    LEVEL.set(level as u8);
    player.set_volume(level as u8);
    Some(STEP)
}
