//! How much of the machine sound takes, for `./x bench`.

use move2vid::prelude::*;
use test_programs::probe::{emulated_micros, pause};

/// Twenty notes a second.
const ARPEGGIO: &[Note] = &[Note::new(440, 50), Note::new(554, 50), Note::new(659, 50)];
/// Two rounds of each piece's loop.
const MICROS: u32 = 6_000_000;

fn spin() -> u32 {
    let (start, mut rounds) = (emulated_micros(), 0);
    while emulated_micros() - start < MICROS {
        rounds += 1;
    }
    rounds
}

/// Prints the rounds of a busy loop on a quiet machine, and then beside the sound that is `named`.
pub fn print(named: &str) -> Result<()> {
    let quiet = spin();
    let busy = if let Some(state) = named.strip_prefix("speaker-") {
        let speaker = Speaker::open()?;
        speaker.play_music(if state == "idle" { &[] } else { ARPEGGIO });
        spin()
    } else {
        let audio = Audio::open()?;
        let music = super::piece(named).load(&audio)?;
        music.device().ok_or("the machine cannot play it")?;
        audio.play_music(&music);
        pause(1000);
        spin()
    };
    println!("{} {}", quiet, busy);
    Ok(())
}

/// Prints the microseconds that it takes to start an effect beside the music that is `named`.
pub fn print_start(named: &str) -> Result<()> {
    let audio = Audio::open()?;
    let (blip, music) = (super::BLIP.load(&audio)?, super::piece(named).load(&audio)?);
    music.device().ok_or("the machine cannot play it")?;
    audio.play_music(&music);
    // The least of several, in which no interrupt came.
    let least = |work: &dyn Fn()| {
        let time = |_| {
            pause(253);
            let start = emulated_micros();
            work();
            emulated_micros() - start
        };
        (0..8).map(time).min().unwrap_or(0)
    };
    println!("{}", least(&|| _ = audio.play(&blip)) - least(&|| {}));
    Ok(())
}
