//! The part of the algebra that concerns tests.
//!
//! LLVM compares 32-bit numbers by copying the status register after each of three comparisons,
//! and choosing between the copies. These rules turn that back into one test.

use super::algebra::Rewriter;
use crate::ir::{Alu, Condition, Op, Operand, Order, Shift, Test, Width};

/// The words in a test are limited, because all of them are alive at once.
const MAX_WORDS: usize = 8;

/// A test with its pairs.
pub type Comparison = (Test, Vec<Operand>);

pub fn swap_sides((test, mut pairs): Comparison) -> Comparison {
    pairs.chunks_mut(2).for_each(|pair| pair.swap(0, 1));
    (Test { condition: test.condition.swapped(), ..test }, pairs)
}

fn evaluate(test: Test, left: u16, right: u16) -> bool {
    let signed = test.condition.order().is_some_and(|order| order.signed);
    let extend = |number: u16| match (test.width, signed) {
        (Width::Byte, true) => i32::from(number as i8),
        (Width::Word, true) => i32::from(number as i16),
        (width, false) => i32::from(number & width.mask()),
    };
    let (left, right) = (extend(left), extend(right));
    match test.condition.order() {
        None => (left == right) == (test.condition == Condition::Equal),
        Some(order) if left == right => !order.strict,
        Some(order) => (left < right) == order.less,
    }
}

impl Rewriter<'_> {
    fn as_comparison(&self, truth: Operand) -> Option<Comparison> {
        match self.definitions.get(truth)? {
            (Op::Set(test), pairs) => Some((test, pairs.into())),
            _ => None,
        }
    }

    /// A test that means the same, or its outcome if that is certain. A `choice` branches or
    /// selects, and so gains more from looking through a truth value.
    pub fn simpler_test(
        &self,
        test: Test,
        pairs: &[Operand],
        choice: bool,
    ) -> Result<Comparison, bool> {
        let equality = test.condition.order().is_none();
        if equality && test.width == Width::Word {
            let split: Vec<_> = pairs.chunks(2).flat_map(|pair| self.differences(pair)).collect();
            if split != pairs && split.len() <= 2 * MAX_WORDS {
                return self.simpler_test(test, &split, choice);
            }
        }
        let &[left, right] = pairs else { return Ok((test, pairs.into())) };
        let mask = test.width.mask();
        match (left.as_number(), right.as_number()) {
            (Some(left), Some(right)) => return Err(evaluate(test, left, right)),
            (Some(_), None) => {
                let (test, pairs) = swap_sides((test, pairs.into()));
                return self.simpler_test(test, &pairs, choice);
            }
            (None, Some(number)) if equality && number & mask <= 1 => {
                let wanted = (test.condition == Condition::Equal) == (number & mask == 1);
                if let Some((inner, pairs)) = self.as_comparison(left)
                    && self.uses(left)
                        <= if !choice {
                            1
                        } else if pairs.len() == 2 {
                            8
                        } else {
                            4
                        }
                {
                    return Ok((if wanted { inner } else { inner.inverse() }, pairs));
                }
                if let Some((Op::Alu(Alu::Xor), &[inner, Operand::ONE])) = self.sole(left) {
                    return self.simpler_test(test, &[inner, Operand::number(number ^ 1)], choice);
                }
                // Testing for zero is shorter, and can take in the AND that left one bit.
                if choice && number & mask == 1 && self.possible.bits(left) & mask <= 1 {
                    return Ok((test.inverse(), vec![left, Operand::ZERO]));
                }
            }
            _ => {}
        }
        Ok((test, pairs.into()))
    }

    /// Splits `(a ^ b) | (c ^ d) == 0` into its pairs.
    fn differences(&self, pair: &[Operand]) -> Vec<Operand> {
        match self.sole(pair[0]).filter(|_| pair[1] == Operand::ZERO) {
            Some((Op::Alu(Alu::Or), &[a, b])) => {
                [a, b].iter().flat_map(|&part| self.differences(&[part, Operand::ZERO])).collect()
            }
            Some((Op::Alu(Alu::Xor), &[a, b])) if self.possible.bits(pair[0]) > 1 => vec![a, b],
            _ => pair.into(),
        }
    }

    /// A test of a value that is already 0 or 1, or of a sign.
    pub fn set_of_bit(&mut self, test: Test, pairs: &[Operand]) -> Option<Operand> {
        let &[left, Operand::ZERO] = pairs else { return None };
        match test.condition {
            Condition::NotEqual if self.possible.bits(left) <= 1 => Some(left),
            Condition::Equal if self.possible.bits(left) <= 1 => {
                Some(self.make(Op::Alu(Alu::Xor), &[left, Operand::ONE]))
            }
            Condition::Less if test.width == Width::Word && !self.makes_selects => {
                Some(self.make(Op::Shift(Shift::Right), &[left, Operand::number(15)]))
            }
            _ => None,
        }
    }

    /// Makes `&` and `|` of tests into selects, which later become branches.
    pub fn logic_of_truths(&mut self, alu: Alu, left: Operand, right: Operand) -> Option<Operand> {
        if !self.makes_selects || self.possible.bits(left) | self.possible.bits(right) > 1 {
            return None;
        }
        let with = |truth, other| {
            Some((self.as_comparison(truth).filter(|_| self.uses(truth) <= 1)?, other))
        };
        let ((test, pairs), other) = with(left, right).or_else(|| with(right, left))?;
        let arms = match alu {
            Alu::And => [other, Operand::ZERO],
            Alu::Or => [Operand::ONE, other],
            _ => return None,
        };
        Some(self.make(Op::Select(test), &[&arms[..], &pairs].concat()))
    }

    pub fn select(&mut self, test: Test, args: &[Operand]) -> Option<Operand> {
        let (yes, no, pairs) = (args[0], args[1], &args[2..]);
        match self.simpler_test(test, pairs, true) {
            Err(truth) => return Some(if truth { yes } else { no }),
            Ok((new, new_pairs)) if (new, &new_pairs[..]) != (test, pairs) => {
                return Some(self.make(Op::Select(new), &[&args[..2], &new_pairs].concat()));
            }
            Ok(_) => {}
        }
        // Within an arm the test's own outcome is known.
        let known = |arm, outcome: bool| match self.as_comparison(arm) {
            Some((own, own_pairs))
                if own_pairs == pairs && [test, test.inverse()].contains(&own) =>
            {
                Operand::number(((own == test) == outcome).into())
            }
            _ => arm,
        };
        let arms = [known(yes, true), known(no, false)];
        if arms != [yes, no] {
            return Some(self.make(Op::Select(test), &[&arms, pairs].concat()));
        }
        let (test, pairs) = match (yes, no) {
            _ if yes == no || no == Operand::Undefined => return Some(yes),
            (Operand::Undefined, _) => return Some(no),
            (Operand::ONE, Operand::ZERO) => (test, pairs.into()),
            (Operand::ZERO, Operand::ONE) => (test.inverse(), pairs.into()),
            _ if test == Test::word(Condition::Equal) => self.long_comparison(pairs, yes, no)?,
            _ if test == Test::word(Condition::NotEqual) => self.long_comparison(pairs, no, yes)?,
            _ => return None,
        };
        Some(self.make(Op::Set(test), &pairs))
    }

    /// Joins "`low` if the `high` pairs are equal, and else `otherwise`" into one comparison.
    fn long_comparison(
        &self,
        high: &[Operand],
        low: Operand,
        otherwise: Operand,
    ) -> Option<Comparison> {
        let (order, mut pairs) = self.order_if_unequal(high, otherwise)?;
        let (mut test, mut low_pairs) = self.as_comparison(low)?;
        if low_pairs.chunks(2).all(|pair| pair[1] == Operand::ZERO)
            && test.condition.order().is_none()
        {
            let is_zero = test.condition == Condition::Equal;
            test.condition = if is_zero { Condition::BelowOrEqual } else { Condition::Above };
        }
        let low_order =
            test.condition.order().filter(|it| !it.signed && test.width == Width::Word)?;
        if low_order.less != order.less {
            low_pairs = swap_sides((test, low_pairs)).1;
        }
        pairs.extend(low_pairs);
        let condition = Order { strict: low_order.strict, ..order }.condition();
        (pairs.len() <= 2 * MAX_WORDS).then_some((Test::word(condition), pairs))
    }

    /// What `truth` says about the order of `pairs`, given that they differ.
    fn order_if_unequal(&self, pairs: &[Operand], truth: Operand) -> Option<(Order, Vec<Operand>)> {
        if let Some(truth @ 0..=1) = truth.as_number() {
            let against_zero = pairs.chunks(2).all(|pair| pair[1] == Operand::ZERO);
            let order = Order { signed: false, less: truth == 0, strict: true };
            return against_zero.then(|| (order, pairs.into()));
        }
        let (test, own) = self.as_comparison(truth)?;
        if own == pairs && test.width == Width::Word && test.condition.order().is_none() {
            return self.order_if_unequal(
                pairs,
                Operand::number((test.condition == Condition::NotEqual).into()),
            );
        }
        let order = test.condition.order().filter(|_| test.width == Width::Word)?;
        let among = |pair: &[Operand], all: &[Operand]| {
            all.chunks(2).any(|other| other == pair || other == [pair[1], pair[0]])
        };
        if own.chunks(2).all(|pair| among(pair, pairs))
            && pairs.chunks(2).all(|pair| among(pair, &own))
        {
            return Some((order, own));
        }
        // LLVM writes `x > k` as `x >= k + 1`.
        let (&[left, right], &[own_left, limit]) = (pairs, &own[..]) else { return None };
        let top = if order.signed { 0x7FFF } else { 0xFFFF };
        let next = right.as_number().filter(|&number| number != top)?.wrapping_add(1);
        let matches =
            own_left == left && limit == Operand::number(next) && order.less == order.strict;
        matches.then(|| (order, pairs.into()))
    }
}
