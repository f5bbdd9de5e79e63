//! The OPL2 and the OPL3: finding one, owning it, and what its registers mean.

use super::cpu::{PLAY_OPL_EFFECT, choose_opl_writer, write_opl};
use super::desk::{Chip, ChipRegisters, Desk, MUTE, Role, SHARED, Softening, Steps, Tables};
use super::log::Write;
use crate::sound::player::format;
use crate::sound::{Audio, Device};
use crate::sys::{Global, ports, without_interrupts};

const PORT: u16 = 0x388;

const TEST: u8 = 0x01;
const TIMER_1: u8 = 0x02;
const TIMERS: u8 = 0x04;
const NOTE_SELECT: u8 = 0x08;
const CHARACTER: u8 = 0x20;
const LEVEL: u8 = 0x40;
const ATTACK_DECAY: u8 = 0x60;
const SUSTAIN_RELEASE: u8 = 0x80;
const FREQUENCY: u8 = 0xA0;
const KEY: u8 = 0xB0;
const RHYTHM: u8 = 0xBD;
const CONNECTION: u8 = 0xC0;
const WAVEFORM: u8 = 0xE0;
/// These two are in the second bank.
const FOUR_OPERATORS: u8 = 0x04;
const OPL3_MODE: u8 = 0x05;

const WAVEFORMS_ON: u8 = 0x20;
const KEY_ON: u8 = 0x20;
const RHYTHM_ON: u8 = 0x20;
const FASTEST_RELEASE: u8 = 0x0F;
const SOFTEST: u8 = 0x3F;
/// Status reads that last as long as the fastest release: 2.4 ms, at 0.66 µs or more for each.
const READS_IN_A_RELEASE: u16 = 3700;

/// Each channel's first operator. Its second is three further.
const OPERATORS: [u8; 9] = [0, 1, 2, 8, 9, 10, 16, 17, 18];
/// The rhythm register counts as a channel after those of both banks.
const DRUMS: u8 = 18;

/// The registers of channel 0's operators, with the levels first.
static RESTORED: [u8; 10] = [
    LEVEL,
    LEVEL + 3,
    CHARACTER,
    CHARACTER + 3,
    ATTACK_DECAY,
    ATTACK_DECAY + 3,
    SUSTAIN_RELEASE,
    SUSTAIN_RELEASE + 3,
    WAVEFORM,
    WAVEFORM + 3,
];
static CHANNEL_OF: [u8; 256] = {
    let (mut table, mut channel) = ([SHARED; 256], 0);
    while channel < OPERATORS.len() {
        let mut group = CHARACTER as usize;
        while group < table.len() {
            if group >= FREQUENCY as usize && group < WAVEFORM as usize {
                table[group + channel] = channel as u8;
                group += 0x10;
            } else {
                table[group + OPERATORS[channel] as usize] = channel as u8;
                table[group + OPERATORS[channel] as usize + 3] = channel as u8;
                group += 0x20;
            }
        }
        channel += 1;
    }
    table[RHYTHM as usize] = DRUMS;
    table
};
/// The step of an operator's registers, and that of the channel's own.
static STEPS: [Steps; 9] = {
    let (mut table, mut channel) = ([Steps::NONE; 9], 0);
    while channel < table.len() {
        table[channel] = Steps(OPERATORS[channel], channel as u8);
        channel += 1;
    }
    table
};
static SOFTENINGS: [Global<Softening>; 19] = [const { Global::new(MUTE) }; _];
static MUSIC: [Global<u8>; 512] = [const { Global::new(0) }; _];
static EFFECTS: [Global<u8>; 256] = [const { Global::new(0) }; _];

/// Effects keep off the three channels that drums may use.
pub static DESK: Desk = Desk::new(
    &Opl,
    (write_opl, PORT),
    PLAY_OPL_EFFECT,
    0b11_1111,
    Tables {
        channel_of: &CHANNEL_OF,
        steps: &STEPS,
        softenings: &SOFTENINGS,
        music: &MUSIC,
        effects: &EFFECTS,
    },
);

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Nobody,
    Audio,
    Program,
}

pub static OWNER: Global<Owner> = Global::new(Owner::Nobody);
/// What [`find`] has found, once it has looked.
static FOUND: Global<Option<Option<Device>>> = Global::new(None);

/// Writes to a register. Only an OPL3 has a second bank; on an OPL2 it is the first again.
pub fn write(bank: u8, register: u8, value: u8) {
    // SAFETY: these ports are an AdLib's or nobody's, and interrupts are off.
    without_interrupts(|| unsafe {
        write_opl(Write::new(register, value), PORT + 2 * u16::from(bank & 1))
    });
}

fn status() -> u8 {
    // SAFETY: the port is an AdLib's or nobody's, and reading it changes nothing.
    unsafe { ports::read(PORT) }
}

/// Returns [`Device::Adlib`] or [`Device::Opl3`] if the timer of such a chip answers.
pub fn find() -> Option<Device> {
    FOUND.get().unwrap_or_else(|| {
        let stop_timers = || [0x60, 0x80].into_iter().for_each(|value| write(0, TIMERS, value));
        stop_timers();
        let at_rest = status();
        write(0, TIMER_1, 0xFF);
        write(0, TIMERS, 0x21);
        // It takes 80 µs. Reads last long enough on any CPU, where a counted loop would not.
        let has_run = at_rest & 0xE0 == 0 && (0..1000).any(|_| status() & 0xE0 == 0xC0);
        stop_timers();
        let found = has_run.then_some(if at_rest & 6 == 0 { Device::Opl3 } else { Device::Adlib });
        FOUND.set(Some(found));
        found
    })
}

/// Ends every note, whoever started it, and leaves an OPL3 acting as an OPL2.
pub fn quieten() {
    let is_opl3 = find() == Some(Device::Opl3);
    if is_opl3 {
        write(1, OPL3_MODE, 1);
    }
    for channel in 0..if is_opl3 { DRUMS } else { 9 } {
        let (bank, number, first) = place_of(channel);
        silence(number, first, |it| write(bank, it.register(), it.value()));
    }
    reset();
}

#[inline(always)]
fn silence(number: u8, first: u8, send: impl Fn(Write)) {
    send(Write::new(SUSTAIN_RELEASE + first, FASTEST_RELEASE));
    send(Write::new(SUSTAIN_RELEASE + first + 3, FASTEST_RELEASE));
    send(Write::new(KEY + number, 0));
}

/// Resets the registers that all channels share.
fn reset() {
    write(0, RHYTHM, 0);
    // A note that has not died away yet would last for ever if its release were then set to 0.
    wait_for_release();
    write(0, TEST, WAVEFORMS_ON);
    write(0, NOTE_SELECT, 0);
    if find() == Some(Device::Opl3) {
        write(1, FOUR_OPERATORS, 0);
        write(1, OPL3_MODE, 0);
    }
}

/// The bank, the number within it, and the first operator.
#[inline(always)]
fn place_of(channel: u8) -> (u8, u8, u8) {
    let (bank, number) = if channel < 9 { (0, channel) } else { (1, channel - 9) };
    (bank, number, OPERATORS.get(usize::from(number)).copied().unwrap_or(0))
}

/// Whether each of a channel's operators is heard, rather than shaping another.
fn carriers(copy: ChipRegisters, bank: u8, number: u8) -> [bool; 2] {
    let is_additive = |number: u8| copy.get(bank, CONNECTION + number) & 1 != 0;
    let pair = if number < 3 { number } else { number - 3 };
    let pairs = if copy.get(1, OPL3_MODE) & 1 == 0 { 0 } else { copy.get(1, FOUR_OPERATORS) };
    if number < 6 && pairs >> (3 * bank + pair) & 1 != 0 {
        let (first, second) = (is_additive(pair), is_additive(pair + 3));
        if number < 3 { [first, !first && second] } else { [first && second, true] }
    } else if bank == 0 && number >= 6 && copy.get(0, RHYTHM) & RHYTHM_ON != 0 {
        [number > 6, true]
    } else {
        [is_additive(number), true]
    }
}

struct Opl;

impl Chip for Opl {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        let needed = match format {
            format::OPL2_LOG => Device::Adlib,
            format::OPL3_LOG => Device::Opl3,
            _ => return None,
        };
        if !audio.allows(needed) || OWNER.get() == Owner::Program || find() < Some(needed) {
            return None;
        }
        if OWNER.replace(Owner::Audio) == Owner::Nobody {
            // SAFETY: the chip has been found at that port, and `audio` has a ticker.
            DESK.write.set(unsafe { choose_opl_writer(PORT) });
            quieten();
            audio.close_with(|| {
                quieten();
                OWNER.set(Owner::Nobody);
            });
        }
        Some(needed)
    }

    fn moved(&self, write: Write, steps: Steps) -> Write {
        let is_of_channel = (FREQUENCY..WAVEFORM).contains(&write.register());
        Write::new(write.register() + if is_of_channel { steps.1 } else { steps.0 }, write.value())
    }

    fn role_of(&self, register: u8) -> Role {
        match register {
            LEVEL..ATTACK_DECAY => Role::Level,
            CONNECTION..WAVEFORM => Role::Wiring,
            _ => Role::Other,
        }
    }

    fn write_levels(&self, channel: u8, copy: ChipRegisters, softening: Softening) {
        if channel == DRUMS {
            return;
        }
        let (bank, number, first) = place_of(channel);
        let carriers = if softening == 0 { [false; 2] } else { carriers(copy, bank, number) };
        for (register, is_carrier) in [(first, carriers[0]), (first + 3, carriers[1])] {
            let value = copy.get(bank, LEVEL + register);
            let level = ((value & SOFTEST) + if is_carrier { softening } else { 0 }).min(SOFTEST);
            DESK.send(bank, Write::new(LEVEL + register, value & !SOFTEST | level));
        }
    }

    fn restore(&self, channel: u8, copy: ChipRegisters, softening: Softening, strikes: bool) {
        if channel == DRUMS {
            return DESK.send(0, Write::new(RHYTHM, copy.get(0, RHYTHM)));
        }
        let (bank, number, first) = place_of(channel);
        let registers = if softening == 0 { &RESTORED } else { &RESTORED[2..] };
        if softening != 0 {
            self.write_levels(channel, copy, softening);
        }
        let (Some(copy), (write, port)) = (copy.bank(bank), DESK.writer(bank)) else { return };
        let written = |register: u8| Write::new(register, copy[usize::from(register)].get());
        let key = written(KEY + number).value() & if strikes { u8::MAX } else { !KEY_ON };
        // SAFETY: the chip is open, music has a second bank only on an OPL3, and interrupts are off.
        unsafe {
            for register in registers {
                write(written(register + first), port);
            }
            write(written(CONNECTION + number), port);
            write(written(FREQUENCY + number), port);
            write(Write::new(KEY + number, key), port);
        }
    }

    fn silence(&self, channel: u8) {
        if channel == DRUMS {
            // Leaving rhythm mode releases the drums too.
            return DESK.send(0, Write::new(RHYTHM, 0));
        }
        let (bank, number, first) = place_of(channel);
        silence(number, first, |write| DESK.send(bank, write));
    }

    fn reset(&self) {
        reset();
        DESK.music.set(1, Write::new(OPL3_MODE, 0));
    }
}

/// Waits for 2.6 ms by the chip's own timer, or for at least as long by reads if that never ends.
fn wait_for_release() {
    for (register, value) in [(TIMER_1, 0xE0), (TIMERS, 0x21)] {
        write(0, register, value);
    }
    _ = (0..READS_IN_A_RELEASE).any(|_| status() & 0x40 != 0);
    for value in [0x60, 0x80] {
        write(0, TIMERS, value);
    }
}
