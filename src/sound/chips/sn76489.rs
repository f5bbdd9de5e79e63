//! The SN76489 of the PCjr and the Tandy 1000.
//!
//! The chip takes bytes, not registers. A log gives each channel four, so that the bytes can be
//! kept: the tone's first and second byte, the level's byte, and one that is not used.

use super::cpu::{PLAY_SN76489_EFFECT, write_sn76489};
use super::desk::{Chip, ChipRegisters, Desk, MUTE, Role, Softening, Steps, Tables};
use super::log::Write;
use crate::sound::player::format;
use crate::sound::tone::SYSTEM_PORT;
use crate::sound::{Audio, Device};
use crate::sys::model::{self, Model};
use crate::sys::real::{self, Registers};
use crate::sys::{Global, ports, without_interrupts};

const USUAL_PORT: u16 = 0xC0;
/// On the Tandys that have an AT's second DMA controller at the usual port.
const LATE_PORT: u16 = 0x1E0;
/// The bits of the system port that connect this chip to the loudspeaker.
const SOURCE_IS_CHIP: u8 = 0x60;
const NOISE: u8 = 3;
const LEVEL: u8 = 2;
const SILENT: u8 = 0x0F;

static CHANNEL_OF: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
/// The step of the registers, and the bits that name the channel in a byte.
static STEPS: [Steps; 3] = [Steps(0, 0), Steps(4, 0x20), Steps(8, 0x40)];
static SOFTENINGS: [Global<Softening>; 4] = [const { Global::new(MUTE) }; _];
static MUSIC: [Global<u8>; 16] = [const { Global::new(0) }; _];
static EFFECTS: [Global<u8>; 16] = [const { Global::new(0) }; _];
/// The system port's choice of source before the chip was opened, while it is open.
static SOURCE_BEFORE: Global<Option<u8>> = Global::new(None);

pub static DESK: Desk = Desk::new(
    &Sn76489,
    (write_sn76489, USUAL_PORT),
    PLAY_SN76489_EFFECT,
    0b111,
    Tables {
        channel_of: &CHANNEL_OF,
        steps: &STEPS,
        softenings: &SOFTENINGS,
        music: &MUSIC,
        effects: &EFFECTS,
    },
);

/// The chip cannot be read, so this goes by the machine's model, and touches no port.
pub fn find() -> Option<u16> {
    if model::model() != Model::Other {
        return Some(USUAL_PORT);
    }
    // SAFETY: a Tandy's BIOS only reports the port of its DAC, which is four after the chip's.
    let dac =
        model::has_tandy_rom().then(|| unsafe { real::interrupt(0x1A, &Registers::ax(0x8100)) }.ax);
    (dac == Some(LATE_PORT + 4)).then_some(LATE_PORT)
}

/// Silences the chip, sets the system port's choice of source, and returns the earlier choice.
fn switch_source(source: u8) -> u8 {
    without_interrupts(|| {
        (0..=NOISE).for_each(|channel| Sn76489.silence(channel));
        // SAFETY: on these machines the two bits choose what is heard, and nothing else changes.
        unsafe {
            let before = ports::read(SYSTEM_PORT);
            ports::write(SYSTEM_PORT, before & !SOURCE_IS_CHIP | source);
            before & SOURCE_IS_CHIP
        }
    })
}

fn send_level(channel: u8, level: u8) {
    DESK.send(0, Write::new(4 * channel + LEVEL, 0x90 | channel << 5 | level));
}

struct Sn76489;

impl Chip for Sn76489 {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        if format != format::SN76489_LOG || !audio.allows(Device::Tandy) {
            return None;
        }
        if SOURCE_BEFORE.get().is_none() {
            DESK.port.set(find()?);
            SOURCE_BEFORE.set(Some(switch_source(SOURCE_IS_CHIP)));
            audio.close_with(|| _ = SOURCE_BEFORE.replace(None).map(switch_source));
        }
        Some(Device::Tandy)
    }

    fn moved(&self, write: Write, steps: Steps) -> Write {
        // A tone's second byte names no channel.
        let name = if write.value() & 0x80 == 0 { 0 } else { steps.1 };
        Write::new(write.register() + steps.0, write.value() | name)
    }

    fn role_of(&self, register: u8) -> Role {
        if register % 4 == LEVEL { Role::Level } else { Role::Other }
    }

    fn write_levels(&self, channel: u8, copy: ChipRegisters, softening: Softening) {
        // The chip's steps are 2 dB.
        let level = (copy.get(0, 4 * channel + LEVEL) & SILENT) + (softening * 3 + 4) / 8;
        send_level(channel, level.min(SILENT));
    }

    fn restore(&self, channel: u8, copy: ChipRegisters, softening: Softening, _: bool) {
        self.write_levels(channel, copy, softening);
        let first = 4 * channel;
        for register in first..first + if channel == NOISE { 1 } else { 2 } {
            DESK.send(0, Write::new(register, copy.get(0, register)));
        }
    }

    fn silence(&self, channel: u8) {
        send_level(channel, SILENT);
    }
}
