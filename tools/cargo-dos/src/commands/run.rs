//! `cargo dos run`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use cargo_dos::Program;
use dosbox::{Channel, Emulator, Ending, Launch, Machine, Report, Script, Tail};

use crate::emulation::{Emulation, Input, Pc};
use crate::keys::Keys;
use crate::selection::{Profile, Selected, Selection};
use crate::{animation, backtrace, files, terminal};

/// As from `timeout`, and as after Ctrl-C.
const TIMED_OUT: u8 = 124;
const WINDOW_CLOSED: u8 = 130;

/// Build a program and run it in DOSBox-X
///
/// What it prints and logs comes to this terminal, and its exit code becomes ours. After a panic or
/// a fault, the functions and lines are named. After the time-out, the code is 124.
///
/// Without a window, --screenshot, --gif and --wav end the run half a second after the last step of
/// --keys. With no keys, a screenshot is taken after one second, and a GIF or a WAV lasts five.
#[derive(clap::Args)]
pub struct Run {
    /// Open no window, and run as fast as the host can
    #[arg(long)]
    headless: bool,
    /// Save a PNG at each `shot` of --keys, or else of the last picture
    #[arg(long, value_name = "FILE", value_parser = |name: &str| with_extension(name, "png"))]
    screenshot: Option<PathBuf>,
    /// Record an animated GIF
    #[arg(long, value_name = "FILE", value_parser = |name: &str| with_extension(name, "gif"))]
    gif: Option<PathBuf>,
    /// Record all that is heard
    #[arg(long, value_name = "FILE", value_parser = |name: &str| with_extension(name, "wav"))]
    wav: Option<PathBuf>,
    /// First delete what earlier runs saved on drive C:
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    emulation: Emulation,
    #[command(flatten)]
    selection: Selection,
}

pub fn with_extension(name: &str, extension: &str) -> Result<PathBuf> {
    let path = PathBuf::from(name);
    let fits = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    ensure!(fits, "the name must end in .{extension}");
    Ok(path)
}

/// A program that has been built, and the PC that it is to run on.
pub struct Job {
    pub selected: Selected,
    pub pc: Pc,
    pub program: Program,
    /// Whether the time-out is the normal end of the run.
    pub may_time_out: bool,
    tail: Tail,
}

impl Run {
    pub fn run(self) -> Result<ExitCode> {
        let mut job = self.build(Profile::Dev)?;
        Ok(self.launch(&mut job, |machine, launch| (machine, launch))?.0.into())
    }

    pub fn build(&self, profile: Profile) -> Result<Job> {
        self.build_with(profile, |selected| selected.build_one())
    }

    /// Checks the flags and the settings, and then has `build` make the program.
    pub fn build_with(
        &self,
        profile: Profile,
        build: impl FnOnce(&mut Selected) -> Result<Program>,
    ) -> Result<Job> {
        let tail = self.input.tail()?;
        let mut selected = self.selection.open(profile)?;
        let mut pc = self.emulation.pc(&selected.settings)?;
        pc.has_window = !self.headless && Emulator::has_display();
        if !self.headless && !pc.has_window {
            terminal::warn("there is no display, so this runs as with --headless");
        }
        let program = build(&mut selected)?;
        Ok(Job { selected, pc, program, may_time_out: false, tail })
    }

    /// Runs `job`, with the changes that `adapt` makes. Gives our exit code and what happened.
    pub fn launch(
        &self,
        job: &mut Job,
        adapt: impl FnOnce(Machine, Launch) -> (Machine, Launch),
    ) -> Result<(u8, Report)> {
        let (Job { selected, pc, program, may_time_out, tail }, keys) = (job, self.input.keys());
        let drive = selected.work_folder("run").join(&program.name);
        let _lock = files::lock(&drive)?;
        self.clear(&drive, pc).with_context(|| format!("cannot clear {}", drive.display()))?;
        let (machine, launch) = pc.load(&drive, program)?;
        let launch = Launch {
            tail: tail.clone(),
            script: self.script(&keys, pc),
            prints_on_screen: true,
            records_sound: self.wav.is_some(),
            keeps_last_picture: self.screenshot.is_some()
                || pc.time_limit().is_some() && !*may_time_out,
            ..launch
        };
        let (machine, launch) = adapt(machine, launch);
        selected.status("Running", format_args!("{} ({pc})", selected.short(&program.exe)));
        let mut errors = String::new();
        let report = machine.keep_files().launch(&launch, |channel, text| {
            if channel == Channel::Errors {
                errors += text;
            }
            // A closed pipe is no reason to end a game.
            let _ = match channel {
                Channel::Output => write!(io::stdout(), "{text}").and(io::stdout().flush()),
                _ => write!(io::stderr(), "{text}"),
            };
        })?;
        let root = selected.workspace.metadata().workspace_root.as_std_path();
        eprint!("{}", backtrace::explain(&errors, &program.exe, root));

        let saved = self.save_captures(selected, &keys, &report);
        let is_over = *may_time_out && report.ending == Ending::CutShort;
        let code = if is_over { 0 } else { exit_code(pc, &report, &drive)? };
        match saved {
            // The program's own failure is the likely cause, and its code matters more.
            Err(error) if code != 0 => terminal::warn(format_args!("{error:#}")),
            saved => saved?,
        }
        Ok((code, report))
    }

    /// Removes the last run's data where its source has changed or left `data`. The rest is not
    /// copied again, since the program may have saved to it.
    fn clear(&self, drive: &Path, pc: &mut Pc) -> Result<()> {
        let list = drive.with_added_extension("data");
        if self.fresh {
            fs::remove_dir_all(drive)?;
        }
        let on_drive = |dos_path: &str| drive.join(dos_path.replace('\\', "/"));
        let mut lines = Vec::new();
        for file in &pc.data {
            let mut hasher = DefaultHasher::new();
            file.read()?.hash(&mut hasher);
            lines.push(format!("{} {:x}", file.dos_path, hasher.finish()));
        }
        let old = fs::read_to_string(&list).unwrap_or_default();
        let mut kept = Vec::new();
        for line in old.lines() {
            let dos_path = line.split(' ').next().unwrap_or_default();
            if lines.iter().any(|new| new == line) && on_drive(dos_path).exists() {
                kept.push(dos_path);
            } else {
                // The program may have deleted it.
                let _ = fs::remove_file(on_drive(dos_path));
            }
        }
        pc.data.retain(|file| !kept.contains(&file.dos_path.as_str()));
        Ok(fs::write(list, lines.join("\n"))?)
    }

    fn script(&self, keys: &Keys, pc: &Pc) -> Script {
        let script = keys.script(self.gif.is_some());
        let records = self.gif.is_some() || self.wav.is_some();
        if pc.has_window || (self.screenshot.is_none() && !records) {
            return script;
        }
        let rest_ms = match (keys.is_empty(), records) {
            (true, true) => 5000,
            (true, false) => 1000,
            // Time for a program to leave on the last key.
            (false, _) => 500,
        };
        script.wait_ms(rest_ms).screenshot().stop()
    }

    fn save_captures(&self, selected: &Selected, keys: &Keys, report: &Report) -> Result<()> {
        let save = |path: &Path, bytes: &[u8]| {
            files::replace(path, bytes).map(|()| selected.status("Saved", path.display()))
        };
        if let Some(path) = &self.wav {
            save(path, &fs::read(report.last_sound.as_ref().context("no sound was recorded")?)?)?;
        }
        if let Some(path) = &self.screenshot {
            let paths = shot_paths(path, keys);
            if paths.is_empty() {
                let last = report.last_picture.as_ref().context("the screen showed no picture")?;
                save(path, &fs::read(last)?)?;
            }
            for (index, path) in paths.iter().enumerate() {
                let shot = report.screenshots.get(index);
                let shot = shot.with_context(|| format!("the run ended before {}", path.display()));
                save(path, &fs::read(shot?)?)?;
            }
        }
        if let Some(path) = &self.gif {
            selected.status("Encoding", path.display());
            let is_watched = io::stderr().is_terminal() && !selected.is_quiet;
            let bytes = animation::encode(&report.videos, |share| {
                if is_watched {
                    eprint!("{:>11.0}%\r", share * 100.0);
                }
            });
            save(path, &bytes.context("cannot make a GIF")?)?;
        }
        Ok(())
    }
}

/// `path` for a lone `shot`, and otherwise that with each one's name or number.
fn shot_paths(path: &Path, keys: &Keys) -> Vec<PathBuf> {
    let names: Vec<_> = keys.shots().collect();
    if names == [None] {
        return vec![path.into()];
    }
    let path_of = |(number, name): (u32, Option<&str>)| {
        let mut file = path.file_stem().unwrap_or_default().to_owned();
        file.push(format!("-{}.png", name.map_or(number.to_string(), Into::into)));
        path.with_file_name(file)
    };
    (1..).zip(names).map(path_of).collect()
}

fn exit_code(pc: &Pc, report: &Report, drive: &Path) -> Result<u8> {
    let picture = report.last_picture.as_ref();
    let picture = picture.map(|path| format!("\nIts last screenshot is {}", path.display()));
    let picture = picture.unwrap_or_default();
    Ok(match &report.ending {
        Ending::Exit(code) => *code,
        Ending::Stopped => 0,
        Ending::CutShort if pc.time_limit().is_none() => WINDOW_CLOSED,
        Ending::CutShort => {
            let or_closed = if pc.has_window { ", or its window was closed" } else { "" };
            terminal::error(format_args!("{}{or_closed}{picture}", pc.timed_out()));
            TIMED_OUT
        }
        Ending::Breakdown(cause) => {
            bail!("{cause}; see the logs in {}{picture}", drive.join("HARNESS").display())
        }
    })
}
