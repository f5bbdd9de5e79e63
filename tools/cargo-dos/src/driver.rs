//! Making driver files, from Rust or from assembly.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use backend_8086::{Format, Generator, Options};
use find_tools::Tool;
use object::{Object, ObjectSymbol};

use crate::build::write_if_changed;
use crate::{Cpu, Workspace, exe, real_mode, symbols};

/// The symbol by which the kit's macro says what a crate is, and the header that goes with it.
const HEADERS: [(&str, &str, &[&str]); 4] = [
    ("m2v_is_rvd", "rust_video.asm", &[]),
    ("m2v_is_rpd", "rust_pointer.asm", &[]),
    ("m2v_is_rhd", "rust_pointer.asm", &["HEAD_TRACKER"]),
    ("m2v_is_rsd", "rust_switcher.asm", &[]),
];
/// The library's routines that the kit and the compiler call.
const ROUTINES: [&str; 5] = ["atomics.asm", "critical.asm", "kit.asm", "pc.asm", "real.asm"];
const LARGEST_FILE: usize = 0xFFFF;
const NO_RELOCATION: &str = "A driver is one segment, and is loaded with no relocation.";

impl Workspace {
    /// Builds the drivers that cargo's `arguments` select, and gives their files.
    pub fn build_drivers(&self, arguments: &[impl AsRef<str>]) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for artifact in self.for_cpu(Cpu::I8086).compile("build", arguments)? {
            let (Some(linked), name) = (&artifact.executable, &artifact.target.name) else {
                continue;
            };
            let file = self.link_driver(linked.as_ref(), &self.file_stem(&artifact)?);
            let file = file.with_context(|| format!("cannot make a driver of {name}"))?;
            ensure!(!files.contains(&file), "two drivers would both be {}", file.display());
            files.push(file);
        }
        files.sort();
        Ok(files)
    }

    /// Assembles a driver that includes one of the kit's headers, and gives its file.
    pub fn assemble_driver(&self, source: &Path) -> Result<PathBuf> {
        ensure!(source.is_file(), "there is no file {}", source.display());
        let folder = tempfile::tempdir()?;
        let mut nasm = Tool::Nasm.command()?;
        nasm.args(["-f", "bin", "-I"]).arg(self.library().join("asm/driver/"));
        nasm.arg("-I").arg(source.with_file_name(".").join(""));
        nasm.arg("-o").arg(folder.path().join("image")).arg(std::path::absolute(source)?);
        let output = nasm.output().context("cannot run nasm")?;
        let complaints = String::from_utf8_lossy(&output.stderr);
        let complaints: Vec<_> = complaints.lines().map(explain_segment_reference).collect();
        ensure!(output.status.success(), "{}", complaints.join("\n"));
        complaints.iter().for_each(|warning| eprintln!("{warning}"));
        let name = source.file_stem().unwrap_or_default().to_string_lossy();
        self.write_driver(&name, &fs::read(folder.path().join("image"))?)
    }

    fn link_driver(&self, linked: &Path, name: &str) -> Result<PathBuf> {
        let generator = Generator::new(self.metadata().workspace_root.as_ref())?;
        let elf = generator.elf(&fs::read(linked)?)?;
        let parsed = object::File::parse(&*elf)?;
        let defines = |name| parsed.symbols().any(|symbol| symbol.name() == Ok(name));
        let Some(&(_, header, defines)) = HEADERS.iter().find(|header| defines(header.0)) else {
            bail!("it uses none of the kit's macros, such as `video_driver!`");
        };
        let (assembler, asm) = (real_mode::assembler(self)?, self.library().join("asm"));
        let mut assemblies = assembler.runtime()?;
        assemblies.push(assembler.file(&asm.join("driver").join(header), defines)?);
        for file in ROUTINES {
            assemblies.push(assembler.file(&asm.join("i8086").join(file), &[])?);
        }
        let format = Format::Flat { origin: 0 };
        let inspection = crate::inspection::requested(linked)?;
        let options = Options {
            format,
            entry: "driver_header".into(),
            stack_bytes: 0,
            inspection,
            ..Options::default()
        };
        let image = backend_8086::build(&elf, &assemblies, &options).map_err(explain_outsiders)?;
        let file = self.write_driver(name, &image.file)?;
        let report = real_mode::size_report(&image);
        write_if_changed(&symbols::path_for(&file, symbols::SIZES), report.as_bytes())?;
        Ok(file)
    }

    fn write_driver(&self, name: &str, image: &[u8]) -> Result<PathBuf> {
        let extension = match image.strip_prefix(b"move2vid").and_then(|stamp| stamp.get(1)) {
            Some(b'V') => "RVD",
            Some(b'P') => "RPD",
            Some(b'H') => "RHD",
            Some(b'S') => "RSD",
            _ => bail!("a driver must start with video.inc, reentrant.inc or nonreentrant.inc"),
        };
        let excess = image.len().saturating_sub(LARGEST_FILE);
        ensure!(excess == 0, "the driver is {excess} bytes too large for its 64 KB segment");
        let file = self.target_folder().join("dos/drivers").join(exe::dos_name(name));
        let file = file.with_extension(extension);
        write_if_changed(&file, image)?;
        Ok(file)
    }
}

/// What a driver does not hold itself could be reached only through another segment.
fn explain_outsiders(error: Error) -> Error {
    let text = format!("{error:#}");
    let outsiders = text.lines().filter_map(|line| line.split_once(" is not defined"));
    let lines: Vec<_> = outsiders
        .map(|(before, user)| {
            let symbol = before.rsplit(' ').next().unwrap_or(before);
            format!("fixup required: `{symbol}` lies outside the driver{user}")
        })
        .collect();
    if lines.is_empty() { error } else { anyhow!("{}\n{NO_RELOCATION}", lines.join("\n")) }
}

/// NASM gives the line that needs a segment's address, but not whose.
fn explain_segment_reference(complaint: &str) -> String {
    let explained = || {
        let (place, _) = complaint.split_once(": error: ")?;
        complaint.contains("segment base references").then_some(())?;
        let (file, number) = place.rsplit_once(':')?;
        let text = String::from_utf8_lossy(&fs::read(file).ok()?).into_owned();
        let line = text.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        let line = line.split(';').next()?.trim();
        let is_part = |c: char| c.is_alphanumeric() || "_.$#@~?".contains(c);
        let mut words = line.split(|c| !is_part(c)).filter(|word| !word.is_empty());
        words.find(|word| ["seg", "far"].iter().any(|key| key.eq_ignore_ascii_case(word)));
        // Where a macro hides the keyword, the line itself has the name.
        let symbol = words.next().unwrap_or(line);
        Some(format!(
            "{place}: fixup required: the segment of `{symbol}` is not known; use CS. {NO_RELOCATION}"
        ))
    };
    explained().unwrap_or_else(|| complaint.into())
}
