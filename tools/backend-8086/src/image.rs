//! What to build, and what came of it.

use std::fmt;
use std::ops::Range;

use crate::Inspection;
use crate::segments::Segment;
use crate::x86::Line;

/// What a segment can hold. Its last paragraph stays free: a pointer may stand just past an
/// object, and code may read a word where it needs a byte.
pub const SEGMENT_BYTES: u32 = 0xFFF0;

/// The kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// An MZ EXE with as many code segments as it needs, and after them one for data, bss and the stack.
    Exe,
    /// One segment with all of that in it, as a driver or a COM file has.
    Flat {
        /// The offset at which the file's first byte will be.
        origin: u16,
    },
}

/// How to build a program.
#[derive(Clone, Debug, Hash)]
pub struct Options {
    /// The kind of file.
    pub format: Format,
    /// The hand-written routine that comes first. Only what it leads to is linked.
    pub entry: String,
    /// The stack's size. Its lowest 768 bytes are a reserve. With 0 the program must bring its
    /// own stacks, and no frame is refused.
    pub stack_bytes: u16,
    /// Whether functions check for stack overflow.
    pub stack_checks: bool,
    /// Whether equal pieces of code become one. That saves room, but a breakpoint at one line
    /// would stop at others too.
    pub shares_code: bool,
    /// The checks and dumps that are wanted by someone who works on the back end.
    pub inspection: Inspection,
    /// The most that a code segment should hold. Tests lower it to make small programs use many.
    pub segment_bytes: u32,
}

impl Default for Options {
    /// An EXE that begins at `_start`, with a checked stack of 4 KB.
    fn default() -> Self {
        Self {
            format: Format::Exe,
            entry: "_start".into(),
            stack_bytes: 4096,
            stack_checks: true,
            shares_code: true,
            inspection: Inspection::default(),
            segment_bytes: SEGMENT_BYTES,
        }
    }
}

/// A finished program.
#[derive(Clone, Debug)]
pub struct Image {
    /// The file to ship.
    pub file: Vec<u8>,
    /// How large its parts are.
    pub sizes: Sizes,
    /// The offset in the code at which each code segment begins.
    pub segments: Vec<u32>,
    /// What the code holds, by offset from the first segment's start.
    pub functions: Vec<Symbol>,
    /// What the data segment holds, by offset.
    pub statics: Vec<Symbol>,
    /// The way back to the ELF file's line tables.
    pub map: AddressMap,
    /// The address in the ELF file of each constant and static, with its offset in the data.
    pub data_map: Vec<(u32, u32)>,
    /// How to find the callers of the translated code.
    pub unwind: Unwind,
}

/// What it takes to walk a stack, by offsets in the code. None of it is in the program.
#[derive(Clone, Debug, Default)]
pub struct Unwind {
    /// Code that several functions share has a frame for each.
    pub frames: Vec<Frame>,
    /// Each entry that jumps to another, with that other.
    pub tail_calls: Vec<(u32, u32)>,
}

/// Where some instructions have their return address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The instructions.
    pub code: Range<u32>,
    /// The function, gate or shared sequence whose call has led here.
    pub entry: u32,
    /// The bytes between SP and the return address, before each instruction.
    pub depth: u16,
    /// Whether the return address has a segment. If not, it is in the segment of `entry`.
    pub is_far: bool,
    /// If this is another function's code, the jump by which `entry` has left its own.
    pub stands_for: Option<u32>,
}

impl Image {
    /// The function, translated or hand-written, at an offset in the code.
    pub fn function_at(&self, offset: u32) -> Option<&Symbol> {
        self.functions.iter().find(|it| (it.offset..it.offset + it.bytes).contains(&offset))
    }
}

/// Sizes in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// All code, hand-written too.
    pub code: u32,
    /// The part of the code that came from Rust.
    pub translated: u32,
    /// The part of that which is sequences shared between functions.
    pub shared: u32,
    /// The MSP430 functions that were translated.
    pub msp430: u32,
    /// Constants and initialised statics.
    pub data: u32,
    /// Statics that start as zeros.
    pub bss: u32,
    /// The stack.
    pub stack: u32,
    /// All of it when loaded, without the PSP.
    pub memory: u32,
}

impl fmt::Display for Sizes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { code, data, bss, stack, .. } = self;
        write!(out, "code {code}, data {data}, bss {bss} and stack {stack} bytes")
    }
}

/// A function or a static.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The demangled name.
    pub name: String,
    /// The symbol's offset in the code, or in the data.
    pub offset: u32,
    /// The symbol's size.
    pub bytes: u32,
}

/// Where each piece of translated code came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddressMap {
    /// Rising offsets in the code, each with the ELF address of what starts there. That is
    /// `u32::MAX` for hand-written code, and for the end.
    pub starts: Vec<(u32, u32)>,
}

impl AddressMap {
    /// `offsets` are where the segments begin.
    pub(crate) fn new(segments: &[Segment], offsets: &[u32]) -> Self {
        let mut starts = Vec::new();
        for (segment, start) in segments.iter().zip(offsets) {
            let placed = segment.lines.iter().zip(&segment.placement.offsets);
            let placed = placed.filter(|(line, _)| line.ins.bytes() > 0);
            starts.extend(placed.map(|(line, offset)| (start + offset, line.origin)));
            starts.push((start + segment.end(), Line::NO_ORIGIN));
        }
        starts.dedup_by_key(|start| start.1);
        Self { starts }
    }

    /// The address in the ELF file that an offset stands for, unless its code is hand-written.
    /// Code that several places share stands for one of them.
    pub fn msp430_address(&self, offset: u32) -> Option<u32> {
        let later = self.starts.partition_point(|start| start.0 <= offset);
        Some(self.starts[later.checked_sub(1)?].1).filter(|&address| address != Line::NO_ORIGIN)
    }
}
