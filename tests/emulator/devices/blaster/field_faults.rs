//! What has broken other programs' sound on real machines.

use anyhow::Result;
use cargo_dos::Cpu::{I386, I8086};
use dosbox::{Card, Command, Key, Script, assemble};

use super::*;
use crate::support::program;
use crate::system::mocks;
use crate::system::pc::{Manager, UNTIL_EXIT};

#[test]
fn a_wrong_blaster_variable_is_corrected() -> Result<()> {
    let mut machine = pc("hint", I386, Card::Sb2).set("sblaster", "irq", 5);
    let texts = ["d1 t3 i5 a220", "A240 I5 D1", "A220 I3 D3 H5 T6", "A1F0 I14 D2", "nonsense", ""];
    for text in texts {
        machine = machine.setup(format!("SET BLASTER={text}")).command("SAMPLES ninth");
    }
    for (outcome, text) in machine.run()?.outcomes.iter().zip(texts) {
        assert!(
            printed(outcome).contains("Sound Blaster 2.0, A220 I5 D1,"),
            "{text}: {}",
            outcome.stdout
        );
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_sound_blaster_16_is_believed_over_the_variable() {
    let settings = [("sbbase", 240), ("irq", 10), ("dma", 3), ("hdma", 7)];
    let machine =
        settings.iter().fold(pc("own", I386, Card::Sb16), |pc, it| pc.set("sblaster", it.0, it.1));
    let found = check_playing(machine.setup("SET BLASTER=A240 I5 D1 H5 T4"), "");
    assert_eq!(found, "Sound Blaster 16, A240 I10 D3 H7, stereo 11025");
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_card_that_is_absent_never_interrupts_or_has_no_dma_gives_silence_at_once() -> Result<()> {
    let with = |test, cpu, key, value| pc(test, cpu, Card::Sb2).set("sblaster", key, value);
    for machine in [
        pc("absent", I386, Card::None),
        pc("absent", I8086, Card::Adlib).cycles(315),
        with("no-irq", I386, "irq", 10),
        with("no-irq", I8086, "irq", 3).cycles(315),
        with("no-dma", I386, "dma", 3),
        pc("pcjr", I8086, Card::Sb2).adapter("pcjr").cycles(315),
    ] {
        let run = record(machine.setup("SET BLASTER=A220 I7 D1"), &["play"])?;
        assert_eq!(printed(&run[0]), "no card", "{}", run.dir().display());
        assert!(
            run[0].milliseconds < 2000,
            "{} ms in {}",
            run[0].milliseconds,
            run.dir().display()
        );
        assert!(run.sound(0)?.frames().iter().all(is_silent));
    }
    Ok(())
}

/// With 16 bits, the page and the offset divide the address in another place.
#[test]
#[ignore = "slow: run by ./x test --all"]
fn buffers_play_right_just_below_each_kind_of_64_kb_boundary() {
    for kilobytes in ["255", "319", "383"] {
        assert!(check_playing(pc("boundary", I386, Card::Sb16), kilobytes).contains("H5"));
        check_playing(pc("boundary", I8086, Card::Sb16), kilobytes);
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn an_effect_that_lies_across_64_kb_is_sent_in_two_parts() -> Result<()> {
    let jobs = ["play direct 319 hole", "page direct 319 hole"];
    let run = record(pc("across", I8086, Card::Sb2).exact_sound(OLD_MONO_RATE), &jobs)?;
    assert!(printed(&run[1]).starts_with("4\n"), "{}", run[1].stdout);
    let expected = noise([2, 2]);
    assert_has(&run, 0, &expected[..900]);
    assert_has(&run, 0, &expected[1100..1499]);
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn dma_never_reads_upper_memory() -> Result<()> {
    let machine = pc("high", I8086, Card::Sb2).exact_sound(OLD_MONO_RATE);
    let run = record(machine, &["page high mono", "page high direct", "play high direct"])?;
    for outcome in &run.outcomes[..2] {
        assert!(printed(outcome).lines().next().unwrap().parse::<u8>()? < 10, "{}", outcome.stdout);
    }
    assert_has(&run, 2, &noise([2, 2])[..1000]);
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_card_on_irq_2_is_served_on_irq_9() {
    for cpu in [I386, I8086] {
        let machine =
            pc("irq-2", cpu, Card::Sb16).set("cpu", "cputype", 386).set("sblaster", "irq", 9);
        assert!(check_playing(machine.setup("SET BLASTER=A220 I2 D1 H5"), "").contains(" I9 "));
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_spurious_irq_7_mixes_nothing() -> Result<()> {
    for cpu in [I386, I8086] {
        let machine =
            pc("spurious", cpu, Card::Sb16).file("GHOST.COM", assemble(include_str!("ghost.asm"))?);
        assert!(check_playing(machine.setup("GHOST"), "").contains(" I7 "));
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_card_that_was_left_playing_at_high_speed_is_taken_over() -> Result<()> {
    let machine =
        pc("left", I386, Card::SbPro).file("LEFT.COM", assemble(include_str!("left_on.asm"))?);
    let machine = machine.exact_sound(OLD_MONO_RATE).setup("LEFT");
    let run = record(machine, &["play mono"])?;
    assert_has(&run, 0, &noise([2, 2]));
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn every_way_out_stops_the_card_and_restores_it() -> Result<()> {
    let ways = [("forget", 0), ("exit", 9), ("panic", 101), ("fault", 101), ("break", 130)];
    for (cpu, card, mixing) in
        [(I386, Card::Sb16, ""), (I386, Card::SbPro, ""), (I8086, Card::SbPro, "direct")]
    {
        let mut machine = pc("ways", cpu, card).command("SAMPLES state");
        for (way, _) in ways {
            let script = Script::new().wait_ms(900).hold(Key::CtrlBreak, UNTIL_EXIT);
            let command = Command::new(format!("SAMPLES {way} {mixing}")).script(script);
            machine = machine.record_sound(|it| it.command(command).command("SAMPLES state"));
        }
        let run = machine.run()?;
        assert!(printed(&run[0]).starts_with("moves false"));
        for (index, (way, code)) in ways.into_iter().enumerate() {
            assert_eq!(run[1 + 2 * index].exit_code, code, "{cpu} {card:?} {way}");
            assert_eq!(printed(&run[2 + 2 * index]), printed(&run[0]), "{cpu} {card:?} {way}");
            let sound = run.sound(index)?;
            let last = sound.tones().pop().expect("nothing played");
            assert!(sound.milliseconds() > last.start + last.length + 30.0, "{cpu} {card:?} {way}");
        }
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn samples_play_exactly_under_each_memory_manager() {
    for manager in [Manager::Raw, Manager::Xms, Manager::Vcpi, Manager::Dpmi] {
        check_playing(manager.machine("blaster").copy(&program("samples").exe), "");
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn all_that_the_mixer_touches_is_locked_under_a_dpmi_host_that_swaps() {
    let machine = Manager::Xms.machine("blaster-swaps").copy(&program("samples").exe);
    check_playing(mocks::load(machine, "dpmi_host", &["SWAPS"]).cycles(40_000), "rtc");
}

/// The emulator's Pro keeps the sides in order, so its recording shows the swap that a real one undoes.
#[test]
#[ignore = "slow: run by ./x test --all"]
fn outside_dosbox_the_sides_are_swapped_for_a_pro_and_not_for_a_16() -> Result<()> {
    // The BIOS's ROM cannot be changed, so the program is made to look for another name in it.
    let mut exe = std::fs::read(&program("samples").exe)?;
    let name = exe.windows(4).position(|bytes| bytes == b"DOSB").expect("the name is missing");
    exe[name..][..4].copy_from_slice(b"REAL");
    for (card, rate, gains) in [(Card::SbPro, OLD_STEREO_RATE, [0, 2]), (Card::Sb16, RATE, [2, 0])]
    {
        let machine = pc("real", I386, card).file("REAL.EXE", &*exe).exact_sound(rate);
        let run = machine.record_sound(|it| it.command("REAL play stereo")).run()?;
        assert_has(&run, 0, &noise(gains));
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_user_can_swap_the_sides() -> Result<()> {
    let machine = pc("swap", I386, Card::SbPro).exact_sound(OLD_STEREO_RATE);
    let run = record(machine.setup("SET M2V_STEREO=Swap"), &["play stereo"])?;
    assert_has(&run, 0, &noise([0, 2]));
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn nothing_but_silence_comes_before_the_first_effect_or_after_the_last() -> Result<()> {
    for (cpu, card, rate) in [(I386, Card::Sb16, RATE), (I8086, Card::Sb2, OLD_MONO_RATE)] {
        // Fresh memory is not silence to 8 bits, nor is their silence to 16.
        let run = record(pc("pops", cpu, card).exact_sound(rate), &["play mono"])?;
        let sound = run.sound(0)?;
        let start = place_of(&noise([2, 2]), &sound).expect("the noise is missing");
        let ends = [&sound.frames()[..start], &sound.frames()[sound.frames().len() - 200..]];
        assert!(ends.concat().iter().all(is_silent), "{}", run.dir().display());
    }
    Ok(())
}
