//! The tree of DWARF entries that is written for an 8086 program.

use std::collections::HashMap;

use gimli::write::{AttributeValue, DwarfUnit, UnitEntryId};
use gimli::{DwAt, DwTag};

pub struct Tree {
    pub dwarf: DwarfUnit,
    namespaces: HashMap<(UnitEntryId, Vec<u8>), UnitEntryId>,
}

impl Tree {
    pub fn new(dwarf: DwarfUnit) -> Self {
        Self { dwarf, namespaces: HashMap::new() }
    }

    pub fn root(&self) -> UnitEntryId {
        self.dwarf.unit.root()
    }

    pub fn add(&mut self, parent: UnitEntryId, tag: DwTag) -> UnitEntryId {
        self.dwarf.unit.add(parent, tag)
    }

    pub fn set(&mut self, entry: UnitEntryId, name: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(name, value);
    }

    /// The namespace `name` in `parent`, which is added if it is new.
    pub fn namespace(&mut self, parent: UnitEntryId, name: &[u8]) -> UnitEntryId {
        let unit = &mut self.dwarf.unit;
        *self.namespaces.entry((parent, name.into())).or_insert_with(|| {
            let entry = unit.add(parent, gimli::DW_TAG_namespace);
            unit.get_mut(entry).set(gimli::DW_AT_name, AttributeValue::String(name.into()));
            entry
        })
    }

    /// Adds a function, within a namespace for each module of its path.
    pub fn function(&mut self, path: &str) -> UnitEntryId {
        let (mut parent, mut start, mut depth) = (self.root(), 0, 0);
        for (at, byte) in path.bytes().enumerate() {
            depth +=
                i32::from(byte == b'<') - i32::from(byte == b'>' && !path[..at].ends_with('-'));
            if byte == b':' && depth == 0 && at > start && path[at..].starts_with("::") {
                parent = self.namespace(parent, &path.as_bytes()[start..at]);
                start = at + 2;
            }
        }
        let entry = self.add(parent, gimli::DW_TAG_subprogram);
        self.set(entry, gimli::DW_AT_name, AttributeValue::String(path[start..].into()));
        entry
    }
}
