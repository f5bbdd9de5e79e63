//! Converting the pictures that `assets!` declares into packs. docs/assets.md describes it.

mod audio;
mod cache;
mod color;
mod convert;
mod decode;
mod fit;
mod font;
mod level;
mod pack;
mod palette;
mod picture;
mod record;
mod remap;
mod tag;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build::write_if_changed;
use crate::{Cpu, Program};
pub use audio::module::convert as convert_module;
pub use pack::strip;
use record::Record;

/// Packs by the name of their file. The one for the EXE has no name.
type Packs = BTreeMap<String, Vec<u8>>;

/// The contents of every file that the records name, or that their levels lead to.
type Inputs = BTreeMap<PathBuf, Vec<u8>>;

/// What a program's assets have become.
#[derive(Default)]
pub struct Assets {
    /// What goes at the end of the EXE: nothing, if no asset is embedded.
    pub embedded: Vec<u8>,
    /// What goes beside it.
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Assets {
    /// Converts the assets of the program `elf`, unless they are as at the last build of `exe`.
    pub fn of(elf: &[u8], exe: &Path, cpu: Cpu) -> Result<Self> {
        let records = record::in_elf(elf)?;
        if records.is_empty() {
            return Ok(Self::default());
        }
        let inputs = read_inputs(&records)?;
        let mut packs = cache::get_or_make(exe, &(&records, &inputs, cpu.to_string()), || {
            convert::all(&records, &inputs, cpu)
        })?;
        let embedded = packs.remove("").unwrap_or_default();
        let files: Vec<_> =
            packs.into_iter().map(|(name, pack)| (exe.with_file_name(name), pack)).collect();
        ensure!(files.iter().all(|file| file.0 != exe), "an asset's `file` names the EXE itself");
        Ok(Self { embedded, files })
    }

    /// Writes the files and gives their paths. Of the `others` in this build, none may lose one.
    pub fn write_files(&self, others: &[Program]) -> Result<Vec<PathBuf>> {
        for (path, pack) in &self.files {
            if let Some(other) = others.iter().find(|other| other.asset_files.contains(path)) {
                let (name, shown) = (&other.name, path.display());
                ensure!(fs::read(path)? == *pack, "{name} has other assets in {shown}");
            }
            write_if_changed(path, pack)?;
        }
        Ok(self.files.iter().map(|file| file.0.clone()).collect())
    }
}

fn read_inputs(records: &[Record]) -> Result<Inputs> {
    let mut inputs = Inputs::new();
    for record in records {
        for path in record.paths() {
            let bytes = fs::read(&path)
                .with_context(|| format!("cannot read {}", path.display()))
                .with_context(|| record.to_string())?;
            inputs.insert(path, bytes);
        }
    }
    inputs.extend(level::linked_files(records, &inputs)?);
    Ok(inputs)
}
