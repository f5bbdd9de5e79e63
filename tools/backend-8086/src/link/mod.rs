//! Gives everything its address, and writes the file.

mod mz;
mod symbols;
mod unwind;

use std::cmp::Reverse;

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use crate::emit::{Addresses, emit};
use crate::image::{AddressMap, Format, Image, Options, SEGMENT_BYTES, Sizes};
use crate::ir::Fixed;
use crate::overflow::{Excess, Overflow};
use crate::read::{AtomId, Atoms, Kind, Layout};
use crate::segments::{Code, ROOT, Segment};
use crate::verify;
use crate::x86::Label;
pub use symbols::{CROSSINGS, SHARED};

const PARAGRAPH: u32 = 16;
const DOS_BYTES: u32 = 640 * 1024;
/// Keeps every object away from the null pointer.
const NULL_BYTES: u32 = 2;

pub fn link(atoms: &Atoms, code: &Code, options: &Options) -> Result<Image> {
    let linker = Linker::new(atoms, code, options);
    let (sizes, functions, statics) = (linker.sizes(), linker.functions(), linker.statics());
    let longest = code.segments.iter().map(Segment::end).max().unwrap_or(0);
    let excess = |end: u32, limit, parts: &[_]| {
        (end > limit).then(|| Excess { bytes: end - limit, sizes, parts: parts.to_vec() })
    };
    let overflow = match options.format {
        Format::Flat { .. } => {
            let parts = [&functions[..], &statics].concat();
            excess(linker.stack_top, SEGMENT_BYTES, &parts).map(Overflow::Flat)
        }
        Format::Exe => (excess(longest, SEGMENT_BYTES, &functions).map(Overflow::Code))
            .or_else(|| excess(linker.stack_top, SEGMENT_BYTES, &statics).map(Overflow::Data))
            .or_else(|| excess(sizes.memory, DOS_BYTES, &functions).map(Overflow::Memory)),
    };
    if let Some(overflow) = overflow {
        bail!(overflow);
    }
    let map = AddressMap::new(&code.segments, &linker.starts);
    let (file, unwind, data_map) = (linker.file()?, linker.unwind(), linker.data_map());
    Ok(Image { file, sizes, segments: linker.starts, functions, statics, map, data_map, unwind })
}

struct Linker<'a> {
    atoms: &'a Atoms,
    code: &'a Code,
    format: Format,
    /// Where each code segment begins, in bytes after the root.
    starts: Vec<u32>,
    /// For each code segment, the offsets of the routines, functions and thunks in it.
    near: Vec<FxHashMap<AtomId, u32>>,
    /// The segment and offset of each far label.
    far: FxHashMap<u32, (usize, u32)>,
    /// The offsets of constants and statics.
    data: FxHashMap<AtomId, u32>,
    code_end: u32,
    data_end: u32,
    bss_end: u32,
    stack_top: u32,
}

impl<'a> Linker<'a> {
    fn new(atoms: &'a Atoms, code: &'a Code, options: &Options) -> Self {
        let (mut starts, mut near, mut far) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut code_end = 0_u32;
        for (index, segment) in code.segments.iter().enumerate() {
            starts.push(code_end.next_multiple_of(PARAGRAPH));
            code_end = starts[index] + segment.end();
            let mut offsets = FxHashMap::from_iter(segment.routines.iter().copied());
            for (&label, &line) in &segment.placement.labels {
                let offset = segment.placement.offsets[line];
                match label {
                    Label::Symbol(symbol) if symbol.offset == 0 => {
                        offsets.extend(symbol.atom().map(|id| (id, offset)));
                    }
                    Label::Far(number) => _ = far.insert(number, (index, offset)),
                    _ => {}
                }
            }
            near.push(offsets);
        }

        let format = options.format;
        let mut data = FxHashMap::default();
        let mut next = if format == Format::Exe { NULL_BYTES } else { code_end.max(NULL_BYTES) };
        let [data_end, bss_end] = [Kind::Data, Kind::Zeros].map(|kind| {
            let mut ids: Vec<_> =
                code.reached.iter().filter(|&&id| atoms[id].kind == kind).collect();
            ids.sort_by_key(|&&id| Reverse(atoms[id].alignment));
            for &id in ids {
                next = next.next_multiple_of(atoms[id].alignment);
                data.insert(id, next);
                next += atoms[id].size;
            }
            next = next.next_multiple_of(2);
            next
        });
        let stack_top = bss_end + u32::from(options.stack_bytes).next_multiple_of(2);
        Self {
            atoms,
            code,
            format,
            starts,
            near,
            far,
            data,
            code_end,
            data_end,
            bss_end,
            stack_top,
        }
    }

    /// The data segment's distance from the root.
    fn data_paragraphs(&self) -> u32 {
        if self.format == Format::Exe { self.code_end.div_ceil(PARAGRAPH) } else { 0 }
    }

    fn sizes(&self) -> Sizes {
        let Self { atoms, code, .. } = *self;
        let (origin, data_start) = match self.format {
            Format::Exe => (0, 0),
            Format::Flat { origin } => (origin.into(), self.code_end),
        };
        let folded = code.aliases.iter().filter(|(_, kept)| code.reached.contains(kept));
        let used = code.reached.iter().chain(folded.map(|(id, _)| id)).map(|&id| &atoms[id]);
        Sizes {
            code: self.code_end - origin,
            translated: code.segments.iter().map(|it| it.end() - it.translated_start()).sum(),
            shared: code.segments.iter().map(|it| it.end() - it.shared_start()).sum(),
            msp430: used.filter(|atom| atom.kind == Kind::Rust).map(|atom| atom.size).sum(),
            data: self.data_end - data_start,
            bss: self.bss_end - self.data_end,
            stack: self.stack_top - self.bss_end,
            memory: self.data_paragraphs() * PARAGRAPH + self.stack_top - origin,
        }
    }

    /// What a symbol stands for. Code is looked for in `segment`.
    fn address(&self, id: AtomId, segment: usize) -> u16 {
        let root = &self.code.segments[ROOT];
        (match self.atoms[id].kind {
            Kind::Absolute(number) => number.into(),
            Kind::Layout(Layout::TranslatedStart) => root.translated_start(),
            Kind::Layout(Layout::CodeEnd) => root.end(),
            Kind::Layout(Layout::DataParagraphs) => self.data_paragraphs(),
            Kind::Layout(Layout::BssStart) => self.data_end,
            Kind::Layout(Layout::BssEnd) => self.bss_end,
            Kind::Layout(Layout::StackTop) => self.stack_top,
            Kind::Data | Kind::Zeros => self.data[&id],
            _ => self.near[segment][self.code.aliases.get(&id).unwrap_or(&id)],
        }) as u16
    }

    fn file(&self) -> Result<Vec<u8>> {
        let data_start = self.data_paragraphs() * PARAGRAPH;
        let end = if self.format == Format::Exe { self.data_end } else { self.stack_top };
        let (mut image, mut relocations) = (vec![0; (data_start + end) as usize], Vec::new());
        let mut put =
            |at: u32, bytes: &[u8]| image[at as usize..][..bytes.len()].copy_from_slice(bytes);
        for (index, (segment, &start)) in self.code.segments.iter().zip(&self.starts).enumerate() {
            for &(id, offset) in &segment.routines {
                put(start + offset, &self.relocated(id, index, offset)?);
            }
            let addresses = InSegment { linker: self, index };
            let (bytes, segment_words) = emit(&segment.lines, &segment.placement, &addresses)?;
            put(start + segment.translated_start(), &bytes);
            relocations.extend(segment_words.iter().map(|offset| start + offset));
        }
        for (&id, &offset) in self.data.iter().filter(|it| self.atoms[*it.0].kind == Kind::Data) {
            put(data_start + offset, &self.relocated(id, ROOT, offset)?);
        }
        Ok(match self.format {
            Format::Exe => mz::exe(&image, &relocations, self.data_paragraphs(), self.stack_top),
            Format::Flat { origin } => image.split_off(origin.into()),
        })
    }

    /// The bytes of data, or of hand-written code in `segment`, for when they lie at `offset`.
    fn relocated(&self, id: AtomId, segment: usize, offset: u32) -> Result<Vec<u8>> {
        let atom = &self.atoms[id];
        let mut bytes = atom.bytes.clone();
        for relocation in &atom.relocations {
            let own = if relocation.relative { (offset + relocation.offset) as u16 } else { 0 };
            let target = self.address(relocation.target, segment);
            let word = target.wrapping_add(relocation.addend as u16).wrapping_sub(own);
            bytes[relocation.offset as usize..][..2].copy_from_slice(&word.to_le_bytes());
        }
        if atom.kind == Kind::Code {
            verify::only_8086(&bytes).with_context(|| format!("in {}", atom.name))?;
        }
        Ok(bytes)
    }
}

struct InSegment<'a> {
    linker: &'a Linker<'a>,
    index: usize,
}

impl InSegment<'_> {
    fn address(&self, fixed: Fixed, segment: usize) -> u16 {
        fixed.atom().map_or(0, |id| self.linker.address(id, segment)).wrapping_add(fixed.offset)
    }
}

impl Addresses for InSegment<'_> {
    fn value(&self, fixed: Fixed) -> u16 {
        self.address(fixed, ROOT)
    }

    fn near(&self, symbol: Fixed) -> u16 {
        self.address(symbol, self.index)
    }

    fn far(&self, label: u32) -> (u16, u16) {
        let (segment, offset) = self.linker.far[&label];
        ((self.linker.starts[segment] / PARAGRAPH) as u16, offset as u16)
    }

    fn own_segment(&self) -> u16 {
        (self.linker.starts[self.index] / PARAGRAPH) as u16
    }
}
