//! More effects than there are voices, which take turns on the OPL's channels.

use alloc::vec::Vec;

use move2vid::prelude::*;
use test_programs::probe::pause;

// tests/emulator/chips/logs.rs has the rule that these follow.
move2vid::assets! {
    A: Sound { notes: "@(20 21 10 00 f0 e0 07 08 0 1 0) t150 ml o7 c16" }
    B: Sound { notes: "@(21 22 11 01 f1 e1 17 18 1 2 2) t150 ml o7 d16" }
    C: Sound { notes: "@(22 23 12 02 f2 e2 27 28 2 3 4) t150 ml o7 e16" }
    D: Sound { notes: "@(23 24 13 03 f3 e3 37 38 3 0 6) t150 ml o7 f16" }
    E: Sound { notes: "@(24 25 14 04 f4 e4 47 48 0 1 8) t150 ml o7 c16" }
    F: Sound { notes: "@(25 26 15 05 f5 e5 57 58 1 2 a) t150 ml o7 d16" }
    G: Sound { notes: "@(26 27 16 06 f6 e6 67 68 2 3 c) t150 ml o7 e16" }
    H: Sound { notes: "@(27 28 17 07 f7 e7 77 78 3 0 e) t150 ml o7 f16" }
}

/// Takes a step every 40 ms. A small letter plays that sound, and a capital plays it softly. A digit
/// starts music of that many channels, or for 0 stops it.
pub fn play(steps: &str) -> Result<()> {
    let (audio, mut sounds) = (Audio::open()?, Vec::new());
    for asset in &[A, B, C, D, E, F, G, H] {
        sounds.push(asset.load(&audio)?);
    }
    let (narrow, wide) = (super::TUNE.load(&audio)?, super::OPL2.load(&audio)?);
    for step in steps.bytes() {
        let sound = |first: u8| &sounds[usize::from(step - first)];
        match step {
            b'a'..=b'h' => _ = audio.play(sound(b'a')),
            b'A'..=b'H' => {
                _ = audio.play_with(sound(b'A'), Playback { volume: 128, ..Playback::NORMAL })
            }
            b'0' => audio.stop_music(),
            b'1' => audio.play_music(&narrow),
            b'9' => audio.play_music(&wide),
            _ => {}
        }
        pause(40);
    }
    Ok(())
}
