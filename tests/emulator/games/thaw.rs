//! The game in games/thaw, played with scripted keys.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dosbox::{Card, Key, Machine, Outcome, Precision, Script, Sound, compare};
use image::RgbImage;

use super::thaw_pictures::{Art, BANNER, PANEL, Part, bricks, cut, opaque_pixels};
use super::{cargo_dos, insert, output_of};
use crate::listening::{self, Setup};
use crate::support::{folder, machine_8086};

const PROJECT: &str = "games/thaw";

struct Built {
    floppy: Vec<u8>,
    exe: Vec<u8>,
}

static BUILT: LazyLock<Built> = LazyLock::new(|| {
    let image = folder("thaw.img");
    output_of(cargo_dos(PROJECT).args(["floppy", "--output"]).arg(&image)).unwrap();
    Built { exe: file_on(&image, "THAW.EXE").unwrap(), floppy: fs::read(image).unwrap() }
});

fn file_on(image: &Path, name: &str) -> Result<Vec<u8>> {
    output_of(Command::new("mtype").arg("-i").arg(image).arg(format!("::{name}")))
}

#[derive(Clone, Copy)]
struct Pc {
    adapter: &'static str,
    cycles: u32,
    colors: u32,
}

const VGA: Pc = Pc { adapter: "vgaonly", cycles: 3000, colors: 256 };
const CGA: Pc = Pc { adapter: "cga", cycles: 315, colors: 4 };

impl Pc {
    fn machine(self, test: &str) -> Machine {
        let machine = machine_8086(&format!("thaw-{test}-{}", self.adapter), self.adapter, &[]);
        machine
            .cycles(self.cycles)
            .time_limit(Duration::from_secs(45))
            .file("THAW.EXE", &*BUILT.exe)
    }

    /// Photographs the title, and then a new game.
    fn start(self) -> Script {
        let title = Script::new().wait_for_mode().wait_ms(2_400_000 / self.cycles).screenshot();
        title.press(Key::Space).wait_ms(self.scene_millis()).screenshot()
    }

    /// Enough to draw a whole screen.
    fn scene_millis(self) -> u32 {
        100 + 450_000 / self.cycles
    }
}

/// The screenshots of one game.
struct Shots<'a> {
    outcome: &'a Outcome,
    art: Art,
}

impl<'a> Shots<'a> {
    fn of(outcome: &'a Outcome, pc: Pc) -> Result<Self> {
        ensure!((outcome.exit_code, outcome.screen.mode) == (0, 3), "{}", outcome.screen.text);
        Ok(Self { outcome, art: Art::with(pc.colors)? })
    }

    fn get(&self, number: usize) -> Result<RgbImage> {
        self.outcome.screenshot(number)?.reduced(320, 200)
    }

    fn check_part(&self, number: usize, part: Part, expected: &RgbImage) -> Result<()> {
        let stem = self.outcome.screenshot(number)?.path.with_extension("");
        compare(expected, &cut(&self.get(number)?, part), Precision::VGA_DAC, stem)
    }

    fn check(&self, number: usize, expected: &RgbImage) -> Result<()> {
        self.check_part(number, [0, 0, 320, 200], expected)
    }

    /// Only snow may cover it. An 8088 can be caught halfway through moving a flake, so that is
    /// known by its colours and its amount.
    fn check_title(&self, number: usize, scores: &[(&str, u16)], is_saved: bool) -> Result<()> {
        let (actual, mut expected) = (self.get(number)?, self.art.title(scores, is_saved));
        let (flake, mut snow) = (self.art.flake(), 0);
        for (expected, actual) in expected.pixels_mut().zip(actual.pixels()) {
            let shows = |color: &_| Precision::VGA_DAC.matches(*color, *actual);
            if !shows(expected) && opaque_pixels(&flake).any(|(.., color)| shows(color)) {
                (*expected, snow) = (*actual, snow + 1);
            }
        }
        let usual = 12 * opaque_pixels(&flake).count();
        ensure!((usual / 2..usual * 3 / 2).contains(&snow), "the title has {snow} pixels of snow");
        self.check(number, &expected)
    }
}

/// The file for those scores, written from the description of its format.
fn score_file(scores: &[(&str, u16)]) -> Vec<u8> {
    let mut file = b"THAW\x01".to_vec();
    for (initials, score) in (0..5).map(|row| scores.get(row).unwrap_or(&("...", 0))) {
        let entry = [initials.as_bytes(), &score.to_le_bytes()].concat();
        file.extend(&entry);
        file.push(entry.iter().fold(0x5A, |sum: u8, byte| sum.rotate_left(1) ^ byte));
    }
    file
}

/// Milliseconds from the last serve to the loss of that ember.
fn last_flight(sound: &Sound) -> Result<f64> {
    let last = |hertz: f64| {
        let tone = sound.tones().into_iter().rfind(|tone| (tone.hertz / hertz - 1.0).abs() < 0.02);
        tone.map(|tone| tone.start).with_context(|| format!("there was no tone of {hertz} Hz"))
    };
    Ok(last(311.0)? - last(262.0)?)
}

/// Serves three embers from the left wall, each of which melts a brick and is then missed.
fn play_a_game(pc: Pc) -> Result<f64> {
    let mut script = pc.start().hold(Key::Left, 900).wait_ms(100).screenshot();
    script = script.press(Key::Space).press(Key::Char('p')).wait_ms(400).screenshot();
    script = script.hold(Key::Right, 1000).screenshot().press(Key::Char('p'));
    for _ in 0..3 {
        script = script.wait_ms(3400).press(Key::Space);
    }
    script = "ax\u{8}b7z".chars().fold(script, |script, typed| match typed {
        '\u{8}' => script.press(Key::Backspace),
        _ => script.press(Key::Char(typed)),
    });
    script = script.wait_ms(800).screenshot().press(Key::Enter).wait_ms(2 * pc.scene_millis());
    script = script.screenshot().press(Key::Esc);
    // With no card, the speaker plays the tones that tell the time.
    let machine = pc.machine("game").card(Card::None);
    let run = machine.record_sound(|it| it.command_with("THAW", script)).run()?;

    let shots = Shots::of(&run[0], pc)?;
    let art = &shots.art;
    shots.check_title(0, &[], true)?;
    shots.check(1, &art.serving(120))?;
    shots.check(2, &art.serving(24))?;
    shots.check_part(3, BANNER, &art.banner("PAUSED", "ESC GIVES UP"))?;
    shots.check(4, &shots.get(3)?)?;

    shots.check_part(5, BANNER, &art.banner("GAME OVER", "INITIALS AB7"))?;
    let (ended, whole) = (shots.get(5)?, art.level(30, 0));
    shots.check_part(5, PANEL, &cut(&whole, PANEL))?;
    let count_like = |picture: &RgbImage| {
        let is_same = |(a, b): (&_, &_)| Precision::VGA_DAC.matches(*a, *b);
        let cuts = bricks().map(|(part, _)| (cut(picture, part), cut(&ended, part)));
        cuts.filter(|(a, b)| a.pixels().zip(b.pixels()).all(is_same)).count()
    };
    assert_eq!((count_like(&art.field), count_like(&whole)), (3, 57));

    shots.check_title(6, &[("AB7", 30)], true)?;
    assert_eq!(run.file("THAW.SCO")?, score_file(&[("AB7", 30)]));
    last_flight(&run.sound(0)?)
}

#[test]
fn a_vga_and_a_slow_cga_play_the_same_game_at_the_same_speed() -> Result<()> {
    let (fast, slow) = (play_a_game(VGA)?, play_a_game(CGA)?);
    // A sound can wait for the end of a frame.
    ensure!(fast > 1800.0 && (fast - slow).abs() < 60.0, "flights took {fast} and {slow} ms");
    Ok(())
}

#[test]
fn thaw_starts_on_a_pcjr_and_a_tandy() -> Result<()> {
    for adapter in ["pcjr", "tandy"] {
        let pc = Pc { adapter, cycles: 315, colors: 16 };
        let leave = [Key::Esc, Key::Esc, Key::Enter, Key::Esc].into_iter();
        let script = leave.fold(pc.start(), |script, key| script.press(key).wait_ms(500));
        let run = pc.machine("start").command_with("THAW", script).run()?;
        let shots = Shots::of(&run[0], pc)?;
        shots.check_title(0, &[], true)?;
        shots.check(1, &shots.art.serving(120))?;
    }
    Ok(())
}

/// Listens to the title, and then to an ember that is served from the left wall and missed.
fn check_sound(setup: Setup) -> Result<()> {
    let pc = Pc { adapter: setup.adapter(), ..CGA };
    let script = Script::new().wait_for_mode().wait_ms(14_000).press(Key::Space).wait_ms(6000);
    let script = script.hold(Key::Left, 900).wait_ms(100).press(Key::Space).wait_ms(3400);
    let leave = [Key::Esc, Key::Esc, Key::Enter, Key::Esc].into_iter();
    let script = leave.fold(script, |script, key| script.press(key).wait_ms(500));
    let machine = setup.fit(pc.machine(&format!("sound-{setup:?}")));
    let sound = machine.record_sound(|it| it.command_with("THAW", script)).run()?.sound(0)?;

    listening::check_tune(&sound, "games/thaw/sounds/title.mml")?;
    listening::check_tune(&sound, "games/thaw/sounds/field.mml")?;
    match setup {
        Setup::Blaster => listening::check_samples(&sound, "games/thaw/sounds/lost.wav"),
        _ => listening::check_effect_notes(&sound, "games/thaw/src/sounds.rs", "LOST"),
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn thaw_has_music_and_effects_on_an_adlib_a_sound_blaster_and_a_tandy() -> Result<()> {
    Setup::ALL.into_iter().try_for_each(check_sound)
}

/// Melts one brick, gives up, and photographs the title again.
fn score_ten(initial: char) -> Script {
    let script = VGA.start().press(Key::Space).wait_ms(1100).press(Key::Esc).press(Key::Esc);
    script.press(Key::Char(initial)).press(Key::Enter).wait_ms(500).screenshot().press(Key::Esc)
}

#[test]
fn thaw_runs_from_a_write_protected_floppy() -> Result<()> {
    assert_eq!(BUILT.floppy.len(), 360 * 1024);
    let machine = VGA.machine("floppy").file("A.IMG", &*BUILT.floppy);
    let machine = insert(machine, "A.IMG", "").command_with("THAW", score_ten('a'));
    let machine = insert(machine.setup("C:").setup("IMGMOUNT -u A"), "A.IMG", "-ro");
    let run = machine.command_with("THAW", score_ten('b')).run()?;

    Shots::of(&run[0], VGA)?.check_title(2, &[("A..", 10)], true)?;
    let protected = Shots::of(&run[1], VGA)?;
    protected.check_title(0, &[("A..", 10)], true)?;
    protected.check_title(2, &[("A..", 10), ("B..", 10)], false)?;
    let image = run.dir().join("A.IMG");
    assert_eq!(file_on(&image, "THAW.SCO")?, score_file(&[("A..", 10)]));
    output_of(Command::new("fsck.fat").arg("-n").arg(image)).map(drop)
}

#[test]
fn a_damaged_score_file_is_kept_and_its_intact_entries_are_used() -> Result<()> {
    let mut damaged = score_file(&[("ONE", 900), ("TWO", 800), ("LOW", 5)]);
    damaged[14] ^= 0x40;
    damaged.truncate(27);
    let machine = VGA.machine("damage").file("THAW.SCO", &*damaged).file("THAW.001", "older");
    // The scores are beside the EXE, wherever it is started.
    let machine = machine.setup("MD OTHER").setup("CD OTHER");
    let run = machine.command_with("..\\THAW", score_ten('c')).run()?;

    Shots::of(&run[0], VGA)?.check_title(0, &[("ONE", 900), ("LOW", 5)], true)?;
    assert_eq!(run.file("THAW.SCO")?, score_file(&[("ONE", 900), ("C..", 10), ("LOW", 5)]));
    assert_eq!((run.file("THAW.001")?, run.file("THAW.002")?), (b"older".into(), damaged));
    Ok(())
}

#[test]
fn thaws_own_tests_pass() -> Result<()> {
    let report = output_of(cargo_dos(PROJECT).args(["test", "--cycles", "30000"]))?;
    let report = String::from_utf8(report)?;
    ensure!(report.contains("3 passed"), "{report}");
    Ok(())
}
