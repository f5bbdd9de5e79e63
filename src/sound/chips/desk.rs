//! Sharing a chip's channels between the music and the effects.
//!
//! Each of the two writes to a copy of the registers of its own. A channel follows the copy of an
//! effect while one holds it, and otherwise the music's. Call all methods with interrupts off.

use super::log::{Write, head};
use crate::sound::{Audio, Device};
use crate::sys::Global;

/// How much softer than written something plays, in steps of 0.75 dB.
pub type Softening = u8;

const MUTE: Softening = Softening::MAX;

/// The softening for a volume from 0 to 255. Half the volume is 6 dB, and so eight steps.
pub fn softening(volume: u8) -> Softening {
    let (mut volume, mut steps) = (volume, 7);
    while (1..0x80).contains(&volume) {
        (volume, steps) = (volume << 1, steps + 8);
    }
    if volume == 0 { MUTE } else { steps - (volume >> 4 & 7) }
}

/// What the music or the effects have written, before any softening.
#[derive(Clone, Copy)]
pub struct Registers(pub &'static [Global<u8>]);

impl Registers {
    pub fn get(self, bank: u8, register: u8) -> u8 {
        self.cell(bank, register).map_or(0, Global::get)
    }

    pub fn set(self, bank: u8, write: Write) {
        self.cell(bank, write.register()).inspect(|cell| cell.set(write.value()));
    }

    fn cell(self, bank: u8, register: u8) -> Option<&'static Global<u8>> {
        self.0.get(usize::from(u16::from_le_bytes([register, bank])))
    }
}

/// What a desk needs to know of its chip.
pub trait Chip: Sync {
    /// As [`Player::open`](crate::sound::player::Player::open).
    fn open(&self, audio: &Audio, format: u8) -> Option<Device>;

    /// The channel that a register belongs to. One that they all share gives a number past the last.
    fn channel_of(&self, bank: u8, register: u8) -> u8;

    /// Turns a write to channel 0 into one to `channel`.
    fn moved(&self, write: Write, channel: u8) -> Write;

    /// How a register bears on its channel's loudness.
    fn role_of(&self, register: u8) -> Role;

    /// Writes the channel's levels from `copy`.
    fn write_levels(&self, channel: u8, copy: Registers, softening: Softening);

    /// Writes the rest of the channel from `copy`. A note that is held starts again if `strikes`.
    fn restore(&self, channel: u8, copy: Registers, strikes: bool);

    fn silence(&self, channel: u8);

    /// Undoes what music has written to the registers that all channels share. Interrupts may
    /// be on.
    fn reset(&self) {}
}

#[derive(PartialEq)]
pub enum Role {
    Level,
    /// It decides which levels are heard.
    Wiring,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Nothing,
    Music,
    Effect,
}

pub struct Channel {
    /// How softly the music and an effect want it, where they do.
    music: Global<Option<Softening>>,
    effect: Global<Option<Softening>>,
    heard: Global<Source>,
    softening: Global<Softening>,
}

impl Channel {
    pub const fn new() -> Self {
        Self {
            music: Global::new(None),
            effect: Global::new(None),
            heard: Global::new(Source::Nothing),
            softening: Global::new(0),
        }
    }
}

/// One chip, and who has its channels. asm/i8086/chips.asm has the first four fields too.
#[repr(C)]
pub struct Desk {
    write: unsafe extern "C" fn(Write, u16),
    /// The port of the first bank. That of the second is two further.
    pub port: Global<u16>,
    first_music_register: &'static Global<u8>,
    /// The bits of a head that keep the quick routine from a batch, since an effect is in its way.
    left_to_rust: Global<u8>,
    /// A bit for each of the first 16 channels that the music uses, and for those that it lends.
    pub used_and_lent: Global<Option<(u16, u16)>>,
    /// A bit for each channel that an effect holds.
    pub held: Global<u16>,
    /// The channels on which effects play while there is no music.
    pub melodic: u16,
    pub chip: &'static dyn Chip,
    channels: &'static [Channel],
    pub music: Registers,
    pub effects: Registers,
}

impl Desk {
    /// Takes the music's copy of the registers, and then that of the effects.
    pub const fn new(
        chip: &'static dyn Chip,
        write: unsafe extern "C" fn(Write, u16),
        channels: &'static [Channel],
        melodic: u16,
        [music, effects]: [&'static [Global<u8>]; 2],
    ) -> Self {
        Self {
            write,
            port: Global::new(0),
            first_music_register: &music[0],
            left_to_rust: Global::new(0),
            used_and_lent: Global::new(None),
            held: Global::new(0),
            melodic,
            chip,
            channels,
            music: Registers(music),
            effects: Registers(effects),
        }
    }

    /// Writes to the chip, which must be open.
    pub fn send(&self, bank: u8, write: Write) {
        // SAFETY: an open chip has that port, only an OPL3 has a second bank, and interrupts are off.
        unsafe { (self.write)(write, self.port.get() + 2 * u16::from(bank)) }
    }

    /// Notes a write of `source`'s, and passes it on if its channel is heard.
    pub fn play(&self, source: Source, bank: u8, write: Write) {
        let copy = self.copy_of(source);
        copy.set(bank, write);
        let number = self.chip.channel_of(bank, write.register());
        let Some(channel) = self.channels.get(usize::from(number)) else {
            return self.send(bank, write);
        };
        if channel.heard.get() != source {
            return;
        }
        let softening = channel.softening.get();
        let role = if softening == 0 { Role::Other } else { self.chip.role_of(write.register()) };
        if role != Role::Level {
            self.send(bank, write);
        }
        if role != Role::Other {
            self.chip.write_levels(number, copy, softening);
        }
    }

    /// Says how softly `source` wants a channel, or that it does not. If it `is_starting`, it is
    /// about to write all of the channel's registers itself.
    pub fn want(&self, source: Source, number: u8, wish: Option<Softening>, is_starting: bool) {
        let Some(channel) = self.channels.get(usize::from(number)) else { return };
        if source == Source::Music { &channel.music } else { &channel.effect }.set(wish);
        let (heard, softening) = match (channel.effect.get(), channel.music.get()) {
            (Some(MUTE), _) | (None, Some(MUTE) | None) => (Source::Nothing, MUTE),
            (Some(softening), _) => (Source::Effect, softening),
            (None, Some(softening)) => (Source::Music, softening),
        };
        let before = (channel.heard.replace(heard), channel.softening.replace(softening));
        let is_new = is_starting && heard == source;
        if before == (heard, softening) && !is_new {
            return;
        }
        if before.0 != Source::Nothing && (before.0 != heard || is_new) {
            self.chip.silence(number);
        }
        if heard != Source::Nothing && !is_new {
            self.chip.write_levels(number, self.copy_of(heard), softening);
            if before.0 != heard {
                // After an effect, a note that has died away must not be struck again.
                self.chip.restore(number, self.copy_of(heard), before.0 != Source::Effect);
            }
        }
    }

    /// Works out `left_to_rust`, after a change to the music or to the channels that are held.
    pub fn review(&self) {
        let (used, lent) = self.used_and_lent.get().unwrap_or_default();
        self.left_to_rust.set(match self.held.get() & used {
            0 => 0,
            taken if taken & !lent == 0 => head::LENT,
            _ => head::COUNT,
        });
    }

    fn copy_of(&self, source: Source) -> Registers {
        if source == Source::Music { self.music } else { self.effects }
    }
}

/// The numbers of the channels whose bits are set.
pub fn each_channel(mut bits: u32, mut visit: impl FnMut(u8)) {
    let mut number = 0;
    while bits != 0 {
        if bits & 1 != 0 {
            visit(number);
        }
        (bits, number) = (bits >> 1, number + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn softening_is_within_a_decibel_of_the_volume() {
        for volume in 1..=u8::MAX {
            let decibels = -20.0 * (f64::from(volume) / 255.0).log10();
            assert!((f64::from(softening(volume)) * 0.75 - decibels).abs() <= 1.0, "{volume}");
        }
        assert_eq!([softening(255), softening(0)], [0, MUTE]);
    }
}
