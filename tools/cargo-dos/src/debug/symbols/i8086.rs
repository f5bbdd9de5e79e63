//! An ELF file for an 8086 program: its functions, lines, frames and statics, and no code.
//!
//! The build's own ELF file is for the MSP430, and the back end's map leads there from each offset.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use gimli::write::CallFrameInstruction::{self as Rule, Cfa, CfaExpression, Undefined};
use gimli::write::{
    self, AttributeValue as Value, DwarfUnit, EndianVec, Expression, FileId, LineProgram,
    LineString, RangeList, Sections, UnitEntryId,
};
use gimli::{LittleEndian, X86};
use object::elf;
use object::write::elf::{FileHeader, SectionHeader, Writer};

use super::tree::Tree;
use super::{ENCODING, address, runs, statics, with_frames};
use crate::Symbols;
use crate::code::{Frames, MachineCode};
use crate::debug::memory::{CALLER_BYTES, SEGMENT_BYTES, callers_at};
use crate::symbols::SourcePlace;

/// At a RET, GDB 13 takes the return address to have 32 bits unless GCC made the frames.
const PRODUCER: &str = "GNU compatible 4.5.0 (cargo-dos)";
const UNIT: &str = "8086";

pub fn for_8086(code: &MachineCode, elf: &[u8], symbols: &Symbols, base: u32) -> Result<Vec<u8>> {
    let (mut dwarf, text) =
        (DwarfUnit::new(ENCODING), |text: &str| LineString::String(text.into()));
    dwarf.unit.line_program =
        LineProgram::new(ENCODING, Default::default(), text("."), None, text(UNIT), None);
    let mut functions =
        Functions { tree: Tree::new(dwarf), base, files: HashMap::new(), inlined: HashMap::new() };
    let root = functions.tree.root();
    functions.tree.set(root, gimli::DW_AT_name, Value::String(UNIT.into()));
    functions.tree.set(root, gimli::DW_AT_producer, Value::String(PRODUCER.into()));
    functions.tree.set(root, gimli::DW_AT_language, Value::Language(gimli::DW_LANG_Rust));
    // Ranges count from the unit's start, so that is 0.
    functions.set_bounds(root, 0..base + code.end());

    let ends = code.functions.keys().skip(1).copied().chain([code.end()]);
    for ((&start, name), end) in code.functions.iter().zip(ends) {
        functions.add(name, start..end, &lines_of(symbols, start..end)?);
    }
    let mut tree = functions.tree;
    statics::copy(elf, &code.data_map, &mut tree)?;

    let mut sections = Sections::new(EndianVec::new(LittleEndian));
    tree.dwarf.write(&mut sections)?;
    let frames = Frames::of(code)?;
    let mut entries = vec![None; code.end() as usize];
    for frame in &code.unwind.frames {
        entries[frame.code.start as usize..frame.code.end as usize].fill(Some(frame.entry));
    }
    let frame_at = |at: u32| {
        let frame = frames.at_each_byte[at as usize]?;
        let entry = entries[at as usize].unwrap_or(at);
        let segment = code.segments.partition_point(|start| *start <= entry) - 1;
        Some((frame.bytes?, callers_at(segment, frame.is_far)))
    };
    let all = runs(0..code.end(), frame_at).into_iter();
    let frames =
        with_frames(&[], all.map(|(at, frame)| (base + at.start..base + at.end, rules(frame))))?;

    let mut contents = vec![(".debug_frame", &frames[..])];
    sections.for_each(|id, section| {
        contents.push((id.name(), section.slice()));
        anyhow::Ok(())
    })?;
    contents.retain(|(_, bytes)| !bytes.is_empty());
    elf_file(base..base + code.end(), &contents)
}

/// The offset at which each line of a function starts, with the calls that it was inlined by.
fn lines_of(symbols: &Symbols, offsets: Range<u32>) -> Result<Vec<(u32, Vec<SourcePlace>)>> {
    let mut lines = Vec::new();
    for (piece, _) in runs(offsets.clone(), |at| symbols.elf_address(at)) {
        // Code that belongs to no line goes with the line before it.
        let sources = symbols.sources(piece.start)?;
        if sources.first().is_some_and(|source| source.line.is_some()) {
            lines.push((if lines.is_empty() { offsets.start } else { piece.start }, sources));
        }
    }
    lines.dedup_by(|next, last| next.1 == last.1);
    Ok(lines)
}

/// The rules for a frame with this depth, whose callers are at this address.
fn rules(frame: Option<(u32, u32)>) -> Vec<Rule> {
    let Some((depth, callers)) = frame else { return vec![Cfa(X86::ESP, 0), Undefined(X86::RA)] };
    let field = |offset: u32| {
        let mut place = Expression::new();
        place.op_breg(X86::ESP, depth.into());
        for (operand, operation) in
            [(SEGMENT_BYTES - 1, gimli::DW_OP_and), (CALLER_BYTES, gimli::DW_OP_mul)]
        {
            place.op_constu(operand.into());
            place.op(operation);
        }
        place.op_plus_uconst((callers + offset).into());
        place
    };
    let mut sp = field(0);
    sp.op_deref();
    vec![CfaExpression(sp), Rule::Expression(X86::RA, field(4))]
}

struct Functions {
    tree: Tree,
    base: u32,
    files: HashMap<String, FileId>,
    /// The entry that names each function that has been inlined.
    inlined: HashMap<String, UnitEntryId>,
}

impl Functions {
    fn add(&mut self, name: &str, offsets: Range<u32>, lines: &[(u32, Vec<SourcePlace>)]) {
        let (start, end) = (self.base + offsets.start, self.base + offsets.end);
        // The linker's name is whole, but a long function's later pieces have none.
        let own = lines.first().and_then(|line| line.1.last()).filter(|_| name.starts_with('('));
        let function = self.tree.function(own.map_or(name, |source| &source.function));
        self.set_bounds(function, start..end);
        if lines.is_empty() {
            return;
        }
        let mut calls = HashMap::new();
        self.tree.dwarf.unit.line_program.begin_sequence(Some(address(start)));
        let ends = lines.iter().skip(1).map(|line| line.0).chain([offsets.end]);
        for ((offset, sources), line_end) in lines.iter().zip(ends) {
            let file = self.file(&sources[0]);
            let program = &mut self.tree.dwarf.unit.line_program;
            let row = program.row();
            (row.file, row.line) = (file, sources[0].line.unwrap_or(0).into());
            row.address_offset = (offset - offsets.start).into();
            // GDB would otherwise look for a prologue of 32-bit instructions.
            row.prologue_end = *offset == offsets.start;
            program.generate_row();

            let mut parent = function;
            for pair in sources.windows(2).rev() {
                let (callee, caller) = (&pair[0].function, &pair[1]);
                let (call, ranges) = calls.entry((parent, callee, caller)).or_insert_with(|| {
                    (self.inlined_call(parent, callee, caller), Vec::<Range<u32>>::new())
                });
                match ranges.last_mut().filter(|last| last.end == *offset) {
                    Some(last) => last.end = line_end,
                    None => ranges.push(*offset..line_end),
                }
                parent = *call;
            }
        }
        self.tree.dwarf.unit.line_program.end_sequence((end - start).into());
        for (call, ranges) in calls.into_values() {
            let pair = |at: &Range<u32>| write::Range::OffsetPair {
                begin: (self.base + at.start).into(),
                end: (self.base + at.end).into(),
            };
            let list =
                self.tree.dwarf.unit.ranges.add(RangeList(ranges.iter().map(pair).collect()));
            self.tree.set(call, gimli::DW_AT_ranges, Value::RangeListRef(list));
        }
    }

    fn inlined_call(
        &mut self,
        parent: UnitEntryId,
        callee: &str,
        caller: &SourcePlace,
    ) -> UnitEntryId {
        let (file, tree) = (self.file(caller), &mut self.tree);
        let origin = *self.inlined.entry(callee.into()).or_insert_with(|| {
            let origin = tree.function(callee);
            tree.set(origin, gimli::DW_AT_inline, Value::Inline(gimli::DW_INL_inlined));
            origin
        });
        let call = tree.add(parent, gimli::DW_TAG_inlined_subroutine);
        tree.set(call, gimli::DW_AT_abstract_origin, Value::UnitRef(origin));
        tree.set(call, gimli::DW_AT_call_file, Value::FileIndex(Some(file)));
        tree.set(call, gimli::DW_AT_call_line, Value::Udata(caller.line.unwrap_or(0).into()));
        call
    }

    fn file(&mut self, source: &SourcePlace) -> FileId {
        let (path, program) =
            (source.file.as_deref().unwrap_or(UNIT), &mut self.tree.dwarf.unit.line_program);
        *self.files.entry(path.into()).or_insert_with(|| {
            program.add_file(LineString::String(path.into()), program.default_directory(), None)
        })
    }

    fn set_bounds(&mut self, entry: UnitEntryId, addresses: Range<u32>) {
        self.tree.set(entry, gimli::DW_AT_low_pc, Value::Address(address(addresses.start)));
        self.tree.set(entry, gimli::DW_AT_high_pc, Value::Udata(addresses.len() as u64));
    }
}

/// A file with these debug sections, and empty ones where the data and the code lie.
fn elf_file(code: Range<u32>, contents: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut writer = Writer::new(object::Endianness::Little, false, &mut file);
    writer.reserve_file_header();
    let loaded = [(".text", elf::SHF_EXECINSTR, code), (".bss", elf::SHF_WRITE, 1..SEGMENT_BYTES)];
    let loaded = loaded.map(|(name, flag, at)| (name, elf::SHF_ALLOC | flag, at.start, at.len()));
    let debug = contents.iter().map(|(name, bytes)| (*name, 0, 0, bytes.len()));
    let mut headers = Vec::new();
    for (name, flags, start, bytes) in loaded.into_iter().chain(debug) {
        writer.reserve_section_index();
        headers.push(SectionHeader {
            name: Some(writer.add_section_name(name.as_bytes())),
            sh_type: if flags == 0 { elf::SHT_PROGBITS } else { elf::SHT_NOBITS },
            sh_flags: flags.into(),
            sh_addr: start.into(),
            sh_offset: writer.reserve(if flags == 0 { bytes } else { 0 }, 1) as u64,
            sh_size: bytes as u64,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: 1,
            sh_entsize: 0,
        });
    }
    writer.reserve_shstrtab_section_index();
    writer.reserve_shstrtab();
    writer.reserve_section_headers();

    let (e_type, e_machine) = (elf::ET_EXEC, elf::EM_386);
    let header =
        FileHeader { os_abi: 0, abi_version: 0, e_type, e_machine, e_entry: 0, e_flags: 0 };
    writer.write_file_header(&header)?;
    contents.iter().for_each(|(_, bytes)| writer.write(bytes));
    writer.write_shstrtab();
    writer.write_null_section_header();
    headers.iter().for_each(|header| writer.write_section_header(header));
    writer.write_shstrtab_section_header();
    Ok(file)
}
