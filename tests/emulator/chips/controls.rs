//! Choosing a device, and what a program can do to music and effects, as the emulator records it.

use anyhow::Result;
use dosbox::{Card, Sound};

use super::{machine, report, test_with};
use crate::devices::pc::Pc;
use crate::devices::{assert_near, numbers, printed};

/// The notes of TUNE and of BLIP.
const E: f64 = 329.6;
const A: f64 = 440.0;
const D: f64 = 587.3;
const HIGH_C: f64 = 1046.5;
const HIGH_F: f64 = 1396.9;

/// Each tone is its pitch, and the milliseconds of its start and end. No others may sound.
#[track_caller]
fn check(sound: &Sound, expected: &[[f64; 3]]) {
    let mut tones = sound.tones();
    // What is left of a note that was cut off at once.
    tones.retain(|tone| tone.length > 25.0);
    assert_eq!(tones.len(), expected.len(), "{tones:#?}");
    let origin = tones[0].start - expected[0][1];
    for (tone, &[hertz, start, end]) in tones.iter().zip(expected) {
        assert_near("pitch", tone.hertz, hertz, hertz / 100.0);
        assert_near("start", tone.start - origin, start, 30.0);
        assert_near("end", tone.start + tone.length - origin, end, 30.0);
    }
}

test_with!(music_loops_ends_and_pauses_and_effects_obey_their_handles:
    opl = (Xt, Adlib), sn76489 = (Pcjr, None), speaker = (Xt, None),
    #[ignore = "slow: run by ./x test --all"] i386_opl = (I386, SbPro1),
    #[ignore = "slow: run by ./x test --all"] i386_speaker = (I386, None));
fn music_loops_ends_and_pauses_and_effects_obey_their_handles(pc: Pc, card: Card) -> Result<()> {
    let jobs = ["loop tune 1500", "once tune 1500", "pause-music tune", "handles tune"];
    let record =
        |all: dosbox::Machine, job| all.record_sound(|it| it.command(format!("CHIPS {job}")));
    let run = jobs.into_iter().fold(machine(pc, card, "controls"), record).run()?;
    let [e, a, d] = [[E, 0., 400.], [A, 400., 800.], [D, 800., 1200.]];

    check(&run.sound(0)?, &[e, a, d, [A, 1200., 1520.]]);
    assert_near("the position in the loop", numbers::<1>(report(&run[0]).1)[0], 700.0, 12.0);
    check(&run.sound(1)?, &[e, a, d]);
    assert_eq!(report(&run[1]).1, "-1");

    check(&run.sound(2)?, &[e, [A, 400., 600.], [A, 900., 1100.], [D, 1100., 1420.]]);
    let [paused, later] = numbers(report(&run[2]).1);
    assert_near("the position in a pause", paused, 600.0, 12.0);
    assert_near("the position after it", later, 1100.0, 30.0);

    let blip = |hertz, start| [hertz, start, start + 100.0];
    let looping = [blip(HIGH_C, 100.), blip(HIGH_F, 200.), blip(HIGH_C, 300.), blip(HIGH_F, 400.)];
    check(&run.sound(3)?, &[&looping[..], &[blip(HIGH_C, 700.), blip(HIGH_C, 1000.)]].concat());
    Ok(())
}

#[test]
fn the_speaker_goes_to_effects_and_to_a_speaker_object_while_the_music_keeps_time() -> Result<()> {
    let run = machine(Pc::Xt, Card::None, "sharing")
        .record_sound(|machine| machine.command("CHIPS effect tune 1150"))
        .record_sound(|machine| machine.command("CHIPS beside tune"))
        .run()?;
    let (before, after) = ([[E, 0., 400.], [A, 400., 500.]], [[A, 700., 800.], [D, 800., 1170.]]);
    let blip = [[HIGH_C, 500., 600.], [HIGH_F, 600., 700.]];
    check(&run.sound(0)?, &[before, blip, after].concat());
    check(&run.sound(1)?, &[&before[..], &[[1200., 500., 700.]], &after].concat());
    Ok(())
}

#[test]
fn an_effect_has_started_within_30_ms_on_an_8088() -> Result<()> {
    for (pc, card, piece) in [(Pc::Xt, Card::Adlib, "opl2"), (Pc::Pcjr, Card::None, "tandy")] {
        let run = machine(pc, card, "delay").command(format!("CHIPS effect {piece} 800")).run()?;
        let [micros, played_and_ended] = numbers(report(&run[0]).1);
        assert!(micros < 30_000.0 && played_and_ended == 1.0, "{}", run[0].stdout);
    }
    Ok(())
}

test_with!(volume_and_fades_change_the_loudness: opl = (Xt, Adlib), sn76489 = (Pcjr, None));
fn volume_and_fades_change_the_loudness(pc: Pc, card: Card) -> Result<()> {
    let run = machine(pc, card, "fade").record_sound(|it| it.command("CHIPS fade drone")).run()?;
    let sound = run.sound(0)?;
    let swing = |millis: f64| {
        let frame = |millis: f64| (millis * f64::from(sound.rate()) / 1000.0) as usize;
        let left = sound.frames()[frame(millis)..frame(millis + 5.0)].iter().map(|it| it[0]);
        f64::from(left.clone().max().unwrap()) - f64::from(left.min().unwrap())
    };
    let start = sound.tones()[0].start;
    for (millis, part, margin) in [
        (450., 0.25, 0.05),
        (1000., 1.0, 0.05),
        (1320., 0.5, 0.15),
        (1700., 0.0, 0.01),
        (2100., 1.0, 0.05),
    ] {
        assert_near(
            &format!("at {millis} ms"),
            swing(start + millis) / swing(start + 200.0),
            part,
            margin,
        );
    }
    assert_eq!(report(&run[0]).1, "-1");
    Ok(())
}

#[test]
fn the_best_device_plays_unless_the_variable_rules_it_out() -> Result<()> {
    let choices = [
        ("", "opl3", "OPL3"),
        ("AdLib ", "opl3", "OPL2"),
        ("blaster", "tune", "OPL2"),
        ("TANDY", "tune", "SN76489"),
        ("tandy", "opl2", "-1"),
        ("speaker", "tune", "PC speaker"),
        ("none", "tune", "-1"),
    ];
    let machine = choices.iter().fold(machine(Pc::Tandy, Card::SbPro, "choice"), |machine, it| {
        machine.setup(format!("SET M2V_SOUND={}", it.0)).command(format!("CHIPS loop {}", it.1))
    });
    let run = machine.run()?;
    let found: Vec<_> = run.outcomes.iter().map(|outcome| report(outcome).0).collect();
    assert_eq!(found, choices.map(|choice| choice.2));
    Ok(())
}

#[test]
fn the_opl_has_one_owner() -> Result<()> {
    let machine = machine(Pc::Tandy, Card::Adlib, "owner");
    let run = machine.command("CHIPS beside tune").run()?;
    assert_eq!(report(&run[0]), ("OPL2", "false true"));
    Ok(())
}

#[test]
fn vidinfo_names_the_sound_hardware() -> Result<()> {
    for (pc, card, line) in [
        (Pc::I386, Card::None, "Sound: PC speaker\n"),
        (Pc::I386, Card::Sb2, "Sound: Sound Blaster 2.0, A220 I7 D1, OPL2, PC speaker\n"),
        (Pc::Tandy, Card::Adlib, "Sound: OPL2, SN76489, PC speaker\n"),
        (Pc::I386, Card::Sb16, "OPL3, PC speaker\n"),
    ] {
        let machine = pc.machine(&format!("chips-vidinfo-{card:?}"), &["vidinfo"]).card(card);
        let run = machine.command("VIDINFO").run()?;
        assert!(run[0].stdout.contains(line), "{}", run[0].stdout);
    }
    Ok(())
}

test_with!(periodic_handlers_run_at_their_rates_beside_a_clock: tandy = (Tandy, None),
    #[ignore = "slow: run by ./x test --all"] i386 = (I386, None));
fn periodic_handlers_run_at_their_rates_beside_a_clock(pc: Pc, card: Card) -> Result<()> {
    let run = machine(pc, card, "periodic").command("CHIPS periodic").run()?;
    let [slow, fast, slower, dropped, clock_error] = numbers(printed(&run[0]));
    assert_near("at 70 Hz", slow, 140.0, 1.0);
    assert_near("at 560 Hz", fast, 1120.0, 1.0);
    assert_near("at 18 Hz", slower, 18.0, 1.0);
    assert_eq!(dropped, 0.0);
    assert_near("the clock", clock_error, 0.0, 1000.0);
    Ok(())
}
