//! The PC speaker's one square wave, and who gets it.

use crate::sys::{Global, ports};
use crate::time::ticker;

const TONE_COUNTER: u16 = 0x42;
/// Channel 2, both bytes, square wave.
const TONE_MODE: u8 = 0xB6;
pub const SYSTEM_PORT: u16 = 0x61;
const SPEAKER_ON: u8 = 0x03;

/// Those who can want a tone. Each is heard only while those before it want none.
#[derive(Clone, Copy)]
pub enum User {
    Speaker,
    Audio,
}

/// asm/i8086/chips.asm has these fields too.
#[repr(C)]
pub struct Tone {
    wanted: [Global<u16>; 2],
    /// The wave that the speaker has now.
    sounding: Global<u16>,
    /// The half of a wave that a log has written first.
    pub low_byte: Global<u8>,
}

pub static TONE: Tone = Tone {
    wanted: [const { Global::new(0) }; 2],
    sounding: Global::new(0),
    low_byte: Global::new(0),
};

/// Asks for a wave of that many timer counts, or with 0 for none. Call it with interrupts off.
pub fn set(user: User, wave: u16) {
    TONE.wanted[user as usize].set(wave);
    let wave = match TONE.wanted[User::Speaker as usize].get() {
        0 => TONE.wanted[User::Audio as usize].get(),
        wave => wave,
    };
    let before = TONE.sounding.replace(wave);
    if before == wave {
        return;
    }
    // SAFETY: channel 2 and these two bits of the port drive nothing but the speaker.
    unsafe {
        if before == 0 {
            // Only now, since setting the mode restarts the wave with a click.
            ports::write(ticker::CONTROL, TONE_MODE);
        }
        let others = ports::read(SYSTEM_PORT) & !SPEAKER_ON;
        if wave != 0 {
            ports::write(TONE_COUNTER, wave as u8);
            ports::write(TONE_COUNTER, (wave >> 8) as u8);
        }
        ports::write(SYSTEM_PORT, if wave == 0 { others } else { others | SPEAKER_ON });
    }
}
