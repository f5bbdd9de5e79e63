//! The calling convention.
//!
//! Words go in AX, DX, BX and CX, and then on the stack. Between Rust functions that are only
//! called directly, the callee pops, and the caller knows which registers it really changes.

use super::Lowering;
use super::moves::{Move, Source};
use crate::ir::{Alu, Anchor, Fixed, Inst, Operand, Value, Width};
use crate::liveness::bits::REGISTER_WORDS;
use crate::x86::{Arg, Call, Callee, Ins, Label, Mem, Reg, Regs};

impl Lowering<'_> {
    pub(super) fn enter(&mut self, results: &[Value]) -> Option<()> {
        let on_stack =
            (0..).map(|word| Arg::Mem(Mem::at(Fixed::at(Anchor::Arguments).plus(word * 2))));
        let places: Vec<_> =
            Reg::PASSING.map(Arg::Word).into_iter().chain(on_stack).take(results.len()).collect();
        let moves = results
            .iter()
            .zip(places)
            .filter_map(|(&to, from)| Some(Move::word(self.place(to)?, Source::Plain(from))));
        self.moves(moves.collect(), Regs::NONE)
    }

    /// The moves that put `words` in their registers, given the bits that matter in each.
    fn passing(&self, words: &[Operand], bits: Option<&[u16]>) -> Vec<Move> {
        let pass = |(index, (reg, &word)): (usize, (Reg, &Operand))| Move {
            to: Arg::Word(reg),
            from: self.source(word),
            narrow: bits.and_then(|bits| bits.get(index)).is_some_and(|&bits| bits <= 0xFF),
        };
        Reg::PASSING
            .into_iter()
            .zip(words)
            .enumerate()
            .map(pass)
            .filter(|it| it.from != Source::Undefined)
            .collect()
    }

    pub(super) fn leave(&mut self, words: &[Operand]) -> Option<Ins> {
        let signature = &self.context.signatures.functions[&self.context.id];
        let moves = self.passing(words, Some(&signature.results));
        let filled = moves.iter().map(|it| it.to.regs()).collect();
        self.moves(moves, Regs::NONE)?;
        Some(Ins::Return(if signature.open { 0 } else { signature.stack_words() as u16 }, filled))
    }

    pub(super) fn call(&mut self, inst: &Inst) -> Option<()> {
        let signature = self.context.signatures.of(inst.callee());
        let (in_registers, on_stack) = inst.args[1..].split_at(REGISTER_WORDS);
        let popped_words = signature.filter(|it| !it.open).map(|it| it.stack_words());
        let given = on_stack
            .iter()
            .rposition(|&word| word != Operand::Undefined)
            .map_or(0, |last| last + 1);
        let routine = inst
            .callee()
            .and_then(|it| self.context.signatures.atoms.routine(it.atom()?, it.offset));
        let declared = routine.map(|routine| routine.argument_words.saturating_sub(REGISTER_WORDS));
        let stack_words = popped_words.or(declared).unwrap_or(given);
        for index in (0..stack_words).rev() {
            self.push(on_stack.get(index).copied().unwrap_or(Operand::Undefined))?;
            self.locked =
                self.regs_of(&inst.args[..inst.args.len().min(1 + REGISTER_WORDS + index)]);
        }

        let mut moves = self.passing(in_registers, signature.map(|it| &it.parameters[..]));
        let reads: Regs = moves.iter().map(|it| it.to.regs()).collect();
        let known = inst.callee().and_then(|callee| self.context.changes.get(&callee.atom()?));
        let changes = known.copied().unwrap_or(Regs::SPLIT);
        let moved: Regs = moves
            .iter()
            .filter(|it| it.from != Source::Plain(it.to))
            .map(|it| it.to.regs())
            .collect();
        self.claim(changes | moved);
        let mut target = self.source(inst.args[0]);
        if !(target.regs() & reads).is_empty() {
            self.locked = reads;
            let reg = Arg::Word(self.scratch(Regs::GENERAL)?);
            moves.push(Move::word(reg, target));
            target = Source::Plain(reg);
            self.moves(moves, Regs::NONE)?;
        } else {
            self.moves(moves, target.regs())?;
        }
        let callee = match self.resolve(target)? {
            Arg::Imm(symbol) if symbol.atom().is_some() => Callee::Direct(Label::Symbol(symbol)),
            number @ Arg::Imm(_) => {
                Callee::Indirect(Arg::Word(self.in_register(number, Regs::GENERAL)?))
            }
            pointer => Callee::Indirect(pointer),
        };
        let (stack_words, popped_words) = (stack_words as u16, popped_words.unwrap_or(0) as u16);
        self.emit(Ins::Call(Call { callee, reads, changes, stack_words, popped_words }));
        if stack_words > popped_words {
            self.emit(Ins::Alu(
                Alu::Add,
                Width::Word,
                Arg::Word(Reg::Sp),
                Arg::number(stack_words * 2),
            ));
        }
        self.finish(&inst.results, &Reg::PASSING.map(Arg::Word))
    }

    fn push(&mut self, word: Operand) -> Option<()> {
        let arg = match self.resolve(self.source(word))? {
            _ if word == Operand::Undefined => Arg::Word(Reg::Ax),
            number @ Arg::Imm(_) => Arg::Word(self.in_register(number, Regs::GENERAL)?),
            arg => arg,
        };
        self.emit(Ins::Push(arg));
        Some(())
    }
}
