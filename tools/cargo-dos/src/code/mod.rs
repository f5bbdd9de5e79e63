//! A program's machine code, for either CPU, by offset from its start.

mod frames;
mod unwind;

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use backend_8086::{Frame, Unwind};
use dosbox::Code;
use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic};
use object::{File, Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::real_mode::Layout;
use crate::symbols::{ELF, LAYOUT, MAP, path_for};
pub use frames::Frames;
pub use unwind::Unwinder;

pub const BREAKPOINT: u8 = 0xCC;
/// Where an EXE's header has its own length, in paragraphs.
const HEADER_PARAGRAPHS_AT: usize = 8;
const LONGEST_CALL: u32 = 7;

pub struct MachineCode {
    exe: Vec<u8>,
    /// Where the code is in the EXE.
    place: Range<usize>,
    /// The start of each code segment.
    pub segments: Vec<u32>,
    /// Where the program starts.
    pub entry: u32,
    /// The name of what starts at each offset.
    pub functions: BTreeMap<u32, String>,
    /// The ELF file of a 386 program. An 8086 program's describes other code.
    pub elf: Option<Vec<u8>>,
    /// What the back end says of an 8086 program's frames.
    pub unwind: Unwind,
    /// The ELF address of each of an 8086 program's statics, with its offset in the data.
    pub data_map: Vec<(u32, u32)>,
}

impl MachineCode {
    pub fn read(path: &Path) -> Result<Self> {
        let read =
            |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        let exe = read(path)?;
        if path_for(path, MAP).exists() {
            let layout: Layout = serde_json::from_slice(&read(&path_for(path, LAYOUT))?)?;
            let paragraphs = [exe[HEADER_PARAGRAPHS_AT], exe[HEADER_PARAGRAPHS_AT + 1]];
            let start = usize::from(u16::from_le_bytes(paragraphs)) * 16;
            let place = start..start + layout.code_bytes as usize;
            let (unwind, Layout { segments, functions, data_map, .. }) = (layout.unwind(), layout);
            let functions = functions.into_iter().collect();
            return Ok(Self {
                exe,
                place,
                segments,
                entry: 0,
                functions,
                elf: None,
                unwind,
                data_map,
            });
        }
        let bytes = read(&path_for(path, ELF))?;
        let elf = File::parse(&*bytes)?;
        let section =
            |name| elf.section_by_name(name).with_context(|| format!("there is no {name}"));
        let (start, text) = (section(".stub")?.size() as usize, section(".text")?);
        let mut symbols: Vec<_> =
            elf.symbols().filter(|it| it.section_index() == Some(text.index())).collect();
        // A label from `global_asm!` has no kind. Where it lies at a function, that has the say.
        symbols.retain(|it| it.kind() == SymbolKind::Text || it.is_global());
        symbols.sort_by_key(|it| it.kind() == SymbolKind::Text);
        let mut functions = BTreeMap::new();
        for symbol in symbols {
            let name = addr2line::demangle_auto(symbol.name()?.into(), None);
            functions.insert(symbol.address() as u32, name.into_owned());
        }
        let place = start..start + text.size() as usize;
        let (entry, (unwind, data_map)) = (elf.entry() as u32, Default::default());
        Ok(Self {
            exe,
            place,
            segments: vec![0],
            entry,
            functions,
            elf: Some(bytes),
            unwind,
            data_map,
        })
    }

    pub fn kind(&self) -> Code {
        let offset = |name| self.named(name).unwrap_or(0) as u16;
        match self.elf {
            Some(_) => Code::Protected,
            None => Code::Real { system_calls: ["m2v_interrupt", "m2v_call"].map(offset) },
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.exe[self.place.clone()]
    }

    pub fn end(&self) -> u32 {
        self.place.len() as u32
    }

    pub fn named(&self, name: &str) -> Option<u32> {
        self.functions.iter().find(|function| function.1 == name).map(|function| *function.0)
    }

    /// The start and the name of the function that `offset` is in.
    pub fn function_at(&self, offset: u32) -> (u32, &str) {
        let function = self.functions.range(..=offset).next_back();
        function.map_or((0, "?"), |(start, name)| (*start, name))
    }

    pub fn segment_at(&self, offset: u32) -> u32 {
        self.segments.iter().copied().rfind(|start| *start <= offset).unwrap_or(0)
    }

    pub fn decode(&self, offset: u32) -> Instruction {
        let bytes = self.bytes().get(offset as usize..).unwrap_or_default();
        let (bits, ip) =
            (if self.elf.is_some() { 32 } else { 16 }, offset - self.segment_at(offset));
        Decoder::with_ip(bits, bytes, ip.into(), DecoderOptions::NONE).decode()
    }

    /// Where the direct jump or call at `offset` leads.
    pub fn target(&self, offset: u32, found: &Instruction) -> u32 {
        if found.is_call_far() || found.is_jmp_far() {
            u32::from(found.far_branch_selector()) * 16 + u32::from(found.far_branch16())
        } else {
            self.segment_at(offset).wrapping_add(found.near_branch_target() as u32)
        }
    }

    /// Each call that can have its last byte at `offset`, with its own offset.
    pub fn calls_ending_at(&self, offset: u32) -> impl Iterator<Item = (u32, Instruction)> {
        let starts = offset.saturating_sub(LONGEST_CALL - 1)..offset;
        starts.map(|start| (start, self.decode(start))).filter(move |(start, found)| {
            found.mnemonic() == Mnemonic::Call && start + found.len() as u32 == offset + 1
        })
    }

    /// Whether `offset` can be the last byte of a call.
    pub fn ends_call(&self, offset: u32) -> bool {
        self.calls_ending_at(offset).next().is_some()
    }

    /// The offset of the instruction that an 8086 program's fault report means by `offset`. That is
    /// a byte before the fault's return address, which on later CPUs is a division's own.
    pub fn culprit(&self, offset: u32) -> u32 {
        let divides = matches!(self.decode(offset + 1).mnemonic(), Mnemonic::Div | Mnemonic::Idiv);
        offset + u32::from(divides)
    }

    /// The frames that the 8086's back end gives for `offset`: one, unless functions share it.
    pub fn translated_frames(&self, offset: u32) -> impl Iterator<Item = &Frame> {
        self.unwind.frames.iter().filter(move |frame| frame.code.contains(&offset))
    }

    /// Each instruction from `start` on, with its offset.
    pub fn instructions(&self, start: u32) -> impl Iterator<Item = (u32, Instruction)> {
        let next = |(at, found): &(u32, Instruction)| Some(at + found.len().max(1) as u32);
        let first = Some((start, self.decode(start)));
        std::iter::successors(first, move |last| next(last).map(|at| (at, self.decode(at))))
            .take_while(|(at, _)| *at < self.end())
    }

    /// The EXE with a breakpoint at each of `offsets`.
    pub fn exe_with_breakpoints(&self, offsets: impl IntoIterator<Item = u32>) -> Vec<u8> {
        let mut exe = self.exe.clone();
        offsets.into_iter().for_each(|at| exe[self.place.start + at as usize] = BREAKPOINT);
        exe
    }
}
