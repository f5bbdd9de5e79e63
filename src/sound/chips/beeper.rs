//! The PC speaker as a chip of one channel. Its two registers are the low and the high byte of the
//! wave's length in timer counts, and the second sets it going.

use super::desk::{Channel, Chip, Desk, Registers, Role, Softening};
use super::log::Write;
use crate::sound::player::format;
use crate::sound::tone::{self, User};
use crate::sound::{Audio, Device};
use crate::sys::Global;

static CHANNELS: [Channel; 1] = [Channel::new()];
static MUSIC: [Global<u8>; 2] = [const { Global::new(0) }; _];
static EFFECTS: [Global<u8>; 2] = [const { Global::new(0) }; _];
static LOW_BYTE: Global<u8> = Global::new(0);

pub static DESK: Desk = Desk::new(&Beeper, write, &CHANNELS, 1, [&MUSIC, &EFFECTS]);

extern "C" fn write(write: Write, _port: u16) {
    match write.register() {
        0 => LOW_BYTE.set(write.value()),
        _ => tone::set(User::Audio, u16::from_le_bytes([LOW_BYTE.get(), write.value()])),
    }
}

struct Beeper;

impl Chip for Beeper {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        (format == format::SPEAKER_LOG && audio.allows(Device::Speaker)).then_some(Device::Speaker)
    }

    fn channel_of(&self, _: u8, _: u8) -> u8 {
        0
    }

    fn moved(&self, write: Write, _: u8) -> Write {
        write
    }

    fn role_of(&self, _: u8) -> Role {
        Role::Other
    }

    fn write_levels(&self, _: u8, _: Registers, _: Softening) {}

    fn restore(&self, _: u8, copy: Registers, _: bool) {
        tone::set(User::Audio, u16::from_le_bytes([copy.get(0, 0), copy.get(0, 1)]));
    }

    fn silence(&self, _: u8) {
        tone::set(User::Audio, 0);
    }
}
