//! The assembly and the compiled sprites against their plain twins, which the host runs.

use anyhow::Result;
use dosbox::Machine;
use move2vid::graphics::Surface;
use test_programs::sprites::{FORMATS, TRIALS, formats, on_screen};

use crate::support::{machine, machine_8086};

fn check(machine: Machine) -> Result<()> {
    let run = machine.cycles(400_000).command("BLITS").run()?;
    assert_eq!((run[0].exit_code, &*run[0].screen.text), (0, ""));
    let mut expected = Vec::new();
    for (name, trial) in TRIALS {
        for format in formats() {
            // Bit planes must get the pixels that packed bytes do.
            expected.push(format!("{name} {} {}", format.bits(), trial(format.packed())?));
        }
    }
    for format in &FORMATS[1..4] {
        let digest = on_screen(&mut Surface::new(320, 200, *format)?)?;
        expected.push(format!("screen {} {digest}", format.bits()));
    }
    assert_eq!(run[0].stdout.lines().collect::<Vec<_>>(), expected);
    Ok(())
}

#[test]
fn blits_and_sprites_match_their_references_on_the_386() -> Result<()> {
    check(machine("sprite-twins", &["blits"]))
}

#[test]
fn blits_and_sprites_match_their_references_on_the_8086() -> Result<()> {
    check(machine_8086("8086-sprite-twins", "vgaonly", &["blits"]))
}
