//! The declarations that `assets!` leaves in an ELF file, and their options.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::{fmt, str};

use anyhow::{Context, Result, anyhow, bail, ensure};
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::audio::{self, AudioSource};
use super::color::{self, Rgb};
use super::palette::Recipe;
use crate::is_dos_name;

const SECTION: &str = ".m2v_assets";
const MISMATCH: &str = "this cargo-dos does not match its version of move2vid";

/// One asset.
pub struct Record {
    pub id: u32,
    /// The ID of the asset whose palette this asset shares.
    pub palette: Option<u32>,
    /// The ID of a level's tile sheet.
    pub tiles: Option<u32>,
    pub name: String,
    pub kind: Kind,
    pub options: Options,
    /// Its package's folder, where paths start.
    folder: PathBuf,
    /// The source file and line.
    place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Kind {
    Palette,
    Surface,
    Frames,
    Sprite,
    SpriteSheet,
    Font,
    ColorFont,
    Bytes,
    Sound,
    Music,
    Level,
    TileSheet,
}

impl Kind {
    pub fn has_mask(self) -> bool {
        matches!(self, Self::Sprite | Self::SpriteSheet | Self::ColorFont)
    }

    fn is_font(self) -> bool {
        matches!(self, Self::Font | Self::ColorFont)
    }

    pub fn has_one_frame(self) -> bool {
        matches!(self, Self::Surface | Self::Sprite)
    }

    pub fn is_audio(self) -> bool {
        matches!(self, Self::Sound | Self::Music)
    }

    fn takes(self, key: &str) -> bool {
        match key {
            "from" | "file" | "compress" => true,
            _ if audio::OPTIONS.contains(&key) => self.is_audio(),
            "level" | "front" | "parallax" => self == Self::Level,
            "frames" | "tag" if self == Self::TileSheet => false,
            _ if matches!(self, Self::Bytes | Self::Level) || self.is_audio() => false,
            "characters" => self.is_font(),
            "transparent" | "cell" | "frames" | "tag" => self != Self::Palette,
            "range" | "colors256" | "colors16" | "colors4" | "colors2" => self != Self::Font,
            _ => !matches!(self, Self::Palette | Self::Font),
        }
    }
}

#[derive(Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub from: Option<String>,
    from16: Option<String>,
    from4: Option<String>,
    from2: Option<String>,
    colors256: Option<Recipe>,
    colors16: Option<Recipe>,
    colors4: Option<Recipe>,
    colors2: Option<Recipe>,
    pub true_color: bool,
    pub range: Option<Span>,
    pub dither: Dither,
    pub transparent: Option<Transparent>,
    pub cell: Option<(u16, u16)>,
    pub frames: Option<Span>,
    pub tag: Option<String>,
    pub characters: Option<String>,
    pub level: Option<String>,
    pub front: Option<Names>,
    pub parallax: Option<bool>,
    pub file: Option<String>,
    pub compress: Option<bool>,
    blaster: Option<AudioSource>,
    opl3: Option<AudioSource>,
    adlib: Option<AudioSource>,
    tandy: Option<AudioSource>,
    speaker: Option<AudioSource>,
    pub notes: Option<AudioSource>,
    pub rate: Option<u32>,
    pub bits: Option<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dither {
    #[default]
    None,
    Ordered,
    Diffused,
}

/// One name, or a list of them.
#[derive(Hash, Deserialize)]
#[serde(try_from = "Value")]
pub struct Names(pub Vec<String>);

impl TryFrom<Value> for Names {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let list = if value.is_array() { value } else { vec![value].into() };
        Vec::deserialize(list).map(Self).or(Err("expected a name, or a list of names"))
    }
}

/// One number, or a range of at least one.
#[derive(Clone, PartialEq, Hash, Deserialize)]
#[serde(try_from = "Value")]
pub struct Span(pub RangeInclusive<usize>);

impl TryFrom<Value> for Span {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let end = |key| u16::try_from(value.get(key).unwrap_or(&value).as_u64()?).ok();
        match end("first").zip(end("last")) {
            Some((first, last)) if first <= last => Ok(Self(first.into()..=last.into())),
            _ => Err("expected a number, or a rising range such as 16..=31"),
        }
    }
}

#[derive(Clone, Copy, Hash, Deserialize)]
#[serde(try_from = "Value")]
pub enum ColorName {
    Number(u8),
    Rgb(Rgb),
}

impl TryFrom<Value> for ColorName {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_u64().and_then(|number| number.try_into().ok()).map(Self::Number);
        (number.or_else(|| value.as_str().and_then(color::parse).map(Self::Rgb)))
            .ok_or(format!("{value} is neither a number up to 255 nor a colour like \"#ff00ff\""))
    }
}

/// The value of `transparent`.
#[derive(Clone, Copy, Hash, Deserialize)]
#[serde(try_from = "Value")]
pub enum Transparent {
    Nothing,
    Color(ColorName),
}

impl TryFrom<Value> for Transparent {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        if value == false { Ok(Self::Nothing) } else { value.try_into().map(Self::Color) }
    }
}

impl Options {
    /// The palettes that were asked for, deepest first, by their bits.
    pub fn recipes(&self) -> Vec<(u8, &Recipe)> {
        let all =
            [(8, &self.colors256), (4, &self.colors16), (2, &self.colors4), (1, &self.colors2)];
        all.into_iter().filter_map(|(bits, recipe)| Some((bits, recipe.as_ref()?))).collect()
    }

    /// The pictures that were drawn for one depth, by its bits.
    pub fn replacements(&self) -> impl Iterator<Item = (u8, &str)> {
        let all = [(4, &self.from16), (2, &self.from4), (1, &self.from2)];
        all.into_iter().filter_map(|(bits, path)| Some((bits, path.as_deref()?)))
    }

    /// What was given for one kind of sound device, by its option, the best device first.
    pub fn device_sources(&self) -> impl Iterator<Item = (&'static str, &AudioSource)> {
        let all = [&self.blaster, &self.opl3, &self.adlib, &self.tandy, &self.speaker];
        audio::OPTIONS.into_iter().zip(all).filter_map(|(key, it)| Some((key, it.as_ref()?)))
    }

    fn parse(text: &str, kind: Kind) -> Result<Self> {
        let table: Map<String, Value> = serde_json::from_str(text)?;
        // One at a time, since serde does not say which key has a bad value.
        for (key, value) in &table {
            let alone = Map::from_iter([(key.clone(), value.clone())]);
            Self::deserialize(alone).map_err(|error| anyhow!("bad option `{key}`: {error}"))?;
            ensure!(kind.takes(key), "a {kind:?} has no option `{key}`");
        }
        Ok(Self::deserialize(table)?)
    }
}

impl Record {
    /// Parses a record. `text` is the folder, place, name, kind and options, divided by zero bytes.
    pub fn parse(id: u32, palette: Option<u32>, text: &str) -> Result<Self> {
        let [folder, place, name, kind, options] = text.split('\0').collect::<Vec<_>>()[..] else {
            bail!(MISMATCH);
        };
        let kind = Kind::deserialize(Value::from(kind)).context(MISMATCH)?;
        let (folder, place, name) = (folder.into(), place.into(), name.into());
        let (palette, tiles) = if kind == Kind::Level { (None, palette) } else { (palette, None) };
        let mut record =
            Self { id, palette, tiles, name, kind, options: Options::default(), folder, place };
        record.options = Options::parse(options, kind).with_context(|| record.to_string())?;
        record.check().with_context(|| record.to_string())?;
        Ok(record)
    }

    fn check(&self) -> Result<()> {
        let Self { kind, palette, options, .. } = self;
        let has_colors = !options.recipes().is_empty();
        ensure!(palette.is_none() || kind.takes("palette"), "a {kind:?} has no option `palette`");
        ensure!(!kind.is_font() || options.cell.is_some(), "`cell` must give a glyph's size");
        if *kind == Kind::Palette {
            ensure!(
                options.from.is_none() || !has_colors,
                "give the file as `colors256` or the like, instead of as `from`"
            );
        } else if *kind == Kind::Level {
            ensure!(options.from.is_some(), "`from` must name its map");
            ensure!(
                self.tiles.is_some(),
                "`tiles` must name a `TileSheet` asset to hold its tiles"
            );
        } else if kind.is_audio() {
            let is_given = options.from.is_some() || options.notes.is_some();
            ensure!(is_given || options.device_sources().count() > 0, "`from` must name its file");
        } else {
            let source = if *kind == Kind::Bytes { "file" } else { "picture" };
            ensure!(
                options.from.is_some() || *kind == Kind::TileSheet,
                "`from` must name its {source}"
            );
            ensure!(palette.is_none() || !has_colors, "its colours are set on its `palette`");
        }
        if let Some(file) = &options.file {
            ensure!(
                is_dos_name(file),
                "`file` needs an 8.3 name that is no device's, not {file:?}"
            );
        }
        Ok(())
    }

    /// The path of a file that the asset names. Backslashes work on every host.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name.replace('\\', "/"))
    }

    /// The paths of all files that the asset names.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let palettes = self.options.recipes().into_iter().filter_map(|(_, recipe)| recipe.file());
        // Those of a tile sheet may be folders, and are read with its levels.
        let replacements = self.options.replacements().filter(|_| self.kind != Kind::TileSheet);
        let replacements = replacements.map(|(_, name)| name);
        let names = self.options.from.as_deref().into_iter().chain(replacements).chain(palettes);
        let sounds = self.options.device_sources().filter_map(|(_, source)| match source {
            AudioSource::Text(name) => Some(name.as_str()),
            AudioSource::Tones(_) => None,
        });
        names.chain(sounds).map(|name| self.path(name))
    }
}

/// Without its place, which moves whenever a line is added above it.
impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id, self.palette.or(self.tiles), &self.name, self.kind, &self.options, &self.folder)
            .hash(state);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "asset {} at {}", self.name, self.place)
    }
}

/// The records, in an order that depends on neither the linker nor the profile.
pub fn in_elf(elf: &[u8]) -> Result<Vec<Record>> {
    let elf = ElfFile32::<LittleEndian>::parse(elf)?;
    let mut records: Vec<Record> = Vec::new();
    for section in elf.sections().filter(|section| section.name() == Ok(SECTION)) {
        let mut rest = section.data()?;
        // No id starts with a zero, so those are padding.
        while let Some(start) = rest.iter().position(|byte| *byte != 0) {
            let (head, tail) = rest[start..].split_first_chunk::<12>().context(MISMATCH)?;
            let number = |index: usize| u32::from_le_bytes(head.as_chunks().0[index]);
            let text;
            (text, rest) = tail.split_at_checked(number(2) as usize).context(MISMATCH)?;
            let palette = Some(number(1)).filter(|id| *id != 0);
            let record = Record::parse(number(0), palette, str::from_utf8(text)?)?;
            if let Some(other) = records.iter().find(|other| other.id == record.id) {
                bail!("{record} cannot be told from {other}; rename one of them");
            }
            records.push(record);
        }
    }
    records.sort_by(|a, b| (&a.name, a.id).cmp(&(&b.name, b.id)));
    Ok(records)
}
