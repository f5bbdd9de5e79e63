//! The input files, cut into the smallest pieces that can be linked, with their symbols resolved.

use std::ops::Index;

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile32, ElfSection32, ElfSymbol32, Rel, Rela, SectionHeader};
use object::{
    Architecture, LittleEndian, Object, ObjectSection, ObjectSymbol, SectionIndex, SymbolIndex,
    SymbolKind, SymbolSection, elf,
};
use rustc_hash::FxHashMap;

use crate::Assembly;

type File<'a> = ElfFile32<'a, LittleEndian>;

/// The `routine` macro describes a routine in an absolute symbol with this ending.
const ROUTINE_SUFFIX: &str = "@routine";
/// A routine with this ending replaces its namesake in a program with several code segments.
const SEGMENTED_SUFFIX: &str = "@segmented";
const NEVER_RETURNS: u64 = 0x100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AtomId(u32);

/// A number that the linker defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    TranslatedStart,
    CodeEnd,
    DataParagraphs,
    BssStart,
    BssEnd,
    StackTop,
}

const LAYOUT_SYMBOLS: [(&str, Layout); 7] = [
    ("__translated_start", Layout::TranslatedStart),
    ("__code_end", Layout::CodeEnd),
    ("__data_paragraphs", Layout::DataParagraphs),
    ("__bss_start", Layout::BssStart),
    ("__bss_end", Layout::BssEnd),
    ("__stack_bottom", Layout::BssEnd),
    ("__stack_top", Layout::StackTop),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A function in MSP430 code.
    Rust,
    /// 8086 instructions.
    Code,
    /// Data in the code segment.
    CodeData,
    Data,
    Zeros,
    Absolute(u16),
    Layout(Layout),
    Undefined,
}

#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// Where in its atom the 16-bit field is.
    pub offset: u32,
    pub target: AtomId,
    /// A function can be longer than 64 KB before it is translated.
    pub addend: u32,
    /// Whether the field's own address is subtracted.
    pub relative: bool,
}

/// A function or a section.
#[derive(Debug)]
pub struct Atom {
    pub name: String,
    pub kind: Kind,
    pub hand_written: bool,
    pub bytes: Vec<u8>,
    pub size: u32,
    pub alignment: u32,
    /// The atom's address in the ELF file that it came from.
    pub address: u32,
    /// The atom's relocations, sorted by offset.
    pub relocations: Vec<Relocation>,
}

impl Atom {
    fn empty(name: &str, kind: Kind) -> Self {
        let (name, bytes, relocations) = (name.into(), Vec::new(), Vec::new());
        Self {
            name,
            kind,
            hand_written: false,
            bytes,
            size: 0,
            alignment: 1,
            address: 0,
            relocations,
        }
    }

    /// The name as a user would write it.
    pub fn title(&self) -> String {
        format!("{:#}", rustc_demangle::demangle(&self.name))
    }

    pub fn relocation_at(&self, offset: u32) -> Option<&Relocation> {
        let found = self.relocations.binary_search_by_key(&offset, |relocation| relocation.offset);
        self.relocations.get(found.ok()?)
    }
}

/// What a hand-written routine declares about itself.
#[derive(Clone, Copy, Debug)]
pub struct Routine {
    pub argument_words: usize,
    pub returns: bool,
}

/// The rank of a symbol's definition. Of two definitions, the stronger is used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Strength {
    CompilerBuiltin,
    Weak,
    Strong,
}

/// A byte of an atom.
type Spot = (AtomId, u32);

#[derive(Default)]
pub struct Atoms {
    list: Vec<Atom>,
    names: FxHashMap<String, (Spot, Strength)>,
    routines: FxHashMap<Spot, Routine>,
}

impl Index<AtomId> for Atoms {
    type Output = Atom;

    fn index(&self, id: AtomId) -> &Atom {
        &self.list[id.0 as usize]
    }
}

/// A file, and the atoms of each of its sections in the order of their addresses.
struct Input<'a> {
    file: File<'a>,
    sections: FxHashMap<SectionIndex, Vec<AtomId>>,
}

impl Atoms {
    pub fn read(rust: &[u8], assemblies: &[Assembly]) -> Result<Self> {
        let mut atoms = Self::default();
        for (name, layout) in LAYOUT_SYMBOLS {
            let id = atoms.add(Atom::empty(name, Kind::Layout(layout)));
            atoms.define(name, (id, 0), Strength::Strong)?;
        }
        let mut files = vec![("the Rust program", rust, Architecture::Msp430)];
        files.extend(assemblies.iter().map(|it| (&*it.name, &*it.object, Architecture::I386)));
        let mut inputs = Vec::new();
        for &(name, bytes, architecture) in &files {
            inputs.push(atoms.load(bytes, architecture).with_context(|| format!("in {name}"))?);
        }
        for (input, (name, ..)) in inputs.iter().zip(&files) {
            atoms.relocate(input).with_context(|| format!("in {name}"))?;
        }
        for (name, &((id, _), _)) in &atoms.names {
            let routine = name.strip_suffix(ROUTINE_SUFFIX).and_then(|name| atoms.names.get(name));
            if let (Some(&(spot, _)), Kind::Absolute(bits)) = (routine, atoms[id].kind) {
                let returns = u64::from(bits) & NEVER_RETURNS == 0;
                atoms
                    .routines
                    .insert(spot, Routine { argument_words: (bits & 0xFF).into(), returns });
            }
        }
        Ok(atoms)
    }

    /// A program whose one function has no code, for tests that bring their own IR.
    #[cfg(test)]
    pub fn of_one_function() -> (Self, AtomId) {
        let mut atoms = Self::default();
        let id = atoms.add(Atom::empty("sample", Kind::Rust));
        (atoms, id)
    }

    /// The atom that starts with this symbol.
    pub fn named(&self, name: &str) -> Result<AtomId> {
        match self.names.get(name) {
            Some(&((id, 0), _)) if self[id].kind != Kind::Undefined => Ok(id),
            Some(&((_, 1..), _)) => bail!("{name} must be at the start of its section"),
            _ => bail!("{name} is not defined"),
        }
    }

    /// The atom that this symbol is in, even if it is undefined.
    pub fn find(&self, name: &str) -> Option<AtomId> {
        self.names.get(name).map(|&((id, _), _)| id)
    }

    pub fn routine(&self, atom: AtomId, offset: u16) -> Option<Routine> {
        self.routines.get(&(atom, offset.into())).copied().filter(|_| self[atom].hand_written)
    }

    /// The routines that have a version for programs with several code segments, and those versions.
    pub fn segmented_versions(&self) -> FxHashMap<AtomId, AtomId> {
        let pair = |name: &String| {
            Some((self.find(name.strip_suffix(SEGMENTED_SUFFIX)?)?, self.find(name)?))
        };
        self.names.keys().filter_map(pair).collect()
    }

    fn add(&mut self, atom: Atom) -> AtomId {
        self.list.push(atom);
        AtomId(self.list.len() as u32 - 1)
    }

    fn define(&mut self, name: &str, spot: Spot, strength: Strength) -> Result<()> {
        let old = self.names.get(name).map(|&(_, strength)| strength);
        let both_strong = old == Some(Strength::Strong) && strength == Strength::Strong;
        ensure!(!both_strong || name.ends_with(ROUTINE_SUFFIX), "{name} is defined twice");
        if old < Some(strength) {
            self.names.insert(name.into(), (spot, strength));
        }
        Ok(())
    }

    fn load<'a>(&mut self, bytes: &'a [u8], architecture: Architecture) -> Result<Input<'a>> {
        let file = File::parse(bytes).context("this is not a 32-bit ELF file")?;
        ensure!(file.architecture() == architecture, "this is not code for {architecture:?}");
        let hand_written = architecture == Architecture::I386;
        let mut symbols = FxHashMap::<_, Vec<_>>::default();
        for symbol in file.symbols().filter(|symbol| symbol.kind() != SymbolKind::Section) {
            symbols.entry(symbol.section_index()).or_default().push(symbol);
        }
        let mut sections = FxHashMap::default();
        for section in file.sections() {
            if section.elf_section_header().sh_flags(LittleEndian) & elf::SHF_ALLOC != 0 {
                let symbols = symbols.remove(&Some(section.index())).unwrap_or_default();
                let atoms = cut(&section, symbols, hand_written)?;
                sections
                    .insert(section.index(), atoms.into_iter().map(|it| self.add(it)).collect());
            }
        }
        let input = Input { file, sections };
        for symbol in input.file.symbols().filter(|symbol| !symbol.is_undefined()) {
            if let Some(strength) = strength(&symbol)
                && let Some(spot) = self.locate(&input, &symbol, 0)?
            {
                self.define(symbol.name()?, spot, strength)?;
            }
        }
        Ok(input)
    }

    /// The place `addend` bytes after a symbol, as its own file defines it.
    fn locate(&mut self, input: &Input, symbol: &InputSymbol, addend: i64) -> Result<Option<Spot>> {
        let address = symbol.address() as i64 + addend;
        if symbol.section() == SymbolSection::Absolute {
            let atom = Atom::empty(symbol.name()?, Kind::Absolute(address as u16));
            return Ok(Some((self.add(atom), 0)));
        }
        let atoms = symbol.section_index().and_then(|index| input.sections.get(&index));
        let Some(atoms) = atoms.filter(|atoms| !atoms.is_empty()) else { return Ok(None) };
        // An addend can lead out of the atom that a symbol is in.
        let inside = if symbol.kind() == SymbolKind::Section { address } else { address - addend };
        let later = atoms.partition_point(|&id| i64::from(self[id].address) <= inside);
        let id = atoms[later.saturating_sub(1)];
        Ok(Some((id, (address - i64::from(self[id].address)) as u32)))
    }

    fn resolve(&mut self, input: &Input, index: u32, addend: i64) -> Result<Spot> {
        let symbol = input.file.symbol_by_index(SymbolIndex(index as usize))?;
        let name = symbol.name()?;
        if !symbol.is_undefined() && strength(&symbol).is_none() {
            let spot = self.locate(input, &symbol, addend)?;
            return spot.with_context(|| format!("{name} is in a section that is not loaded"));
        }
        if !self.names.contains_key(name) {
            let id = self.add(Atom::empty(name, Kind::Undefined));
            self.define(name, (id, 0), Strength::Weak)?;
        }
        let (id, offset) = self.names[name].0;
        Ok((id, offset.wrapping_add(addend as u32)))
    }

    fn relocate(&mut self, input: &Input) -> Result<()> {
        let data = input.file.data();
        for header in input.file.elf_section_table().iter() {
            let Some(atoms) = input.sections.get(&header.info_link(LittleEndian)) else { continue };
            let mut entries = Vec::new();
            for entry in header.rela(LittleEndian, data)?.map_or(&[][..], |(list, _)| list) {
                let (kind, symbol) = (entry.r_type(LittleEndian), entry.r_sym(LittleEndian));
                let addend = Some(Rela::r_addend(entry, LittleEndian).into());
                if kind != R_MSP430_10_PCREL {
                    ensure!(R_MSP430_WORDS.contains(&kind), "relocation type {kind} is unknown");
                    entries.push((Rela::r_offset(entry, LittleEndian), symbol, addend, false));
                }
            }
            for entry in header.rel(LittleEndian, data)?.map_or(&[][..], |(list, _)| list) {
                let (kind, symbol) = (entry.r_type(LittleEndian), entry.r_sym(LittleEndian));
                let relative = kind == elf::R_386_PC16;
                ensure!(relative || kind == elf::R_386_16, "only 16-bit relocations can be linked");
                entries.push((Rel::r_offset(entry, LittleEndian), symbol, None, relative));
            }
            entries.sort_unstable();
            for (address, symbol, addend, relative) in entries {
                let later = atoms.partition_point(|&id| self[id].address <= address);
                let id = atoms[later.checked_sub(1).context("a relocation is in no function")?];
                let offset = address - self[id].address;
                let field = self[id].bytes.get(offset as usize..offset as usize + 2);
                let field = field.context("a relocation is outside its section")?;
                let addend = addend.unwrap_or(i16::from_le_bytes([field[0], field[1]]).into());
                let (target, addend) = self.resolve(input, symbol, addend)?;
                let relocation = Relocation { offset, target, addend, relative };
                self.list[id.0 as usize].relocations.push(relocation);
            }
        }
        Ok(())
    }
}

type InputSymbol<'a, 'b> = ElfSymbol32<'a, 'b, LittleEndian>;

/// Short jumps stay within a function, and lld has filled them in.
const R_MSP430_10_PCREL: u32 = 2;
const R_MSP430_WORDS: [u32; 2] = [3, 5];

/// `None` for a symbol that other files cannot name.
fn strength(symbol: &InputSymbol) -> Option<Strength> {
    match symbol.elf_symbol().st_visibility() {
        elf::STV_HIDDEN => Some(Strength::CompilerBuiltin),
        _ if symbol.is_weak() => Some(Strength::Weak),
        _ => symbol.is_global().then_some(Strength::Strong),
    }
}

/// The lengths of the strings or other constants that lld has gathered in one section.
fn merged_lengths(section: &ElfSection32<LittleEndian>) -> Result<Vec<usize>> {
    let header = section.elf_section_header();
    let unit = header.sh_entsize(LittleEndian).max(1) as usize;
    let has_strings = header.sh_flags(LittleEndian) & elf::SHF_STRINGS != 0;
    let units: Vec<_> = section.data()?.chunks(unit).collect();
    let ends_piece = |unit: &&[u8]| !has_strings || unit.iter().all(|&byte| byte == 0);
    Ok(units.split_inclusive(ends_piece).map(|piece| piece.concat().len()).collect())
}

/// Makes an atom of each Rust function, each merged constant and each other section.
fn cut(
    section: &ElfSection32<LittleEndian>,
    mut symbols: Vec<InputSymbol>,
    hand_written: bool,
) -> Result<Vec<Atom>> {
    let header = section.elf_section_header();
    let kind = match header.sh_flags(LittleEndian) & elf::SHF_EXECINSTR != 0 {
        true if hand_written => Kind::Code,
        true => Kind::Rust,
        false if section.name()?.starts_with(".codedata") => Kind::CodeData,
        false if header.sh_type(LittleEndian) == elf::SHT_NOBITS => Kind::Zeros,
        false => Kind::Data,
    };
    let atom = |name: &str, address: u64, size: u64| -> Result<Atom> {
        let bytes = section.data_range(address, size)?.unwrap_or_default().into();
        let (address, size, alignment) =
            (address as u32, size as u32, section.align().max(1) as u32);
        Ok(Atom { hand_written, bytes, size, alignment, address, ..Atom::empty(name, kind) })
    };
    symbols.sort_by_key(|symbol| (symbol.address(), !symbol.is_global()));
    if header.sh_flags(LittleEndian) & elf::SHF_MERGE != 0 {
        let mut address = section.address();
        let piece = |bytes: usize| {
            address += bytes as u64;
            atom("(a constant)", address - bytes as u64, bytes as u64)
        };
        return merged_lengths(section)?.into_iter().map(piece).collect();
    }
    if kind != Kind::Rust {
        let name = symbols.first().map_or(section.name(), |symbol| symbol.name())?;
        return Ok(vec![atom(name, section.address(), section.size())?]);
    }
    symbols.retain(|symbol| symbol.kind() == SymbolKind::Text);
    symbols.dedup_by_key(|symbol| symbol.address());
    symbols.iter().map(|symbol| atom(symbol.name()?, symbol.address(), symbol.size())).collect()
}
