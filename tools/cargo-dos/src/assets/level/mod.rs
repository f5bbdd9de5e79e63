//! Converting the maps of Tiled and LDtk into levels and tile sheets. docs/levels.md describes it.
//!
//! Each editor's file becomes a [`Scene`]. Its layers are then merged into as few maps as their
//! scrolling allows, since a slow PC has time for only one.

mod encode;
mod files;
mod ldtk;
mod paint;
mod planes;
mod scene;
mod sheet;
#[cfg(test)]
mod tests;
mod tiled;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::Inputs;
use super::record::{Kind, Record};
use files::Files;
use paint::Pictures;
use scene::Scene;
pub use sheet::Sheet;

/// A `TileSheet` asset, with its levels and their pictures.
struct SheetSource<'a> {
    record: &'a Record,
    levels: Vec<(&'a Record, Scene)>,
    versions: Vec<(Option<u8>, Pictures)>,
}

/// The converted levels and sheets, by their assets' IDs.
#[derive(Default)]
pub struct Levels {
    pub sheets: HashMap<u32, Sheet>,
    /// A level's stream, or all of a sheet but its pixels.
    pub bytes: HashMap<u32, Vec<u8>>,
}

/// The tile sets, templates and pictures that the levels lead to, apart from `inputs`.
pub fn linked_files(records: &[Record], inputs: &Inputs) -> Result<Inputs> {
    let mut files = Files::new(inputs);
    read_sources(records, &mut files)?;
    Ok(files.linked)
}

fn read_sources<'a>(records: &'a [Record], files: &mut Files) -> Result<Vec<SheetSource<'a>>> {
    let mut sources = Vec::new();
    for record in records.iter().filter(|record| record.kind == Kind::TileSheet) {
        let mut levels = Vec::new();
        for level in records.iter().filter(|level| level.tiles == Some(record.id)) {
            levels.push((level, read_scene(level, files).with_context(|| about(level))?));
        }
        ensure!(!levels.is_empty(), "{record}: no level has it as `tiles`, so it is empty");
        let versions = read_versions(record, &levels, files).context(record.to_string())?;
        sources.push(SheetSource { record, levels, versions });
    }
    Ok(sources)
}

impl Levels {
    pub fn convert(records: &[Record], inputs: &Inputs) -> Result<Self> {
        let mut made = Self::default();
        for SheetSource { record, levels, versions } in
            read_sources(records, &mut Files::new(inputs))?
        {
            let given = record.options.cell.map(|cell| [cell.0, cell.1].map(i64::from));
            let mut sheet = Sheet::new(given.unwrap_or(levels[0].1.cell), versions);
            for (level, scene) in &levels {
                let ([width, height], [own_width, own_height]) = (sheet.cell, scene.cell);
                ensure!(
                    given.is_some() || scene.cell == sheet.cell,
                    "{}: its tiles are {own_width}x{own_height}, but those of {} are \
                     {width}x{height}. Give it another sheet, or give {} a `cell`",
                    about(level),
                    levels[0].0.name,
                    record.name
                );
                let bytes = add_level(level, scene, &mut sheet).with_context(|| about(level))?;
                made.bytes.insert(level.id, bytes);
            }
            made.bytes.insert(record.id, encode::sheet(&sheet).context(record.to_string())?);
            made.sheets.insert(record.id, sheet);
        }
        Ok(made)
    }
}

fn about(level: &Record) -> String {
    format!("{level}: {}", level.options.from.as_deref().unwrap_or_default())
}

/// The format is detected from the content.
fn read_scene(level: &Record, files: &mut Files) -> Result<Scene> {
    let path = files::plain(&level.path(level.options.from.as_deref().unwrap_or_default()));
    let name = level.options.level.as_deref();
    match files.first_character(&path)? {
        Some('{') if ldtk::is_project(&*files.json(&path)?) => ldtk::read(&path, name, files),
        Some('{' | '<') if name.is_some() => bail!("only an LDtk project takes `level`"),
        Some('{' | '<') => tiled::read(&path, files),
        Some(_) => bail!("this is not a Tiled or LDtk map"),
        None => bail!("the file is empty"),
    }
}

/// The levels' own pictures, and then those for each depth that has `from16` or the like.
fn read_versions(
    sheet: &Record,
    levels: &[(&Record, Scene)],
    files: &mut Files,
) -> Result<Vec<(Option<u8>, Pictures)>> {
    let frames = levels.iter().flat_map(|level| &level.1.arts).flat_map(|art| &art.frames);
    let paths: BTreeSet<Rc<Path>> = frames.map(|frame| frame.0.path.clone()).collect();
    let prepared = |files: &mut Files, path: &Path| {
        let picture = files.picture(path)?.first_frame().with_transparency(&sheet.options);
        picture.map(Rc::new).with_context(|| path.display().to_string())
    };
    let own = paths.iter().map(|path| Ok((path.clone(), prepared(files, path)?)));
    let own: Pictures = own.collect::<Result<_>>()?;

    let named = sheet.options.from.as_ref().map(|name| files::plain(&sheet.path(name)));
    ensure!(named.as_ref().is_none_or(|it| own.contains_key(&**it)), "no level uses its `from`");
    let mut versions = vec![(None, own.clone())];
    for (bits, name) in sheet.options.replacements() {
        let (given, key) = (files::plain(&sheet.path(name)), format!("`from{}`", 1 << bits));
        let is_folder = given.is_dir();
        ensure!(
            is_folder || named.is_some() || paths.len() == 1,
            "its levels use {} pictures, so {key} must be a folder, or `from` must say which it \
             replaces",
            paths.len()
        );
        let (mut pictures, mut is_used) = (own.clone(), false);
        for path in &paths {
            let other = given.join(path.file_name().unwrap_or_default());
            let other = match is_folder {
                true => Some(&other).filter(|other| other.is_file()),
                false => Some(&given).filter(|_| named.as_ref().is_none_or(|it| **it == **path)),
            };
            let Some(other) = other else { continue };
            let picture = prepared(files, other)?;
            ensure!(
                files::size_of(&picture) == files::size_of(&own[path]),
                "{} must have the size of {}",
                other.display(),
                path.display()
            );
            is_used = true;
            pictures.insert(path.clone(), picture);
        }
        ensure!(is_used, "no file in the folder {key} has the name of one of its levels' pictures");
        versions.push((Some(bits), pictures));
    }
    Ok(versions)
}

/// Gives the level's stream.
fn add_level(level: &Record, scene: &Scene, sheet: &mut Sheet) -> Result<Vec<u8>> {
    let (planes, main) = planes::of(scene, sheet.cell, &level.options)?;
    let mut maps = Vec::new();
    for (number, plane) in planes.iter().enumerate() {
        maps.push((plane.speed, sheet.add_plane(scene, plane, number > 0)?));
    }
    sheet.add_named(scene, main > 0)?;
    encode::level(scene, sheet.cell, &maps, main)
}
