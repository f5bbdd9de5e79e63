//! From records to packs: each palette, at each of its depths, with the pictures that share it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::color::{BLACK, Rgb};
use super::decode::Colors;
use super::level::Levels;
use super::pack::{self, Version};
use super::palette::{Palette, Recipe, Request, User};
use super::picture::{Frame, Picture, Pixel};
use super::record::{Kind, Record};
use super::{Inputs, Packs, audio, decode, font, remap};
use crate::Cpu;

const TRUE_COLOR_BITS: u8 = 24;
/// No real-mode program could ever load more.
const CONVENTIONAL_BYTES: usize = 640 * 1024;

pub fn all(records: &[Record], inputs: &Inputs, cpu: Cpu) -> Result<Packs> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (record, version) in versions(records, inputs, cpu)? {
        let name = record.options.file.as_deref().unwrap_or_default().to_ascii_uppercase();
        files.entry(name).or_default().push(version);
    }
    files.into_iter().map(|(name, versions)| Ok((name, pack::write(&versions)?))).collect()
}

pub fn versions<'a>(
    records: &'a [Record],
    inputs: &Inputs,
    cpu: Cpu,
) -> Result<Vec<(&'a Record, Version)>> {
    let longest_side = if cpu == Cpu::I8086 { 4096 } else { 16384 };
    let levels = Levels::convert(records, inputs)?;
    let mut job = Conversion { inputs, levels, longest_side, versions: Vec::new() };
    for record in records.iter().filter(|record| record.options.true_color) {
        job.add_true_color(record)?;
    }
    // A picture that shares no palette has one of its own.
    for owner in records.iter().filter(|record| record.palette.is_none()) {
        if owner.kind == Kind::Bytes {
            job.add(owner, unconverted(owner, inputs, cpu)?);
            continue;
        }
        if owner.kind == Kind::Level {
            let version = of_bytes(job.levels.bytes[&owner.id].clone(), 0, cpu, "Split the level");
            job.add(owner, version.with_context(|| owner.to_string())?);
            continue;
        }
        if owner.kind.is_audio() {
            let versions =
                audio::versions(owner, inputs, cpu).with_context(|| owner.to_string())?;
            versions.into_iter().for_each(|version| job.add(owner, version));
            continue;
        }
        if owner.kind == Kind::Font {
            let User { picture, file, .. } = job.user(owner, 1)?;
            let font = font::version(&picture, owner.options.characters.as_deref());
            job.add(owner, font.with_context(|| format!("{owner}: {file}"))?);
            continue;
        }
        let uses_it = |record: &&Record| {
            record.kind != Kind::Palette && record.palette.unwrap_or(record.id) == owner.id
        };
        job.add_family(owner, &records.iter().filter(uses_it).collect::<Vec<_>>())?;
    }
    Ok(job.versions)
}

struct Conversion<'a, 'b> {
    inputs: &'b Inputs,
    levels: Levels,
    /// As `Surface::MAX_SIDE`.
    longest_side: usize,
    versions: Vec<(&'a Record, Version)>,
}

impl<'a> Conversion<'a, '_> {
    fn add_true_color(&mut self, record: &'a Record) -> Result<()> {
        let User { picture, has_key, .. } = self.user(record, TRUE_COLOR_BITS)?;
        let rows = |frame: &Frame| {
            let colors = frame.pixels.iter().map(|pixel| true_color(pixel, has_key));
            colors.flat_map(|[r, g, b]| [b, g, r]).collect()
        };
        let frames = picture.frames.iter().map(rows).collect();
        self.add(record, with_pixels(blank(TRUE_COLOR_BITS), record, &picture, frames));
        Ok(())
    }

    fn add_family(&mut self, owner: &'a Record, members: &[&'a Record]) -> Result<()> {
        let mut recipes: Vec<_> =
            owner.options.recipes().into_iter().map(|(bits, it)| (bits, it.clone())).collect();
        if recipes.is_empty() && !owner.options.true_color {
            recipes.push(self.default_recipe(owner)?);
        }
        for member in members {
            for (bits, _) in member.options.replacements() {
                let count = 1 << bits;
                ensure!(
                    recipes.iter().any(|recipe| recipe.0 == bits),
                    "{member}: `from{count}` needs `colors{count}` on {}",
                    owner.name
                );
            }
        }
        for (number, (bits, recipe)) in recipes.iter().enumerate() {
            // Ranges count only at the greatest depth: the others have no entries to spare.
            let range = |record: &Record| record.options.range.clone().filter(|_| number == 0);
            let mut users = Vec::new();
            for member in members {
                users.push(User {
                    range: range(member).map(|it| it.0),
                    ..self.user(member, *bits)?
                });
            }
            let last = (1 << bits) - 1;
            let range = range(owner).map_or(0..=last, |it| it.0);
            ensure!(*range.end() <= last, "{owner}: its `range` must end by entry {last}");
            let source = recipe.file().map(|file| self.colors(owner, file)).transpose()?;
            let chosen = Request { recipe, source, size: last + 1, range, users: &users }.choose();
            let (palette, allowed) =
                chosen.with_context(|| format!("{owner}, in {} colours", last + 1))?;

            let version = with_colors(blank(*bits), &palette);
            if owner.kind == Kind::Palette {
                self.add(owner, version.clone());
            }
            for ((member, user), allowed) in members.iter().zip(&users).zip(allowed) {
                let picture = &user.picture;
                let frames = remap::frames(picture, &palette, &allowed, member.options.dither);
                let frames = frames.iter().map(|indices| packed(indices, picture.width, *bits));
                self.add(member, with_pixels(version.clone(), member, picture, frames.collect()));
            }
        }
        Ok(())
    }

    /// An indexed file gets its own palette, at the least depth that holds its indices.
    fn default_recipe(&self, owner: &Record) -> Result<(u8, Recipe)> {
        let Some(file) = &owner.options.from else { return Ok((8, Recipe::Fit)) };
        let count = match (owner.kind, self.colors(owner, file)) {
            _ if owner.options.range.is_some() => 256,
            (Kind::Palette, Ok(Colors::Listed(colors))) => colors.len(),
            (Kind::Palette, Ok(Colors::OfPicture(it))) => it.palette.map_or(256, |it| it.len()),
            (_, Ok(Colors::OfPicture(Picture { palette: Some(_), .. }))) => {
                let picture = self.user(owner, 8)?.picture;
                let pixels = picture.pixels().filter(|it| it.is_visible || !owner.kind.has_mask());
                let count = pixels.map(|pixel| usize::from(pixel.index) + 1).max().unwrap_or(1);
                // One that has lost its indices needs another entry for its transparent pixels.
                count + usize::from(picture.palette.is_none())
            }
            // Any error comes again when the file is used.
            _ => 256,
        };
        let bits = [1, 2, 4].into_iter().find(|bits| count <= 1 << bits).unwrap_or(8);
        Ok((
            bits,
            if owner.kind == Kind::Palette { Recipe::File(file.clone()) } else { Recipe::Fit },
        ))
    }

    fn decode(&self, record: &Record, file: &str) -> Result<Picture> {
        decode::picture(&self.inputs[&record.path(file)])
            .with_context(|| format!("{record}: {file}"))
    }

    fn colors(&self, record: &Record, file: &str) -> Result<Colors> {
        decode::colors(&self.inputs[&record.path(file)])
            .with_context(|| format!("{record}: {file}"))
    }

    /// The picture that `record` has for that depth.
    fn user<'r>(&self, record: &'r Record, bits: u8) -> Result<User<'r>> {
        if let Some(sheet) = self.levels.sheets.get(&record.id) {
            let (file, picture) = ("its levels' tiles", sheet.picture(bits));
            return Ok(User { record, file, picture, range: None, has_key: false });
        }
        let replacement = record.options.replacements().find(|it| it.0 == bits).map(|it| it.1);
        let file = replacement.or(record.options.from.as_deref()).unwrap_or_default();
        let selected = self.decode(record, file)?.select(&record.options);
        let mut picture = selected.with_context(|| format!("{record}: {file}"))?;
        if record.kind == Kind::ColorFont {
            font::to_sprites(&mut picture, record.options.characters.as_deref())
                .with_context(|| format!("{record}: {file}"))?;
        }
        if record.kind.has_one_frame() {
            picture.frames.truncate(1);
        }
        let (Picture { width, height, .. }, most) = (&picture, self.longest_side);
        ensure!(
            *width.max(height) <= most,
            "{record}: {file}: {width}x{height} is more than {most} pixels a side"
        );
        let (count, most) = (picture.frames.len(), u16::MAX.into());
        ensure!(count <= most, "{record}: {file}: {count} frames are more than {most}");
        let has_key = !record.kind.has_mask() && !picture.is_opaque();
        if has_key {
            picture.set_transparency_apart(1 << bits.min(8));
        }
        Ok(User { record, file, picture, range: None, has_key })
    }

    fn add(&mut self, record: &'a Record, mut version: Version) {
        if let Some(sheet) = self.levels.sheets.get(&record.id) {
            version.notes.clone_from(&self.levels.bytes[&record.id]);
            if sheet.has_mask() {
                let Picture { frames, width, .. } = sheet.shapes(version.bits);
                version.pixels.extend(mask(&frames[0], width, version.bits));
            }
        }
        let compress = record.options.compress.unwrap_or(true);
        self.versions.push((record, Version { id: record.id, compress, ..version }));
    }
}

/// A file's bytes as they are.
fn unconverted(record: &Record, inputs: &Inputs, cpu: Cpu) -> Result<Version> {
    let file = record.options.from.as_deref().unwrap_or_default();
    let advice = "Split the file, or ship it as `data` and read it in parts";
    of_bytes(inputs[&record.path(file)].clone(), 0, cpu, advice)
        .with_context(|| format!("{record}: {file}"))
}

/// A version that is loaded as one block. Its length takes the place of a picture's width and
/// height, and its `format` that of the depth. `advice` says what to do if it is too long.
pub fn of_bytes(bytes: Vec<u8>, format: u8, cpu: Cpu, advice: &str) -> Result<Version> {
    let (length, most) =
        (bytes.len(), if cpu == Cpu::I8086 { CONVENTIONAL_BYTES } else { i32::MAX as usize });
    ensure!(
        length <= most,
        "its {length} bytes are more than the {} KB that the {cpu} can load at once. {advice}",
        most / 1024
    );
    let (width, height) = (length as u16, (length >> 16) as u16);
    Ok(Version { width, height, pixels: bytes, ..blank(format) })
}

/// Transparent pixels are 0, so with a key no opaque colour may become that, even at 15 bits.
fn true_color(pixel: &Pixel, has_key: bool) -> Rgb {
    match pixel.color {
        _ if !pixel.is_visible => BLACK,
        [r @ ..8, g @ ..8, ..8] if has_key => [r, g, 8],
        color => color,
    }
}

fn blank(bits: u8) -> Version {
    Version { bits, ..Version::default() }
}

/// Takes the entries from the first that is set to the last.
fn with_colors(version: Version, palette: &Palette) -> Version {
    let first = palette.iter().position(Option::is_some).unwrap_or(0);
    let end = palette.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let colors = palette[first..end].iter().map(|color| color.unwrap_or_default()).collect();
    Version { first_color: first as u16, colors, ..version }
}

fn with_pixels(
    version: Version,
    record: &Record,
    picture: &Picture,
    frames: Vec<Vec<u8>>,
) -> Version {
    let mut pixels = Vec::new();
    for (rows, frame) in frames.into_iter().zip(&picture.frames) {
        pixels.extend(rows);
        if record.kind.has_mask() {
            pixels.extend(mask(frame, picture.width, version.bits));
        }
    }
    let durations = picture.frames.iter().map(|frame| frame.milliseconds).collect();
    Version {
        width: picture.width as u16,
        height: picture.height as u16,
        pixels,
        durations,
        ..version
    }
}

/// It has the depth of its picture, and every bit of a visible pixel set.
fn mask(frame: &Frame, width: usize, bits: u8) -> Vec<u8> {
    let levels = frame.pixels.iter().map(|pixel| if pixel.is_visible { u8::MAX } else { 0 });
    match bits {
        TRUE_COLOR_BITS => levels.flat_map(|level| [level; 3]).collect(),
        _ => packed(&levels.collect::<Vec<_>>(), width, bits),
    }
}

/// As a surface keeps them: the leftmost highest, and each row from a new byte.
fn packed(indices: &[u8], width: usize, bits: u8) -> Vec<u8> {
    let mask = u8::MAX >> (8 - bits);
    let byte = |pixels: &[u8]| {
        pixels
            .iter()
            .zip(1..)
            .map(|(index, place)| (index & mask) << (8 - place * bits))
            .sum::<u8>()
    };
    indices.chunks(width).flat_map(|row| row.chunks((8 / bits).into()).map(byte)).collect()
}
