//! The game in games/wick, played with scripted keys.

mod browser;
mod joystick;
mod maps;
mod route;
#[path = "../../../../games/wick/src/rules.rs"]
#[expect(dead_code, reason = "the search has no use for what only drawing needs")]
mod rules;
mod screens;
mod starting;

use std::fs;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dosbox::{Key, Machine, Outcome, Script};

use super::{cargo_dos, insert, output_of};
use crate::support::{folder, machine_8086};
use maps::Level;
use rules::held::{JUMP, LEFT, RIGHT};
use screens::Shots;

const PROJECT: &str = "games/wick";

static FLOPPY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let image = folder("wick.img");
    output_of(cargo_dos(PROJECT).args(["floppy", "--output"]).arg(&image)).unwrap();
    fs::read(image).unwrap()
});

static EXE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    assert_eq!(FLOPPY.len(), 360 * 1024);
    output_of(Command::new("mtype").arg("-i").arg(folder("wick.img")).arg("::WICK.EXE")).unwrap()
});

static LEVELS: LazyLock<[Level; 4]> =
    LazyLock::new(|| ["meadow", "caves", "peaks", "tower"].map(|name| Level::read(name).unwrap()));

static ROUTES: LazyLock<[Vec<u8>; 4]> =
    LazyLock::new(|| LEVELS.each_ref().map(|level| route::find(level).unwrap()));

#[derive(Clone, Copy)]
struct Pc {
    adapter: &'static str,
    cycles: u32,
    colors: u32,
    rows: u32,
}

const VGA: Pc = Pc { adapter: "vgaonly", cycles: 315, colors: 256, rows: 240 };
const EGA: Pc = Pc { adapter: "ega", cycles: 315, colors: 16, rows: 200 };
const CGA: Pc = Pc { adapter: "cga", colors: 4, ..EGA };
const PCJR: Pc = Pc { adapter: "pcjr", ..EGA };
const TANDY: Pc = Pc { adapter: "tandy", ..EGA };

impl Pc {
    /// It has an AdLib.
    fn machine(self, test: &str) -> Machine {
        let machine = machine_8086(&format!("wick-{test}-{}", self.adapter), self.adapter, &[]);
        let machine = machine.set("sblaster", "sbtype", "none").set("sblaster", "oplmode", "opl2");
        machine.cycles(self.cycles).time_limit(Duration::from_secs(600)).file("WICK.EXE", &**EXE)
    }

    /// Waits for work that takes a 4.77 MHz PC at most that many seconds.
    fn wait(self, script: Script, seconds: u32) -> Script {
        script.wait_ms(300 + seconds * 315_000 / self.cycles)
    }

    /// Photographs the title, and then the start of the level that it offers.
    fn start(self) -> Script {
        let title = self.wait(Script::new().wait_for_mode(), 6).screenshot();
        self.wait(title.press(Key::Space), 16).screenshot()
    }

    /// Photographs the beacon too, and the screen after the level's card.
    fn finish(self, level: usize) -> Script {
        let won = follow(self.start(), &ROUTES[level]).wait_ms(700).screenshot().wait_ms(3000);
        let on = self.wait(self.wait(won, 3).press(Key::Esc), 5).screenshot();
        self.wait(on.press(Key::Esc), 5).press(Key::Esc)
    }
}

/// Adds the route's keys to the script.
fn follow(mut script: Script, route: &[u8]) -> Script {
    const MAKE_CODES: [(u8, u8); 3] = [(LEFT, 0x1E), (RIGHT, 0x20), (JUMP, 0x39)];
    let mut held = 0;
    for moves in route.chunk_by(|a, b| a == b).chain([&[0][..]]) {
        let keys = moves[0];
        let changed = MAKE_CODES.iter().filter(|(bit, _)| (held ^ keys) & bit != 0);
        let codes: Vec<u8> =
            changed.map(|(bit, code)| if keys & bit == 0 { code | 0x80 } else { *code }).collect();
        // Sending takes a tick.
        let ticks = moves.len() as u32 * route::TICKS - u32::from(!codes.is_empty());
        script = script.scancodes(&codes).wait_ms(ticks * 55 - 27);
        held = keys;
    }
    script
}

/// The file for the gems of the levels that are finished, written from the description of its format.
fn saved(gems: &[u8]) -> Vec<u8> {
    let bytes = (0..4).map(|level| gems.get(level).map_or(0, |gems| gems + 1));
    b"WICK\x01".iter().copied().chain(bytes.flat_map(|byte| [byte, !byte])).collect()
}

/// The frames that were shown and missed, and the sprites in them.
fn tally(outcome: &Outcome) -> Result<[f64; 3]> {
    let numbers: Vec<f64> = outcome.stdout.split(' ').filter_map(|it| it.parse().ok()).collect();
    numbers.try_into().ok().with_context(|| format!("the game printed {:?}", outcome.stdout))
}

/// Checks that a note starts in each second between the level's screenshot and the beacon's.
fn check_music(outcome: &Outcome) -> Result<()> {
    const KEY_ON: u8 = 0x20;
    let mut writes = outcome.opl_writes()?;
    writes.retain(|it| (0xB0..=0xB8).contains(&it.register) && it.value & KEY_ON != 0);
    // The log's clock starts with the title's tune, which is before the first screenshot.
    let [title, start, end] = [0, 1, 2].map(|shot| outcome.screenshots[shot].milliseconds / 1000);
    let is_silent = |second: &u32| writes.iter().all(|it| it.milliseconds / 1000 != *second);
    let silence = (start..end - title).find(is_silent);
    ensure!(start < end - title && silence.is_none(), "no note starts in second {silence:?}");
    Ok(())
}

/// Starts the game anew for each level, which it can reach only through the saved file.
fn play_to_the_end(pc: Pc) -> Result<()> {
    let play = |machine: Machine, level| {
        let command = dosbox::Command::new("WICK /FRAMES").script(pc.finish(level));
        machine.command(if level == 0 { command.log_opl() } else { command })
    };
    let run = (0..4).fold(pc.machine("end"), play).run()?;
    check_music(&run[0])?;
    let mut sums = [0.0; 3];
    for (number, level) in LEVELS.iter().enumerate() {
        let shots = Shots::of(&run[number], pc)?;
        shots.check_title(0)?;
        shots.check_start(1, level)?;
        shots.check_beacon(2, level)?;
        shots.check_title(3)?;
        let tally = tally(&run[number])?;
        println!("{} {}: {}", pc.adapter, level.name, run[number].stdout.trim());
        sums = [0, 1, 2].map(|it| sums[it] + tally[it]);
    }
    let file = run.file("WICK.SAV")?;
    let gems: Vec<u8> = file[5..].iter().step_by(2).map(|byte| byte.saturating_sub(1)).collect();
    ensure!(file == saved(&gems) && !gems.contains(&0), "the game saved {file:?}");
    let [frames, missed, sprites] = sums;
    let (share, average) = (100.0 * missed / (frames + missed), sprites / frames);
    println!("{}: {share:.2}% missed, {average:.2} sprites, gems {gems:?}", pc.adapter);
    ensure!(average >= 4.0, "the play-through averages only {average:.2} sprites");
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn wick_is_played_to_its_end_on_a_vga() -> Result<()> {
    play_to_the_end(VGA)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn wick_is_played_to_its_end_on_an_ega() -> Result<()> {
    play_to_the_end(EGA)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn wick_keeps_a_damaged_file_and_plays_on_from_a_write_protected_floppy() -> Result<()> {
    let pc = Pc { cycles: 1000, ..EGA };
    let mut damaged = saved(&[99, 3]);
    damaged[7] ^= 0x10;
    let machine = pc.machine("damage").file("WICK.SAV", damaged.clone()).file("A.IMG", &**FLOPPY);
    let machine = insert(machine.command_with("WICK", pc.finish(1)), "A.IMG", "-ro");
    let run = machine.command_with("WICK", pc.finish(0)).run()?;

    assert_eq!(run.file("WICK.001")?, damaged);
    let file = run.file("WICK.SAV")?;
    assert_eq!(file, saved(&[99, file[7] - 1]));
    let shots = Shots::of(&run[1], pc)?;
    shots.check_beacon(2, &LEVELS[0])?;
    shots.check_title(3)
}
