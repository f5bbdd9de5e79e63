//! Shifts, and moving bytes within words.

use super::moves::{Move, Source};
use super::{Class, Lowering};
use crate::ir::{Alu, Operand, Shift, Value, Width};
use crate::x86::{Arg, Ins, Reg, Regs};

const CX: Arg = Arg::Word(Reg::Cx);

impl Lowering<'_> {
    pub(super) fn shift(&mut self, kind: Shift, results: &[Value], args: &[Operand]) -> Option<()> {
        let Some(count) = args[1].as_number() else { return self.shift_by_cl(kind, results, args) };
        let count = usize::from(count.min(16));
        let is_narrow = self.is_narrow(results[0]);
        let costly_cl = self.site.through.has(Reg::Cx) || self.place(results[0]) == Some(CX);
        self.usage.cramped |= costly_cl;
        self.usage.scratch |= if count > 2 { Reg::Cx.into() } else { Regs::NONE };
        // A shift by CL takes four clocks a bit, so loops get more single steps.
        let steps = 2 + usize::from(costly_cl) + usize::from(self.site.hot);
        let byte_steps = steps - 2 + usize::from(is_narrow);
        let work = match kind {
            Shift::Signed if count == 15 => return self.spread_sign(results, args[0]),
            Shift::Signed if count == 8 && !is_narrow => {
                return self.sign_extend(results, args[0], true);
            }
            Shift::Right if count == 15 && steps > 2 => {
                let work = self.begin(results[0], args[0], &[], Class::REGISTER)?;
                self.emit(Ins::Shift(Shift::RotateLeft, Width::Word, work, false));
                self.emit(Ins::Alu(Alu::And, Width::Word, work, Arg::number(1)));
                work
            }
            _ if count <= steps => {
                let work = self.begin(results[0], args[0], &[], Class::ANY)?;
                self.out.extend((0..count).map(|_| Ins::Shift(kind, Width::Word, work, false)));
                work
            }
            _ if (8..=8 + byte_steps).contains(&count) && (kind != Shift::Signed || is_narrow) => {
                let up = kind == Shift::Left;
                let work = self.move_byte(results[0], args[0], !up, up, Class::SPLIT)?;
                let byte = work.half(up)?;
                self.out.extend((8..count).map(|_| Ins::Shift(kind, Width::Byte, byte, false)));
                if up || !is_narrow {
                    self.emit(Ins::Mov(Width::Byte, work.half(!up)?, Arg::ZERO));
                }
                work
            }
            _ => return self.shift_by_cl(kind, results, args),
        };
        self.finish(results, &[work])
    }

    fn shift_by_cl(&mut self, kind: Shift, results: &[Value], args: &[Operand]) -> Option<()> {
        let (word, count) = (self.source(args[0]), self.source(args[1]));
        let work =
            self.workplace(Some(results[0]), word, &[], Class { taken: CX.regs(), ..Class::ANY })?;
        if count != Source::Plain(CX) {
            self.claim(CX.regs());
        }
        self.moves(
            vec![Move::word(work, word), Move { to: CX, from: count, narrow: true }],
            Regs::NONE,
        )?;
        self.emit(Ins::Shift(kind, Width::Word, work, true));
        self.finish(results, &[work])
    }

    fn spread_sign(&mut self, results: &[Value], word: Operand) -> Option<()> {
        let dx = Arg::Word(Reg::Dx);
        self.usage.scratch |= dx.regs();
        if self.source(word) == Source::Plain(Arg::Word(Reg::Ax)) {
            if !self.site.through.has(Reg::Dx) {
                self.emit(Ins::Cwd);
                return self.finish(results, &[dx]);
            }
            self.usage.cramped = true;
        }
        let work = self.begin(results[0], word, &[], Class::REGISTER)?;
        self.emit(Ins::Shift(Shift::Left, Width::Word, work, false));
        self.emit(Ins::Alu(Alu::SubBorrow, Width::Word, work, work));
        self.finish(results, &[work])
    }

    /// Starts a result with one byte of a word.
    fn move_byte(
        &mut self,
        result: Value,
        word: Operand,
        from_high: bool,
        to_high: bool,
        class: Class,
    ) -> Option<Arg> {
        let source = self.source(word);
        let work = self.workplace(Some(result), source, &[], class)?;
        let word = self.resolve(source)?;
        let byte = word.half(from_high).or_else(|| {
            self.load(work.reg()?, word);
            work.half(from_high)
        })?;
        if byte != work.half(to_high)? {
            self.emit(Ins::Mov(Width::Byte, work.half(to_high)?, byte));
        }
        Some(work)
    }

    pub(super) fn sign_extend(
        &mut self,
        results: &[Value],
        word: Operand,
        high: bool,
    ) -> Option<()> {
        let work = self.move_byte(
            results[0],
            word,
            high,
            false,
            Class { regs: Reg::Ax.into(), ..Class::SPLIT },
        )?;
        self.emit(Ins::Cbw);
        self.finish(results, &[work])
    }

    pub(super) fn swap(&mut self, results: &[Value], args: &[Operand]) -> Option<()> {
        let work = self.begin(results[0], args[0], &[], Class::SPLIT)?;
        self.emit(Ins::Exchange(Width::Byte, work.half(false)?, work.half(true)?));
        self.finish(results, &[work])
    }

    pub(super) fn join(
        &mut self,
        high: [bool; 2],
        results: &[Value],
        args: &[Operand],
    ) -> Option<()> {
        let place = self.place(results[0])?;
        let first = usize::from(self.source(args[1]).reads(place));
        let (second, from) = (1 - first, self.source(args[first]));
        let others = &args[second..=second];
        let work = self.workplace(Some(results[0]), from, others, Class::SPLIT)?;
        let class = Class { regs: work.regs(), ..Class::SPLIT };
        self.briefly(|this| {
            this.move_byte(results[0], args[first], high[first], first == 1, class)
        })?;
        self.locked = work.regs() | self.regs_of(others);
        let word = self.resolve(self.source(args[second]))?;
        let byte = self.half(word, high[second])?;
        self.emit(Ins::Mov(Width::Byte, work.half(second == 1)?, byte));
        self.finish(results, &[work])
    }

    pub(super) fn long_shift(
        &mut self,
        kind: Shift,
        count: u8,
        results: &[Value],
        args: &[Operand],
    ) -> Option<()> {
        let [low, high] = self.begin_long(results, args, &[])?;
        let steps = match kind {
            Shift::Left => [(kind, low), (Shift::CarryLeft, high)],
            _ => [(kind, high), (Shift::CarryRight, low)],
        };
        for _ in 0..count {
            self.out.extend(steps.map(|(kind, word)| Ins::Shift(kind, Width::Word, word, false)));
        }
        self.finish(results, &[low, high])
    }
}
