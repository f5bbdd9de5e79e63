//! Turning the addresses of a fault report into functions and lines.

use std::fs;
use std::path::{Path, PathBuf};

use addr2line::Loader;
use anyhow::{Context, Result, anyhow, ensure};

use crate::exe;

/// Where the symbols of `exe` are kept.
pub fn path_for(exe: &Path) -> PathBuf {
    let name = exe.with_extension("ELF").file_name().unwrap_or_default().to_ascii_uppercase();
    exe.with_file_name("symbols").join(name)
}

/// The symbols of one EXE.
pub struct Symbols(Loader);

impl Symbols {
    /// Opens the file that the build left in the folder `symbols` beside `exe`.
    pub fn of(exe: &Path) -> Result<Self> {
        let read =
            |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        let (built, path) = (read(exe)?, path_for(exe));
        ensure!(
            exe::from_elf(&read(&path)?)? == built,
            "{} is from another build than {}, and would name the wrong lines",
            path.display(),
            exe.display()
        );
        Loader::new(&path).map(Self).map_err(|cause| anyhow!("{}: {cause}", path.display()))
    }

    /// A line for the function at `address`, and one for each function that it was inlined into.
    pub fn describe(&self, address: u64) -> Result<Vec<String>> {
        let symbol =
            self.0.find_symbol(address).map(|name| addr2line::demangle_auto(name.into(), None));
        let mut frames = self.0.find_frames(address).map_err(|cause| anyhow!("{cause}"))?;
        let mut lines = Vec::new();
        while let Some(frame) = frames.next()? {
            let function = frame.function.as_ref().map(|name| name.demangle()).transpose()?;
            let function = function.or(symbol.clone()).unwrap_or("?".into());
            lines.push(match frame.location.and_then(|place| place.file.zip(place.line)) {
                Some((file, line)) => format!("{function} at {file}:{line}"),
                None => function.into(),
            });
        }
        if lines.is_empty() {
            lines.push("not in the program's code".into());
        }
        Ok(lines)
    }
}

/// The addresses in a fault report, or in any other text: the words that start with `0x`.
pub fn addresses_in(text: &str) -> Vec<u64> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    let digits = words.filter_map(|word| word.strip_prefix("0x").or(word.strip_prefix("0X")));
    digits.filter_map(|digits| u64::from_str_radix(digits, 16).ok()).collect()
}
