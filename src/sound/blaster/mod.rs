//! Sampled sound on a Sound Blaster. The card plays either the mixer's blocks or, on a slow 8086,
//! one effect straight from its memory.

mod card;
mod direct;
mod dma;
mod dsp;
mod effects;
mod hint;
mod mixed;
mod modules;
mod stream;

pub use card::Blaster;
pub use effects::SampledEffects;
pub use mixed::with_mixer;
pub use modules::Modules;
pub use stream::{Frame, SampleStream};

use super::mixer::{BEST_RATE, HAS_16_BITS};
use super::{Audio, Device};
use crate::sys::irq::Outcome;
use crate::sys::{Global, SystemError};

/// The instructions in a millisecond that a machine needs to mix at all, in stereo, and at its best.
const SPEED_TO_MIX: u16 = 1300;
const SPEED_FOR_STEREO: u16 = 2600;
const SPEED_FOR_BEST_RATE: u16 = 5000;
const LOW_RATE: u16 = 11_025;

/// How the card is playing, once it has been started.
static MIXING: Global<Option<Mixing>> = Global::new(None);

/// How a Sound Blaster plays. Each voice costs time in proportion to the rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixing {
    /// One effect at a time, which the card reads from memory at almost no cost. A 386 build mixes
    /// in mono at 11,025 Hz instead.
    Direct,
    /// All voices in mono, at this many frames a second, from 5,000 to 44,100.
    Mono(u16),
    /// All voices in stereo, at this many frames a second, from 5,000 to 44,100.
    Stereo(u16),
}

impl Audio {
    /// The machine's Sound Blaster, if it has one that works and `M2V_SOUND` allows it.
    pub fn blaster(&self) -> Option<Blaster> {
        self.allows(Device::Blaster).then(card::find)?
    }

    /// How the Sound Blaster plays, at the rate that it really has. It is `None` until something
    /// sampled has been loaded or [`set_mixing`](Self::set_mixing) has been called, and with no card.
    pub fn mixing(&self) -> Option<Mixing> {
        MIXING.get()
    }

    /// Replaces the default, which suits the machine's speed, and stops all sampled effects. The card
    /// comes as near to `mixing` as it can. With no card, this does nothing.
    ///
    /// # Errors
    /// If memory for the mixer is short, or the program has hooked the card's IRQ.
    pub fn set_mixing(&self, mixing: Mixing) -> Result<(), SystemError> {
        let Some(card) = self.blaster() else { return Ok(()) };
        close();
        self.close_with(close);
        // SAFETY: the handler uses only statics and locked memory, and `close` silences the card.
        if !unsafe { card.hook(on_irq) } {
            return Err(SystemError::IrqRefused(card.irq));
        }
        let started = match mixing {
            Mixing::Direct if !HAS_16_BITS && !mixed::is_needed() => Ok(direct::start(&card)),
            Mixing::Direct => mixed::start(&card, LOW_RATE, false),
            Mixing::Mono(rate) => mixed::start(&card, rate, false),
            Mixing::Stereo(rate) => mixed::start(&card, rate, true),
        };
        started.map(|mixing| MIXING.set(Some(mixing))).inspect_err(|_| card.silence())
    }

    /// Sets whether the mixer interpolates between samples. That sounds smoother, and takes nearly
    /// three times as long for each voice. It is off at first, and the 8086 build never does it.
    pub fn set_interpolation(&self, is_on: bool) {
        // SAFETY: no voice changes.
        unsafe { with_mixer(|mixer| mixer.interpolates = is_on) };
    }
}

/// Starts the card if it is not playing yet, and says whether it is now.
fn open(audio: &Audio) -> bool {
    if MIXING.get().is_none()
        && let Some(card) = audio.blaster()
    {
        let mixing = match card.speed {
            ..SPEED_TO_MIX => Mixing::Direct,
            SPEED_TO_MIX..SPEED_FOR_STEREO => Mixing::Mono(LOW_RATE),
            SPEED_FOR_STEREO..SPEED_FOR_BEST_RATE => Mixing::Stereo(LOW_RATE),
            _ => Mixing::Stereo(BEST_RATE),
        };
        // An 8086 with no memory for the mixer can still play one effect.
        let _ = audio.set_mixing(mixing).or_else(|_| audio.set_mixing(Mixing::Direct));
    }
    MIXING.get().is_some()
}

/// Starts the mixer if it is not playing yet, however slow the machine, and says whether it is now.
/// This is how music and streams open the card.
pub fn open_mixer(audio: &Audio) -> bool {
    open(audio) && (!is_direct() || audio.set_mixing(Mixing::Mono(8000)).is_ok())
}

fn is_direct() -> bool {
    !HAS_16_BITS && matches!(MIXING.get(), Some(Mixing::Direct))
}

fn close() {
    if let (Some(card), Some(_)) = (card::found(), MIXING.get()) {
        effects::stop_all(None);
        card.silence();
        if is_direct() {
            direct::finish(&card)
        } else {
            mixed::finish(&card)
        }
        MIXING.set(None);
    }
}

fn on_irq() -> Outcome {
    if let Some(card) = card::found() {
        card.dsp.acknowledge();
        if is_direct() { direct::serve(&card) } else { mixed::serve(&card) }
    }
    Outcome::Handled
}
