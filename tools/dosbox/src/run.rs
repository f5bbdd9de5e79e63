//! What came of running a machine.

use crate::{OplWrite, ScreenState, Sound, Video, opl, reduce};
use anyhow::{Context, Result};
use image::RgbImage;
use std::{
    fs,
    ops::Index,
    path::{Path, PathBuf},
};

/// The results of one start of the emulator. `run[n]` is the outcome of command `n`.
#[derive(Debug)]
pub struct Run {
    /// The outcome of each command, in order. Set-up lines have none.
    pub outcomes: Vec<Outcome>,
    pub(crate) dir: PathBuf,
    pub(crate) sounds: Vec<PathBuf>,
}

impl Run {
    /// The folder that was drive `C:`.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// What call number `index` of [`record_sound`](crate::Machine::record_sound) recorded.
    pub fn sound(&self, index: usize) -> Result<Sound> {
        let path = self.sounds.get(index).with_context(|| format!("there is no sound {index}"))?;
        Sound::read(path)
    }

    /// Reads a file from drive `C:`, by its DOS name in any letter case.
    pub fn file(&self, dos_name: &str) -> Result<Vec<u8>> {
        let mut path = self.dir.clone();
        for part in dos_name.split(['\\', '/']) {
            path = fs::read_dir(&path)?
                .flatten()
                .find(|entry| entry.file_name().eq_ignore_ascii_case(part))
                .with_context(|| format!("there is no {dos_name} in {}", self.dir.display()))?
                .path();
        }
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

impl Index<usize> for Run {
    type Output = Outcome;

    fn index(&self, command: usize) -> &Outcome {
        &self.outcomes[command]
    }
}

/// What one command did.
#[derive(Debug)]
pub struct Outcome {
    /// The command line.
    pub line: String,
    /// Standard output, with `\n` line ends. Empty if it went to the screen.
    pub stdout: String,
    /// The code that the program gave DOS.
    pub exit_code: u8,
    /// Emulated milliseconds from the start of loading to the exit.
    pub milliseconds: u32,
    /// The screen after the exit. Text written to handle 2 is here.
    pub screen: ScreenState,
    /// Whether the script's last step was over before the exit. A program that leaves on a key
    /// usually does so before that key is released, and a repeating script is never over.
    pub script_finished: bool,
    /// The screenshots that were taken, in order.
    pub screenshots: Vec<Screenshot>,
    /// How many screenshots of the script's first pass were not taken before the exit.
    pub missed_screenshots: usize,
    /// The recordings. DOSBox-X starts a new one whenever the picture's size or rate changes.
    pub videos: Vec<Video>,
    pub(crate) opl_log: Option<PathBuf>,
}

impl Outcome {
    /// What a command with [`log_opl`](crate::Command::log_opl) wrote to the OPL.
    ///
    /// The log starts at the first note, with the registers that were not 0 then, in the order of
    /// their numbers. It lacks the timers' registers and the writes that changed nothing. If no
    /// note was played, it is empty.
    pub fn opl_writes(&self) -> Result<Vec<OplWrite>> {
        let Some(path) = &self.opl_log else { return Ok(Vec::new()) };
        opl::parse(&fs::read(path)?).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Screenshot number `index`, or an error that tells how the program ended without it.
    pub fn screenshot(&self, index: usize) -> Result<&Screenshot> {
        self.screenshots.get(index).with_context(|| {
            format!(
                "`{}` ended before screenshot {index}, after {} ms, with code {} and {:?} on the screen",
                self.line, self.milliseconds, self.exit_code, self.screen.text
            )
        })
    }
}

/// One frame, as a PNG file.
#[derive(Clone, Debug)]
pub struct Screenshot {
    /// The PNG file that DOSBox-X wrote.
    pub path: PathBuf,
    /// Emulated milliseconds from the start of the command to a moment within this frame.
    pub milliseconds: u32,
}

impl Screenshot {
    /// The picture as DOSBox-X scaled it: mode 13h arrives as 640x400.
    pub fn image(&self) -> Result<RgbImage> {
        let image = image::open(&self.path);
        Ok(image.with_context(|| format!("cannot read {}", self.path.display()))?.into_rgb8())
    }

    /// The picture at the mode's own size; see [`reduce`].
    pub fn reduced(&self, width: u32, height: u32) -> Result<RgbImage> {
        reduce(&self.image()?, width, height).with_context(|| self.path.display().to_string())
    }
}
