//! Reads the emulator's log, the one place where captures and the helper's events are in order.

use std::path::{Path, PathBuf};

pub(crate) const EVENT_MARK: &str = "Client debug message: @";
pub(crate) const MESSAGE_MARK: &str = "Client debug message: ";
pub(crate) const VIDEO_MARK: &str = "Started capturing video to";
pub(crate) const SOUND_MARK: &str = "Started capturing wave output to";
const OPL_MARK: &str = "Capturing Raw Opl to ";
pub(crate) const PICTURE_MARK: &str = "Capturing Screenshot to ";

/// What the log says about one command.
#[derive(Default)]
pub(crate) struct Record {
    /// The exit code and the running time in milliseconds, if a program started and ended.
    pub exit: Option<(u8, u32)>,
    pub script_finished: bool,
    /// Files, and the milliseconds at which they were asked for.
    pub screenshots: Vec<(PathBuf, u32)>,
    pub videos: Vec<PathBuf>,
    pub opl_log: Option<PathBuf>,
}

/// One record for each command that began. `captures` is the folder that holds their files.
pub(crate) fn parse(log: &str, captures: &Path) -> Vec<Record> {
    let mut records = Vec::new();
    let mut asked_at = 0;
    let mut picture = None;
    for line in log.lines() {
        let event = parse_event(line);
        if let Some(("B", ..)) = event {
            records.push(Record::default());
        }
        let Some(record) = records.last_mut() else { continue };
        let file = || named_file(line, captures);
        match event {
            Some(("S", _, milliseconds)) => (asked_at, picture) = (milliseconds, None),
            // Without this confirmation the picture may be from after the program's end.
            Some(("T", ..)) => {
                record.screenshots.extend(picture.take().map(|file| (file, asked_at)))
            }
            Some(("F", ..)) => record.script_finished = true,
            Some(("X", code, milliseconds)) => record.exit = Some((code, milliseconds)),
            _ if line.contains(PICTURE_MARK) => picture = Some(file()),
            _ if line.contains(VIDEO_MARK) => record.videos.push(file()),
            _ if line.contains(OPL_MARK) => record.opl_log = Some(file()),
            _ => {}
        }
    }
    records
}

/// The WAV files, in the order of recording.
pub(crate) fn sounds(log: &str, captures: &Path) -> Vec<PathBuf> {
    let starts = log.lines().filter(|line| line.contains(SOUND_MARK));
    starts.map(|line| named_file(line, captures)).collect()
}

pub(crate) fn named_file(line: &str, captures: &Path) -> PathBuf {
    captures.join(line.rsplit(['/', '\\']).next().unwrap_or(line))
}

/// The letter, value and time that `log_event` in asm/log.asm writes.
pub(crate) fn parse_event(line: &str) -> Option<(&str, u8, u32)> {
    let mut words = line.split_once(EVENT_MARK)?.1.split_whitespace();
    Some((
        words.next()?,
        u8::from_str_radix(words.next()?, 16).ok()?,
        u32::from_str_radix(words.next()?, 16).ok()?,
    ))
}
