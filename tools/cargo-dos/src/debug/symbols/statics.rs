//! Copies an 8086 program's statics and types from the DWARF of its MSP430 code. The back end moves
//! data, but changes no layout.

use std::collections::HashMap;

use anyhow::Result;
use gimli::write::{AttributeValue as New, Expression, UnitEntryId};
use gimli::{AttributeValue as Old, DwAt, EndianSlice, LittleEndian, Operation, UnitSectionOffset};
use object::{Object, ObjectSection};

use super::address;
use super::tree::Tree;

type Reader<'a> = EndianSlice<'a, LittleEndian>;
type Unit<'a, 'b> = gimli::UnitRef<'b, Reader<'a>>;

const POINTER_BYTES: u64 = 2;

/// `data_map` has the ELF address of each static that the program has, with its offset in the data.
pub fn copy(elf: &[u8], data_map: &[(u32, u32)], tree: &mut Tree) -> Result<()> {
    let file = object::File::parse(elf)?;
    let dwarf = gimli::Dwarf::load(|id| {
        let data = file.section_by_name(id.name()).map_or(Ok(&[][..]), |it| it.data());
        data.map(|data| Reader::new(data, LittleEndian))
    })?;
    let root = tree.root();
    let mut copier = Copier { data_map, tree, copies: HashMap::new(), references: Vec::new() };
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        let unit = dwarf.unit(header)?;
        copier.children(unit.unit_ref(&dwarf), unit.entries_tree(None)?.root()?, root)?;
    }
    for (entry, name, target) in copier.references {
        if let Some(&copy) = copier.copies.get(&target) {
            copier.tree.set(entry, name, New::UnitRef(copy));
        }
    }
    Ok(())
}

struct Copier<'a> {
    data_map: &'a [(u32, u32)],
    tree: &'a mut Tree,
    copies: HashMap<UnitSectionOffset, UnitEntryId>,
    /// The attributes that name other entries, which may not have been copied yet.
    references: Vec<(UnitEntryId, DwAt, UnitSectionOffset)>,
}

impl Copier<'_> {
    fn children<'a>(
        &mut self,
        unit: Unit<'a, '_>,
        node: gimli::EntriesTreeNode<Reader<'a>>,
        parent: UnitEntryId,
    ) -> Result<()> {
        let mut children = node.children();
        while let Some(child) = children.next()? {
            if let Some(copy) = self.entry(unit, child.entry(), parent)? {
                self.children(unit, child, copy)?;
            }
        }
        Ok(())
    }

    /// Copies an entry without its children, unless it is code or a static that was not linked.
    fn entry<'a>(
        &mut self,
        unit: Unit<'a, '_>,
        old: &gimli::DebuggingInformationEntry<Reader<'a>>,
        parent: UnitEntryId,
    ) -> Result<Option<UnitEntryId>> {
        let own = match old.tag() {
            gimli::DW_TAG_subprogram => return Ok(None),
            gimli::DW_TAG_namespace => {
                let name = old.attr_value(gimli::DW_AT_name)?.map(|it| unit.attr_string(it));
                return Ok(name.transpose()?.map(|name| self.tree.namespace(parent, &name)));
            }
            gimli::DW_TAG_variable => {
                match self.location(unit, old.attr_value(gimli::DW_AT_location)?) {
                    Some(location) => Some((gimli::DW_AT_location, New::Exprloc(location))),
                    None => return Ok(None),
                }
            }
            gimli::DW_TAG_pointer_type => Some((gimli::DW_AT_byte_size, New::Udata(POINTER_BYTES))),
            _ => None,
        };
        let copy = self.tree.add(parent, old.tag());
        self.copies.insert(old.offset().to_unit_section_offset(&unit), copy);
        let mut attributes = old.attrs();
        while let Some(attribute) = attributes.next()? {
            let name = attribute.name();
            let value = match attribute.raw_value() {
                _ if matches!(name, gimli::DW_AT_decl_file | gimli::DW_AT_linkage_name) => continue,
                Old::UnitRef(target) => {
                    self.references.push((copy, name, target.to_unit_section_offset(&unit)));
                    continue;
                }
                Old::DebugInfoRef(target) => {
                    self.references.push((copy, name, target.into()));
                    continue;
                }
                Old::Data1(number) => New::Data1(number),
                Old::Data2(number) => New::Data2(number),
                Old::Data4(number) => New::Data4(number),
                Old::Data8(number) => New::Data8(number),
                Old::Sdata(number) => New::Sdata(number),
                Old::Udata(number) => New::Udata(number),
                Old::Flag(flag) => New::Flag(flag),
                Old::Block(bytes) => New::Block(bytes.to_vec()),
                other => match unit.attr_string(other) {
                    Ok(text) => New::StringRef(self.tree.dwarf.strings.add(&*text)),
                    Err(_) => continue,
                },
            };
            self.tree.set(copy, name, value);
        }
        own.into_iter().for_each(|(name, value)| self.tree.set(copy, name, value));
        Ok(Some(copy))
    }

    /// The new location of a static, which the optimiser may have cut into pieces.
    fn location(&self, unit: Unit, old: Option<Old<Reader>>) -> Option<Expression> {
        let (mut operations, mut new) =
            (old?.exprloc_value()?.operations(unit.encoding()), Expression::new());
        while let Some(operation) = operations.next().ok()? {
            match operation {
                Operation::Address { address: old } => {
                    let found = self.data_map.binary_search_by_key(&old, |it| it.0.into());
                    new.op_addr(address(self.data_map[found.ok()?].1));
                }
                Operation::Piece { size_in_bits, bit_offset: None } => {
                    new.op_piece(size_in_bits / 8)
                }
                _ => return None,
            }
        }
        Some(new)
    }
}
