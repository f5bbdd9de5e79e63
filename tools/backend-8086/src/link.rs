//! Gives everything its address, and writes the file.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use crate::emit::emit;
use crate::image::{AddressMap, Format, Image, Options, Sizes, Symbol};
use crate::ir::Fixed;
use crate::read::{AtomId, Atoms, Kind, Layout};
use crate::relax::Placement;
use crate::shrink::Code;
use crate::verify;
use crate::x86::Label;

const PARAGRAPH: u32 = 16;
/// The last paragraph stays free: a pointer may stand just past an object, and code may read a
/// word where it needs a byte.
const SEGMENT_BYTES: u32 = 0x1_0000 - PARAGRAPH;
/// Keeps every object away from the null pointer.
const NULL_BYTES: u32 = 2;
const LISTED: usize = 10;
const SHARED_NAME: &str = "(sequences shared between functions)";

pub fn link(atoms: &Atoms, entry: AtomId, code: &Code, options: &Options) -> Result<Image> {
    refuse_undefined(atoms, code)?;
    let mut linker = Linker { atoms, code, addresses: HashMap::new(), next: 0, layout: Vec::new() };
    let origin = if let Format::Flat { origin } = options.format { origin.into() } else { 0 };
    linker.next = origin;
    linker.place(entry, 1);
    linker.place_all(&[Kind::Code, Kind::CodeData]);
    let translated_start = linker.next;
    let placement = Placement::of(&code.lines, translated_start);
    let code_end = placement.offsets[code.lines.len()];
    for (label, &line) in &placement.labels {
        if let Label::Symbol(symbol) = label {
            linker.addresses.extend(symbol.atom().map(|id| (id, placement.offsets[line])));
        }
    }

    let is_exe = options.format == Format::Exe;
    let data_paragraphs = if is_exe { code_end.div_ceil(PARAGRAPH) } else { 0 };
    let data_start = if is_exe { 0 } else { code_end };
    linker.next = data_start.max(NULL_BYTES);
    let data_end = linker.place_all(&[Kind::Data]);
    let bss_end = linker.place_all(&[Kind::Zeros]);
    let stack_top = bss_end + u32::from(options.stack_bytes).next_multiple_of(2);
    linker.layout = vec![
        (Layout::TranslatedStart, translated_start),
        (Layout::CodeEnd, code_end),
        (Layout::DataParagraphs, data_paragraphs),
        (Layout::BssStart, data_end),
        (Layout::BssEnd, bss_end),
        (Layout::StackTop, stack_top),
    ];
    let translated =
        code.reached.iter().map(|&id| &atoms[id]).filter(|atom| atom.kind == Kind::Rust);
    let folded = code.aliases.iter().filter(|(_, kept)| code.reached.contains(kept));
    let sizes = Sizes {
        code: code_end - origin,
        translated: code_end - translated_start,
        shared: code_end - placement.offsets[placement.labels[&code.shared]],
        msp430: translated.chain(folded.map(|(&id, _)| &atoms[id])).map(|atom| atom.size).sum(),
        data: data_end - data_start,
        bss: bss_end - data_end,
        stack: stack_top - bss_end,
        memory: data_paragraphs * PARAGRAPH + stack_top - origin,
    };
    let (functions, statics) = linker.symbols(code_end - sizes.shared, sizes.shared);
    if code_end > SEGMENT_BYTES || stack_top > SEGMENT_BYTES {
        let is_code = code_end > SEGMENT_BYTES || !is_exe;
        let (list, end) = if is_code {
            (&functions, if is_exe { code_end } else { stack_top })
        } else {
            (&statics, stack_top)
        };
        bail!(too_large(
            if !is_exe {
                "image"
            } else if is_code {
                "code"
            } else {
                "data"
            },
            end,
            &sizes,
            list
        ));
    }

    let address =
        |fixed: Fixed| fixed.atom().map_or(0, |id| linker.address(id)).wrapping_add(fixed.offset);
    let mut bytes =
        vec![0; (data_paragraphs * PARAGRAPH + if is_exe { data_end } else { stack_top }) as usize];
    bytes[translated_start as usize..code_end as usize].copy_from_slice(&emit(
        &code.lines,
        &placement,
        &address,
    )?);
    linker.copy_atoms(&mut bytes, data_paragraphs * PARAGRAPH)?;
    let file = if is_exe {
        exe(&bytes, data_paragraphs, stack_top)
    } else {
        bytes.split_off(origin as usize)
    };
    Ok(Image {
        file,
        sizes,
        functions,
        statics,
        map: AddressMap::new(&code.lines, &placement.offsets),
    })
}

struct Linker<'a> {
    atoms: &'a Atoms,
    code: &'a Code,
    /// Offsets, each in its own segment.
    addresses: HashMap<AtomId, u32>,
    next: u32,
    layout: Vec<(Layout, u32)>,
}

impl Linker<'_> {
    fn place(&mut self, id: AtomId, alignment: u32) {
        let address = self.next.next_multiple_of(alignment);
        self.addresses.insert(id, address);
        self.next = address + self.atoms[id].size;
    }

    /// Gives the end, which is even.
    fn place_all(&mut self, kinds: &[Kind]) -> u32 {
        let is_due = |id: &&AtomId| {
            kinds.contains(&self.atoms[**id].kind) && !self.addresses.contains_key(id)
        };
        let mut ids: Vec<_> = self.code.reached.iter().filter(is_due).copied().collect();
        ids.sort_by_key(|&id| std::cmp::Reverse(self.atoms[id].alignment));
        ids.into_iter().for_each(|id| self.place(id, self.atoms[id].alignment));
        self.next = self.next.next_multiple_of(2);
        self.next
    }

    fn address(&self, id: AtomId) -> u16 {
        match self.atoms[id].kind {
            Kind::Absolute(number) => number,
            Kind::Layout(wanted) => {
                self.layout.iter().find(|it| it.0 == wanted).map_or(0, |it| it.1 as u16)
            }
            _ => self.addresses[self.code.aliases.get(&id).unwrap_or(&id)] as u16,
        }
    }

    /// What is in the code and in the data, by address.
    fn symbols(&self, shared_start: u32, shared_bytes: u32) -> (Vec<Symbol>, Vec<Symbol>) {
        let mut placed: Vec<_> = self.addresses.iter().map(|(&id, &offset)| (offset, id)).collect();
        placed.sort_unstable();
        let mut functions =
            vec![Symbol { name: SHARED_NAME.into(), offset: shared_start, bytes: shared_bytes }];
        let mut statics = Vec::new();
        for (offset, id) in placed.into_iter().rev() {
            let (atom, next) = (&self.atoms[id], functions[functions.len() - 1].offset);
            let bytes = if atom.kind == Kind::Rust { next - offset } else { atom.size };
            let list = if matches!(atom.kind, Kind::Data | Kind::Zeros) {
                &mut statics
            } else {
                &mut functions
            };
            list.push(Symbol { name: atom.title(), offset, bytes });
        }
        functions.reverse();
        statics.reverse();
        (functions, statics)
    }

    fn copy_atoms(&self, image: &mut [u8], data_segment: u32) -> Result<()> {
        for (&id, &address) in &self.addresses {
            let atom = &self.atoms[id];
            let start = match atom.kind {
                Kind::Code | Kind::CodeData => address,
                Kind::Data => data_segment + address,
                _ => continue,
            };
            let bytes = &mut image[start as usize..][..atom.bytes.len()];
            bytes.copy_from_slice(&atom.bytes);
            for relocation in &atom.relocations {
                let own =
                    if relocation.relative { (address + relocation.offset) as u16 } else { 0 };
                let word = self
                    .address(relocation.target)
                    .wrapping_add(relocation.addend)
                    .wrapping_sub(own);
                bytes[relocation.offset as usize..][..2].copy_from_slice(&word.to_le_bytes());
            }
            if atom.kind == Kind::Code {
                verify::only_8086(bytes).with_context(|| format!("in {}", atom.name))?;
            }
        }
        Ok(())
    }
}

fn refuse_undefined(atoms: &Atoms, code: &Code) -> Result<()> {
    let mut report = String::new();
    for &id in code.reached.iter().filter(|&&id| atoms[id].kind == Kind::Undefined) {
        let user =
            code.reached.iter().find(|&&it| atoms[it].relocations.iter().any(|it| it.target == id));
        let user = user.map_or("the program".into(), |&user| atoms[user].title());
        writeln!(report, "{} is not defined, and {user} uses it", atoms[id].title())?;
    }
    ensure!(report.is_empty(), "{}", report.trim_end());
    Ok(())
}

fn too_large(what: &str, end: u32, sizes: &Sizes, symbols: &[Symbol]) -> String {
    let mut largest = symbols.to_vec();
    largest.sort_by_key(|symbol| std::cmp::Reverse(symbol.bytes));
    let lines: Vec<_> =
        largest.iter().take(LISTED).map(|it| format!("{:7}  {}", it.bytes, it.name)).collect();
    let (excess, lines) = (end - SEGMENT_BYTES, lines.join("\n"));
    format!(
        "the {what} is {excess} bytes too large for its 64 KB segment\n{sizes}\nthe largest parts:\n{lines}"
    )
}

/// An EXE with no relocations, that asks for exactly the memory up to the top of its stack.
fn exe(image: &[u8], data_paragraphs: u32, stack_top: u32) -> Vec<u8> {
    const HEADER_BYTES: u32 = 32;
    const PAGE: u32 = 512;
    const RELOCATION_TABLE: u32 = 0x1C;
    let file_bytes = HEADER_BYTES + image.len() as u32;
    // Asking for nothing would make DOS load the program high.
    let extra =
        (data_paragraphs + stack_top.div_ceil(PARAGRAPH) - image.len() as u32 / PARAGRAPH).max(1);
    let size =
        [file_bytes % PAGE, file_bytes.div_ceil(PAGE), 0, HEADER_BYTES / PARAGRAPH, extra, extra];
    let registers = [data_paragraphs, stack_top, 0, 0, 0, RELOCATION_TABLE, 0, 0, 0];
    let fields = size.into_iter().chain(registers).flat_map(|field| (field as u16).to_le_bytes());
    b"MZ".iter().copied().chain(fields).chain(image.iter().copied()).collect()
}
