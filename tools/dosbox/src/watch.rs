//! Following a launched program through the emulator's log, as that is written.

use crate::{
    Cable, Sample, Video,
    log::{self, MESSAGE_MARK, PICTURE_MARK, SOUND_MARK, VIDEO_MARK},
    process::Process,
    sampling::Recorder,
};
use anyhow::Result;
use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};
use yore::code_pages::CP437;

const POLL: Duration = Duration::from_millis(10);

/// Where a launched program wrote something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Standard output.
    Output,
    /// Standard error.
    Errors,
    /// The file `NUL.LOG`.
    Log,
    /// Handle 7F05h, for a test runner's own messages.
    Results,
}

/// How a launched program ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// The program ended by itself, with this exit code.
    Exit(u8),
    /// The program's script reached its [`stop`](crate::Script::stop), or its debugger left.
    Stopped,
    /// The emulator ended first: at its time limit, or because its window was closed.
    #[default]
    CutShort,
    /// The machine or the emulator broke down, in this way.
    Breakdown(String),
}

/// What came of a [`Launch`](crate::Launch).
#[derive(Debug, Default)]
pub struct Report {
    /// How the program ended.
    pub ending: Ending,
    /// The script's screenshots that were taken.
    pub screenshots: Vec<PathBuf>,
    /// The pictures that the program asked for, by writing their names to handle 7F04h. There is
    /// no file if the card showed nothing.
    pub requested: Vec<(String, Option<PathBuf>)>,
    /// The newest picture of any kind.
    pub last_picture: Option<PathBuf>,
    /// The recordings of the script's [`listen`](crate::Script::listen) steps.
    pub sounds: Vec<PathBuf>,
    /// The recordings that the program asked for, by writing a line feed to handle 7F06h at the start
    /// of each, and its name at the end. There is no file if no time passed between the two.
    pub requested_sounds: Vec<(String, Option<PathBuf>)>,
    /// The newest recording that neither of those lists has.
    pub last_sound: Option<PathBuf>,
    /// The video recordings that the script made.
    pub videos: Vec<Video>,
    /// What the launch's sampler found.
    pub samples: Vec<Sample>,
}

pub(crate) struct Watcher<'a> {
    captures: PathBuf,
    on_text: &'a mut dyn FnMut(Channel, &str),
    report: Report,
    recorder: Option<Recorder>,
    began: bool,
    /// Whether a picture has come since one was last asked for.
    has_fresh_picture: bool,
}

impl<'a> Watcher<'a> {
    pub fn new(
        captures: PathBuf,
        recorder: Option<Recorder>,
        on_text: &'a mut dyn FnMut(Channel, &str),
    ) -> Self {
        Self {
            captures,
            on_text,
            report: Report::default(),
            recorder,
            began: false,
            has_fresh_picture: false,
        }
    }

    /// Reads `log` until the emulator ends, or has no more to tell, or `cable` is cut.
    pub fn follow(
        mut self,
        mut emulator: Process,
        log: &Path,
        timeout: Duration,
        cable: Option<&Cable>,
    ) -> Result<Report> {
        let (start, mut reader) = (Instant::now(), BufReader::new(File::open(log)?));
        let mut line = Vec::new();
        loop {
            let status = emulator.wait(POLL)?;
            while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                self.read(String::from_utf8_lossy(&line).trim_end());
                line.clear();
                if matches!(self.report.ending, Ending::Stopped | Ending::Breakdown(_)) {
                    return Ok(self.report);
                }
            }
            let trouble = match status {
                None if cable.is_some_and(Cable::is_cut) => {
                    return Ok(Report { ending: Ending::Stopped, ..self.report });
                }
                None if start.elapsed() < timeout => continue,
                None => format!("the emulator did not end within {timeout:?} of the host's time"),
                Some(status) if status.success() => return Ok(self.report),
                Some(status) => format!("the emulator failed ({status})"),
            };
            if self.report.ending == Ending::CutShort {
                self.report.ending = Ending::Breakdown(trouble);
            }
            return Ok(self.report);
        }
    }

    fn read(&mut self, line: &str) {
        let report = &mut self.report;
        if let Some(recorder) = &mut self.recorder
            && recorder.read(line, &mut report.samples).is_some()
        {
            return;
        }
        let file = || log::named_file(line, &self.captures);
        match log::parse_event(line) {
            Some(("B", ..)) if self.began => {
                report.ending = Ending::Breakdown("the machine restarted".into());
            }
            Some(("B", ..)) => self.began = true,
            Some(("S", ..)) => self.has_fresh_picture = false,
            Some(("T", ..)) => report.screenshots.extend(report.last_picture.clone()),
            Some(("W", ..)) => report.sounds.extend(report.last_sound.take()),
            Some(("Q", ..)) => report.ending = Ending::Stopped,
            Some(("X", code, _)) => report.ending = Ending::Exit(code),
            _ if line.contains(PICTURE_MARK) => {
                (report.last_picture, self.has_fresh_picture) = (Some(file()), true);
            }
            _ if line.contains(SOUND_MARK) => report.last_sound = Some(file()),
            _ if line.contains(VIDEO_MARK) => report.videos.push(Video { path: file() }),
            _ if line.contains("E_Exit") => {
                report.ending = Ending::Breakdown(format!("the emulator gave up ({line})"));
            }
            _ => drop(self.read_write(line)),
        }
    }

    /// Reads a line that `mirror` in asm/launch.asm wrote, if it is one.
    fn read_write(&mut self, line: &str) -> Option<()> {
        let digits = line.split_once(MESSAGE_MARK)?.1.strip_prefix('>')?;
        let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        let bytes: Vec<u8> = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
        let (&channel, bytes) = bytes.split_first()?;
        let text = CP437.decode(bytes).replace('\r', "");
        match channel {
            1 => (self.on_text)(Channel::Output, &text),
            2 => (self.on_text)(Channel::Errors, &text),
            3 => (self.on_text)(Channel::Log, &String::from_utf8_lossy(bytes).replace('\r', "")),
            4 => {
                let picture = self.report.last_picture.clone().filter(|_| self.has_fresh_picture);
                self.report.requested.push((text, picture));
            }
            6 if text == "\n" => {}
            6 => self.report.requested_sounds.push((text, self.report.last_sound.take())),
            _ => (self.on_text)(Channel::Results, &text),
        }
        Some(())
    }
}
