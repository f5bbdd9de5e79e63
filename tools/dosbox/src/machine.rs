//! Describing an emulated PC, and running it.

use crate::{
    Boot, Cable, Card, Channel, Command, Emulator, Launch, Outcome, Report, Run, Sampler,
    ScreenState, Screenshot, Script, Video,
    assemble::{HELPER, QEMU_HELPER},
    command::batch_text,
    config::{Config, LOG},
    log::{self, Record},
    screen::dos_text,
    watch::Watcher,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::{
    fmt::Display,
    fs,
    path::{self, Path, PathBuf},
    process::ExitStatus,
    time::Duration,
};

/// The harness's own folder on drive `C:`.
const HARNESS: &str = "HARNESS";
const START: &str = "call HARNESS\\RUN.BAT";
const CONF: &str = "dosbox.conf";
/// The batch file's last act is to create this.
const DONE: &str = "DONE";

#[derive(Clone, Debug)]
enum Source {
    Bytes(String, Vec<u8>),
    Host(PathBuf),
}

#[derive(Clone, Debug)]
enum Line {
    Setup(String),
    Command(Command),
}

/// An emulated PC, its drive `C:` and the commands to run on it.
///
/// It has DOSBox-X's default DOS and memory, an S3 card and the normal core at a fixed 20,000
/// cycles, run as fast as the host can. It has a Sound Blaster 16, which nobody hears, and no
/// network. Nothing happens
/// before [`run`](Self::run), which also reports any mistake in the other calls.
#[derive(Clone, Debug)]
#[must_use]
pub struct Machine {
    dir: PathBuf,
    config: Config,
    boot: Option<Boot>,
    files: Vec<Source>,
    lines: Vec<Line>,
    time_limit: Option<Duration>,
    timeout: Duration,
    has_window: bool,
    keeps_files: bool,
}

impl Machine {
    /// A machine with `work_dir` as drive `C:`. The folder must be empty, or be an earlier run's,
    /// which is then emptied.
    pub fn new(work_dir: impl Into<PathBuf>) -> Self {
        Self {
            dir: work_dir.into(),
            config: Config::new(),
            boot: None,
            files: Vec::new(),
            lines: Vec::new(),
            time_limit: None,
            timeout: Duration::from_secs(300),
            has_window: false,
            keeps_files: false,
        }
    }

    /// Chooses the video adapter, by DOSBox-X's name for it, such as `vgaonly`.
    pub fn adapter(self, name: &str) -> Self {
        self.set("dosbox", "machine", name)
    }

    /// Chooses the sound card.
    pub fn card(self, card: Card) -> Self {
        let options = card.options().into_iter();
        options.fold(self, |machine, (section, key, value)| machine.set(section, key, value))
    }

    /// Records at `rate` and without filters, so that samples which a Sound Blaster plays at that
    /// rate come out one for one.
    pub fn exact_sound(self, rate: u32) -> Self {
        self.set("mixer", "rate", rate).set("mixer", "sample accurate", true).set(
            "sblaster",
            "disable filtering",
            true,
        )
    }

    /// Sets the instructions for each emulated millisecond.
    pub fn cycles(self, cycles: u32) -> Self {
        self.set("cpu", "cycles", format!("fixed {cycles}"))
    }

    /// Sets any DOSBox-X option, except to switch on a network device.
    pub fn set(mut self, section: &str, key: &str, value: impl Display) -> Self {
        self.config.set(section, key, &value.to_string());
        self
    }

    /// Opens a window, with sound, and runs at the speed of the real thing.
    pub fn in_window(mut self) -> Self {
        self.config.open_window();
        Self { has_window: true, ..self }
    }

    /// Leaves on drive `C:` what earlier runs wrote there.
    pub fn keep_files(self) -> Self {
        Self { keeps_files: true, ..self }
    }

    /// Boots a real DOS instead of using DOSBox-X's own.
    pub fn boot(self, boot: Boot) -> Self {
        Self { boot: Some(boot), ..self }
    }

    /// Limits the emulated time of the whole run. The default is 30 s, plus 10 s for each command.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Limits the host's time for the whole run. The default is five minutes.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Puts a file on drive `C:`. The name may have folders, as in `DATA\A.PCX`. A name that
    /// ends in a backslash makes a folder instead.
    pub fn file(mut self, dos_name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push(Source::Bytes(dos_name.to_owned(), bytes.into()));
        self
    }

    /// Copies a host file to the root of drive `C:`, under the same name.
    pub fn copy(mut self, host_path: impl Into<PathBuf>) -> Self {
        self.files.push(Source::Host(host_path.into()));
        self
    }

    /// Adds a line that has no [`Outcome`]: a shell command such as `CD`, or a resident program.
    pub fn setup(mut self, line: impl Into<String>) -> Self {
        self.lines.push(Line::Setup(line.into()));
        self
    }

    /// Records all sound while the lines that `add` adds run, for [`Run::sound`].
    pub fn record_sound(self, add: impl FnOnce(Self) -> Self) -> Self {
        let toggle = format!("C:\\{HARNESS}\\HELPER W");
        add(self.setup(&toggle)).setup(toggle)
    }

    /// Adds a program to run: a command line, or a [`Command`] for more control.
    pub fn command(mut self, command: impl Into<Command>) -> Self {
        self.lines.push(Line::Command(command.into()));
        self
    }

    /// Adds a program to run while `script` is played.
    pub fn command_with(self, line: impl Into<String>, script: Script) -> Self {
        self.command(Command::new(line).script(script))
    }

    /// Whether the machine boots a real DOS instead of using DOSBox-X's own.
    pub fn boots(&self) -> bool {
        self.boot.is_some()
    }

    /// The configuration file that the emulator gets.
    pub fn configuration(&self) -> Result<String> {
        // The emulator runs in the harness's folder, so no host path needs quoting for DOS.
        match self.boot {
            None => self.config.render(&["@echo off", "mount -q c ..", "c:", START, "exit"]),
            Some(_) => self.config.render(&Boot::dosbox_lines().each_ref().map(String::as_str)),
        }
    }

    /// Runs every command, in one start of the emulator.
    pub fn run(&self) -> Result<Run> {
        let dir = path::absolute(&self.dir)?;
        let harness = dir.join(HARNESS);
        self.prepare(&dir).with_context(|| format!("cannot prepare {}", dir.display()))?;

        let commands: Vec<_> = self.commands().collect();
        let default_limit = Duration::from_secs(30 + 10 * commands.len() as u64);
        let limit = self.time_limit.unwrap_or(default_limit);
        let log_path = harness.join(LOG);
        let status = self.emulate(&dir, limit)?;
        let log = String::from_utf8_lossy(&fs::read(&log_path)?).into_owned();
        let records = log::parse(&log, &harness.join("captures"));

        if status.is_err() || !harness.join(DONE).exists() {
            let cause = match (status, log.lines().find(|line| line.contains("E_Exit"))) {
                (Err(error), _) => error,
                (_, Some(line)) => anyhow!("the emulator gave up ({})", line.trim()),
                (Ok(status), _) if !status.success() => anyhow!("the emulator failed ({status})"),
                _ => anyhow!("the emulated time limit of {limit:?} ran out"),
            };
            let place = match records.iter().zip(&commands).next_back() {
                Some((record, command)) if record.exit.is_none() => {
                    format!("in `{}`", command.line)
                }
                Some((_, command)) => format!("after `{}`", command.line),
                None => "before the first command".to_owned(),
            };
            bail!("{cause:#} {place}; see {}", log_path.display());
        }
        ensure!(
            records.len() == commands.len(),
            "{} commands began instead of {}: did a program restart the machine? See {}",
            records.len(),
            commands.len(),
            log_path.display()
        );
        let outcomes = (commands.into_iter().zip(records).enumerate())
            .map(|(index, (command, record))| read_outcome(&harness, index, command, record))
            .collect::<Result<_>>()?;
        Ok(Run { outcomes, dir, sounds: log::sounds(&log, &harness.join("captures")) })
    }

    /// Runs the set-up lines and then one program, and hands on its text while it runs. Emulated
    /// time has no limit unless one was set. The machine must have no commands and no [`Boot`].
    pub fn launch(
        &self,
        launch: &Launch,
        mut on_text: impl FnMut(Channel, &str),
    ) -> Result<Report> {
        ensure!(!self.boots() && self.commands().next().is_none(), "a launch must be on its own");
        let launcher = format!("{HARNESS}\\LAUNCH.COM");
        let mut command = Command::new(format!("C:\\{launcher}")).script(launch.script.clone());
        command.redirect = !launch.prints_on_screen;
        let machine = self.clone().file(&launcher, launch.launcher()?);
        let mut machine = if launch.records_sound {
            machine.record_sound(|machine| machine.command(command))
        } else {
            machine.command(command)
        };
        machine.config.debugger_port = launch.debugger.as_ref().map(Cable::port);
        if let Some(sampler) = &launch.sampler {
            machine = machine.file(&format!("{HARNESS}\\FRAMES.BIN"), sampler.table());
        }

        let (dir, emulator) = (path::absolute(&self.dir)?, Emulator::find()?);
        machine.prepare(&dir).with_context(|| format!("cannot prepare {}", dir.display()))?;
        let harness = dir.join(HARNESS);
        fs::write(harness.join(LOG), "")?;
        let emulator = emulator.start(&harness.join(CONF), self.has_window, self.time_limit)?;
        let recorder = launch.sampler.as_ref().map(Sampler::recorder);
        let watcher = Watcher::new(harness.join("captures"), recorder, &mut on_text);
        watcher.follow(emulator, &harness.join(LOG), self.timeout, launch.debugger.as_ref())
    }

    /// Fails if the emulator could not start or its disk not be read, and else gives how it ended.
    fn emulate(&self, dir: &Path, limit: Duration) -> Result<Result<ExitStatus>> {
        let harness = dir.join(HARNESS);
        let log = harness.join(LOG);
        // An emulator that cannot start writes none.
        fs::write(&log, "")?;
        let status = match &self.boot {
            #[cfg(unix)]
            Some(boot) if boot.in_qemu => {
                let megabytes = self.config.get("dosbox", "memsize").unwrap_or("16");
                crate::qemu::run(&harness, megabytes, &log, self.timeout)
            }
            Some(boot) if boot.in_qemu => bail!("QEMU is driven through a Unix socket"),
            _ => (Emulator::find()?.start(&harness.join(CONF), self.has_window, Some(limit)))
                .and_then(|mut emulator| emulator.finish(self.timeout)),
        };
        if self.boot.is_some() {
            Boot::read_disk(dir, &harness)?;
        }
        Ok(status)
    }

    fn commands(&self) -> impl Iterator<Item = &Command> {
        self.lines.iter().filter_map(|line| match line {
            Line::Command(command) => Some(command),
            Line::Setup(_) => None,
        })
    }

    fn prepare(&self, dir: &Path) -> Result<()> {
        let (configuration, batch_file) = (self.configuration()?, self.batch_file()?);
        let harness = dir.join(HARNESS);
        let is_used = harness.join(CONF).exists();
        if is_used {
            fs::remove_dir_all(if self.keeps_files { &harness } else { dir })?;
        }
        fs::create_dir_all(dir)?;
        let is_ours = is_used || self.keeps_files || fs::read_dir(dir)?.next().is_none();
        ensure!(is_ours, "it holds files that are not from a run");
        fs::create_dir(&harness)?;
        fs::write(harness.join(CONF), configuration)?;
        fs::write(harness.join("RUN.BAT"), batch_file)?;
        let in_qemu = self.boot.as_ref().is_some_and(|boot| boot.in_qemu);
        let helper = if in_qemu { &QEMU_HELPER } else { &HELPER };
        fs::write(harness.join("HELPER.COM"), helper.bytes()?)?;
        for (index, command) in self.commands().enumerate() {
            fs::write(harness.join(format!("{index}.JOB")), command.job()?)?;
        }
        for source in &self.files {
            match source {
                Source::Bytes(name, bytes) => write_dos_file(dir, name, bytes)?,
                Source::Host(path) => {
                    let bytes = fs::read(path)
                        .with_context(|| format!("cannot read {}", path.display()))?;
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    write_dos_file(dir, &name, &bytes)?;
                }
            }
        }
        self.boot.as_ref().map_or(Ok(()), |boot| boot.make_disks(dir, &harness, START))
    }

    fn batch_file(&self) -> Result<String> {
        let own = format!("C:\\{HARNESS}");
        let mut batch = vec![format!("{own}\\HELPER")];
        let mut index = 0;
        for line in &self.lines {
            match line {
                Line::Setup(line) => batch.push(batch_text(line)?),
                Line::Command(command) => {
                    let mut text = batch_text(&command.line)?;
                    if command.logs_opl {
                        text = format!("DX-CAPTURE /O {text}");
                    }
                    if command.redirect {
                        // In front, where an unmatched quote cannot swallow it.
                        text = format!(">{own}\\{index}.OUT {text}");
                    }
                    batch.push(format!("{own}\\HELPER B {own}\\{index}.JOB"));
                    batch.push(text);
                    batch.push(format!("{own}\\HELPER E {own}\\{index}.SCR"));
                    index += 1;
                }
            }
        }
        batch.push(format!("echo.>{own}\\{DONE}\r\n"));
        Ok(batch.join("\r\n"))
    }
}

fn write_dos_file(dir: &Path, dos_name: &str, bytes: &[u8]) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "!#$%&'()-@^_`{}~".contains(c);
    let mut path = dir.to_owned();
    for part in dos_name.strip_suffix('\\').unwrap_or(dos_name).split(['\\', '/']) {
        let (stem, extension) = part.split_once('.').unwrap_or((part, ""));
        ensure!(
            (1..=8).contains(&stem.len())
                && extension.len() <= 3
                && stem.chars().chain(extension.chars()).all(is_legal),
            "{dos_name:?} is not a DOS 8.3 name"
        );
        fs::create_dir_all(&path)?;
        path.push(part.to_ascii_uppercase());
    }
    Ok(if dos_name.ends_with('\\') { fs::create_dir_all(path) } else { fs::write(path, bytes) }?)
}

fn read_outcome(
    harness: &Path,
    index: usize,
    command: &Command,
    record: Record,
) -> Result<Outcome> {
    let read = |extension| {
        let path = harness.join(format!("{index}.{extension}"));
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let stdout = if command.redirect { dos_text(read("OUT")?) } else { String::new() };
    let screen = ScreenState::parse(&read("SCR")?)?;
    let Some((exit_code, milliseconds)) = record.exit else {
        bail!("`{}` started no program: {}{}", command.line, stdout.trim(), screen.text);
    };
    Ok(Outcome {
        line: command.line.clone(),
        stdout,
        exit_code,
        milliseconds,
        screen,
        script_finished: record.script_finished,
        missed_screenshots: command.script.screenshots().saturating_sub(record.screenshots.len()),
        screenshots: (record.screenshots.into_iter())
            .map(|(path, milliseconds)| Screenshot { path, milliseconds })
            .collect(),
        videos: record.videos.into_iter().map(|path| Video { path }).collect(),
        opl_log: record.opl_log,
    })
}
