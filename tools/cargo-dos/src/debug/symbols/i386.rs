//! A 386 program's own ELF file, moved to where the program lies, with frames for its assembly.
//!
//! GDB could add the load address itself. But the linker leaves the functions that it has dropped at
//! address 0, and GDB ignores them only if the file has no code there.

use anyhow::{Context, Result, anyhow};
use dosbox::Frame;
use gimli::X86;
use gimli::write::CallFrameInstruction::{self, Cfa, Offset, Undefined};
use object::elf::{FileHeader32, R_386_32, SectionHeader32, Sym32};
use object::read::elf::ElfFile32;
use object::{
    LittleEndian as LE, Object, ObjectSection, ObjectSymbol, Pod, RelocationFlags,
    RelocationTarget, U32,
};

use super::{runs, with_frames};
use crate::code::{Frames, MachineCode};
use crate::exe::is_loaded;

pub fn for_386(code: &MachineCode, elf: &[u8], base: u32) -> Result<Vec<u8>> {
    let (file, mut out) = (ElfFile32::<LE>::parse(elf)?, elf.to_vec());
    let add_base = |word: &mut U32<LE>| word.set(LE, word.get(LE).wrapping_add(base));
    let moves = |symbol| -> Result<bool> {
        let section = file.symbol_by_index(symbol)?.section_index();
        Ok(section
            .map(|it| file.section_by_index(it))
            .transpose()?
            .is_some_and(|it| is_loaded(&it)))
    };
    let place = |name| {
        let section = file.section_by_name(name).with_context(|| format!("there is no {name}"))?;
        anyhow::Ok((section.index().0, section.file_range().unwrap_or_default()))
    };
    let headers = file.elf_header().e_shoff.get(LE).into();
    for section in file.sections() {
        if is_loaded(&section) {
            add_base(
                &mut item::<SectionHeader32<LE>>(&mut out, headers, section.index().0)?.sh_addr,
            );
        } else if section.name()?.starts_with(".debug") {
            let start = section.file_range().unwrap_or_default().0;
            for (offset, relocation) in section.relocations() {
                if let RelocationTarget::Symbol(symbol) = relocation.target()
                    && relocation.flags() == (RelocationFlags::Elf { r_type: R_386_32 })
                    && moves(symbol)?
                {
                    add_base(item(&mut out, start + offset, 0)?);
                }
            }
        }
    }
    let (_, (symbols, _)) = place(".symtab")?;
    for symbol in file.symbols() {
        if moves(symbol.index())? {
            add_base(&mut item::<Sym32<LE>>(&mut out, symbols, symbol.index().0)?.st_value);
        }
    }
    let header = item::<FileHeader32<LE>>(&mut out, 0, 0)?;
    add_base(&mut header.e_entry);
    header.e_phnum.set(LE, 0);

    let (index, (start, bytes)) = place(".debug_frame")?;
    let frames = Frames::of(code)?;
    let traced = runs(0..code.end(), |at| frames.traced(at)).into_iter();
    let rules =
        traced.filter_map(|(at, frame)| Some((base + at.start..base + at.end, rules(frame?)?)));
    let section = with_frames(&out[start as usize..][..bytes as usize], rules)?;
    let end = out.len() as u32;
    let header = item::<SectionHeader32<LE>>(&mut out, headers, index)?;
    header.sh_offset.set(LE, end);
    header.sh_size.set(LE, section.len() as u32);
    Ok([out, section].concat())
}

/// The item with this index, of the array at `start` in `file`.
fn item<T: Pod>(file: &mut [u8], start: u64, index: usize) -> Result<&mut T> {
    let bytes = file.get_mut(start as usize + index * size_of::<T>()..).unwrap_or_default();
    Ok(object::from_bytes_mut(bytes).map_err(|()| anyhow!("the ELF file is cut off"))?.0)
}

fn rules(Frame { bytes, saved_ebp, .. }: Frame) -> Option<Vec<CallFrameInstruction>> {
    let mut rules = vec![Cfa(X86::ESP, bytes? as i32 + 4), Offset(X86::RA, -4)];
    rules.extend((saved_ebp > 0).then(|| Offset(X86::EBP, -4 - i32::from(saved_ebp))));
    // Nothing says where assembly keeps these, and a variable is better unknown than wrong.
    rules.extend([X86::EBX, X86::ESI, X86::EDI].map(Undefined));
    Some(rules)
}
