//! DEMO's music and its chime.

use anyhow::Result;
use dosbox::{Card, Key, Machine, Script, Sound};

use super::demo::stops;
use crate::listening::{self, Setup};
use crate::support::machine;

const TUNE: &str = "programs/src/bin/demo/sounds/tour.mml";
const CHIME: &str = "programs/src/bin/demo/sounds/chime.wav";
const SOURCE: &str = "programs/src/bin/demo/soundtrack.rs";

/// Records the tune's opening, and then a key that goes on to the next stop.
fn record(machine: Machine, line: &str) -> Result<Sound> {
    let script = Script::new().wait_for_mode().wait_ms(5800).press(Key::Space).wait_ms(1000);
    let run = machine.record_sound(|it| it.command_with(line, script.press(Key::Esc))).run()?;
    assert!(!stops(&run[0]).is_empty());
    run.sound(0)
}

fn pc(test: &str, adapter: &str) -> Machine {
    machine(&format!("demo-sound-{test}"), &["demo"]).adapter(adapter).cycles(10_000)
}

fn check(setup: Setup) -> Result<()> {
    let sound = record(setup.fit(pc(&format!("{setup:?}"), setup.adapter())), "DEMO")?;
    listening::check_tune(&sound, TUNE)?;
    match setup {
        Setup::Blaster => listening::check_samples(&sound, CHIME),
        _ => listening::check_effect_notes(&sound, SOURCE, "CHIME"),
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn demo_has_music_and_a_chime_on_an_adlib_a_sound_blaster_and_a_tandy() -> Result<()> {
    Setup::ALL.into_iter().try_for_each(check)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_speaker_plays_the_melody_where_there_is_no_card() -> Result<()> {
    let sound = record(pc("speaker", "vgaonly").card(Card::None), "DEMO")?;
    listening::check_voices(&sound, TUNE, 1)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_quiet_switch_gives_silence() -> Result<()> {
    let sound = record(pc("quiet", "vgaonly").card(Card::Sb2), "DEMO /quiet")?;
    assert!(sound.frames().iter().all(|frame| frame[0].unsigned_abs() < 4));
    Ok(())
}
