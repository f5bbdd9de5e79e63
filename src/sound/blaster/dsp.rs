//! The card's digital sound processor and its mixer chip. No wait here is endless.

use crate::sys::ports;
use crate::sys::real::bios_word;

const MIXER_INDEX: u16 = 4;
const MIXER_DATA: u16 = 5;
const RESET: u16 = 6;
const READ_DATA: u16 = 0xA;
const WRITE: u16 = 0xC;
/// Reading it also acknowledges an 8-bit transfer's interrupt.
const READ_STATUS: u16 = 0xE;
const ACKNOWLEDGE_16_BIT: u16 = 0xF;
/// In the read status it means that a byte waits, and in the write status that the DSP is busy.
const FLAG: u8 = 0x80;
const READY: u8 = 0xAA;

pub const PLAY_ONCE: u8 = 0x14;
pub const PLAY_REPEATEDLY: u8 = 0x1C;
pub const SET_RATE: u8 = 0x41;
pub const SET_BLOCK_LENGTH: u8 = 0x48;
pub const PLAY_REPEATEDLY_AT_HIGH_SPEED: u8 = 0x90;
pub const PAUSE: u8 = 0xD0;
const SET_TIME_CONSTANT: u8 = 0x40;
const SPEAKER_ON: u8 = 0xD1;
const GET_VERSION: u8 = 0xE1;

/// The microseconds for each byte at 21.7 kHz, which every DSP can keep up without high speed.
pub const SHORTEST_PERIOD: u8 = 46;

/// The DSP at a base port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dsp(pub u16);

impl Dsp {
    /// Stops all that the DSP does, and says whether there is one.
    pub fn reset(self) -> bool {
        // In high-speed mode, the first reset only ends that mode.
        (0..2).all(|_| {
            self.put(RESET, 1);
            // The pulse must last 3 microseconds, and a read takes about one.
            (0..8).for_each(|_| _ = self.get(RESET));
            self.put(RESET, 0);
            wait_for(2, &mut || self.has_byte() && self.get(READ_DATA) == READY)
        })
    }

    /// The major and minor version.
    pub fn version(self) -> Option<(u8, u8)> {
        let read = || wait_for(2, &mut || self.has_byte()).then(|| self.get(READ_DATA));
        self.write(GET_VERSION);
        Some((read()?, read()?))
    }

    /// Connects the output, which takes an early card over a tenth of a second.
    pub fn turn_speaker_on(self) {
        self.write(SPEAKER_ON);
        wait_for(4, &mut || self.is_free());
    }

    /// Sets the microseconds from one byte to the next.
    pub fn set_period(self, microseconds: u8) {
        self.write(SET_TIME_CONSTANT);
        self.write(microseconds.wrapping_neg());
    }

    /// Writes `command`, and then a length of `samples` in the DSP's form.
    pub fn write_with_length(self, command: u8, samples: u16) {
        self.write(command);
        self.write((samples - 1) as u8);
        self.write(((samples - 1) >> 8) as u8);
    }

    /// Starts a transfer of a Sound Blaster 16: of signed words or of unsigned bytes.
    pub fn play_on_sb16(self, is_16_bit: bool, is_stereo: bool, repeats: bool, samples: u16) {
        const AUTO_INIT_WITH_FIFO: u8 = 6;
        const STEREO: u8 = 0x20;
        let (command, mode) = if is_16_bit { (0xB0, 0x10) } else { (0xC0, 0) };
        self.write(command | if repeats { AUTO_INIT_WITH_FIFO } else { 0 });
        self.write_with_length(mode | if is_stereo { STEREO } else { 0 }, samples);
    }

    /// Writes a command or an argument. It is lost if the DSP stays busy for some milliseconds.
    pub fn write(self, byte: u8) {
        if (0..4096_u16).any(|_| self.is_free()) {
            self.put(WRITE, byte);
        }
    }

    /// Lowers the card's interrupt line. Before the Sound Blaster 16, both ports are the same.
    pub fn acknowledge(self) {
        self.get(READ_STATUS);
        self.get(ACKNOWLEDGE_16_BIT);
    }

    pub fn mixer_register(self, index: u8) -> u8 {
        self.put(MIXER_INDEX, index);
        self.get(MIXER_DATA)
    }

    pub fn set_mixer_register(self, index: u8, value: u8) {
        self.put(MIXER_INDEX, index);
        self.put(MIXER_DATA, value);
    }

    fn has_byte(self) -> bool {
        self.get(READ_STATUS) & FLAG != 0
    }

    fn is_free(self) -> bool {
        self.get(WRITE) & FLAG == 0
    }

    fn get(self, offset: u16) -> u8 {
        // SAFETY: the port is in the range that sound cards have, and a read moves no memory.
        unsafe { ports::read(self.0 + offset) }
    }

    fn put(self, offset: u16, value: u8) {
        // SAFETY: the port is in the range that sound cards have, and their DMA only reads memory.
        unsafe { ports::write(self.0 + offset, value) }
    }
}

/// Polls until `is_done`, which must read a port, or until the BIOS's clock has ticked `ticks` times.
/// If that clock stands still, the reads themselves measure the time, at a microsecond or more each.
pub fn wait_for(mut ticks: u8, is_done: &mut dyn FnMut() -> bool) -> bool {
    const TICKS: u8 = 0x6C;
    const MOST_POLLS: u32 = 500_000;
    let mut time = bios_word(TICKS);
    for _ in 0..MOST_POLLS {
        if is_done() {
            return true;
        }
        let now = bios_word(TICKS);
        ticks -= u8::from(core::mem::replace(&mut time, now) != now);
        if ticks == 0 {
            break;
        }
    }
    false
}

/// The period of at least `shortest` microseconds that comes nearest to `hertz`.
pub fn period_for(hertz: u32, shortest: u8) -> u8 {
    let hertz = hertz.max(4000);
    (((1_000_000 + hertz / 2) / hertz) as u8).max(shortest)
}
