//! The speaker and the AdLib, as the emulator's mixer records them.

use anyhow::Result;
use dosbox::{Command, Key, Run, Script, Sound};

use super::pc::{Pc, test_on};
use super::{assert_near, numbers, printed};

/// Runs `command`, and listens on for a while.
fn record(pc: Pc, test: &str, program: &str, command: impl Into<Command>) -> Result<Run> {
    pc.machine(test, &["timer", program])
        .record_sound(|machine| machine.command(command).command("TIMER pause 500"))
        .run()
}

/// Each tone is its pitch, its start after the first one's, and its length. No others may sound.
#[track_caller]
fn check(sound: &Sound, expected: &[[f64; 3]]) {
    let tones = sound.tones();
    assert_eq!(tones.len(), expected.len(), "{tones:#?}");
    for (tone, &[hertz, start, length]) in tones.iter().zip(expected) {
        // Notes change in steps of 7 ms, and a wave at either end may be cut.
        let margin = 7.0 + 2000.0 / hertz;
        assert_near("pitch", tone.hertz, hertz, hertz / 200.0);
        assert_near("start", tone.start - tones[0].start, start, margin);
        assert_near("length", tone.length, length, margin);
    }
    let last = tones.last().unwrap();
    assert!(sound.milliseconds() > last.start + last.length + 400.0, "no silence was recorded");
}

test_on!(a_tune_plays_while_the_program_draws: I386, Svga);
fn a_tune_plays_while_the_program_draws(pc: Pc) -> Result<()> {
    let run = record(pc, "sound-tune", "timer", "TIMER tune")?;
    let expected = [[440., 0., 200.], [660., 200., 100.], [880., 450., 300.], [262., 750., 250.]];
    check(&run.sound(0)?, &expected);
    assert_near("frames", numbers::<1>(printed(&run[0]))[0], 70.0, 2.0);
    Ok(())
}

test_on!(music_keeps_time_under_an_effect_and_repeats: I386, Xt);
fn music_keeps_time_under_an_effect_and_repeats(pc: Pc) -> Result<()> {
    let run = record(pc, "sound-effect", "timer", "TIMER effect")?;
    let expected = [[330., 0., 300.], [1200., 300., 200.], [523., 500., 300.], [330., 800., 400.]];
    check(&run.sound(0)?, &expected);
    Ok(())
}

test_on!(the_speaker_falls_silent_on_a_drop_and_on_a_panic: I386, Pcjr);
fn the_speaker_falls_silent_on_a_drop_and_on_a_panic(pc: Pc) -> Result<()> {
    // A panic reads the stack for its report first, which takes a slow machine some milliseconds.
    for (way, code, length) in [("drop", 0, 200.), ("panic", 101, 207.)] {
        let run = record(pc, &format!("sound-{way}"), "timer", format!("TIMER {way}"))?;
        assert_eq!(run[0].exit_code, code);
        check(&run.sound(0)?, &[[330., 0., length]]);
    }
    Ok(())
}

test_on!(the_adlib_example_plays_an_a_and_falls_silent_on_a_panic: I386, Svga);
fn the_adlib_example_plays_an_a_and_falls_silent_on_a_panic(pc: Pc) -> Result<()> {
    let script = Script::new().wait_for_idle().wait_ms(500).press(Key::Char('p'));
    let run = record(pc, "sound-adlib", "adlib", Command::new("ADLIB").script(script))?;
    assert_eq!(run[0].exit_code, 101);
    let sound = run.sound(0)?;
    let [tone] = sound.tones()[..] else { panic!("{:#?}", sound.tones()) };
    assert_near("pitch", tone.hertz, 440.0, 1.0);
    assert_near("length", tone.length, 650.0, 150.0);
    assert!(sound.milliseconds() > tone.start + tone.length + 400.0);
    Ok(())
}
