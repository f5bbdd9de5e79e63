//! Putting files on a floppy image.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::disk::{self, ENTRY_BYTES, Size, Volume};
use super::{Contents, boot};

/// An error lists this many files, and counts the rest.
const LISTED: usize = 12;

/// A finished image.
pub struct Floppy {
    pub image: Vec<u8>,
    pub size: Size,
    pub free_bytes: usize,
}

impl Floppy {
    /// A new disk that holds `contents`.
    pub fn new(size: Size, label: &str, contents: &Contents) -> Result<Self> {
        // DOS tells one disk from another by its serial number.
        let mut serial = flate2::Crc::new();
        for (path, item) in &contents.0 {
            serial.update(path.as_bytes());
            serial.update(&item.bytes);
        }
        Self::fill(size.format(label, serial.sum())?, size, contents)
    }

    /// A copy of the DOS boot disk `original` that also holds `contents`, and starts `exe`.
    pub fn booting(original: &Path, exe: &str, contents: &Contents) -> Result<Self> {
        let shown = original.display();
        let bytes = fs::metadata(original).with_context(|| format!("cannot read {shown}"))?.len();
        let size = Size::of_image(bytes).with_context(|| {
            format!("{shown} has {bytes} bytes, so it is no raw image of 360K, 720K, 1.2M or 1.44M")
        })?;
        let mut image = fs::read(original).with_context(|| format!("cannot read {shown}"))?;
        disk::mount(&mut image, |volume| boot::start_with(exe, volume))
            .with_context(|| format!("cannot use {shown} as a DOS boot disk"))?;
        Self::fill(image, size, contents)
            .with_context(|| format!("cannot add to a copy of {shown}"))
    }

    fn fill(mut image: Vec<u8>, size: Size, contents: &Contents) -> Result<Self> {
        let folders = folders(contents);
        let root_room = disk::free_root_entries(&image);
        let free_bytes = disk::mount(&mut image, |volume| {
            check_root(volume, &folders[""], root_room, size)?;
            let free_bytes = room_left(volume, &folders, contents, size)?;
            let root = volume.root_dir();
            for folder in folders.keys().skip(1) {
                root.create_dir(&folder.replace('\\', "/"))?;
            }
            for (path, item) in contents.0.iter().filter(|it| !it.0.ends_with('\\')) {
                root.create_file(&path.replace('\\', "/"))?.write_all(&item.bytes)?;
            }
            Ok(free_bytes)
        })?;
        Ok(Self { image, size, free_bytes })
    }
}

/// The names in each folder, by its path. The root's is empty, and parents come first.
type Folders<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

fn folders(contents: &Contents) -> Folders<'_> {
    let mut folders = Folders::from([("", BTreeSet::new())]);
    for mut path in contents.0.keys().map(String::as_str) {
        while !path.is_empty() {
            let name;
            (path, name) = path.rsplit_once('\\').unwrap_or(("", path));
            folders.entry(path).or_default().extend(Some(name).filter(|name| !name.is_empty()));
        }
    }
    folders
}

fn check_root(volume: &Volume, names: &BTreeSet<&str>, room: usize, size: Size) -> Result<()> {
    for entry in volume.root_dir().iter() {
        let entry = entry?;
        let name = String::from_utf8_lossy(entry.short_file_name_as_bytes());
        ensure!(!names.contains(&*name), "it needs its own {name}, so rename yours");
    }
    ensure!(
        names.len() <= room,
        "the root folder of this {size} disk has room for {room} names, not {}; put some files in \
         a folder. These are left over:{}",
        names.len(),
        list(names.iter().skip(room).map(ToString::to_string))
    );
    Ok(())
}

fn room_left(volume: &Volume, folders: &Folders, contents: &Contents, size: Size) -> Result<usize> {
    let stats = volume.stats()?;
    let cluster = stats.cluster_size() as usize;
    let room = stats.free_clusters() as usize * cluster;
    let needed = bytes_needed(folders, contents, cluster);
    if needed > room {
        let in_use = stats.total_clusters() as usize * cluster - room;
        let advice = match (size_that_fits(folders, contents, in_use)?, in_use) {
            (Some(size), 0) => format!("They fit with `--size {size}`"),
            (Some(size), _) => format!("They fit on a boot disk of {size}"),
            (None, _) => "They fit on no floppy disk, but `cargo dos dist` makes a zip file".into(),
        };
        let mut items: Vec<_> =
            contents.0.iter().map(|(path, it)| (it.bytes.len(), path)).collect();
        items.sort_by(|a, b| b.cmp(a));
        bail!(
            "the files take {needed} bytes in clusters of {cluster}, and this {size} disk has \
             {room} free: {} too few. {advice}. The largest first:{}",
            needed - room,
            list(items.iter().map(|(bytes, path)| format!("{bytes:>9} {path}")))
        );
    }
    Ok(room - needed)
}

fn bytes_needed(folders: &Folders, contents: &Contents, cluster: usize) -> usize {
    // A folder also lists itself and its parent.
    let listings = folders.values().skip(1).map(|names| (names.len() + 2) * ENTRY_BYTES);
    let lengths = contents.0.values().map(|item| item.bytes.len()).chain(listings);
    lengths.map(|bytes| bytes.next_multiple_of(cluster)).sum()
}

/// The smallest disk with room for `contents`, beside `in_use` bytes of DOS's own files.
fn size_that_fits(folders: &Folders, contents: &Contents, in_use: usize) -> Result<Option<Size>> {
    for &size in Size::value_variants() {
        let stats = disk::mount(&mut size.format("", 0)?, |volume| Ok(volume.stats()?))?;
        let cluster = stats.cluster_size() as usize;
        let room = stats.free_clusters() as usize * cluster;
        if in_use + bytes_needed(folders, contents, cluster) <= room {
            return Ok(Some(size));
        }
    }
    Ok(None)
}

fn list(lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = (lines.len() > LISTED).then(|| format!("and {} more", lines.len() - LISTED));
    lines.take(LISTED).chain(more).map(|line| format!("\n  {line}")).collect()
}
