//! One WAV file as a scale of bells, from left to right. Without a Sound Blaster it is silent.
#![no_std]
#![no_main]

use move2vid::prelude::*;

move2vid::assets! {
    BELL: Sound { from: "examples/bell.wav" }
}

/// A major scale, in 256ths of the recording's pitch.
const SCALE: [u16; 8] = [256, 287, 323, 342, 384, 431, 483, 512];

#[move2vid::main]
fn main() -> Result<()> {
    let (audio, clock) = (Audio::open()?, Clock::start()?);
    let bell = BELL.load(&audio)?;
    let mut latest = Effect::default();
    for (pitch, pan) in SCALE.into_iter().zip((-126..=126).step_by(36)) {
        latest = audio.play_with(&bell, Playback { pitch, pan, ..Playback::NORMAL });
        clock.sleep_millis(200);
    }
    while latest.is_playing() {
        clock.sleep_millis(50);
    }
    Ok(())
}
