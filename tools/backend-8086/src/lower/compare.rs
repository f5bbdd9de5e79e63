//! Comparisons, and what is made of their outcome.

use super::arithmetic::with_carry;
use super::moves::Move;
use super::{Class, Lowering};
use crate::ir::{Alu, Condition, Operand, Test, Value, Width};
use crate::optimize::as_carry;
use crate::x86::{Arg, Ins, Regs, Unary};

impl Lowering<'_> {
    /// Sets the flags, and gives the condition under which the test holds.
    pub(super) fn compare(&mut self, test: Test, pairs: &[Operand]) -> Option<Condition> {
        let against_zero = pairs.chunks(2).all(|pair| pair[1] == Operand::ZERO);
        match (test.condition.order(), pairs) {
            (None, &[left, right]) if test.masks => self.mask(test.width, left, right)?,
            (Some(order), &[_, _])
                if against_zero && order.signed && order.less == order.strict =>
            {
                self.chain(test.width, pairs)?;
                return Some(if order.less { Condition::Sign } else { Condition::NoSign });
            }
            (None, [_, _, _, ..]) if against_zero => self.any_bits(pairs)?,
            (Some(order), [_, _, _, ..]) if order.signed => {
                // The borrow chain leaves no zero flag for the whole number.
                let swaps = order.less != order.strict;
                self.subtract(pairs, swaps)?;
                return Some(if swaps { test.condition.swapped() } else { test.condition });
            }
            _ => self.chain(test.width, pairs)?,
        }
        Some(test.condition)
    }

    /// The first operand of a comparison.
    fn first(&mut self, width: Width, operand: Operand) -> Option<Arg> {
        let mut arg = self.resolve(self.source(operand))?;
        if let Arg::Imm(_) = arg {
            arg = Arg::Word(self.in_register(
                arg,
                if width == Width::Byte { Regs::SPLIT } else { Regs::GENERAL },
            )?);
        }
        if width == Width::Byte { self.half(arg, false) } else { Some(arg) }
    }

    fn compare_pair(&mut self, width: Width, left: Operand, right: Operand) -> Option<()> {
        self.briefly(|this| {
            let left = this.first(width, left)?;
            let right = this.second(width, left, right)?;
            this.emit(match right {
                Arg::ZERO if !left.is_memory() => Ins::Test(width, left, left),
                _ => Ins::Alu(Alu::Compare, width, left, right),
            });
            Some(())
        })
    }

    /// Compares the highest pair that differs.
    fn chain(&mut self, width: Width, pairs: &[Operand]) -> Option<()> {
        for (index, pair) in pairs.chunks(2).enumerate() {
            if index > 0 {
                self.emit(Ins::Branch(Condition::NotEqual, self.site.spare_label));
            }
            self.compare_pair(width, pair[0], pair[1])?;
        }
        if pairs.len() > 2 {
            self.emit(Ins::Label(self.site.spare_label));
        }
        Some(())
    }

    fn mask(&mut self, width: Width, left: Operand, right: Operand) -> Option<()> {
        let Some(mask) = right.as_number().map(|mask| mask & width.mask()) else {
            let left = self.first(width, left)?;
            let right = self.second(width, left, right)?;
            self.emit(Ins::Test(width, left, right));
            return Some(());
        };
        let (word, mask_arg) = (self.first(Width::Word, left)?, Arg::number(mask));
        let high = mask > 0xFF;
        self.emit(match word.half(high).filter(|_| !high || mask & 0xFF == 0) {
            Some(byte) => Ins::Test(Width::Byte, byte, mask_arg.half(high)?),
            None => Ins::Test(Width::Word, word, mask_arg),
        });
        Some(())
    }

    /// A register with a copy of `word`, that can be changed without disturbing `others`.
    fn disposable(&mut self, word: Operand, others: &[Operand]) -> Option<Arg> {
        let from = self.source(word);
        let work = self.workplace(None, from, others, Class::REGISTER)?;
        self.moves(vec![Move::word(work, from)], self.regs_of(others))?;
        self.locked |= work.regs();
        Some(work)
    }

    fn any_bits(&mut self, pairs: &[Operand]) -> Option<()> {
        let work = self.disposable(pairs[0], &pairs[2..])?;
        for pair in pairs[2..].chunks(2) {
            let word = self.briefly(|this| this.second(Width::Word, work, pair[0]))?;
            self.emit(Ins::Alu(Alu::Or, Width::Word, work, word));
        }
        Some(())
    }

    fn subtract(&mut self, pairs: &[Operand], swaps: bool) -> Option<()> {
        for start in (0..pairs.len()).step_by(2).rev() {
            let (left, right) =
                (pairs[start + usize::from(swaps)], pairs[start + usize::from(!swaps)]);
            if self.keeps_flags {
                let work = self.disposable(left, &[&pairs[..start], &[right]].concat())?;
                let right = self.second(Width::Word, work, right)?;
                self.emit(Ins::Alu(Alu::SubBorrow, Width::Word, work, right));
            } else {
                self.compare_pair(Width::Word, left, right)?;
                self.keeps_flags = true;
            }
        }
        Some(())
    }

    pub(super) fn set(&mut self, test: Test, results: &[Value], pairs: &[Operand]) -> Option<()> {
        let carry = as_carry(test, pairs).filter(|(_, pairs)| pairs[0].as_fixed().is_none());
        let condition = match &carry {
            Some((test, pairs)) => self.compare(*test, pairs)?,
            None => self.compare(test, pairs)?,
        };
        let work =
            self.workplace(Some(results[0]), super::Source::Undefined, &[], Class::REGISTER)?;
        let increment = Ins::Unary(Unary::Increment, Width::Word, work);
        if carry.is_some() {
            self.emit(Ins::Alu(Alu::SubBorrow, Width::Word, work, work));
            let negate = Ins::Unary(Unary::Negate, Width::Word, work);
            self.emit(if condition == Condition::Below { negate } else { increment });
        } else {
            let skip = self.site.taken;
            let zero = Move {
                to: work,
                from: self.source(Operand::ZERO),
                narrow: self.is_narrow(results[0]),
            };
            self.moves(vec![zero], Regs::NONE)?;
            self.out.extend([Ins::Branch(condition.inverse(), skip), increment, Ins::Label(skip)]);
        }
        self.finish(results, &[work])
    }

    pub(super) fn carry(
        &mut self,
        alu: Alu,
        test: Test,
        results: &[Value],
        args: &[Operand],
    ) -> Option<()> {
        let condition = self.compare(test, &args[2..])?;
        self.keeps_flags = true;
        let swaps = alu == Alu::Add && self.source(args[1]).reads(self.place(results[0])?);
        let (left, right) = if swaps { (args[1], args[0]) } else { (args[0], args[1]) };
        let work = self.begin(results[0], left, &[right], Class::ANY)?;
        match (condition, right.as_number()) {
            // Adding 1 - carry is subtracting the carry and -1.
            (Condition::AboveOrEqual, Some(number)) => {
                let opposite = if alu == Alu::Add { Alu::SubBorrow } else { Alu::AddCarry };
                self.emit(Ins::Alu(opposite, Width::Word, work, Arg::number(!number)));
            }
            _ => {
                self.out
                    .extend((condition == Condition::AboveOrEqual).then_some(Ins::ComplementCarry));
                let right = self.second(Width::Word, work, right)?;
                self.emit(Ins::Alu(with_carry(alu), Width::Word, work, right));
            }
        }
        self.finish(results, &[work])
    }
}
