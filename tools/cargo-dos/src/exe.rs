//! Turning the linker's ELF file into a DOS EXE: the stub, the image, its fix-ups and its stack
//! checks.

use anyhow::{Context, Result, bail, ensure};
use object::elf::{R_386_32, R_386_NONE, R_386_PC32, R_386_PLT32, SHF_ALLOC};
use object::read::elf::{ElfFile32, ElfSection32};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};
use object::{RelocationFlags, RelocationTarget, SectionFlags, SymbolKind};

use crate::stack::PAGE;
use crate::stack_checks::{self, Linked};

/// Where asm/i386/stub/stub.asm has its `image` fields.
const HEADER_AT: usize = 0x20;
const MAGIC: &[u8] = b"M2V2";
/// The place of the stack's size among those fields.
const STACK_FIELD: usize = 3;
/// DOS opens these instead of a file, whatever the extension.
const DEVICES: [&str; 12] =
    ["CON", "PRN", "AUX", "NUL", "CLOCK$", "COM1", "COM2", "COM3", "COM4", "LPT1", "LPT2", "LPT3"];

/// Whether DOS can have a file or folder of this name, in either letter case.
pub fn is_dos_name(name: &str) -> bool {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "!#$%&'()-@^_`{}~".contains(c);
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    (1..=8).contains(&stem.len())
        && extension.len() <= 3
        && !name.ends_with('.')
        && stem.chars().chain(extension.chars()).all(is_legal)
        && !DEVICES.iter().any(|device| device.eq_ignore_ascii_case(stem))
}

/// The 8.3 name of a cargo target's EXE.
pub fn dos_name(target: &str) -> String {
    let stem: String = target.chars().filter(char::is_ascii).take(8).collect();
    format!("{}.EXE", stem.to_ascii_uppercase())
}

pub fn from_elf(elf: &[u8], stack_bytes: u32) -> Result<Vec<u8>> {
    let elf = ElfFile32::<LittleEndian>::parse(elf)?;
    let stub = elf.section_by_name(".stub").context("it does not use move2vid")?;
    let mut exe = stub.data()?.to_vec();
    ensure!(
        exe.get(HEADER_AT..).is_some_and(|rest| rest.starts_with(MAGIC)),
        "this cargo-dos does not match its version of move2vid"
    );

    let (mut image, mut addresses, mut memory_bytes) = (Vec::new(), Vec::new(), 0);
    for section in elf.sections().filter(is_loaded) {
        let (start, data) = (section.address() as usize, section.data()?);
        if !data.is_empty() {
            image.resize(image.len().max(start + data.len()).next_multiple_of(4), 0);
            image[start..][..data.len()].copy_from_slice(data);
        }
        memory_bytes = memory_bytes.max(start + section.size() as usize).next_multiple_of(4);
        ensure!(section.align() <= 4096, "a static is aligned to more than 4096 bytes");
        addresses.extend(absolute_addresses(&elf, &section)?);
    }
    addresses.sort_unstable_by_key(|address| address.place);
    let fixups = encode_fixups(&addresses.iter().map(|address| address.place).collect::<Vec<_>>());
    let checks_at = memory_bytes.max(image.len() + fixups.len()).next_multiple_of(4);
    let checks = stack_checks::generate(&linked(&elf, &image, &addresses)?, checks_at as u32);

    // The lowest page is a guard.
    let stack = stack_bytes.next_multiple_of(PAGE) + PAGE;
    let has_handlers = elf.symbol_by_name("m2v_irq_escape_bytes").is_some();
    let fields = [
        image.len(),
        fixups.len(),
        memory_bytes,
        stack as usize,
        elf.entry() as usize,
        checks_at,
        checks.len(),
        has_handlers.into(),
    ];
    for (field, place) in fields.into_iter().zip(exe[HEADER_AT + MAGIC.len()..].chunks_exact_mut(4))
    {
        place.copy_from_slice(&u32::try_from(field)?.to_le_bytes());
    }
    Ok([exe, image, fixups, checks].concat())
}

/// The size of the stack that an EXE of [`from_elf`] asks for.
pub fn stack_bytes(exe: &[u8]) -> Option<u32> {
    let field = exe.get(HEADER_AT + MAGIC.len() + 4 * STACK_FIELD..)?.first_chunk()?;
    u32::from_le_bytes(*field).checked_sub(PAGE)
}

pub fn is_loaded(section: &ElfSection32<LittleEndian>) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(SHF_ALLOC) != 0)
}

/// A place that holds an address in the image.
struct Address {
    place: u64,
    /// Whether it may be a function's, and not that of a label which merely lies at one.
    may_be_function: bool,
}

fn linked<'a>(
    elf: &ElfFile32<LittleEndian>,
    image: &'a [u8],
    addresses: &[Address],
) -> Result<Linked<'a>> {
    let named = |name| {
        let symbol = elf.symbol_by_name(name).context("its symbols have been stripped");
        symbol.map(|symbol| symbol.address() as u32)
    };
    let functions = elf.symbols().filter(|it| it.kind() == SymbolKind::Text && it.size() > 0);
    let pointers = addresses.iter().filter(|address| address.may_be_function);
    Ok(Linked {
        image,
        functions: functions
            .map(|it| it.address() as u32..(it.address() + it.size()) as u32)
            .collect(),
        pointers: pointers.map(|address| address.place as u32).collect(),
        limit: named("m2v_stack_limit")?,
        report: named("m2v_stack_overflow")?,
    })
}

fn absolute_addresses(
    elf: &ElfFile32<LittleEndian>,
    section: &ElfSection32<LittleEndian>,
) -> Result<Vec<Address>> {
    let mut places = Vec::new();
    for (place, relocation) in section.relocations() {
        match (relocation.flags(), relocation.target()) {
            (RelocationFlags::Elf { r_type: R_386_NONE | R_386_PC32 | R_386_PLT32 }, _) => {}
            (RelocationFlags::Elf { r_type: R_386_32 }, RelocationTarget::Symbol(symbol)) => {
                // A plain number, or a weak symbol that nobody defined, stays as it is.
                let symbol = elf.symbol_by_index(symbol)?;
                if symbol.section_index().is_some() {
                    let may_be_function =
                        matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Section);
                    places.push(Address { place, may_be_function });
                }
            }
            (kind, _) => bail!(
                "the loader cannot apply {kind:?} at {place:#x}; is some code position-independent?"
            ),
        }
    }
    Ok(places)
}

/// The format that asm/i386/stub/loader.inc reads.
fn encode_fixups(sorted_places: &[u64]) -> Vec<u8> {
    const SKIP: u8 = 255;
    const LONGEST_STEP: u64 = 254;
    let (mut bytes, mut position) = (Vec::new(), 0);
    for place in sorted_places {
        let skips = (place - position) / LONGEST_STEP;
        bytes.extend((0..skips).map(|_| SKIP));
        bytes.push(((place - position) % LONGEST_STEP + 1) as u8);
        position = place + 1;
    }
    bytes.push(0);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixups_are_distances_with_skips() {
        assert_eq!(encode_fixups(&[]), [0]);
        assert_eq!(encode_fixups(&[0, 4, 258, 513, 1100]), [1, 4, 254, 255, 1, 255, 255, 79, 0]);
    }

    #[test]
    fn names_fit_dos() {
        assert_eq!(dos_name("view"), "VIEW.EXE");
        assert_eq!(dos_name("space-raiders"), "SPACE-RA.EXE");
    }
}
