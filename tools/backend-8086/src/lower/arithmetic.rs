//! Sums, logic, products and quotients.

use super::moves::{Move, Source};
use super::{Class, Lowering};
use crate::ir::{Alu, Operand, Value, Width};
use crate::x86::{Arg, Ins, Mem, Reg, Regs, Unary};

const AX: Arg = Arg::Word(Reg::Ax);
const DX: Arg = Arg::Word(Reg::Dx);

impl Lowering<'_> {
    pub(super) fn alu(
        &mut self,
        alu: Alu,
        result: Value,
        left: Operand,
        right: Operand,
    ) -> Option<()> {
        let place = self.place(result)?;
        if alu == Alu::And && right == Operand::number(0xFF) {
            return self.low_byte(result, left);
        }
        if let (Alu::Add, Arg::Word(reg), Some(sum)) = (alu, place, self.as_address(left, right))
            && !sum.regs.has(reg)
        {
            self.emit(Ins::Lea(reg, sum));
            return Some(());
        }
        let rank = |operand: Operand| match self.source(operand) {
            Source::Plain(arg) if arg == place => 3,
            source if source.reads(place) => 2,
            Source::Plain(Arg::Word(reg)) if place.is_memory() && !self.site.through.has(reg) => 1,
            Source::Plain(Arg::Imm(fixed)) if fixed.anchor.in_frame() => 1,
            _ => 0,
        };
        let starts_right = rank(right) > rank(left) || left == Operand::ZERO;
        let (first, other) = if starts_right { (right, left) } else { (left, right) };
        let work = self.begin(result, first, &[other], Class::ANY)?;
        let negates = starts_right && alu == Alu::Sub;
        if negates {
            self.emit(Ins::Unary(Unary::Negate, Width::Word, work));
        }
        self.apply(if negates { Alu::Add } else { alu }, work, other, self.is_narrow(result))?;
        self.finish(&[result], &[work])
    }

    fn as_address(&self, left: Operand, right: Operand) -> Option<Mem> {
        let (Source::Plain(Arg::Word(reg)), Source::Plain(other)) =
            (self.source(left), self.source(right))
        else {
            return None;
        };
        let (regs, fixed) = match other {
            Arg::Imm(fixed) => (Regs::from(reg), fixed),
            Arg::Word(other) if (reg == Reg::Bx) != (other == Reg::Bx) => {
                (Regs::from(reg) | other, crate::ir::Fixed::number(0))
            }
            _ => return None,
        };
        let class = if fixed.anchor.in_frame() { Regs::INDEX } else { Regs::POINTER };
        (regs - class).is_empty().then_some(Mem { regs, fixed })
    }

    /// The low byte of a word, extended with zeros.
    pub(super) fn low_byte(&mut self, result: Value, word: Operand) -> Option<()> {
        let from = self.source(word);
        let work = self.workplace(Some(result), from, &[], Class::ANY)?;
        self.moves(vec![Move { to: work, from, narrow: true }], Regs::NONE)?;
        self.apply(Alu::And, work, Operand::number(0xFF), false)?;
        self.finish(&[result], &[work])
    }

    pub(super) fn modify(
        &mut self,
        alu: Alu,
        width: Width,
        target: Operand,
        right: Operand,
    ) -> Option<()> {
        let target = self.resolve(self.source(target))?;
        if width == Width::Word {
            return self.apply(alu, target, right, false);
        }
        let right = self.second(width, target, right)?;
        self.emit(with_step(alu, width, target, right));
        Some(())
    }

    /// `work = work op right` in the fewest bytes, with any flags.
    fn apply(&mut self, alu: Alu, work: Arg, right: Operand, narrow: bool) -> Option<()> {
        let right = self.second(Width::Word, work, right)?;
        let Some(number) = right.as_number() else {
            self.emit(Ins::Alu(alu, Width::Word, work, right));
            return Some(());
        };
        let number = if narrow { number as i8 as u16 } else { number };
        let neutral = if alu == Alu::And { 0xFF } else { 0 };
        let is_logic = matches!(alu, Alu::And | Alu::Or | Alu::Xor);
        let [low, high] = number.to_le_bytes();
        let on_half = |is_high: bool, byte: u8| {
            let half = work.half(is_high)?;
            Some(match (alu, byte) {
                (Alu::And, 0) => Ins::Mov(Width::Byte, half, Arg::ZERO),
                _ => Ins::Alu(alu, Width::Byte, half, Arg::number(byte.into())),
            })
        };
        let whole = with_step(alu, Width::Word, work, Arg::number(number));
        let options = [
            Some(whole),
            on_half(false, low).filter(|_| narrow || is_logic && high == neutral),
            on_half(true, high).filter(|_| low == neutral),
        ];
        match (alu, work, number) {
            (Alu::Add | Alu::Or | Alu::Xor, _, 0) => {}
            (Alu::Add, Arg::Word(_), 2 | 0xFFFE) => {
                let step =
                    with_step(alu, Width::Word, work, Arg::number((number as i16 / 2) as u16));
                self.out.extend([step; 2]);
            }
            _ => self.emit(options.into_iter().flatten().min_by_key(|ins| ins.bytes())?),
        }
        Some(())
    }

    pub(super) fn long_alu(&mut self, alu: Alu, results: &[Value], args: &[Operand]) -> Option<()> {
        let (mut left, mut right) = args.split_at(2);
        let in_place = |words: &[Operand]| {
            let stays = |&(&word, &result): &(&Operand, &Value)| {
                self.place(result).is_some_and(|it| self.source(word).reads(it))
            };
            words.iter().zip(results).filter(stays).count()
        };
        if alu == Alu::Add && in_place(right) > in_place(left) {
            (left, right) = (right, left);
        }
        let works = self.begin_long(results, left, right)?;
        for (work, (alu, &word)) in
            works.into_iter().zip([alu, with_carry(alu)].into_iter().zip(right))
        {
            let word = self.briefly(|this| this.second(Width::Word, work, word))?;
            self.emit(Ins::Alu(alu, Width::Word, work, word));
            self.keeps_flags = true;
        }
        self.finish(results, &works)
    }

    pub(super) fn status(&mut self, results: &[Value], args: &[Operand]) -> Option<()> {
        let work = self.begin(results[0], args[1], &args[..1], Class::REGISTER)?;
        self.emit(Ins::Alu(Alu::Add, Width::Word, work, work));
        self.apply(Alu::Or, work, args[0], false)?;
        self.finish(results, &[work])
    }

    pub(super) fn multiply(
        &mut self,
        signed: bool,
        results: &[Value],
        args: &[Operand],
    ) -> Option<()> {
        let [left, right] = [self.source(args[0]), self.source(args[1])];
        let is_number = |source| matches!(source, Source::Plain(Arg::Imm(_)));
        let swaps = right.reads(AX) || is_number(right) && !left.reads(AX);
        let (left, right) = if swaps { (right, left) } else { (left, right) };
        self.claim(AX.regs() | DX.regs());
        let factor = self.beside_accumulator(left, right, Regs::GENERAL - Reg::Ax)?;
        self.emit(Ins::Unary(
            if signed { Unary::SignedMultiply } else { Unary::Multiply },
            Width::Word,
            factor,
        ));
        self.finish(results, &[AX, DX])
    }

    pub(super) fn divide(&mut self, results: &[Value], args: &[Operand]) -> Option<()> {
        self.claim(AX.regs() | DX.regs());
        let class = Regs::GENERAL - Reg::Ax - Reg::Dx;
        let divisor = self.beside_accumulator(self.source(args[0]), self.source(args[1]), class)?;
        self.emit(Ins::Mov(Width::Word, DX, Arg::ZERO));
        self.emit(Ins::Unary(Unary::Divide, Width::Word, divisor));
        self.finish(results, &[AX, DX])
    }

    /// Puts `left` in AX, and makes `right` memory or a register of `class`.
    fn beside_accumulator(&mut self, left: Source, right: Source, class: Regs) -> Option<Arg> {
        let can_stay = !matches!(right, Source::Undefined | Source::Plain(Arg::Imm(_)));
        if can_stay && (right.regs() - class).is_empty() {
            self.moves(vec![Move::word(AX, left)], right.regs())?;
            self.locked |= AX.regs();
            return self.resolve(right);
        }
        self.locked = Regs::NONE;
        let reg = Arg::Word(self.scratch(class)?);
        self.moves(vec![Move::word(AX, left), Move::word(reg, right)], Regs::NONE)?;
        Some(reg)
    }
}

pub fn with_carry(alu: Alu) -> Alu {
    if alu == Alu::Add { Alu::AddCarry } else { Alu::SubBorrow }
}

/// The operation, or a shorter one that differs only in its flags.
fn with_step(alu: Alu, width: Width, work: Arg, right: Arg) -> Ins {
    match (alu, right.as_number().map(|number| number & width.mask())) {
        (Alu::Add, Some(1)) => Ins::Unary(Unary::Increment, width, work),
        (Alu::Add, Some(number)) if number == width.mask() => {
            Ins::Unary(Unary::Decrement, width, work)
        }
        (Alu::Xor, Some(number)) if number == width.mask() => Ins::Unary(Unary::Not, width, work),
        _ => Ins::Alu(alu, width, work, right),
    }
}
