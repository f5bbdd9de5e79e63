//! The emulator that runs in the browser: DOSBox and DOSBox-X as WebAssembly, from npm.
//!
//! It is under the GPL, so it is fetched on first use, and none of it is in our packages.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use cargo_dos::settings::Settings;
use flate2::read::GzDecoder;
use sha2::{Digest, Sha512};

use super::Page;
use crate::emulation::checked_adapter;
use crate::{files, terminal};

const PACKAGE: &str = "emulators@8.4.2";
const TARBALL: &str = "emulators-8.4.2.tgz";
const SHA_512: &str = concat!(
    "a07e9cf3d99c045dd350006edf57154f461230799330c4d05a000d350ffe8cd7",
    "09d231d5ebc425e71d6067e0ac6fb0544be882918d6909561ba74f500daf9f30",
);

/// The machines that plain DOSBox emulates. Its PCjr leaves a program too little memory.
const DOSBOX_MACHINES: &str = "svga_s3 svga_et3000 svga_et4000 svga_paradise vesa_nolfb \
    vesa_oldvbe vgaonly ega cga tandy hercules";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Dosbox,
    /// Five times the download.
    DosboxX,
}

impl Variant {
    pub fn for_machine(settings: &Settings) -> Result<Self> {
        let machine = checked_adapter(settings.machine())?;
        let is_plain = DOSBOX_MACHINES.split(' ').any(|name| name == machine)
            && settings.dosbox_options().next().is_none();
        Ok(if is_plain { Self::Dosbox } else { Self::DosboxX })
    }
}

/// The package's bytes, which have been checked.
pub struct Emulator(Vec<u8>);

impl Emulator {
    /// Takes the package from the user's `copy`, or from the cache, or else from npm.
    pub fn get(copy: Option<&Path>, is_offline: bool) -> Result<Self> {
        let cache = find_tools::cache_folder().context("there is no cache folder")?;
        let cached = cache.join("web").join(TARBALL);
        let emulator = match (copy, Self::read(&cached)) {
            (Some(copy), _) => Self::read(copy)?,
            (None, Ok(emulator)) => return Ok(emulator),
            (None, Err(_)) => Self::download(is_offline).map_err(|cause| {
                anyhow!(
                    "cannot get the browser's emulator: {cause:#}\nRun `npm pack {PACKAGE}` where \
                     there is a network, and pass its file with `--emulator {TARBALL}`."
                )
            })?,
        };
        files::replace(&cached, &emulator.0)?;
        Ok(emulator)
    }

    fn download(is_offline: bool) -> Result<Self> {
        ensure!(!is_offline, "--offline forbids the download");
        let name = if cfg!(windows) { "npm.cmd" } else { "npm" };
        let folder = tempfile::tempdir()?;
        terminal::status("Downloading", PACKAGE);
        let mut npm = Command::new(name);
        npm.current_dir(&folder).args(["pack", PACKAGE, "--loglevel=error", "--fetch-retries=0"]);
        let output = npm.output().context("cannot run npm")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", errors.lines().next().unwrap_or("npm failed"));
        Self::read(&folder.path().join(TARBALL))
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            format!("{:x}", Sha512::digest(&bytes)) == SHA_512,
            "{} is not the file that `npm pack {PACKAGE}` writes: its checksum differs",
            path.display()
        );
        Ok(Self(bytes))
    }

    /// The files that a page needs for that `variant`, with the licence.
    pub fn files(&self, variant: Variant) -> Result<Page> {
        let stem = if variant == Variant::DosboxX { "wdosbox-x" } else { "wdosbox" };
        let wanted = ["LICENSE", "emulators.js", &format!("{stem}.js"), &format!("{stem}.wasm")];
        let mut files = Page::new();
        for entry in tar::Archive::new(GzDecoder::new(&self.0[..])).entries()? {
            let mut entry = entry?;
            let path = PathBuf::from(entry.path()?);
            if let Some(name) = wanted.iter().find(|name| path.ends_with(name)) {
                entry.read_to_end(files.entry((*name).into()).or_default())?;
            }
        }
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_plain_dosbox_lacks_needs_dosbox_x() {
        let variant = |settings| Variant::for_machine(&serde_json::from_value(settings).unwrap());
        for settings in [json!({}), json!({ "machine": "VGA" }), json!({ "machine": "tandy" })] {
            assert_eq!(variant(settings).unwrap(), Variant::Dosbox);
        }
        for settings in [json!({ "machine": "pcjr" }), json!({ "dosbox": { "a": { "b": 1 } } })] {
            assert_eq!(variant(settings).unwrap(), Variant::DosboxX);
        }
    }

    #[test]
    fn another_file_is_refused_for_its_checksum() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let error = Emulator::read(file.path()).err().unwrap().to_string();
        assert!(error.contains("npm pack emulators@8.4.2") && error.contains("checksum"));
    }
}
