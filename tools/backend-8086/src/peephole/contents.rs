//! Follows what the registers hold, so that nothing is loaded twice.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Alu, Width};
use crate::liveness::registers::{Effects, parts};
use crate::x86::{Arg, Ins, Line, Mem};

/// Pairs of a register and something equal to it. Memory counts only within the frame, because
/// any other may be volatile.
#[derive(Clone, Default)]
struct Equalities(Vec<(Arg, Arg)>);

impl Equalities {
    fn equals(&self, arg: Arg) -> impl Iterator<Item = Arg> {
        let other =
            move |&(a, b): &(Arg, Arg)| if a == arg { Some(b) } else { (b == arg).then_some(a) };
        self.0.iter().filter_map(other)
    }

    /// A register of that width that holds `arg`, or else `arg`.
    fn cheapest(&self, width: Width, arg: Arg) -> Arg {
        let fits =
            |it: &Arg| it.reg().is_some() && matches!(it, Arg::Word(_)) == (width == Width::Word);
        let in_half = |&(reg, held): &(Arg, Arg)| {
            let is_word = matches!(reg, Arg::Word(_)) && width == Width::Byte;
            [false, true]
                .into_iter()
                .find(|&high| is_word && held.half(high) == Some(arg))
                .and_then(|high| reg.half(high))
        };
        match arg.reg() {
            Some(_) => arg,
            None => self
                .equals(arg)
                .find(fits)
                .or_else(|| self.0.iter().find_map(in_half))
                .unwrap_or(arg),
        }
    }

    /// An instruction with the effect of `ins` in fewer bytes, or `None` if `ins` has no effect.
    fn rewrite(&self, ins: Ins) -> Option<Ins> {
        let shorter = match ins {
            Ins::Mov(_, to, from) if to == from || self.equals(to).any(|it| it == from) => {
                return None;
            }
            Ins::Mov(width, to, from) => Ins::Mov(width, to, self.cheapest(width, from)),
            Ins::Lea(reg, mem) => {
                let address = Arg::Imm(mem.fixed);
                match self.cheapest(Width::Word, address) {
                    _ if !mem.regs.is_empty() => ins,
                    _ if self.equals(address).any(|it| it == Arg::Word(reg)) => return None,
                    holder @ Arg::Word(_) => Ins::Mov(Width::Word, Arg::Word(reg), holder),
                    _ => ins,
                }
            }
            Ins::Alu(Alu::Compare, width, left, right) => match (self.cheapest(width, left), right)
            {
                (left, Arg::ZERO) if !left.is_memory() => Ins::Test(width, left, left),
                (left, _) => Ins::Alu(Alu::Compare, width, left, self.cheapest(width, right)),
            },
            Ins::Alu(alu, width, to, from) => Ins::Alu(alu, width, to, self.cheapest(width, from)),
            Ins::Push(arg) => Ins::Push(self.cheapest(Width::Word, arg)),
            _ => ins,
        };
        Some(if shorter.bytes() < ins.bytes() { shorter } else { ins })
    }

    fn learn(&mut self, ins: Ins) {
        let pair = match ins {
            Ins::Mov(_, to, from) => Some((to, from)),
            Ins::Lea(reg, mem) if mem.regs.is_empty() => {
                Some((Arg::Word(reg), Arg::Imm(mem.fixed)))
            }
            _ => None,
        };
        let in_frame = |mem: Mem| mem.regs.is_empty() && mem.fixed.anchor.in_frame();
        let pair = pair.filter(|&(a, b)| {
            [a, b].iter().all(|it| !matches!(*it, Arg::Mem(mem) if !in_frame(mem)))
        });
        let effects = Effects::of(ins);
        let is_changed = |arg: Arg| match (arg, effects.stores) {
            (Arg::Mem(held), Some(Arg::Mem(stored))) if in_frame(stored) => {
                let distance = held.fixed.offset.wrapping_sub(stored.fixed.offset);
                held.fixed.anchor == stored.fixed.anchor && distance.wrapping_add(1) <= 2
            }
            (Arg::Mem(held), stored) => {
                !held.is_spill() && (stored.is_some() || matches!(ins, Ins::Call(_)))
            }
            _ => parts(arg) & effects.writes != 0,
        };
        let mut new = Vec::new();
        if let Some((to, from)) = pair {
            // Only a register has a width, so only its equals are known to have the same one.
            let inherited = self.equals(from).filter(|_| from.reg().is_some());
            for equal in inherited.chain([from]).filter(|&equal| !is_changed(equal)) {
                new.extend(to.reg().map(|_| (to, equal)).or(equal.reg().map(|_| (equal, to))));
            }
        }
        self.0.retain(|&(a, b)| !is_changed(a) && !is_changed(b));
        self.0.extend(new);
    }

    fn keep_common(&mut self, other: &Self) {
        self.0.retain(|fact| other.0.contains(fact));
    }
}

pub fn reuse(lines: &mut Vec<Line>) {
    let (mut seen, mut loop_heads) = (FxHashSet::default(), FxHashSet::default());
    for line in lines.iter() {
        loop_heads.extend(line.ins.target().filter(|label| seen.contains(label)));
        if let Ins::Label(label) = line.ins {
            seen.insert(label);
        }
    }
    let mut arriving = FxHashMap::<_, Equalities>::default();
    let mut current = Some(Equalities::default());
    lines.retain_mut(|line| {
        if let Ins::Label(label) = line.ins {
            let mut ways = current.take().into_iter().chain(arriving.remove(&label));
            let mut facts =
                ways.next().filter(|_| !loop_heads.contains(&label)).unwrap_or_default();
            ways.for_each(|other| facts.keep_common(&other));
            current = Some(facts);
        }
        let facts = current.get_or_insert_default();
        let Some(ins) = facts.rewrite(line.ins) else { return false };
        facts.learn(line.ins);
        line.ins = ins;
        if let Some(label) = ins.target() {
            arriving
                .entry(label)
                .and_modify(|known| known.keep_common(facts))
                .or_insert(facts.clone());
        }
        if ins.leaves() {
            current = None;
        }
        true
    });
}
