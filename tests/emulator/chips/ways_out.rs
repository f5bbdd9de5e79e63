//! Every way out leaves the chips silent.

use anyhow::Result;
use dosbox::{Card, Machine, Sound};

use super::{machine, test_with};
use crate::devices::pc::Pc;

/// The greatest swing in each twentieth of a second.
pub(super) fn swings(sound: &Sound) -> Vec<i32> {
    let swing = |frames: &[[i16; 2]]| {
        let left = frames.iter().map(|frame| i32::from(frame[0]));
        left.clone().max().unwrap() - left.min().unwrap()
    };
    sound.frames().chunks(sound.rate() as usize / 20).map(swing).collect()
}

/// `machine` must have CHIPS.
pub fn check_silence_after_each(machine: Machine) -> Result<()> {
    let ways = [
        ("forget", 0),
        ("exit", 0),
        ("drop-assets", 0),
        ("drop-audio", 0),
        ("panic", 101),
        ("crash", 101),
    ];
    let machine = ways.iter().fold(machine, |machine, (way, _)| {
        machine.record_sound(|it| it.command(format!("CHIPS {way}")).command("CHIPS pause"))
    });
    let run = machine.run()?;
    for (index, (way, code)) in ways.into_iter().enumerate() {
        assert_eq!(run[2 * index].exit_code, code, "{way}: {}", run[2 * index].screen.text);
        let swings = swings(&run.sound(index)?);
        let loud = swings.iter().filter(|swing| **swing > 2000).count();
        // The speaker's level takes a while to settle.
        let is_quiet = swings.iter().rev().take(5).all(|swing| *swing < 200);
        assert!((5..=11).contains(&loud) && is_quiet, "{way}: {swings:?}");
    }
    Ok(())
}

test_with!(every_way_out_leaves_silence: opl = (Tandy, Adlib), sn76489 = (Tandy, None),
    #[ignore = "slow: run by ./x test --all"] speaker = (Xt, None),
    #[ignore = "slow: run by ./x test --all"] i386 = (I386, Sb16));
fn every_way_out_leaves_silence(pc: Pc, card: Card) -> Result<()> {
    check_silence_after_each(machine(pc, card, "leave").cycles(1500))
}
