//! One finished code segment.

use crate::read::{AtomId, Atoms};
use crate::relax::Placement;
use crate::shrink;
use crate::x86::{Label, Line};

/// Hand-written code, then translated functions, then the sequences that they share.
pub struct Segment {
    /// The hand-written parts, with their offsets.
    pub routines: Vec<(AtomId, u32)>,
    pub lines: Vec<Line>,
    pub placement: Placement,
    shared: Label,
}

impl Segment {
    /// `origin` is the offset of its first byte.
    pub fn new(
        atoms: &Atoms,
        origin: u32,
        routines: &[AtomId],
        functions: Vec<Vec<Line>>,
        shares_code: bool,
    ) -> Self {
        let mut next = origin;
        let place = |(index, &id): (usize, &AtomId)| {
            // The root's entry must be at the very start.
            let offset = if index == 0 { next } else { next.next_multiple_of(atoms[id].alignment) };
            next = offset + atoms[id].size;
            (id, offset)
        };
        let routines = routines.iter().enumerate().map(place).collect();
        let (lines, shared) = shrink::join(functions, shares_code);
        let placement = Placement::of(&lines, next.next_multiple_of(2));
        Self { routines, lines, placement, shared }
    }

    pub fn translated_start(&self) -> u32 {
        self.placement.offsets[0]
    }

    pub fn shared_start(&self) -> u32 {
        self.placement.offsets[self.placement.labels[&self.shared]]
    }

    pub fn end(&self) -> u32 {
        self.placement.offsets[self.lines.len()]
    }
}
