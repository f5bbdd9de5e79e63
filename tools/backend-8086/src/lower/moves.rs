//! Reaching operands, and moving several at once.

use super::Lowering;
use crate::ir::{Alu, Fixed, Operand, Width};
use crate::x86::{Arg, Ins, Mem, Reg, Regs};

/// An operand in terms of places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Undefined,
    /// An immediate that is anchored in the frame takes an LEA.
    Plain(Arg),
    /// Memory at the sum of these, which may not be in registers that can address.
    Indirect([Option<Arg>; 2], Fixed),
}

impl Source {
    pub fn regs(self) -> Regs {
        match self {
            Self::Undefined => Regs::NONE,
            Self::Plain(arg) => arg.regs(),
            Self::Indirect(terms, _) => terms.into_iter().flatten().map(Arg::regs).collect(),
        }
    }

    pub fn reads(self, place: Arg) -> bool {
        match (self, place) {
            (_, Arg::Word(reg)) => self.regs().has(reg),
            (Self::Indirect(terms, _), _) => terms.contains(&Some(place)),
            _ => self == Self::Plain(place),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub to: Arg,
    pub from: Source,
    /// Whether the low byte is enough.
    pub narrow: bool,
}

impl Move {
    pub fn word(to: Arg, from: Source) -> Self {
        Self { to, from, narrow: false }
    }
}

impl Lowering<'_> {
    pub(super) fn source(&self, operand: Operand) -> Source {
        match operand {
            Operand::Undefined => Source::Undefined,
            Operand::Value(value) => Source::Plain(self.places[value.index()]),
            Operand::Fixed(fixed) => Source::Plain(Arg::Imm(fixed)),
            Operand::Memory(at) => {
                Source::Indirect(at.terms.map(|term| Some(self.places[term?.index()])), at.fixed)
            }
        }
    }

    pub(super) fn resolve(&mut self, source: Source) -> Option<Arg> {
        let (terms, fixed) = match source {
            Source::Undefined => return Some(Arg::ZERO),
            Source::Plain(arg) => return Some(arg),
            Source::Indirect(terms, fixed) => (terms, fixed),
        };
        let class = if fixed.anchor.in_frame() { Regs::INDEX } else { Regs::POINTER };
        let regs = match terms {
            [Some(a), Some(b)] => self.pointer_pair(a, b)?,
            [Some(pointer), None] => self.in_register(pointer, class)?.into(),
            _ => Regs::NONE,
        };
        Some(Arg::Mem(Mem { regs, fixed }))
    }

    fn pointer_pair(&mut self, a: Arg, b: Arg) -> Option<Regs> {
        let is_index = |arg: Arg| !(arg.regs() & Regs::INDEX).is_empty();
        let (base, index) = if b == Arg::Word(Reg::Bx) || is_index(a) { (b, a) } else { (a, b) };
        let can_pair = is_index(index) && (base == Arg::Word(Reg::Bx) || self.free().has(Reg::Bx));
        self.usage.cramped |= !can_pair;
        if can_pair || self.keeps_flags {
            self.locked |= base.regs() | index.regs();
            let index = self.in_register(index, Regs::INDEX)?;
            return Some(Regs::from(index) | self.in_register(base, Reg::Bx.into())?);
        }
        let sum = self.scratch(Regs::POINTER)?;
        let (first, second) = if index == Arg::Word(sum) { (index, base) } else { (base, index) };
        self.load(sum, first);
        self.emit(Ins::Alu(Alu::Add, Width::Word, Arg::Word(sum), second));
        Some(sum.into())
    }

    pub(super) fn load(&mut self, reg: Reg, from: Arg) {
        match from {
            _ if from == Arg::Word(reg) => {}
            Arg::Imm(fixed) if fixed.anchor.in_frame() => self.emit(Ins::Lea(reg, Mem::at(fixed))),
            _ => self.emit(Ins::Mov(Width::Word, Arg::Word(reg), from)),
        }
    }

    pub(super) fn load_narrow(&mut self, reg: Reg, from: Arg) {
        // Whole words from spill slots let the peephole pass see what a register holds.
        let is_whole = from.reg().is_some() || matches!(from, Arg::Mem(mem) if mem.is_spill());
        match (Arg::Word(reg).half(false), from.half(false)) {
            (Some(low), Some(byte)) if !is_whole => self.emit(Ins::Mov(Width::Byte, low, byte)),
            _ => self.load(reg, from),
        }
    }

    /// Makes the moves as if all at once, without disturbing `keep`. Afterwards those registers
    /// and the targets are locked.
    pub(super) fn moves(&mut self, mut pending: Vec<Move>, mut keep: Regs) -> Option<()> {
        pending.retain(|it| {
            let is_done = it.from == Source::Plain(it.to);
            keep |= if is_done { it.to.regs() } else { Regs::NONE };
            !is_done && it.from != Source::Undefined
        });
        let mut on_stack = Vec::new();
        while !pending.is_empty() {
            let is_read = |index: usize| {
                let others = pending.iter().enumerate().filter(|&(other, _)| other != index);
                others.into_iter().any(|(_, other)| other.from.reads(pending[index].to))
            };
            let ready = (0..pending.len()).find(|&index| !is_read(index));
            let in_cycle = |it: &Move| {
                pending.iter().any(|other| other.to != it.to && it.from.reads(other.to))
            };
            let next = pending.remove(ready.or_else(|| pending.iter().position(in_cycle))?);
            self.locked = keep | pending.iter().map(|it| it.from.regs()).collect::<Regs>();
            if ready.is_some() {
                self.single_move(next)?;
            } else if !self.exchange(next, &mut pending, keep) {
                let from = self.resolve(next.from)?;
                self.emit(Ins::Push(from));
                on_stack.push(next.to);
                continue;
            }
            keep |= next.to.regs();
            pending.retain(|it| {
                keep |= if it.from == Source::Plain(it.to) { it.to.regs() } else { Regs::NONE };
                it.from != Source::Plain(it.to)
            });
        }
        for to in on_stack.into_iter().rev() {
            self.emit(Ins::Pop(to));
            keep |= to.regs();
        }
        self.locked = keep;
        Some(())
    }

    /// Breaks a cycle of registers. The source is itself a target, so it is free to change.
    fn exchange(&mut self, next: Move, pending: &mut [Move], keep: Regs) -> bool {
        let (to @ Arg::Word(_), Source::Plain(from @ Arg::Word(reg))) = (next.to, next.from) else {
            return false;
        };
        if keep.has(reg) {
            return false;
        }
        self.emit(Ins::Exchange(Width::Word, to, from));
        let renamed = |arg| {
            if arg == to {
                from
            } else if arg == from {
                to
            } else {
                arg
            }
        };
        for other in pending {
            other.from = match other.from {
                Source::Plain(arg) => Source::Plain(renamed(arg)),
                Source::Indirect(terms, fixed) => {
                    Source::Indirect(terms.map(|it| it.map(renamed)), fixed)
                }
                Source::Undefined => Source::Undefined,
            };
        }
        true
    }

    fn single_move(&mut self, Move { to, from, narrow }: Move) -> Option<()> {
        let from = self.resolve(from)?;
        match (to, from) {
            (Arg::Word(reg), _) if narrow => self.load_narrow(reg, from),
            (Arg::Word(reg), _) => self.load(reg, from),
            _ => self.write_word(to, from)?,
        }
        Some(())
    }

    fn write_word(&mut self, to: Arg, from: Arg) -> Option<()> {
        match from {
            Arg::Mem(_) if self.free().is_empty() => {
                self.usage.cramped = true;
                self.out.extend([Ins::Push(from), Ins::Pop(to)]);
            }
            Arg::Imm(fixed) if !fixed.anchor.in_frame() => {
                self.emit(Ins::Mov(Width::Word, to, from))
            }
            _ => {
                let reg = self.in_register(from, Regs::GENERAL)?;
                self.emit(Ins::Mov(Width::Word, to, Arg::Word(reg)));
            }
        }
        Some(())
    }

    pub(super) fn store(&mut self, width: Width, to: Operand, from: Operand) -> Option<()> {
        if from == Operand::Undefined {
            return Some(());
        }
        let to = self.resolve(self.source(to))?;
        self.locked = to.regs() | self.source(from).regs();
        if width == Width::Word {
            let from = self.resolve(self.source(from))?;
            return self.write_word(to, from);
        }
        let from = self.second(width, to, from)?;
        self.emit(Ins::Mov(width, to, from));
        Some(())
    }
}
