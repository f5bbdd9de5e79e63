//! Loads two neighbouring words with one LES. Nothing else in translated code uses ES.

use crate::ir::{Anchor, Width};
use crate::liveness::registers::{Parts, live_after, whole};
use crate::x86::{Arg, Ins, Line, Mem, Reg, Regs};

pub fn load_together(lines: &mut Vec<Line>) {
    let live = live_after(lines);
    let (mut result, mut at, mut es_is_taken) = (Vec::with_capacity(lines.len()), 0, false);
    while at < lines.len() {
        let bytes = |lines: &[Line]| lines.iter().map(|line| line.ins.bytes()).sum::<u32>();
        let found = if es_is_taken { None } else { pair(&lines[at..], &live[at..]) };
        let (count, new) = found
            .filter(|(count, new)| bytes(new) < bytes(&lines[at..at + count]))
            .unwrap_or_else(|| (1, vec![lines[at]]));
        match new[new.len() - 1].ins {
            Ins::LoadWithEs(..) => es_is_taken = true,
            Ins::StoreEs(_) => es_is_taken = false,
            _ => {}
        }
        result.extend(new);
        at += count;
    }
    *lines = result;
}

/// A load, and where the next line stores that word, if it does.
struct WordCopy {
    reg: Reg,
    from: Mem,
    to: Option<Mem>,
}

impl WordCopy {
    fn at(lines: &[Line]) -> Option<Self> {
        let Ins::Mov(Width::Word, Arg::Word(reg), Arg::Mem(from)) = lines.first()?.ins else {
            return None;
        };
        let to = match lines.get(1).map(|line| line.ins) {
            Some(Ins::Mov(Width::Word, Arg::Mem(to), Arg::Word(own))) if own == reg => Some(to),
            _ => None,
        };
        Some(Self { reg, from, to: to.filter(|to| !to.regs.has(reg)) })
    }

    fn lines(&self) -> usize {
        1 + usize::from(self.to.is_some())
    }
}

/// How many of the first lines can be replaced, and with what.
fn pair(lines: &[Line], live: &[Parts]) -> Option<(usize, Vec<Line>)> {
    let first = WordCopy::at(lines)?;
    let second = WordCopy::at(&lines[first.lines()..])?;
    let is_below = |low: Mem, high: Mem| high == Mem { fixed: low.fixed.plus(2), ..low };
    if first.from.regs.has(first.reg) || first.to.is_some_and(|to| !are_apart(to, second.from)) {
        return None;
    }
    let count = first.lines() + second.lines();
    // The high word goes from ES straight to memory, unless its register is read again.
    let high = |step: &WordCopy, end: usize| match step.to {
        Some(to) if live[end - 1] & whole(step.reg) == 0 => (Ins::StoreEs(Arg::Mem(to)), true),
        _ => (Ins::StoreEs(Arg::Word(step.reg)), false),
    };
    let mut new = Vec::new();
    if is_below(first.from, second.from) {
        let (ins, is_stored) = high(&second, count);
        new.push(lines[0].with(Ins::LoadWithEs(first.reg, first.from)));
        new.extend(&lines[1..first.lines()]);
        new.push(lines[first.lines()].with(ins));
        Some((first.lines() + 1 + usize::from(is_stored), new))
    } else {
        let (ins, is_stored) = high(&first, first.lines());
        let addressing = first.to.map_or(Regs::NONE, |to| to.regs);
        let clashes = addressing.has(second.reg) || !is_stored && first.reg == second.reg;
        if !is_below(second.from, first.from) || clashes {
            return None;
        }
        new.extend([Ins::LoadWithEs(second.reg, second.from), ins].map(|it| lines[0].with(it)));
        new.extend(&lines[1 + usize::from(is_stored)..first.lines()]);
        Some((first.lines() + 1, new))
    }
}

/// Whether a word can be read before another is written. Outside the frame both may be volatile.
fn are_apart(a: Mem, b: Mem) -> bool {
    let is_local =
        |it: Mem| it.regs == Reg::Bp.into() || it.regs.is_empty() && it.fixed.anchor.in_frame();
    let is_static = |it: Mem| it.regs.is_empty() && matches!(it.fixed.anchor, Anchor::Symbol(_));
    match (is_local(a), is_local(b)) {
        (true, true) => {
            let distance = a.fixed.offset.wrapping_sub(b.fixed.offset);
            a.fixed.anchor != b.fixed.anchor || distance.wrapping_add(1) > 2
        }
        (true, false) => is_static(b) || matches!(a.fixed.anchor, Anchor::Spill(_)),
        (false, true) => is_static(a),
        (false, false) => false,
    }
}
