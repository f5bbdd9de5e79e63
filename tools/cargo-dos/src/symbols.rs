//! Turning the addresses of a fault report into functions and lines.

use std::fs;
use std::path::{Path, PathBuf};

use addr2line::Loader;
use anyhow::{Context, Result, anyhow, ensure};

use backend_8086::AddressMap;

use crate::{assets, exe, real_mode};

pub const ELF: &str = "ELF";
/// The extension of the 8086's map from the EXE's addresses to the ELF file's.
pub const MAP: &str = "MAP";
/// The extension of the 8086's list of the size of each function and static.
pub const SIZES: &str = "TXT";
/// The extension of the 8086's list of where each code segment and function lies.
pub const LAYOUT: &str = "LAY";
pub const KINDS: [&str; 4] = [ELF, MAP, SIZES, LAYOUT];

/// Where the symbol file with the extension `kind` is kept for `exe`.
pub fn path_for(exe: &Path, kind: &str) -> PathBuf {
    let name = exe.with_extension(kind).file_name().unwrap_or_default().to_ascii_uppercase();
    exe.with_file_name("symbols").join(name)
}

/// The symbols of one EXE.
pub struct Symbols(Loader, Option<AddressMap>);

impl Symbols {
    /// Opens the files that the build left in the folder `symbols` beside `exe`.
    pub fn of(exe: &Path) -> Result<Self> {
        let read =
            |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        let (path, map_path) = (path_for(exe, ELF), path_for(exe, MAP));
        let built = assets::strip(&read(exe)?).to_vec();
        let (map, matches) = if map_path.exists() {
            let map = real_mode::read_map(&read(&map_path)?, &built);
            (map.clone(), map.is_some())
        } else {
            let stack_bytes = exe::stack_bytes(&built).unwrap_or(0);
            (None, exe::from_elf(&read(&path)?, stack_bytes)? == built)
        };
        ensure!(
            matches,
            "{} is from another build than {}, and would name the wrong lines",
            path.display(),
            exe.display()
        );
        Ok(Self(Loader::new(&path).map_err(|cause| anyhow!("{}: {cause}", path.display()))?, map))
    }

    /// A line for the function at `address`, and one for each function that it was inlined into.
    pub fn describe(&self, address: u64) -> Result<Vec<String>> {
        let offset = u32::try_from(address).unwrap_or(u32::MAX);
        let offset = if self.1.is_some() { real_mode::code_offset(offset) } else { offset };
        let line = |SourcePlace { function, file, line }| match file.zip(line) {
            Some((file, line)) => format!("{function} at {file}:{line}"),
            None => function,
        };
        let mut lines: Vec<_> = self.sources(offset)?.into_iter().map(line).collect();
        if lines.is_empty() {
            lines.push("not in the program's code".into());
        }
        Ok(lines)
    }

    /// The address in the ELF file that an offset in the code stands for, if there is one.
    pub(crate) fn elf_address(&self, offset: u32) -> Option<u32> {
        self.1.as_ref().map_or(Some(offset), |map| map.msp430_address(offset))
    }

    /// The function at an offset in the code, and then each function that it was inlined into.
    pub(crate) fn sources(&self, offset: u32) -> Result<Vec<SourcePlace>> {
        let Some(address) = self.elf_address(offset).map(u64::from) else { return Ok(Vec::new()) };
        let symbol =
            self.0.find_symbol(address).map(|name| addr2line::demangle_auto(name.into(), None));
        let mut frames = self.0.find_frames(address).map_err(|cause| anyhow!("{cause}"))?;
        let mut sources = Vec::new();
        while let Some(frame) = frames.next()? {
            let function = frame.function.as_ref().map(|name| name.demangle()).transpose()?;
            let function = function.or(symbol.clone()).unwrap_or("?".into()).into_owned();
            let (file, line) = frame.location.map_or((None, None), |it| (it.file, it.line));
            sources.push(SourcePlace { function, file: file.map(Into::into), line });
        }
        Ok(sources)
    }
}

/// A place in the source code.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SourcePlace {
    pub function: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

/// The addresses in a fault report, or in any other text: the words that start with `0x`.
pub fn addresses_in(text: &str) -> Vec<u64> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    let digits = words.filter_map(|word| word.strip_prefix("0x").or(word.strip_prefix("0X")));
    digits.filter_map(|digits| u64::from_str_radix(digits, 16).ok()).collect()
}
