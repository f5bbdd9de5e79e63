//! Sharing a chip's channels between the music and the effects.
//!
//! Each of the two writes to a copy of the registers of its own. A channel follows the copy of an
//! effect while one holds it, and otherwise the music's. Call all methods with interrupts off.

use super::log::{Write, head};
use crate::sound::{Audio, Device};
use crate::sys::Global;
use crate::time::ticker::QuickRoutine;

/// How much softer than written something plays, in steps of 0.75 dB.
pub type Softening = u8;

pub const MUTE: Softening = Softening::MAX;

/// The softening for a volume from 0 to 255. Half the volume is 6 dB, and so eight steps.
pub fn softening(volume: u8) -> Softening {
    let (mut volume, mut steps) = (volume, 7);
    while (1..0x80).contains(&volume) {
        (volume, steps) = (volume << 1, steps + 8);
    }
    if volume == 0 { MUTE } else { steps - (volume >> 4 & 7) }
}

/// Writes to a chip at a port.
pub type Writer = unsafe extern "C" fn(Write, u16);

/// Two numbers by which a chip turns a write to channel 0 into one to another channel.
#[derive(Clone, Copy)]
#[repr(C, align(2))]
pub struct Steps(pub u8, pub u8);

impl Steps {
    pub const NONE: Self = Self(0, 0);
}

/// The channel of a register that all share. The assembly shifts by it, and a 286 takes 32 as 0.
pub const SHARED: u8 = 31;

/// What the music or the effects have written, before any softening.
#[derive(Clone, Copy)]
pub struct ChipRegisters(pub &'static [Global<u8>]);

impl ChipRegisters {
    #[inline(always)]
    pub fn get(self, bank: u8, register: u8) -> u8 {
        self.cell(bank, register).map_or(0, Global::get)
    }

    pub fn set(self, bank: u8, write: Write) {
        self.cell(bank, write.register()).inspect(|cell| cell.set(write.value()));
    }

    /// All the registers of one of an OPL's banks.
    #[inline(always)]
    pub fn bank(self, bank: u8) -> Option<&'static [Global<u8>; 256]> {
        self.0.as_chunks().0.get(usize::from(bank))
    }

    #[inline(always)]
    fn cell(self, bank: u8, register: u8) -> Option<&'static Global<u8>> {
        self.0.get(usize::from(u16::from_le_bytes([register, bank])))
    }
}

/// What a desk needs to know of its chip.
pub trait Chip: Sync {
    /// As [`Player::open`](crate::sound::player::Player::open).
    fn open(&self, audio: &Audio, format: u8) -> Option<Device>;

    /// Turns a write to channel 0 into one to the channel that has those `steps`.
    fn moved(&self, write: Write, steps: Steps) -> Write;

    /// How a register bears on its channel's loudness.
    fn role_of(&self, register: u8) -> Role;

    /// Writes the channel's levels from `copy`.
    fn write_levels(&self, channel: u8, copy: ChipRegisters, softening: Softening);

    /// Writes all of the channel from `copy`. A note that is held starts again if `strikes`.
    fn restore(&self, channel: u8, copy: ChipRegisters, softening: Softening, strikes: bool);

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

/// The tables of a chip's desk.
pub struct Tables {
    /// The channel of each register of the first bank, or [`SHARED`].
    pub channel_of: &'static [u8],
    /// For each channel that an effect can move to.
    pub steps: &'static [Steps],
    /// For each channel, how softly the music is to be heard there. All start as [`MUTE`].
    pub softenings: &'static [Global<Softening>],
    pub music: &'static [Global<u8>],
    pub effects: &'static [Global<u8>],
}

/// One chip, and who has its channels. asm/i8086/chips.asm has the first seven fields too. Each
/// mask has a bit for each of the first 16 channels.
#[repr(C)]
pub struct Desk {
    pub write: Global<Writer>,
    /// The port of the first bank. That of the second is two further.
    pub port: Global<u16>,
    first_music_register: &'static Global<u8>,
    first_effect_register: &'static Global<u8>,
    channel_of_first_register: &'static u8,
    /// The channels that effects hold.
    pub held: Global<u16>,
    /// The bits of a head that mark a batch of music which may write to one of those.
    contested: Global<u8>,
    /// The channels that the music uses.
    pub used: Global<u16>,
    /// The channels that the music lends, or with no music the melodic ones.
    pub lent: Global<u16>,
    /// The channels that have the instrument of a voice that is ready there.
    pub intact: Global<u16>,
    melodic: u16,
    pub play_effect: Option<QuickRoutine>,
    pub chip: &'static dyn Chip,
    channel_of: &'static [u8],
    steps: &'static [Steps],
    softenings: &'static [Global<Softening>],
    pub music: ChipRegisters,
    pub effects: ChipRegisters,
}

impl Desk {
    /// Effects play on the `melodic` channels while there is no music.
    pub const fn new(
        chip: &'static dyn Chip,
        (write, port): (Writer, u16),
        play_effect: Option<QuickRoutine>,
        melodic: u16,
        Tables { channel_of, steps, softenings, music, effects }: Tables,
    ) -> Self {
        Self {
            write: Global::new(write),
            port: Global::new(port),
            first_music_register: &music[0],
            first_effect_register: &effects[0],
            channel_of_first_register: &channel_of[0],
            held: Global::new(0),
            contested: Global::new(0),
            used: Global::new(0),
            lent: Global::new(melodic),
            intact: Global::new(0),
            melodic,
            play_effect,
            chip,
            channel_of,
            steps,
            softenings,
            music: ChipRegisters(music),
            effects: ChipRegisters(effects),
        }
    }

    /// The function that writes to the chip, and the port of that bank.
    #[inline(always)]
    pub fn writer(&self, bank: u8) -> (Writer, u16) {
        (self.write.get(), self.port.get() + 2 * u16::from(bank))
    }

    /// Writes to the chip, which must be open.
    #[inline(always)]
    pub fn send(&self, bank: u8, write: Write) {
        let (writer, port) = self.writer(bank);
        // SAFETY: an open chip has that port, only an OPL3 has a second bank, and interrupts are off.
        unsafe { writer(write, port) }
    }

    /// How many channels, from 0 on, an effect can move to.
    pub fn movable_channels(&self) -> u8 {
        self.steps.len() as u8
    }

    #[inline(always)]
    pub fn steps_to(&self, channel: u8) -> Steps {
        self.steps.get(usize::from(channel)).map_or(Steps::NONE, |steps| *steps)
    }

    /// A register that all channels share gives a number past the last.
    fn channel_of(&self, bank: u8, write: Write) -> u8 {
        let channel = self.channel_of.get(usize::from(write.register())).map_or(SHARED, |it| *it);
        // A bank has nine channels.
        if bank != 0 && channel < 9 { channel + 9 } else { channel }
    }

    fn is_held(&self, channel: u8) -> bool {
        channel < 16 && self.held.get() >> channel & 1 != 0
    }

    /// How softly the music is to be heard on a channel while no effect holds it.
    fn softening_of(&self, channel: u8) -> Softening {
        self.softenings.get(usize::from(channel)).map_or(0, Global::get)
    }

    /// Notes a write in `copy`, and passes it on with that `softening`.
    pub fn play(&self, copy: ChipRegisters, softening: Softening, bank: u8, write: Write) {
        copy.set(bank, write);
        if softening == MUTE {
            return;
        }
        let role = if softening == 0 { Role::Other } else { self.chip.role_of(write.register()) };
        if role != Role::Level {
            self.send(bank, write);
        }
        if role != Role::Other {
            self.chip.write_levels(self.channel_of(bank, write), copy, softening);
        }
    }

    /// Notes a write of the music's, and passes it on if its channel is heard.
    pub fn play_music(&self, bank: u8, write: Write) {
        let channel = self.channel_of(bank, write);
        let softening = if self.is_held(channel) { MUTE } else { self.softening_of(channel) };
        self.play(self.music, softening, bank, write);
    }

    /// Brings a channel that follows `copy` from one softening to another. If it was mute, a note
    /// that is held starts again if `strikes`.
    #[inline(always)]
    pub fn adjust(
        &self,
        channel: u8,
        copy: ChipRegisters,
        [from, to]: [Softening; 2],
        strikes: bool,
    ) {
        match (from, to) {
            _ if from == to => {}
            (_, MUTE) => self.chip.silence(channel),
            (MUTE, _) => self.chip.restore(channel, copy, to, strikes),
            _ => self.chip.write_levels(channel, copy, to),
        }
    }

    /// Says how softly the music wants a channel. If it `is_starting`, it is about to write all of
    /// the channel's registers itself.
    pub fn soften_music(&self, channel: u8, softening: Softening, is_starting: bool) {
        let Some(wanted) = self.softenings.get(usize::from(channel)) else { return };
        let before = wanted.replace(softening);
        if !self.is_held(channel) {
            self.adjust(
                channel,
                self.music,
                [before, if is_starting { MUTE } else { softening }],
                true,
            );
        }
    }

    /// Has the music heard again on a channel that an effect has left silent.
    pub fn give_back(&self, channel: u8, strikes: bool) {
        self.adjust(channel, self.music, [MUTE, self.softening_of(channel)], strikes);
    }

    /// Says which channels the music uses and which it lends, or that there is no music.
    pub fn set_music(&self, used_and_lent: Option<(u16, u16)>) {
        let (used, lent) = used_and_lent.unwrap_or((0, self.melodic));
        self.used.set(used);
        self.lent.set(lent);
        self.intact.set(self.intact.get() & !used);
        self.review();
    }

    /// Works out `contested`, after a change to the music or to which of its channels are held.
    pub fn review(&self) {
        self.contested.set(match self.held.get() & self.used.get() {
            0 => 0,
            taken if taken & !self.lent.get() == 0 => head::LENT,
            _ => head::COUNT,
        });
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
