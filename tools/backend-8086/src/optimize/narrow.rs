//! Drops work on bits that nothing needs, such as clearing a byte's upper half.

use super::clean;
use crate::ir::{Alu, Condition, Definitions, Function, Inst, Op, Operand, Shift, Test, Width};
use crate::liveness::bits::Signatures;
use crate::read::AtomId;

pub fn drop_unneeded_bits(signatures: &Signatures, id: AtomId, function: &mut Function) {
    let needed = signatures.needed(id, function);
    let mut replacements = vec![None; function.value_count];
    let definitions = Definitions::of(function);
    for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        if matches!(inst.op, Op::Call | Op::Return | Op::LongMultiply) {
            for index in 0..inst.args.len() {
                if signatures.of_argument(id, inst, index, &needed) == 0 {
                    inst.args[index] = Operand::Undefined;
                }
            }
        }
        if let [result] = inst.results[..] {
            let bits = needed[result.index()];
            replacements[result.index()] = equivalent(inst, bits, &definitions);
            if inst.op == Op::Swap && bits <= 0xFF {
                inst.op = Op::Shift(Shift::Right);
                inst.args.push(Operand::number(8));
            }
        }
    }
    for (replacement, _) in replacements.iter_mut().zip(&needed).filter(|(_, bits)| **bits == 0) {
        *replacement = Some(Operand::Undefined);
    }
    function.substitute(&replacements);
    clean::all(function);
}

/// An operand that has the same `bits` as the result.
fn equivalent(inst: &Inst, bits: u16, definitions: &Definitions) -> Option<Operand> {
    let constant = inst.args.get(1).and_then(|arg| arg.as_number());
    let unchanged = match inst.op {
        Op::Alu(Alu::And) => bits & !constant? == 0,
        Op::Alu(Alu::Or | Alu::Xor) => bits & constant? == 0,
        Op::SignExtend => bits <= 0xFF,
        Op::Status => bits & 2 == 0,
        Op::Select(test) => return unguarded_shift(test, &inst.args, bits, definitions),
        _ => false,
    };
    unchanged.then(|| inst.args[0])
}

/// LLVM skips its shifting loop when the count is zero, which the 8086 needs no help with.
fn unguarded_shift(
    test: Test,
    args: &[Operand],
    bits: u16,
    definitions: &Definitions,
) -> Option<Operand> {
    let (plain, shifted, count) = match (test.condition, args) {
        (Condition::Equal, &[plain, shifted, count, Operand::ZERO]) => (plain, shifted, count),
        (Condition::NotEqual, &[shifted, plain, count, Operand::ZERO]) => (plain, shifted, count),
        _ => return None,
    };
    let (Op::Shift(_), &[word, own_count]) = definitions.get(shifted)? else { return None };
    let unextended = |word| match definitions.get(word) {
        Some((Op::SignExtend, &[inner])) if bits <= 0xFF => inner,
        Some((Op::Alu(Alu::And), &[inner, mask]))
            if bits <= 0xFF && mask == Operand::number(0xFF) =>
        {
            inner
        }
        _ => word,
    };
    let same_word = word == plain || unextended(word) == plain;
    (test.width == Width::Byte && own_count == count && same_word).then_some(shifted)
}
