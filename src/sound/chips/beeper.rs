//! The PC speaker as a chip of one channel. Its two registers are the low and the high byte of the
//! wave's length in timer counts, and the second sets it going.

use super::cpu::{PLAY_SN76489_EFFECT, speaker_port, write_speaker};
use super::desk::{Chip, ChipRegisters, Desk, MUTE, Role, Softening, Steps, Tables};
use super::log::Write;
use crate::sound::player::format;
use crate::sound::tone::{self, User};
use crate::sound::{Audio, Device};
use crate::sys::Global;

static SOFTENINGS: [Global<Softening>; 1] = [Global::new(MUTE)];
static MUSIC: [Global<u8>; 2] = [const { Global::new(0) }; _];
static EFFECTS: [Global<u8>; 2] = [const { Global::new(0) }; _];

/// With no steps, the SN76489's routine for effects passes writes on as they are.
pub static DESK: Desk = Desk::new(
    &Beeper,
    (write_speaker, 0),
    PLAY_SN76489_EFFECT,
    1,
    Tables {
        channel_of: &[0, 0],
        steps: &[],
        softenings: &SOFTENINGS,
        music: &MUSIC,
        effects: &EFFECTS,
    },
);

struct Beeper;

impl Chip for Beeper {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        DESK.port.set(speaker_port());
        (format == format::SPEAKER_LOG && audio.allows(Device::Speaker)).then_some(Device::Speaker)
    }

    fn moved(&self, write: Write, _: Steps) -> Write {
        write
    }

    fn role_of(&self, _: u8) -> Role {
        Role::Other
    }

    fn write_levels(&self, _: u8, _: ChipRegisters, _: Softening) {}

    fn restore(&self, _: u8, copy: ChipRegisters, _: Softening, _: bool) {
        tone::set(User::Audio, u16::from_le_bytes([copy.get(0, 0), copy.get(0, 1)]));
    }

    fn silence(&self, _: u8) {
        tone::set(User::Audio, 0);
    }
}
