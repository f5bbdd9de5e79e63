//! Works out where each translated instruction has its return address.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Linker;
use crate::image::{Frame, Unwind};
use crate::ir::Alu;
use crate::stack;
use crate::x86::{Arg, Call, Callee, Ins, Label, Reg, Unary};

const SP: Arg = Arg::Word(Reg::Sp);
const BP: Arg = Arg::Word(Reg::Bp);

/// A segment, and a line of it.
type LinePlace = (usize, usize);

/// One way through a function, as it is before a line.
#[derive(Clone, Copy)]
struct Path {
    at: LinePlace,
    /// The bytes between SP and the return address.
    depth: u16,
    /// The depth that the epilogue goes back to.
    base: u16,
    /// The entry that precedes the function's own lines in this segment.
    home: Option<LinePlace>,
    stands_for: Option<u32>,
}

impl Linker<'_> {
    pub(super) fn unwind(&self) -> Unwind {
        let (mut entries, mut gates) = (BTreeSet::new(), FxHashSet::default());
        for (index, segment) in self.code.segments.iter().enumerate() {
            for (number, line) in segment.lines.iter().enumerate() {
                match line.ins {
                    Ins::Label(Label::Symbol(_)) => _ = entries.insert((index, number)),
                    Ins::Call(Call { callee: Callee::Direct(label), .. }) => {
                        entries.extend(self.place_of(label, index));
                    }
                    Ins::Call(Call { callee: Callee::Far(gate), .. }) => {
                        gates.extend(self.place_of(Label::Far(gate), index));
                    }
                    _ => {}
                }
            }
        }
        entries.extend(&gates);
        let mut unwind = Unwind::default();
        for entry in &entries {
            self.follow(*entry, gates.contains(entry), &entries, &mut unwind);
        }
        unwind
    }

    /// Adds the frames of all the lines that `entry` leads to without a call.
    fn follow(
        &self,
        entry: LinePlace,
        is_far: bool,
        entries: &BTreeSet<LinePlace>,
        unwind: &mut Unwind,
    ) {
        let home_of = |at: LinePlace| entries.range(..=at).next_back().copied();
        let first = Path { at: entry, depth: 0, base: 0, home: Some(entry), stands_for: None };
        let (mut paths, mut seen, mut frames) = (vec![first], FxHashSet::default(), Vec::new());
        while let Some(path @ Path { at: (segment, number), depth, stands_for, .. }) = paths.pop() {
            let lines = &self.code.segments[segment].lines;
            let Some(line) = lines.get(number).filter(|_| seen.insert((path.at, depth))) else {
                continue;
            };
            let (start, next) = (self.offset(path.at), (segment, number + 1));
            if path.at != entry && entries.contains(&path.at) {
                unwind.tail_calls.push((self.offset(entry), start));
                continue;
            }
            let code = start..self.offset(next);
            frames.push(Frame { code, entry: self.offset(entry), depth, is_far, stands_for });
            let Some(after) = self.after(line.ins, path) else { continue };

            if let Ins::FarJump(label) = line.ins {
                let piece = self.place_of(Label::Far(label), segment);
                paths.extend(piece.map(|at| Path { at, home: home_of(at), ..after }));
            } else if let Some(at) = line.ins.target().and_then(|it| self.place_of(it, segment)) {
                let stands_for = stands_for.or(Some(start)).filter(|_| home_of(at) != path.home);
                paths.push(Path { at, stands_for, ..after });
            }
            let is_case =
                |at: usize| lines.get(at).is_some_and(|it| matches!(it.ins, Ins::Case(_)));
            if !line.ins.leaves() && (!is_case(number) || is_case(number + 1)) {
                paths.push(Path { at: next, ..after });
            }
        }
        frames.retain(|frame| !frame.code.is_empty());
        frames.sort_by_key(|frame| frame.code.start);
        frames.dedup_by(|next, last| {
            let goes_on = next.code.start == last.code.end
                && (next.depth, next.stands_for) == (last.depth, last.stands_for);
            last.code.end = if goes_on { next.code.end } else { last.code.end };
            goes_on
        });
        unwind.frames.extend(frames);
    }

    /// What `ins` makes of the stack.
    fn after(&self, ins: Ins, path: Path) -> Option<Path> {
        let pushed = match ins {
            Ins::Push(_) => 2,
            Ins::Pop(_) => -2,
            Ins::Unary(Unary::Increment, _, SP) => -1,
            Ins::Unary(Unary::Decrement, _, SP) => 1,
            Ins::Alu(Alu::Add, _, SP, bytes) => -(bytes.as_number()? as i16),
            Ins::Alu(Alu::Sub, _, SP, bytes) => bytes.as_number()? as i16,
            Ins::Mov(_, BP, SP) => return Some(Path { base: path.depth, ..path }),
            Ins::Mov(_, SP, _) | Ins::Lea(Reg::Sp, _) => {
                return Some(Path { depth: path.base, ..path });
            }
            Ins::Call(call) => {
                if let Some(bytes) = call.atom().and_then(|id| stack::left_by(&self.atoms[id].name))
                {
                    return Some(Path {
                        depth: path.depth + bytes,
                        base: path.depth + bytes,
                        ..path
                    });
                }
                -2 * call.popped_words as i16
            }
            _ => 0,
        };
        Some(Path { depth: path.depth.checked_add_signed(pushed)?, ..path })
    }

    /// Where a label is, as `segment` sees it, unless it is hand-written code's.
    fn place_of(&self, label: Label, segment: usize) -> Option<LinePlace> {
        let segment = if let Label::Far(far) = label { self.far[&far].0 } else { segment };
        Some((segment, *self.code.segments[segment].placement.labels.get(&label)?))
    }

    fn offset(&self, (segment, line): LinePlace) -> u32 {
        self.starts[segment] + self.code.segments[segment].placement.offsets[line]
    }
}
