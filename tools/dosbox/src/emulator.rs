//! Finding and starting DOSBox-X.

use crate::{config::OFFLINE, process::Process};
use anyhow::{Context, Result};
use std::{
    env,
    fs::File,
    path::{self, Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    time::Duration,
};

/// An installed DOSBox-X.
#[derive(Clone, Debug)]
pub struct Emulator {
    program: PathBuf,
}

impl Emulator {
    /// Looks at `DOSBOX_X`, then on `PATH`, then in the folder where `./x` unpacks it.
    pub fn find() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let program = if let Some(name) = variable("DOSBOX_X") {
            which::which(&name).ok().with_context(|| {
                format!("DOSBOX_X names {}, which is not a program", name.display())
            })?
        } else {
            let cache = variable("XDG_CACHE_HOME")
                .map(PathBuf::from)
                .or_else(|| Some(env::home_dir()?.join(".cache")));
            which::which("dosbox-x")
                .ok()
                .or_else(|| which::which(cache?.join("move2vid/bin/dosbox-x")).ok())
                .context(
                    "DOSBox-X is not installed: put dosbox-x on PATH, or name it in DOSBOX_X",
                )?
        };
        Ok(Self { program: path::absolute(program)? })
    }

    /// The program that was found.
    pub fn path(&self) -> &Path {
        &self.program
    }

    /// Whether there is a display to open a window on.
    pub fn has_display() -> bool {
        cfg!(any(windows, target_os = "macos"))
            || ["DISPLAY", "WAYLAND_DISPLAY"]
                .iter()
                .any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
    }

    /// A command that opens a window with the settings in `conf`, and the network devices off.
    /// It runs in the folder of `conf`, so that relative paths in the file start there.
    pub fn window(&self, conf: impl AsRef<Path>) -> Result<Command> {
        let conf = path::absolute(conf)?;
        let folder = conf.parent().filter(|_| conf.is_file());
        let folder = folder.with_context(|| format!("{} is not a file", conf.display()))?;
        let mut command = Command::new(&self.program);
        command.current_dir(folder).arg("-conf").arg(&conf);
        command.args(["-nopromptfolder", "-fastlaunch"]);
        for (section, key, value) in OFFLINE {
            command.arg("-set").arg(format!("{section} {key}={value}"));
        }
        Ok(command)
    }

    /// Runs `conf` with no window, until it exits or `time_limit` of emulated time has passed.
    pub(crate) fn run_headless(
        &self,
        conf: &Path,
        log: &Path,
        time_limit: Duration,
        timeout: Duration,
    ) -> Result<ExitStatus> {
        let log = File::create(log)?;
        let mut command = self.window(conf)?;
        command
            .args(["-nomenu", "-time-limit", &time_limit.as_secs_f64().to_string()])
            .env("SDL_VIDEODRIVER", "dummy")
            .env("SDL_AUDIODRIVER", "dummy")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log);
        Process::start(&mut command)?.finish(timeout)
    }
}
