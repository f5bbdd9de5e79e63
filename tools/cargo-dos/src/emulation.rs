//! The emulated PC that a user's program runs on, as flags and settings describe it.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_dos::{Cpu, Program};
use dosbox::{Card, Launch, Machine, Tail};

use crate::data::DataFile;
use crate::keys::{self, Keys};
use cargo_dos::settings::{Settings, card_named, closest, default_card};

/// DOSBox-X takes any other name for its default, without a word.
const ADAPTERS: &str = "svga_s3 vgaonly mcga ega cga cga_mono cga_rgb cga_composite cga_composite2 \
    pcjr pcjr_composite pcjr_composite2 tandy amstrad hercules mda svga_et3000 svga_et4000 \
    svga_paradise svga_s3trio32 svga_s3trio64 svga_s3virge vesa_nolfb vesa_oldvbe vesa_oldvbe10";
const DEFAULT_TIMEOUT_SECONDS: u32 = 60;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The emulated PC")]
pub struct Emulation {
    /// The video adapter, such as vgaonly, ega, cga, pcjr, tandy or hercules [default: svga_s3]
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    /// The sound card: none, adlib, tandy, sb1, sb2, sbpro1, sbpro or sb16 [default: sb16, or tandy
    /// on a PCjr or a Tandy]
    #[arg(long, value_name = "CARD", value_parser = card_named)]
    sound: Option<Card>,
    /// Instructions a millisecond; 315 is about a 4.77 MHz PC [default: 20000, or 3000 on the 8086]
    #[arg(long, value_name = "N")]
    cycles: Option<NonZeroU32>,
    /// End a program as hung after this many emulated seconds [default: 60, or none in a window]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
    /// Set any other option of DOSBox-X, as in dosbox.memsize=4
    #[arg(long, value_name = "SECTION.KEY=VALUE", value_parser = parse_option)]
    set: Vec<[String; 3]>,
}

fn parse_option(text: &str) -> Result<[String; 3]> {
    let (name, value) = text.split_once('=').context("there is no `=`")?;
    let (section, key) = name.split_once('.').context("there is no section before the key")?;
    Ok([section, key, value].map(Into::into))
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// Keys to press, as in "enter right:500 wait:200 esc"; --help lists the steps
    #[arg(long, value_name = "STEPS", long_help = keys::HELP, allow_hyphen_values = true)]
    keys: Option<Keys>,
    /// The program's arguments; put `--` before them if the first starts with `-`
    #[arg(trailing_var_arg = true, value_name = "ARGUMENTS")]
    arguments: Vec<String>,
}

impl Input {
    pub fn keys(&self) -> Keys {
        self.keys.clone().unwrap_or_default()
    }

    pub fn tail(&self) -> Result<Tail> {
        Tail::new(&self.arguments)
    }
}

#[derive(Clone, Debug)]
pub struct Pc {
    pub cpu: Cpu,
    pub adapter: String,
    /// The sound card, if the user chose one.
    pub sound: Option<Card>,
    pub cycles: u32,
    /// The time-out in emulated seconds, if the user chose one.
    pub timeout: Option<u32>,
    pub has_window: bool,
    /// Whether no time-out applies, as while a debugger may hold the program.
    pub is_endless: bool,
    pub data: Vec<DataFile>,
    /// Sections, keys and values for DOSBox-X.
    pub options: Vec<[String; 3]>,
}

impl Emulation {
    /// The PC that the flags and `settings` describe. This finds every mistake that it can, before
    /// the wait for a build.
    pub fn pc(&self, settings: &Settings) -> Result<Pc> {
        let options = settings.dosbox_options();
        let options = options.map(|(section, key, value)| [section.into(), key.into(), value]);
        let adapter = self.machine.as_deref().unwrap_or(settings.machine());
        let pc = Pc {
            cpu: settings.cpu,
            adapter: checked_adapter(adapter)?,
            sound: self.sound.or(settings.sound),
            cycles: self.cycles.map_or(settings.cycles(), NonZeroU32::get),
            timeout: self.timeout.or(settings.timeout).map(NonZeroU32::get),
            has_window: false,
            is_endless: false,
            data: settings.data_files()?,
            options: options.chain(self.set.iter().cloned()).collect(),
        };
        pc.empty_machine(Path::new("")).configuration()?;
        dosbox::Emulator::find()?;
        Ok(pc)
    }
}

pub fn checked_adapter(name: &str) -> Result<String> {
    let name = name.to_ascii_lowercase();
    let name = if name == "vga" { "vgaonly".into() } else { name };
    let known = || ADAPTERS.split_whitespace();
    ensure!(
        known().any(|known| known == name),
        "there is no machine `{name}`{}\nThe machines are {}.",
        closest(&name, known()),
        known().collect::<Vec<_>>().join(", ")
    );
    Ok(name)
}

impl Pc {
    pub fn card(&self) -> Card {
        self.sound.unwrap_or(default_card(&self.adapter))
    }

    /// Sets what the profiler's sampler and the debugger's monitor need, whatever the project says.
    pub fn allow_probe(&mut self) {
        let options = [
            ["serial", "serial2", "dummy"],
            ["cpu", "core", "normal"],
            ["dos", "emm386 startup active", "false"],
        ];
        self.options.extend(options.map(|option| option.map(Into::into)));
    }

    /// The emulated seconds that a program has.
    pub fn time_limit(&self) -> Option<u32> {
        let usual = (!self.has_window).then_some(DEFAULT_TIMEOUT_SECONDS);
        self.timeout.or(usual).filter(|_| !self.is_endless)
    }

    /// A machine with `drive` as `C:`, and on it the program and its data, and a launch of that.
    pub fn load(&self, drive: &Path, program: &Program) -> Result<(Machine, Launch)> {
        let name = program.exe.file_name().unwrap_or_default().to_string_lossy();
        let mut machine = self.empty_machine(drive).copy(&program.exe).setup("SET M2V_LOG=NUL.LOG");
        machine = program.asset_files.iter().fold(machine, Machine::copy);
        for file @ DataFile { dos_path, source } in &self.data {
            let mut own = program.asset_files.iter().chain([&program.exe]);
            let is_taken = own.any(|path| path.ends_with(dos_path))
                || dos_path.split('\\').next() == Some("HARNESS");
            ensure!(!is_taken, "{} cannot be {dos_path}: that name is taken", source.display());
            machine = machine.file(dos_path, file.read()?);
        }
        Ok((machine, Launch { program: format!("C:\\{name}"), ..Launch::default() }))
    }

    fn empty_machine(&self, drive: &Path) -> Machine {
        let mut machine =
            Machine::new(drive).adapter(&self.adapter).card(self.card()).cycles(self.cycles);
        machine = machine.set("cpu", "cputype", self.cpu).timeout(Duration::MAX);
        if let Some(seconds) = self.time_limit() {
            machine = machine.time_limit(Duration::from_secs(seconds.into()));
            // Only an emulator that is itself stuck is this slow.
            let slowness = 10 + u64::from(self.cycles) / 2000;
            machine = machine.timeout(Duration::from_secs(60 + u64::from(seconds) * slowness));
        }
        if self.has_window {
            machine = machine.in_window();
        }
        (self.options.iter())
            .fold(machine, |machine, [section, key, value]| machine.set(section, key, value))
    }

    /// What to say of a program that used up its time.
    pub fn timed_out(&self) -> String {
        let seconds = self.time_limit().unwrap_or_default();
        format!("the program was still running after the time-out of {seconds} emulated seconds")
    }
}

impl std::fmt::Display for Pc {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}, {}, {} cycles", self.cpu, self.adapter, self.cycles)
    }
}
