//! Converting `Sound` and `Music` assets: a version for each kind of device. docs/sound.md
//! describes the options and the formats.

mod chips;
pub mod module;
pub mod samples;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::record::{Kind, Record};
use super::{Inputs, convert, pack};
use crate::Cpu;

/// What a version holds, as src/sound/player.rs numbers it. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    SpeakerLog = 32,
    Sn76489Log,
    Opl2Log,
    Opl3Log,
    Samples,
    Module,
}

impl Format {
    /// The option that names a version for this format's device.
    fn option(self) -> &'static str {
        match self {
            Self::SpeakerLog => "speaker",
            Self::Sn76489Log => "tandy",
            Self::Opl2Log => "adlib",
            Self::Opl3Log => "opl3",
            Self::Samples | Self::Module => "blaster",
        }
    }
}

/// The options that only `Sound` and `Music` take.
pub const OPTIONS: [&str; 8] =
    ["blaster", "opl3", "adlib", "tandy", "speaker", "notes", "rate", "bits"];

/// The value of an option that gives a version.
#[derive(Clone, Hash, Deserialize)]
#[serde(try_from = "Value")]
pub enum AudioSource {
    /// A file's name, or for `notes` the notes themselves.
    Text(String),
    /// The hertz and milliseconds of each note.
    Tones(Vec<(u16, u16)>),
}

impl TryFrom<Value> for AudioSource {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self::Text(text)),
            _ => (serde_json::from_value(value).map(Self::Tones))
                .or(Err("expected a string, or a list of (hertz, milliseconds) up to 65535")),
        }
    }
}

/// One asset that is being converted.
pub struct AudioJob<'a> {
    pub record: &'a Record,
    inputs: &'a Inputs,
    cpu: Cpu,
}

/// Each format that a source can be played in, with its bytes.
type Made = Vec<(Format, Vec<u8>)>;

/// The asset's versions, best first. A device's own option wins over `from`, and that over `notes`.
pub fn versions(record: &Record, inputs: &Inputs, cpu: Cpu) -> Result<Vec<pack::Version>> {
    let (job, options) = (AudioJob { record, inputs, cpu }, &record.options);
    let mut versions = BTreeMap::new();
    if let Some(notes) = &options.notes {
        versions.extend(job.notes(notes).context("`notes`")?);
    }
    if let Some(file) = &options.from {
        versions.extend(job.file(file)?);
    }
    for (option, source) in options.device_sources() {
        let mut made = match source {
            AudioSource::Text(file) => job.file(file)?,
            AudioSource::Tones(_) => job.notes(source).with_context(|| format!("`{option}`"))?,
        };
        let best = made.iter().map(|(format, _)| *format).max().map_or("", Format::option);
        // An OPL3's version brings a lesser one for the OPL2, which `adlib` may then replace.
        let is_lesser = |format| option == "opl3" && format == Format::Opl2Log;
        made.retain(|(format, _)| format.option() == option || is_lesser(*format));
        ensure!(!made.is_empty(), "`{option}` cannot play what it names, which is for `{best}`");
        versions.extend(made);
    }
    let version = |(format, bytes): (Format, Vec<u8>)| {
        let version = convert::of_bytes(bytes, format as u8, cpu, "Shorten it");
        version.with_context(|| format!("the version for `{}`", format.option()))
    };
    versions.into_iter().rev().map(version).collect()
}

impl AudioJob<'_> {
    pub fn is_music(&self) -> bool {
        self.record.kind == Kind::Music
    }

    /// Goes by the extension, as `assets!` did when it chose the players.
    fn file(&self, name: &str) -> Result<Made> {
        let bytes = &self.inputs[&self.record.path(name)];
        let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        if !self.is_music() && (extension == "wav" || extension == "ogg") {
            let options = &self.record.options;
            let clip = samples::clip(bytes, options.rate, options.bits, self.cpu);
            return Ok(vec![(Format::Samples, clip.with_context(|| name.to_owned())?)]);
        }
        if self.is_music() && module::EXTENSIONS.iter().any(|it| extension == *it) {
            let piece = module::convert(bytes, self.cpu).with_context(|| name.to_owned())?;
            return Ok(vec![(Format::Module, piece)]);
        }
        if let Some(extension) = extension.to_str().filter(|it| chips::reads(it)) {
            let made = chips::from_file(extension, bytes, self.role(), self.record.options.rate);
            return made.context(name.to_owned());
        }
        let kind = if self.is_music() { "Music" } else { "Sound" };
        bail!("{name}: a {kind} cannot be made from a .{} file", extension.display())
    }

    fn notes(&self, notes: &AudioSource) -> Result<Made> {
        chips::from_notes(notes, self.role())
    }

    fn role(&self) -> chips::Role {
        if self.is_music() { chips::Role::Music } else { chips::Role::Effect }
    }
}
