//! Names the parts of a linked program.

use std::iter;

use rustc_hash::FxHashMap;

use super::Linker;
use crate::image::Symbol;
use crate::read::AtomId;
use crate::segments::Segment;
use crate::x86::{Ins, Label, Line};

/// How many constants may lie between a nameless one and the item that it is named after.
const MAX_CHAIN: usize = 8;
/// The name of a segment's subroutines that stand for sequences of several functions.
pub const SHARED: &str = "(sequences shared between functions)";
/// The name of the code by which calls pass between segments.
pub const CROSSINGS: &str = "(calls between segments)";
const CONTINUED: &str = "(the rest of a function that is longer than a segment)";

impl Linker<'_> {
    /// What is in the code, by offset from the root's start.
    pub(super) fn functions(&self) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        for (segment, &start) in self.code.segments.iter().zip(&self.starts) {
            let routines = segment.routines.iter().map(|&(id, offset)| self.symbol(id, offset));
            let all = routines.chain(self.translated(segment));
            symbols.extend(all.map(|it| Symbol { offset: start + it.offset, ..it }));
        }
        symbols
    }

    /// What is in the data, by offset. A constant has no name, so it goes by that of a user.
    pub(super) fn statics(&self) -> Vec<Symbol> {
        let mut placed: Vec<_> = self.data.iter().map(|(&id, &offset)| (offset, id)).collect();
        placed.sort_unstable();
        let mut users = FxHashMap::default();
        for &user in &self.code.reached {
            users.extend(self.atoms[user].relocations.iter().map(|it| (it.target, user)));
        }
        let is_nameless = |id: AtomId| {
            self.atoms[id].name.starts_with(['.', '(']) || self.atoms[id].name.starts_with("anon.")
        };
        let symbol = |(offset, id)| {
            // Constants can point at each other in a ring, so the search must end by itself.
            let chain = iter::successors(Some(id), |id| users.get(id).copied()).take(MAX_CHAIN);
            match { chain }.find(|&it| !is_nameless(it)).filter(|&it| it != id) {
                Some(user) => Symbol {
                    name: format!("a constant of {}", self.atoms[user].title()),
                    ..self.symbol(id, offset)
                },
                None => self.symbol(id, offset),
            }
        };
        placed.into_iter().map(symbol).collect()
    }

    /// The ELF address and the offset of each of the Rust program's constants and statics.
    pub(super) fn data_map(&self) -> Vec<(u32, u32)> {
        let is_rust = |id: AtomId| !self.atoms[id].hand_written && self.atoms[id].size > 0;
        let placed = self.data.iter().filter(|(id, _)| is_rust(**id));
        let mut map: Vec<_> = placed.map(|(&id, &at)| (self.atoms[id].address, at)).collect();
        map.sort_unstable();
        map
    }

    fn symbol(&self, id: AtomId, offset: u32) -> Symbol {
        Symbol { name: self.atoms[id].title(), offset, bytes: self.atoms[id].size }
    }

    fn translated(&self, segment: &Segment) -> Vec<Symbol> {
        let (lines, offsets) = (&segment.lines, &segment.placement.offsets);
        let named = |at: usize| Some((self.name_at(lines[at])?, offsets[at]));
        let mut starts: Vec<_> = (0..lines.len()).filter_map(named).collect();
        starts
            .dedup_by(|next, last| next.0 == last.0 && [CROSSINGS, CONTINUED].contains(&&*next.0));
        starts.push((SHARED.into(), segment.shared_start()));
        let ends: Vec<_> = starts.iter().skip(1).map(|it| it.1).chain([segment.end()]).collect();
        let symbol =
            |((name, offset), end): ((_, u32), u32)| Symbol { name, offset, bytes: end - offset };
        starts.into_iter().zip(ends).map(symbol).collect()
    }

    /// The name of what begins at a line, if anything does.
    fn name_at(&self, line: Line) -> Option<String> {
        match line.ins {
            Ins::Label(Label::Symbol(symbol)) if line.origin != Line::NO_ORIGIN => {
                Some(self.atoms[symbol.atom()?].title())
            }
            Ins::Label(Label::Symbol(_) | Label::Far(_)) if line.origin == Line::NO_ORIGIN => {
                Some(CROSSINGS.into())
            }
            Ins::Label(Label::Far(_)) => Some(CONTINUED.into()),
            _ => None,
        }
    }
}
