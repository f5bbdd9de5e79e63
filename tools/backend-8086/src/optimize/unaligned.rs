//! Joins accesses to neighbouring bytes. The MSP430 cannot reach a word at an odd address.

use super::clean;
use super::order::Dependences;
use crate::ir::{Address, Definitions, Function, Inst, Op, Operand, Shift, Width};

/// How many instructions apart two stores may be, and still be joined.
const REACH: usize = 24;

pub fn merge(function: &mut Function) {
    let (order, definitions) = (Dependences::of(function), Definitions::of(function));
    let uses = function.use_counts();
    for insts in function.blocks.iter_mut().map(|block| &mut block.insts) {
        for at in (0..insts.len()).rev() {
            merge_loads(insts, at, &uses);
            merge_stores(insts, at, &definitions, &order);
        }
    }
    clean::remove_dead_code(function);
}

fn is_next_byte(low: &Inst, high: &Inst) -> bool {
    let Operand::Memory(at) = low.args[0] else { return false };
    high.args[0] == Operand::Memory(Address { fixed: at.fixed.plus(1), ..at })
}

fn merge_loads(insts: &mut [Inst], join: usize, uses: &[u32]) -> Option<()> {
    (insts[join].op == Op::Join([false; 2])).then_some(())?;
    let load = |side: usize| {
        let value = insts[join].args[side].as_value().filter(|value| uses[value.index()] == 1)?;
        insts[..join]
            .iter()
            .rposition(|inst| inst.op == Op::Load(Width::Byte) && inst.results == [value])
    };
    let (low, high) = (load(0)?, load(1)?);
    let (first, last) = (low.min(high), low.max(high));
    if is_next_byte(&insts[low], &insts[high])
        && !insts[first..last].iter().any(|it| it.op.has_effect())
    {
        let word = Inst::new(
            Op::Load(Width::Word),
            &insts[low].args,
            &insts[join].results,
            insts[low].origin,
        );
        // The join now makes the value that the load made, which nothing reads.
        insts[join].results = std::mem::replace(&mut insts[last], word).results;
    }
    Some(())
}

fn merge_stores(
    insts: &mut Vec<Inst>,
    first: usize,
    definitions: &Definitions,
    order: &Dependences,
) -> Option<()> {
    let is_byte_store = |inst: &Inst| inst.op == Op::Store(Width::Byte);
    let earlier = Some(&insts[first]).filter(|inst| is_byte_store(inst))?;
    let word = |low: &Inst, high: &Inst| {
        is_next_byte(low, high).then_some(())?;
        let (byte, upper) = (low.args[1], high.args[1]);
        let word = match byte.as_number().zip(upper.as_number()) {
            Some((low, high)) => Operand::number(low & 0xFF | high << 8),
            None => {
                Some(byte).filter(|_| definitions.shift(upper, Shift::Right) == Some((byte, 8)))?
            }
        };
        Some(Inst::new(Op::Store(Width::Word), &[low.args[0], word], &[], low.origin))
    };
    for (second, later) in insts.iter().enumerate().skip(first + 1).take(REACH) {
        if is_byte_store(later)
            && let Some(merged) = word(earlier, later).or_else(|| word(later, earlier))
        {
            insts[second] = merged;
            insts.remove(first);
            break;
        }
        if order.must_follow(later, earlier) {
            break;
        }
    }
    Some(())
}
