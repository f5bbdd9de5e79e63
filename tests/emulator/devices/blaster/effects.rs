//! What a program can do with effects and streams.

use anyhow::Result;
use cargo_dos::Cpu::{self, I386, I486, I8086};
use dosbox::Card;

use super::*;
use crate::devices::{assert_near, numbers};
use crate::support::program_for;

#[test]
fn a_sound_blaster_16_plays_each_sample_of_8_and_16_bits() -> Result<()> {
    let run =
        record(pc("exact", I386, Card::Sb16).exact_sound(RATE), &["play stereo", "play mono"])?;
    assert_eq!(printed(&run[0]), "Sound Blaster 16, A220 I7 D1 H5, stereo 11025");
    let fine =
        include_bytes!("../../../programs/sounds/fine.wav")[WAV_HEADER_BYTES..].as_chunks().0;
    let fine: Frames = fine.iter().map(|word| [i16::from_le_bytes(*word); 2]).collect();
    for (index, panned) in [[2, 0], [1, 1]].into_iter().enumerate() {
        [&noise([2, 2]), &noise(panned), &fine]
            .iter()
            .for_each(|frames| assert_has(&run, index, frames));
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn each_card_plays_each_sample_on_each_cpu() -> Result<()> {
    for (card, rate, model, mixing) in [
        (Card::Sb2, OLD_MONO_RATE, "2.0", "mono"),
        (Card::SbPro1, OLD_STEREO_RATE, "Pro", "stereo"),
        (Card::SbPro, OLD_STEREO_RATE, "Pro", "stereo"),
        (Card::Sb16, RATE, "16", "stereo"),
    ] {
        for cpu in [I386, I8086] {
            let run = record(pc("cards", cpu, card).exact_sound(rate), &["play stereo"])?;
            let text = printed(&run[0]);
            assert!(text.starts_with(&format!("Sound Blaster {model}, A220 I7 D1")), "{text}");
            assert!(text.ends_with(&format!("{mixing} {rate}")), "{text}");
            assert_has(&run, 0, &noise([2, 2]));
            if mixing == "stereo" {
                assert_has(&run, 0, &noise([2, 0]));
            }
        }
    }
    let machine = Machine::new(crate::support::folder("blaster/486")).set("cpu", "cputype", 486);
    check_playing(machine.cycles(3000).copy(&program_for(I486, "samples").exe), "");
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_first_sound_blaster_plays_every_block_by_single_cycles() -> Result<()> {
    for cpu in [I386, I8086] {
        let run = record(pc("single", cpu, Card::Sb1).exact_sound(OLD_MONO_RATE), &["play"])?;
        assert_eq!(printed(&run[0]), "Sound Blaster 1.x, A220 I7 D1, mono 10989");
        // The card pauses between blocks, so the samples come in order but with others between them.
        let (sound, expected) = (run.sound(0)?, noise([2, 2]));
        let start = place_of(&expected[..50], &sound).expect("the noise never began");
        let mut heard = sound.frames()[start..].iter().take(expected.len() * 11 / 10);
        assert!(
            expected.iter().all(|frame| heard.any(|it| it == frame)),
            "{}",
            run.dir().display()
        );
    }
    Ok(())
}

#[test]
fn a_slow_8086_has_dma_play_an_effect_as_it_is_for_under_3_percent() -> Result<()> {
    let machine = pc("direct", I8086, Card::Sb2).adapter("cga").cycles(315);
    let run = record(machine.exact_sound(OLD_MONO_RATE), &["play", "cost", "short-cost"])?;
    assert_eq!(printed(&run[0]), "Sound Blaster 2.0, A220 I7 D1, direct");
    // The emulator holds a transfer's last sample back until the next transfer.
    assert_has(&run, 0, &noise([2, 2])[..1499]);
    for (index, hertz) in [(1, 439.6), (2, 1373.6)] {
        assert!(thousandths_left(&run, index) > 970, "{}", run[index].stdout);
        let last = run.sound(index)?.tones().pop().expect("nothing played");
        assert!(last.length > 950.0 && (last.hertz - hertz).abs() < 3.0, "{last:?}");
    }
    Ok(())
}

/// The share of the machine that the job `cost` had for itself.
fn thousandths_left(run: &Run, index: usize) -> u32 {
    let [idle, busy] = numbers(printed(&run[index]).lines().next().unwrap());
    (1000.0 * busy / idle) as u32
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_default_mixing_leaves_the_program_time_even_with_eight_voices() -> Result<()> {
    for (cpu, cycles, mixing) in [
        (I8086, 750, "direct"),
        (I8086, 1500, "mono 11025"),
        (I8086, 3000, "stereo 11025"),
        (I386, 3000, "stereo 11025"),
        (I386, 7000, "stereo 22050"),
    ] {
        let run = pc("default", cpu, Card::Sb16).cycles(cycles).command("SAMPLES cost").run()?;
        let text = printed(&run[0]);
        println!("{cpu} at {cycles}: {text}");
        assert!(text.ends_with(mixing) && thousandths_left(&run, 0) > 300, "{cycles}: {text}");
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_mixer_that_cannot_keep_up_leaves_the_program_some_time() -> Result<()> {
    for (cpu, cycles, job) in [
        (I8086, 315, "cost stereo"),
        (I8086, 315, "cost best"),
        (I8086, 1500, "short-cost"),
        (I386, 2000, "cost best"),
    ] {
        let run = pc("overload", cpu, Card::Sb16)
            .cycles(cycles)
            .command(format!("SAMPLES {job}"))
            .run()?;
        assert!(thousandths_left(&run, 0) > 100, "{cpu} {job}: {}", run[0].stdout);
    }
    Ok(())
}

/// The mixer on each CPU, and direct play.
const WAYS: [(Cpu, u32); 3] = [(I386, 7000), (I8086, 3000), (I8086, 315)];

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_handle_changes_its_own_effect_and_dropping_the_sound_stops_it() -> Result<()> {
    for (cpu, cycles) in WAYS {
        let run = record(pc("handle", cpu, Card::Sb16).cycles(cycles), &["handle"])?;
        printed(&run[0]);
        let tones = run.sound(0)?.tones();
        let steps = [(0.0, 441.0), (600.0, 661.5), (1200.0, 330.75)];
        let heard = |start: f64| {
            let (from, tones) = (tones[0].start + start - 30.0, tones.iter());
            tones.filter(move |tone| (from..from + 400.0).contains(&tone.start))
        };
        for (start, hertz) in steps {
            heard(start).for_each(|tone| assert_near("pitch", tone.hertz, hertz, hertz / 50.0));
            assert_near("length", heard(start).map(|tone| tone.length).sum(), 300.0, 35.0);
        }
        assert_eq!(steps.map(|step| heard(step.0).count()).iter().sum::<usize>(), tones.len());
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn an_effect_starts_within_30_ms() -> Result<()> {
    for (cpu, cycles) in WAYS {
        let sound = record(pc("delay", cpu, Card::Sb16).cycles(cycles), &["delay"])?.sound(0)?;
        // The speaker's click is on both sides, and the effect that follows it only on the left.
        let (frames, per_ms) = (sound.frames(), sound.rate() as usize / 1000);
        let is_effect = |frame: &[i16; 2]| frame[0].abs_diff(frame[1]) > 2000;
        let mut from = 0;
        for _ in 0..8 {
            let effect =
                from + frames[from..].iter().position(is_effect).expect("an effect is missing");
            let before = &frames[effect.saturating_sub(30 * per_ms)..effect];
            let click = before.iter().position(|frame| frame[1].abs_diff(before[0][1]) > 2000);
            assert!(
                click.is_some(),
                "{cpu} at {cycles}: no click in the 30 ms before frame {effect}"
            );
            from = effect + 85 * per_ms;
        }
    }
    Ok(())
}

#[test]
fn the_ninth_effect_replaces_the_oldest_that_does_not_loop() -> Result<()> {
    let run = pc("ninth", I386, Card::Sb16).command("SAMPLES ninth").run()?;
    assert!(printed(&run[0]).starts_with("1001111111\n011111111\n"), "{}", run[0].stdout);
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_stream_plays_each_frame_once_and_then_silence() -> Result<()> {
    let mono: Frames = (0..2000_u16).map(|at| [widen((at * 7) as u8); 2]).collect();
    let stereo: Frames = (0..2000_u16).map(|at| [(at << 8) as i16, (at << 9) as i16]).collect();
    for cpu in [I386, I8086] {
        let run = record(pc("stream", cpu, Card::Sb16).exact_sound(RATE), &["stream stereo"])?;
        for frames in [&mono, &stereo] {
            assert_has(&run, 0, &[&frames[..], &[[0; 2]; 1000]].concat());
        }
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_tone_goes_on_through_mode_sets_and_files() -> Result<()> {
    for cpu in [I386, I8086] {
        let run =
            record(pc("busy", cpu, Card::Sb16).cycles(10_000).exact_sound(RATE), &["busy stereo"])?;
        let tone = &include_bytes!("../../../programs/sounds/tone.wav")[WAV_HEADER_BYTES..];
        let frames: Frames = tone.repeat(2).iter().map(|byte| [widen(*byte); 2]).collect();
        assert_has(&run, 0, &frames[..4700]);
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn chip_music_keeps_time_while_eight_voices_are_mixed() -> Result<()> {
    for cpu in [I386, I8086] {
        let machine = pc("music", cpu, Card::Sb16).exact_sound(RATE).setup("MIXER FM 0 /NOSHOW");
        let run = record(machine, &["music stereo"])?;
        let [position, elapsed] = numbers(printed(&run[0]).lines().next().unwrap());
        assert_near("position", position, elapsed, 25.0);
        let left: Frames = run.sound(0)?.frames().iter().map(|frame| [frame[0], 0]).collect();
        let expected = noise([2, 0]);
        assert_eq!(left.windows(expected.len()).filter(|window| *window == expected).count(), 5);
    }
    Ok(())
}

#[test]
fn the_assembly_loops_agree_with_their_reference() -> Result<()> {
    for (cpu, formats) in [(I386, "16"), (I8086, "4")] {
        let run = pc("twins", cpu, Card::None).cycles(50_000).command("SAMPLES twins").run()?;
        assert_eq!(printed(&run[0]), formats);
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_bells_example_moves_from_left_to_right() -> Result<()> {
    let machine = machine("blaster/bells", &["bells"]).cycles(7000);
    let sound = machine.record_sound(|machine| machine.command("BELLS")).run()?.sound(0)?;
    let heard: Vec<_> = sound.frames().iter().filter(|frame| !is_silent(frame)).collect();
    let level =
        |part: &[&[i16; 2]], side: usize| part.iter().map(|it| it[side].unsigned_abs()).max();
    let (first, last) = (&heard[..4000], &heard[heard.len() - 4000..]);
    assert!(level(first, 0) > level(first, 1) && level(last, 0) < level(last, 1));
    assert_near("length", heard.len() as f64 / 48.0, 1650.0, 100.0);
    Ok(())
}
