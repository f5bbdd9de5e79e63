//! Making sure that a 386 without a coprocessor can run the linked code.

use anyhow::{Result, bail};
use iced_x86::{Code, CpuidFeature, Decoder, DecoderOptions, Instruction, Mnemonic};
use object::{File, Object, ObjectSection, ObjectSymbol, SectionKind};

/// A function with this in its name vouches that it checks the CPU first.
const EXEMPT: &str = "beyond_386";

pub fn check(elf: &[u8]) -> Result<()> {
    let elf = File::parse(elf)?;
    for section in elf.sections().filter(|section| section.kind() == SectionKind::Text) {
        let symbols =
            elf.symbols().filter(|symbol| symbol.section_index() == Some(section.index()));
        let mut functions: Vec<_> =
            symbols.filter(|symbol| symbol.kind() == object::SymbolKind::Text).collect();
        functions.sort_by_key(ObjectSymbol::address);
        let ends = functions.iter().skip(1).map(ObjectSymbol::address);
        for (function, end) in
            functions.iter().zip(ends.chain([section.address() + section.size()]))
        {
            let name = addr2line::demangle_auto(function.name()?.into(), None);
            let code = section.data_range(function.address(), end - function.address())?;
            if let Some(found) = code.and_then(first_too_new).filter(|_| !name.contains(EXEMPT)) {
                let mnemonic = format!("{:?}", found.mnemonic()).to_uppercase();
                bail!(
                    "{name} uses {mnemonic}, which a 386 without a coprocessor lacks; \
                     if the function checks the CPU first, put `{EXEMPT}` in its name"
                );
            }
        }
    }
    Ok(())
}

fn first_too_new(code: &[u8]) -> Option<Instruction> {
    Decoder::new(32, code, DecoderOptions::NONE).into_iter().find(|found| !runs_on_386(found))
}

fn runs_on_386(instruction: &Instruction) -> bool {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    match instruction.mnemonic() {
        // The library's invalid-opcode handler does its work.
        Mnemonic::Bswap => instruction.code() == Code::Bswap_r32,
        // UD2 is there to fault. The other two are REP NOP and REP BSF to a 386.
        Mnemonic::Ud2 | Mnemonic::Pause | Mnemonic::Tzcnt => true,
        Mnemonic::INVALID => false,
        _ => instruction
            .cpuid_features()
            .iter()
            .all(|feature| matches!(feature, INTEL8086 | INTEL186 | INTEL286 | INTEL386)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newer_and_coprocessor_instructions_are_found() {
        let cases: [(&[u8], Mnemonic); 8] = [
            (&[0x0F, 0x44, 0xC1], Mnemonic::Cmove),
            (&[0x0F, 0xB1, 0x0A], Mnemonic::Cmpxchg),
            (&[0x0F, 0xC1, 0x0A], Mnemonic::Xadd),
            (&[0x0F, 0xA2], Mnemonic::Cpuid),
            (&[0x0F, 0x31], Mnemonic::Rdtsc),
            (&[0xD9, 0xE8], Mnemonic::Fld1),
            (&[0x0F, 0x77], Mnemonic::Emms),
            (&[0x0F, 0x1F, 0x00], Mnemonic::Nop),
        ];
        for (code, mnemonic) in cases {
            let found = first_too_new(&[&[0x90], code].concat());
            assert_eq!(found.map(|found| found.mnemonic()), Some(mnemonic));
        }
    }

    #[test]
    fn what_a_386_can_run_passes() {
        // MOVZX, SHLD, BSWAP, UD2 and RET.
        assert!(
            first_too_new(&[0x0F, 0xB6, 0xC1, 0x0F, 0xA4, 0xC8, 4, 0x0F, 0xC8, 0x0F, 0x0B, 0xC3])
                .is_none()
        );
    }
}
