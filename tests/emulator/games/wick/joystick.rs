//! The game, played with nothing but the joystick of game_port.asm.

use std::time::Duration;

use anyhow::{Result, ensure};
use dosbox::{Key, Script, assemble};

use super::rules::held::{JUMP, LEFT, RIGHT};
use super::screens::Shots;
use super::{EGA, EXE, LEVELS, Pc, ROUTES, route, saved};

/// Where the mouse is when the stick leans left, rests and leans right.
const LEANS: [u16; 3] = [0, 40, 79];

/// The EXE, with a trap in place of each instruction by which it times the game port.
fn trapping_exe() -> Result<Vec<u8>> {
    const INT_3: u8 = 0xCC;
    let mut exe = EXE.clone();
    // In asm/i8086/joystick.asm, these start the loop and follow it.
    for (code, traps) in [(&[0xEE, 0xEC, 0x20, 0xE0][..], 2), (&[0xEC, 0x93, 0x96, 0x89], 1)] {
        let places: Vec<_> = (0..exe.len()).filter(|&at| exe[at..].starts_with(code)).collect();
        ensure!(!places.is_empty(), "the EXE lacks {code:02X?}");
        // Each code segment may have its own copy.
        places.into_iter().for_each(|at| exe[at..][..traps].fill(INT_3));
    }
    Ok(exe)
}

/// Holds the stick as `keys` are held. That takes one tick.
fn hold(script: Script, keys: u8) -> Script {
    let lean = LEANS[usize::from(1 + keys / RIGHT % 2 - keys / LEFT % 2)];
    script.mouse_button(0, keys & JUMP != 0).move_mouse(lean, 0)
}

fn tap(script: Script, keys: u8) -> Script {
    hold(hold(script, keys).wait_ms(400), 0).wait_ms(400)
}

fn tap_second_button(script: Script) -> Script {
    script.mouse_button(1, true).wait_ms(200).mouse_button(1, false).wait_ms(400)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn wick_is_played_with_a_joystick_alone() -> Result<()> {
    let pc = Pc { cycles: 1000, ..EGA };
    // The title offers the second level, and the stick goes back to the first.
    let title = pc.wait(Script::new().wait_for_mode(), 6);
    let start = pc.wait(tap(tap(title, LEFT), JUMP), 16).screenshot();
    // The stick moves nothing while the game is paused.
    let paused = tap(tap_second_button(start), RIGHT).screenshot();
    let mut script = tap_second_button(paused).screenshot();
    for moves in ROUTES[0].chunk_by(|a, b| a == b).chain([&[0][..]]) {
        script = hold(script, moves[0]).wait_ms((moves.len() as u32 * route::TICKS - 1) * 55 - 27);
    }
    let card = pc.wait(script.wait_ms(700).screenshot().wait_ms(3000), 3).screenshot();
    let next = pc.wait(tap(card, JUMP), 16).screenshot();
    let leave = |script: Script, _| pc.wait(script.press(Key::Esc), 5);

    let machine =
        pc.machine("stick").time_limit(Duration::from_secs(120)).file("WICK.EXE", trapping_exe()?);
    let machine = machine.file("PORT.COM", assemble(include_str!("game_port.asm"))?).setup("PORT");
    let machine = machine.file("WICK.SAV", saved(&[0]));
    let run = machine.command_with("WICK", (0..3).fold(next, leave)).run()?;

    let shots = Shots::of(&run[0], pc)?;
    shots.check_start(0, &LEVELS[0])?;
    ensure!(shots.check_start(1, &LEVELS[0]).is_err(), "nothing says that the game is paused");
    shots.check_start(2, &LEVELS[0])?;
    shots.check_beacon(3, &LEVELS[0])?;
    shots.check_start(5, &LEVELS[1])?;
    ensure!(run.file("WICK.SAV")?[5] > 1, "the level's gems were not saved");
    Ok(())
}
