//! Makes subroutines of sequences that occur several times outside the innermost loops.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Labels;
use crate::x86::{Arg, Call, Callee, Ins, Line, Reg, Regs, length};

/// A second round finds sequences that have the first one's calls in them.
const ROUNDS: usize = 2;
const MAX_LINES: usize = 32;
const CALL_BYTES: u32 = 3;
/// A call and a return take some 50 clocks, which one byte is not worth.
const MIN_BYTES: u32 = 5;

pub fn repeated_sequences(lines: &mut Vec<Line>, labels: &mut Labels) {
    for _ in 0..ROUNDS {
        outline_once(lines, labels);
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    gain: u32,
    lines: usize,
    starts: Vec<usize>,
}

impl Candidate {
    /// Keeps the occurrences that overlap neither each other nor what is `taken`.
    fn new(all: &[Line], starts: &[usize], lines: usize, taken: &[bool]) -> Option<Self> {
        let mut kept: Vec<usize> = Vec::new();
        for &start in starts {
            if kept.last().is_none_or(|last| last + lines <= start)
                && !taken[start..start + lines].contains(&true)
            {
                kept.push(start);
            }
        }
        let body = &all[*kept.first()?..][..lines];
        let bytes = Some(length(body)).filter(|&bytes| bytes >= MIN_BYTES)?;
        let saved = kept.len() as u32 * (bytes - CALL_BYTES);
        let gain = saved.checked_sub(bytes + u32::from(as_jump(body[lines - 1].ins).is_none()))?;
        (gain > 0).then_some(Self { gain, lines, starts: kept })
    }
}

/// A call that ends a subroutine can be a jump.
fn as_jump(ins: Ins) -> Option<Ins> {
    match ins {
        Ins::Call(Call { callee: Callee::Direct(label), stack_words: 0, .. }) => {
            Some(Ins::Jump(label))
        }
        _ => None,
    }
}

/// The words that a sequence has pushed after one more line, unless a return address on the
/// stack would be in that line's way.
fn depth_after(line: &Line, depth: u16) -> Option<u16> {
    const SP: Arg = Arg::Word(Reg::Sp);
    match line.ins {
        _ if line.hot || line.ins.leaves() || line.ins.target().is_some() => None,
        Ins::Label(_) | Ins::Switch(_) | Ins::Lea(Reg::Sp, _) => None,
        Ins::Mov(_, SP, _) | Ins::Mov(_, _, SP) | Ins::Alu(_, _, SP, _) => None,
        // Its return address must lead to its own line of the source.
        Ins::Call(Call { callee: Callee::Far(_), .. }) => None,
        Ins::Push(_) => Some(depth + 1),
        Ins::Pop(_) => depth.checked_sub(1),
        Ins::Call(call) => (call.stack_words <= depth).then(|| depth - call.popped_words),
        _ => Some(depth),
    }
}

fn find_candidates(lines: &[Line], taken: &[bool]) -> BinaryHeap<Candidate> {
    let mut candidates = BinaryHeap::new();
    let mut groups = vec![(Vec::from_iter(0..lines.len()), 0, 0)];
    while let Some((starts, count, depth)) = groups.pop() {
        if count > 0 && depth == 0 {
            candidates.extend(Candidate::new(lines, &starts, count, taken));
        }
        let mut longer = FxHashMap::<_, Vec<_>>::default();
        for start in starts.into_iter().filter(|_| count < MAX_LINES) {
            if let Some(line) = lines.get(start + count)
                && let Some(depth) = depth_after(line, depth)
            {
                longer.entry((line.ins, depth)).or_default().push(start);
            }
        }
        let repeated = longer.into_iter().filter(|(_, starts)| starts.len() > 1);
        groups.extend(repeated.map(|((_, depth), starts)| (starts, count + 1, depth)));
    }
    candidates
}

fn outline_once(lines: &mut Vec<Line>, labels: &mut Labels) {
    let mut taken = vec![false; lines.len()];
    let mut candidates = find_candidates(lines, &taken);
    let (mut calls, mut subroutines) = (FxHashMap::default(), Vec::new());
    while let Some(old) = candidates.pop() {
        let Some(candidate) = Candidate::new(lines, &old.starts, old.lines, &taken) else {
            continue;
        };
        if candidate.gain < old.gain {
            candidates.push(candidate);
            continue;
        }
        let label = labels.fresh();
        for &start in &candidate.starts {
            taken[start..start + candidate.lines].fill(true);
            // A return address should lead to the line of a call that the sequence ends with.
            calls
                .insert(start, lines[start + candidate.lines - 1].with(Ins::Call(Call::to(label))));
        }
        let body = &lines[candidate.starts[0]..][..candidate.lines];
        let last = body[body.len() - 1];
        subroutines.push(body[0].with(Ins::Label(label)));
        subroutines.extend(&body[..body.len() - 1]);
        match as_jump(last.ins) {
            Some(jump) => subroutines.push(last.with(jump)),
            None => subroutines.extend([last, last.with(Ins::Return(0, Regs::NONE))]),
        }
    }
    let rewritten =
        |(at, line): (usize, &Line)| if taken[at] { calls.remove(&at) } else { Some(*line) };
    *lines = lines.iter().enumerate().filter_map(rewritten).chain(subroutines).collect();
}
