//! Running VIDTEST, and reading what it leaves.

use anyhow::{Context, Result, bail, ensure};
use dosbox::{Command, Key, Machine, Outcome, Precision, Run, Script, compare};
use image::{Rgb, RgbImage};
use mock_vbe::Quirks;
use test_programs::video::chips::rgbi;
use test_programs::video::palette_entry;

/// A mode, the switches that set it, and the pages that it should get.
#[derive(Clone, Debug)]
pub struct Target {
    pub width: u32,
    pub height: u32,
    pub bits: u32,
    pub pages: u64,
    pub switches: String,
}

impl Target {
    /// From text such as `320x240x8 tweaked /SINGLE`. With `/TIMINGS`, the mode is only expected.
    pub fn new(text: &str) -> Self {
        let (mode, rest) = text.split_once(' ').unwrap();
        let numbers: Vec<u32> = mode.split('x').map(|number| number.parse().unwrap()).collect();
        let [width, height, bits] = numbers[..] else { panic!("{mode} is no mode") };
        let single = rest.contains("/SINGLE")
            || ["standard", "cga", "pcjr", "tandy"].iter().any(|route| rest.starts_with(route))
            || mode == "640x480x4"
            || rest.starts_with("tweaked") && width * height > 128 * 1024;
        let switches = format!("/MODE:{mode} /VIA:{rest}");
        Self { width, height, bits, pages: if single { 1 } else { 2 }, switches }
    }

    pub fn bytes_per_pixel(&self) -> u32 {
        self.bits.div_ceil(8)
    }

    pub fn precision(&self) -> Precision {
        match self.bits {
            ..=8 => Precision::VGA_DAC,
            15 => Precision::RGB555,
            16 => Precision::RGB565,
            _ => Precision::RGB888,
        }
    }

    /// How the pixels look, under palette 0, or the CGA's colours if there are at most 16.
    pub fn picture(&self, pixel: impl Fn(u32, u32) -> u32) -> RgbImage {
        RgbImage::from_fn(self.width, self.height, |x, y| {
            let value = pixel(x, y);
            let field = |shift: u32, bits: u32| ((value >> shift) << (8 - bits)) as u8;
            match self.bits {
                1 => rgb(rgbi([0, 15][value as usize % 2])),
                2 => rgb(rgbi([0, 11, 13, 15][value as usize % 4])),
                4 => rgb(rgbi(value as u8 % 16)),
                8 => rgb(palette_entry(0, value as u8)),
                15 => Rgb([field(10, 5), field(5, 5), field(0, 5)]),
                16 => Rgb([field(11, 5), field(5, 6), field(0, 5)]),
                _ => Rgb([field(16, 8), field(8, 8), field(0, 8)]),
            }
        })
    }
}

pub fn rgb(color: move2vid::graphics::Rgb) -> Rgb<u8> {
    Rgb([color.r, color.g, color.b])
}

pub fn machine(test: &str) -> Machine {
    crate::support::machine(&format!("video-{test}"), &["vidtest"])
}

pub fn mock(test: &str, quirks: Quirks) -> Machine {
    quirks.install(machine(test)).unwrap()
}

/// A job that is photographed at each of its `pauses`.
pub fn job(line: &str, pauses: usize) -> Command {
    let look = |script: Script, _| script.wait_for_idle().screenshot().press(Key::Space);
    Command::new(format!("VIDTEST {line}")).script((0..pauses).fold(Script::new(), look))
}

/// Runs one command for each target in one start of the emulator, and reports every failure.
pub fn for_each(
    machine: Machine,
    targets: &[&str],
    command: impl Fn(&Target) -> Command,
    mut check: impl FnMut(&Target, &Seen) -> Result<()>,
) -> Result<()> {
    let targets: Vec<_> = targets.iter().map(|text| Target::new(text)).collect();
    let run = targets.iter().map(command).fold(machine, Machine::command).run()?;
    all_of(targets.iter().enumerate().map(|(index, target)| {
        Seen::success(&run, index)
            .and_then(|seen| check(target, &seen))
            .with_context(|| run[index].line.clone())
    }))
}

pub fn all_of(results: impl Iterator<Item = Result<()>>) -> Result<()> {
    let errors: Vec<_> = results.filter_map(Result::err).map(|e| format!("{e:#}")).collect();
    if errors.is_empty() { Ok(()) } else { bail!(errors.join("\n")) }
}

/// What one command of a run did.
pub struct Seen<'a> {
    run: &'a Run,
    index: usize,
    pub outcome: &'a Outcome,
}

impl<'a> Seen<'a> {
    pub fn new(run: &'a Run, index: usize) -> Self {
        Self { run, index, outcome: &run[index] }
    }

    pub fn success(run: &'a Run, index: usize) -> Result<Self> {
        let Outcome { exit_code, line, screen, .. } = &run[index];
        ensure!(*exit_code == 0, "`{line}` gave code {exit_code}: {}", screen.text);
        Ok(Self::new(run, index))
    }

    /// The number that the program printed as `name=`.
    pub fn number(&self, name: &str) -> Result<u64> {
        let stdout = &self.outcome.stdout;
        let value = |word: &str| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok();
        stdout.split_whitespace().find_map(value).with_context(|| format!("no {name}: {stdout:?}"))
    }

    pub fn printed(&self, name: &str, expected: u64) -> Result<()> {
        let actual = self.number(name)?;
        ensure!(actual == expected, "{name} is {actual}, not {expected}");
        Ok(())
    }

    pub fn shows(&self, pause: usize, expected: &RgbImage, precision: Precision) -> Result<()> {
        let actual =
            self.outcome.screenshot(pause)?.reduced(expected.width(), expected.height())?;
        let stem = self.run.dir().join(format!("{}-{pause}", self.index));
        compare(expected, &actual, precision, stem).with_context(|| format!("at pause {pause}"))
    }
}
