//! DOSBox 0.74, which most players have.
//!
//! It has no integration device, so it gets a private X display, on which `xdotool` presses its
//! keys, the one for screenshots too. Needs `dosbox`, `Xvfb` and `xdotool`.

use crate::{assemble::IDLE, process::Process};
use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;
use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const TIMEOUT: Duration = Duration::from_secs(60);
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// No MIDI device, serial port or IPX, since each could open a socket.
const SETTINGS: &str = "\
[sdl]\noutput=surface\nusescancodes=false\nmapperfile=keys.map\nwaitonerror=false
[dosbox]\nmachine=svga_s3\ncaptures=captures
[render]\nscaler=none
[cpu]\ncore=normal\ncycles=fixed 20000
[mixer]\nnosound=true
[midi]\nmididevice=none
[serial]\nserial1=disabled\nserial2=disabled\nserial3=disabled\nserial4=disabled
[ipx]\nipx=false
[autoexec]\n@echo off\nmount c .\nc:\nIDLE\n";

/// The usual Ctrl-F5 would send its Ctrl to the program, so F12 takes the pictures.
const KEYS: &str = "hand_scrshot \"key 293\"\nkey_esc \"key 27\"\n";

/// A running DOSBox 0.74. Dropping it ends it.
#[derive(Debug)]
pub struct Classic {
    dosbox: Process,
    _server: Process,
    display: String,
    dir: PathBuf,
}

impl Classic {
    /// Runs the DOS command `lines` with `dir`, which must exist, as drive `C:`.
    pub fn start(dir: &Path, lines: &[String]) -> Result<Self> {
        fs::create_dir_all(dir.join("captures"))?;
        fs::write(dir.join("IDLE.COM"), IDLE.bytes()?)?;
        fs::write(dir.join("keys.map"), KEYS)?;
        fs::write(dir.join("dosbox.conf"), format!("{SETTINGS}{}\nexit\n", lines.join("\n")))?;
        let log = File::create(dir.join("dosbox.log"))?;

        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24".split(' '));
        let mut server = Process::start(xvfb.stdout(Stdio::piped()).stderr(log.try_clone()?))?;
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("no pipe")?).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb did not start; see {}/dosbox.log", dir.display());
        let display = format!(":{}", number.trim());

        let mut dosbox = Command::new("dosbox");
        dosbox.current_dir(dir).args(["-conf", "dosbox.conf"]).env("DISPLAY", &display);
        dosbox.env("SDL_VIDEODRIVER", "x11").env("SDL_AUDIODRIVER", "dummy");
        // With no window manager, keys go to the window under the pointer, which starts there.
        dosbox.env("SDL_VIDEO_CENTERED", "1");
        dosbox.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        Ok(Self { dosbox: Process::start(&mut dosbox)?, _server: server, display, dir: dir.into() })
    }

    /// Waits until the next program wants a key, and photographs it.
    pub fn screenshot_when_idle(&self) -> Result<RgbImage> {
        self.wait_for("an idle program", || fs::remove_file(self.dir.join("IDLE")).ok())?;
        self.press("F12")?;
        self.wait_for("a screenshot", || {
            let path = fs::read_dir(self.dir.join("captures")).ok()?.next()?.ok()?.path();
            // This fails while the file is still being written.
            let picture = image::open(&path).ok()?;
            fs::rename(&path, self.dir.join("last.png")).ok()?;
            Some(picture.into_rgb8())
        })
    }

    /// Presses and releases Esc, the only key that reaches DOS.
    pub fn press_escape(&self) -> Result<()> {
        self.press("Escape")
    }

    /// Waits until the last command has run.
    pub fn finish(mut self) -> Result<()> {
        let status = self.dosbox.finish(TIMEOUT)?;
        ensure!(status.success(), "DOSBox failed ({status})");
        Ok(())
    }

    fn wait_for<T>(&self, what: &str, look: impl Fn() -> Option<T>) -> Result<T> {
        let started = Instant::now();
        while started.elapsed() < TIMEOUT {
            match look() {
                Some(found) => return Ok(found),
                None => thread::sleep(BETWEEN_LOOKS),
            }
        }
        bail!("no sign of {what} in {TIMEOUT:?}; see {}/dosbox.log", self.dir.display())
    }

    fn press(&self, key: &str) -> Result<()> {
        let status =
            Command::new("xdotool").args(["key", key]).env("DISPLAY", &self.display).status();
        ensure!(status.context("cannot start xdotool")?.success(), "xdotool could not press {key}");
        Ok(())
    }
}
