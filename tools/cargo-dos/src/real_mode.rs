//! Making an 8086 EXE with the back end, and finding the way back from its addresses.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use backend_8086::{
    AddressMap, Assembler, Assembly, Frame, Generator, Image, Options, Overflow, Unwind,
};
use cargo_metadata::Package;

use crate::build::write_if_changed;
use crate::{Workspace, assets, inspection, stack, symbols};

const DATA_ADVICE: &str = "Constants, statics, the stack and the heap share that segment. Keep \
    large data outside it:\n\
    - attach a file with `assets! { NAME: Bytes { from: \"file\" } }`, and load it as far bytes\n\
    - keep what the program works out in a `FarArray`";

/// The library's hand-written routines, assembled once for any number of programs.
pub struct Linker {
    assemblies: Vec<Assembly>,
    /// Where cargo runs, which decides the toolchain.
    folder: PathBuf,
    segment_bytes: u32,
    shares_code: bool,
}

impl Linker {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        let (assembler, folders) = (assembler(workspace)?, assembly_folders(workspace));
        let mut assemblies = assembler.runtime()?;
        for folder in &folders {
            assemblies.extend(assembler.folder(folder)?);
        }
        let segment_bytes = workspace.segment_bytes.unwrap_or(Options::default().segment_bytes);
        let shares_code =
            !workspace.is_for_debugger && workspace.code_settings()?.share_code.unwrap_or(true);
        Ok(Self { assemblies, folder: workspace.folder().into(), segment_bytes, shares_code })
    }

    /// Gives the bytes for `exe` and writes its symbols, unless they are up to date.
    /// `linked` is what cargo made.
    pub fn link(&self, linked: &Path, exe: &Path, stack_bytes: u16) -> Result<Vec<u8>> {
        let options = Options {
            stack_bytes,
            segment_bytes: self.segment_bytes,
            shares_code: self.shares_code,
            inspection: inspection::requested(exe)?,
            ..Options::default()
        };
        let executable = fs::read(linked)?;
        let fingerprint = backend_8086::fingerprint(&executable, &self.assemblies, &options)?;
        // With the EXE in it, the stamp also shows whether something else has overwritten that.
        let stamp = |file: &[u8]| [&fingerprint.to_le_bytes(), file].concat();
        let stamp_path = linked.with_extension("translated");
        let paths = symbols::KINDS.map(|it| symbols::path_for(exe, it));
        if options.inspection.dump.is_none()
            && let (Ok(old), Ok(file)) = (fs::read(&stamp_path), fs::read(exe))
            && old == stamp(assets::strip(&file))
            && paths.iter().all(|path| path.exists())
        {
            return Ok(assets::strip(&file).into());
        }
        let elf = Generator::new(&self.folder)?.elf(&executable)?;
        let image = backend_8086::build(&elf, &self.assemblies, &options).map_err(with_advice)?;
        let [elf_path, map_path, sizes_path, layout_path] = paths;
        write_if_changed(&layout_path, &serde_json::to_vec(&Layout::of(&image))?)?;
        write_if_changed(&elf_path, &elf)?;
        write_if_changed(&map_path, &write_map(&image))?;
        write_if_changed(&sizes_path, size_report(&image).as_bytes())?;
        write_if_changed(&stamp_path, &stamp(&image.file))?;
        Ok(image.file)
    }
}

/// Adds the way out to the error of a program that is too large.
fn with_advice(error: Error) -> Error {
    match error.downcast_ref() {
        Some(Overflow::Stack { .. }) => anyhow!("{error}\n{}", stack::ADVICE),
        Some(Overflow::Data(_)) => anyhow!("{error}\n{DATA_ADVICE}"),
        _ => error,
    }
}

/// NASM, set up to find the macros of every package that has 8086 routines.
pub fn assembler(workspace: &Workspace) -> Result<Assembler> {
    Ok(Assembler::new()?.including(&assembly_folders(workspace)))
}

/// The folders that packages name as `assembly` in their `[package.metadata.move2vid]`.
fn assembly_folders(workspace: &Workspace) -> Vec<PathBuf> {
    let folder = |package: &Package| {
        let name = package.metadata["move2vid"]["assembly"].as_str()?;
        Some(package.manifest_path.with_file_name(name).into())
    };
    workspace.metadata().packages.iter().filter_map(folder).collect()
}

/// The contents of a LAY file, by offsets in the code.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Layout {
    pub code_bytes: u32,
    /// The start of each code segment.
    pub segments: Vec<u32>,
    /// The start and the name of each function.
    pub functions: Vec<(u32, String)>,
    /// The ELF address of each static, with its offset in the data.
    pub data_map: Vec<(u32, u32)>,
    frames: Vec<FrameFields>,
    tail_calls: Vec<(u32, u32)>,
}

/// The fields of a [`Frame`], in their order.
type FrameFields = (u32, u32, u32, u16, bool, Option<u32>);

impl Layout {
    pub fn unwind(&self) -> Unwind {
        let frame = |&(start, end, entry, depth, is_far, stands_for): &FrameFields| Frame {
            code: start..end,
            entry,
            depth,
            is_far,
            stands_for,
        };
        Unwind {
            frames: self.frames.iter().map(frame).collect(),
            tail_calls: self.tail_calls.clone(),
        }
    }

    fn of(image: &Image) -> Self {
        let all = || image.functions.iter().filter(|it| it.bytes > 0);
        let fields =
            |it: &Frame| (it.code.start, it.code.end, it.entry, it.depth, it.is_far, it.stands_for);
        Self {
            code_bytes: all().map(|it| it.offset + it.bytes).max().unwrap_or(0),
            segments: image.segments.clone(),
            functions: all().map(|it| (it.offset, it.name.clone())).collect(),
            data_map: image.data_map.clone(),
            frames: image.unwind.frames.iter().map(fields).collect(),
            tail_calls: image.unwind.tail_calls.clone(),
        }
    }
}

/// The contents of a MAP file: the EXE that it is for, and then where each piece came from.
fn write_map(image: &Image) -> Vec<u8> {
    let words = image.map.starts.iter().flat_map(|&(offset, address)| [offset, address]);
    image.file.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
}

/// Reads the address map in `file`. Gives `None` if the map is for another EXE than `exe`.
pub fn read_map(file: &[u8], exe: &[u8]) -> Option<AddressMap> {
    let words = file.strip_prefix(exe)?.as_chunks().0;
    let start = |pair: &[[u8; 4]; 2]| pair.map(u32::from_le_bytes).into();
    Some(AddressMap { starts: words.as_chunks().0.iter().map(start).collect() })
}

/// The offset in the code of an address in a crash report, whose high word counts paragraphs.
pub fn code_offset(address: u32) -> u32 {
    (address >> 16) * 16 + (address & 0xFFFF)
}

/// What takes the room, largest first, for those who need to make a program smaller.
pub fn size_report(image: &Image) -> String {
    let mut text = format!("{}\ncode segments: {}\n", image.sizes, image.segments.len());
    for (title, symbols) in [("Code", &image.functions), ("Data", &image.statics)] {
        let mut symbols: Vec<_> = symbols.iter().collect();
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.bytes));
        text += &format!("\n{title}\n");
        text.extend(symbols.iter().map(|symbol| format!("{:>6} {}\n", symbol.bytes, symbol.name)));
    }
    text
}
