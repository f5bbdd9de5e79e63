//! From the command to the title, and from there into a level, on a 4.77 MHz PC with each card.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dosbox::{Key, Outcome, Script};

use super::screens::Shots;
use super::{CGA, EGA, FLOPPY, LEVELS, PCJR, Pc, TANDY, VGA, insert, saved};

/// The most emulated milliseconds from the command to the title, and from Space to the level.
const TITLE_MS: u32 = 8000;
const LEVEL_MS: u32 = 10_000;
/// The time between two screenshots, with the ticks that each takes.
const INTERVAL_MS: u32 = 110;

/// Takes screenshots for `millis`, and gives their number.
fn watch(script: Script, millis: u32) -> (Script, usize) {
    let count = millis / INTERVAL_MS;
    ((0..count).fold(script, |script, _| script.screenshot()), count as usize)
}

/// When the first of the screenshots was taken that passes `check`.
fn first_time(
    outcome: &Outcome,
    mut numbers: Range<usize>,
    check: impl Fn(usize) -> Result<()>,
) -> Result<u32> {
    check(numbers.end - 1)?;
    let first = numbers.find(|&number| check(number).is_ok()).context("no screenshots")?;
    Ok(outcome.screenshot(first)?.milliseconds)
}

/// Runs the game from its floppy, with a saved file that leads to `level`.
fn check_start(pc: Pc, level: usize) -> Result<()> {
    let (script, titles) = watch(Script::new(), TITLE_MS);
    let (script, levels) = watch(script.press(Key::Space), LEVEL_MS);
    let script = (0..3).fold(script, |script, _| pc.wait(script.press(Key::Esc), 4));
    let machine = pc.machine("start").time_limit(Duration::from_secs(60)).file("A.IMG", &**FLOPPY);
    let machine = machine.file("WICK.SAV", saved(&[5, 6, 7][..level]));
    let machine = insert(machine, "A.IMG", "").setup("COPY C:\\WICK.SAV A:");
    let run = machine.command_with("WICK", script).run()?;

    let (outcome, shots) = (&run[0], Shots::of(&run[0], pc)?);
    let title = first_time(outcome, 0..titles, |number| shots.check_title(number))?;
    let shows_level = |number| shots.check_start(number, &LEVELS[level]);
    let loading = first_time(outcome, titles..titles + levels, shows_level)?
        - outcome.screenshot(titles - 1)?.milliseconds;
    println!("{}: the title takes {title} ms, and {} {loading} ms", pc.adapter, LEVELS[level].name);
    ensure!(title <= TITLE_MS && loading <= LEVEL_MS, "{} is too slow", pc.adapter);
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn wick_starts_from_its_floppy_in_time_on_every_card() -> Result<()> {
    [(VGA, 0), (EGA, 0), (CGA, 1), (PCJR, 2), (TANDY, 3)]
        .into_iter()
        .try_for_each(|(pc, level)| check_start(pc, level))
}
