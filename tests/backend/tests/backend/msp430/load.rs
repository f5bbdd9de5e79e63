//! Links what one program reaches into 64 KB of code and 64 KB of data.

use std::collections::HashMap;

use object::read::elf::{ElfFile32, Rela, SectionHeader};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, SectionIndex, SectionKind, SymbolIndex,
};

use super::helpers::MEMORY_FUNCTIONS;

const SEGMENT: usize = 0x1_0000;
/// Helpers get the addresses below this.
const FIRST_ADDRESS: usize = 0x100;
const SHORT_JUMP: u32 = 2;

pub struct Loaded {
    pub(super) code: Vec<u8>,
    pub(super) data: Vec<u8>,
    pub(super) helpers: HashMap<u16, String>,
    pub(super) entry: u16,
}

impl Loaded {
    pub fn new(elf: &[u8], program: &str) -> Self {
        let (code, data) = (vec![0; FIRST_ADDRESS], vec![0; FIRST_ADDRESS]);
        let loaded = Self { code, data, helpers: HashMap::new(), entry: 0 };
        let mut loader =
            Loader { file: ElfFile32::parse(elf).unwrap(), starts: HashMap::new(), loaded };
        let entry = loader.file.symbol_by_name(&format!("program_{program}")).unwrap().index();
        loader.loaded.entry = loader.address(entry);
        assert!(loader.loaded.code.len().max(loader.loaded.data.len()) < SEGMENT);
        loader.loaded.data.resize(SEGMENT, 0);
        loader.loaded
    }

    pub fn code_bytes(&self) -> usize {
        self.code.len() - FIRST_ADDRESS
    }
}

struct Loader<'a> {
    file: ElfFile32<'a, LittleEndian>,
    starts: HashMap<SectionIndex, usize>,
    loaded: Loaded,
}

impl Loader<'_> {
    fn address(&mut self, index: SymbolIndex) -> u16 {
        let symbol = self.file.symbol_by_index(index).unwrap();
        let (name, address) = (symbol.name().unwrap(), symbol.address());
        match symbol.section_index() {
            Some(section) if !MEMORY_FUNCTIONS.contains(&name) => {
                let offset = address - self.file.section_by_index(section).unwrap().address();
                self.place(section) as u16 + offset as u16
            }
            _ => {
                let helpers = &mut self.loaded.helpers;
                let known = helpers.iter().find(|helper| helper.1 == name).map(|helper| *helper.0);
                let address = known.unwrap_or(helpers.len() as u16 + 1);
                helpers.insert(address, name.into());
                address
            }
        }
    }

    fn memory(&mut self, is_code: bool) -> &mut Vec<u8> {
        if is_code { &mut self.loaded.code } else { &mut self.loaded.data }
    }

    fn place(&mut self, index: SectionIndex) -> usize {
        if let Some(&start) = self.starts.get(&index) {
            return start;
        }
        let section = self.file.section_by_index(index).unwrap();
        let (is_code, base) = (section.kind() == SectionKind::Text, section.address() as usize);
        let (bytes, size) = (section.data().unwrap(), section.size() as usize);
        let memory = self.memory(is_code);
        let start = memory.len();
        memory.extend(bytes);
        memory.resize(start + size.next_multiple_of(2), 0);
        self.starts.insert(index, start);

        let headers =
            self.file.elf_section_table().iter().filter(|it| it.info_link(LittleEndian) == index);
        let tables =
            headers.filter_map(|header| header.rela(LittleEndian, self.file.data()).unwrap());
        let entries: Vec<_> = tables.flat_map(|table| table.0).collect();
        for entry in entries.into_iter().filter(|entry| entry.r_type(LittleEndian) != SHORT_JUMP) {
            let target = self.address(SymbolIndex(entry.r_sym(LittleEndian) as usize));
            let word = target.wrapping_add(Rela::r_addend(entry, LittleEndian) as u16);
            let at = start + Rela::r_offset(entry, LittleEndian) as usize - base;
            self.memory(is_code)[at..at + 2].copy_from_slice(&word.to_le_bytes());
        }
        start
    }
}
