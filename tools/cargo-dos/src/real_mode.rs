//! Making an 8086 EXE with the back end, and finding the way back from its addresses.

use std::path::Path;

use anyhow::Result;
use backend_8086::{AddressMap, Assembler, Assembly, Image, Options};

const STACK_BYTES: u16 = 8 * 1024;

/// The library's hand-written routines, assembled once for any number of programs.
pub struct Linker(Vec<Assembly>);

impl Linker {
    pub fn new(library: &Path) -> Result<Self> {
        let assembler = Assembler::new(library);
        Ok(Self([assembler.runtime()?, assembler.folder(&library.join("asm/i8086"))?].concat()))
    }

    pub fn link(&self, elf: &[u8]) -> Result<Image> {
        backend_8086::build(
            elf,
            &self.0,
            &Options { stack_bytes: STACK_BYTES, ..Options::default() },
        )
    }
}

/// The contents of a MAP file: the EXE that it is for, and then where each piece came from.
pub fn write_map(image: &Image) -> Vec<u8> {
    let starts =
        image.map.starts.iter().flat_map(|(offset, address)| {
            [&offset.to_le_bytes()[..], &address.to_le_bytes()].concat()
        });
    image.file.iter().copied().chain(image.map.end.to_le_bytes()).chain(starts).collect()
}

/// Gives `None` if the file is for another EXE.
pub fn read_map(file: &[u8], exe: &[u8]) -> Option<AddressMap> {
    let (end, starts) = file.strip_prefix(exe)?.split_first_chunk()?;
    let start = |&[a, b, ref address @ ..]: &[u8; 6]| {
        (u16::from_le_bytes([a, b]), u32::from_le_bytes(*address))
    };
    Some(AddressMap {
        starts: starts.as_chunks().0.iter().map(start).collect(),
        end: u16::from_le_bytes(*end),
    })
}

/// What takes the room, largest first, for those who need to make a program smaller.
pub fn size_report(image: &Image) -> String {
    let mut text = format!("{}\n", image.sizes);
    for (title, symbols) in [("Code", &image.functions), ("Data", &image.statics)] {
        let mut symbols: Vec<_> = symbols.iter().collect();
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.bytes));
        text += &format!("\n{title}\n");
        text.extend(symbols.iter().map(|symbol| format!("{:>6} {}\n", symbol.bytes, symbol.name)));
    }
    text
}
