//! A tracker module on the card. tests/host/modules has each effect of each format.

#[path = "../../../host/modules/openmpt.rs"]
mod openmpt;

use std::path::Path;

use super::*;
use crate::devices::numbers;

fn pc(test: &str, cpu: Cpu) -> Machine {
    let test = &format!("blaster/module-{test}-{cpu}");
    let machine = match cpu {
        Cpu::I8086 => machine_8086(test, "vgaonly", &["modules"]),
        _ => machine(test, &["modules"]),
    };
    machine.card(Card::Sb16)
}

fn check_playing(cpu: Cpu) -> Result<()> {
    let add =
        |machine: Machine, job| machine.record_sound(|it| it.command(format!("MODULES {job}")));
    let machine = pc("play", cpu).cycles(3000).exact_sound(RATE);
    let run = ["once", "control"].into_iter().fold(machine, add).command("MODULES cost").run()?;

    assert_eq!(printed(&run[0]), "16", "the rows that were passed");
    let tune = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/sounds/tune.xm");
    let heard = run.sound(0)?;
    let start = heard.frames().iter().position(|frame| !is_silent(frame)).unwrap();
    let heard = Sound::new(heard.frames()[start..].into(), RATE);
    let found = openmpt::correlation(&openmpt::render(&tune, RATE, false, 0), &heard);
    println!("{cpu}: correlation {found:.3}, spins {}", printed(&run[2]));
    assert!(found >= openmpt::ALIKE && heard.milliseconds() > 1900.0, "{found}");

    // The piece lasts 1,920 ms, and loops to 960.
    let positions = numbers::<4>(printed(&run[1])).map(|it| it as u32);
    let wanted = [500, 500, 2100 - 960, 0];
    assert!(
        positions.iter().zip(wanted).all(|(at, wanted)| at.abs_diff(wanted) <= 60),
        "{positions:?}"
    );
    assert_eq!(positions[3], 0);
    // The effect is heard alone only while the music is paused.
    assert_has(&run, 1, &noise([2, 2]));
    let sound = run.sound(1)?;
    let end = sound.frames().iter().rposition(|frame| !is_silent(frame)).unwrap();
    let peak = |before: usize| {
        let frames = &sound.frames()[end - before * RATE as usize / 1000..][..RATE as usize / 20];
        frames.iter().map(|frame| frame[0].unsigned_abs()).max().unwrap()
    };
    assert!(peak(60) < peak(700) / 4, "the fade went from {} to {}", peak(700), peak(60));
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_module_sounds_as_in_openmpt_and_loops_pauses_and_fades_on_the_386() -> Result<()> {
    check_playing(Cpu::I386)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_module_sounds_as_in_openmpt_and_loops_pauses_and_fades_on_the_8086() -> Result<()> {
    check_playing(Cpu::I8086)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_module_gives_way_to_another_version_with_no_card_or_no_time_to_mix() -> Result<()> {
    for (test, card, cycles, devices) in [
        ("fast", Card::Sb16, 3000, vec!["Sound Blaster", "Sound Blaster"]),
        ("slow", Card::Sb16, 315, vec!["PC speaker", "Sound Blaster"]),
        ("adlib", Card::Adlib, 3000, vec!["PC speaker"]),
    ] {
        let run = pc(test, Cpu::I8086).card(card).cycles(cycles).command("MODULES choose").run()?;
        assert_eq!(Vec::from_iter(printed(&run[0]).lines()), devices, "{test}");
    }
    Ok(())
}
