//! The ELF file that GDB reads.

mod i386;
mod i8086;
mod statics;
mod tree;

use std::ops::Range;

use anyhow::Result;
use gimli::write::{
    Address, CallFrameInstruction, CommonInformationEntry, DebugFrame, EndianVec,
    FrameDescriptionEntry, FrameTable, Writer,
};
use gimli::{Encoding, Format, LittleEndian, X86};

pub use i386::for_386;
pub use i8086::for_8086;

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 4 };

/// Adds to the contents of a `.debug_frame` section the rules for each range of addresses.
fn with_frames(
    section: &[u8],
    rules: impl IntoIterator<Item = (Range<u32>, Vec<CallFrameInstruction>)>,
) -> Result<Vec<u8>> {
    let mut table = FrameTable::default();
    let common = table.add_cie(CommonInformationEntry::new(ENCODING, 1, -4, X86::RA));
    for (code, rules) in rules {
        let mut entry = FrameDescriptionEntry::new(address(code.start), code.end - code.start);
        rules.into_iter().for_each(|rule| entry.add_instruction(0, rule));
        table.add_fde(common, entry);
    }
    let mut out = DebugFrame(EndianVec::new(LittleEndian));
    out.write(section)?;
    table.write_debug_frame(&mut out)?;
    Ok(out.0.into_vec())
}

fn address(value: u32) -> Address {
    Address::Constant(value.into())
}

/// The stretches of `offsets` over which `value` stays the same.
fn runs<T: PartialEq>(offsets: Range<u32>, value: impl Fn(u32) -> T) -> Vec<(Range<u32>, T)> {
    let mut runs: Vec<_> = offsets.map(|at| (at..at + 1, value(at))).collect();
    runs.dedup_by(|next, last| {
        let is_same = next.1 == last.1;
        last.0.end += u32::from(is_same);
        is_same
    });
    runs
}
