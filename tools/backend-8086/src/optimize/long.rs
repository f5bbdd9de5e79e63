//! Joins the halves of 32-bit additions, subtractions and shifts.

use super::clean;
use super::order::{Dependences, REACH};
use crate::ir::{Alu, Condition, Definitions, Function, Inst, Op, Operand, Shift, Width};

/// The longest shift to join. Beyond it, shifting each half by CL is shorter.
const MAX_SHIFT: u16 = 3;

pub fn fuse(function: &mut Function) {
    let (order, definitions) = (Dependences::of(function), Definitions::of(function));
    let uses = function.use_counts();
    for insts in function.blocks.iter_mut().map(|block| &mut block.insts) {
        let mut at = 0;
        while at < insts.len() {
            let is_candidate = matches!(insts[at].op, Op::Carry(..) | Op::Alu(Alu::Or));
            let near = at.saturating_sub(REACH)..insts.len().min(at + REACH);
            let fused = near.filter(|&other| is_candidate && other != at).find_map(|other| {
                let (inst, half) = (&insts[at], &insts[other]);
                Some((other, sum(inst, half).or_else(|| shift(inst, half, &definitions, &uses))?))
            });
            if let Some((other, fused)) = fused {
                replace_both(insts, at.min(other), at.max(other), fused, &order);
            }
            at += 1;
        }
    }
    clean::remove_dead_code(function);
}

/// The whole operation, if `high` takes its carry from `low`.
fn sum(high: &Inst, low: &Inst) -> Option<Inst> {
    let (Op::Carry(alu, test), &[x, y, left, right]) = (high.op, &high.args[..]) else {
        return None;
    };
    let (Op::Alu(low_alu), &[a, b], Width::Word) = (low.op, &low.args[..], test.width) else {
        return None;
    };
    let result = Operand::Value(low.results[0]);
    let below = test.condition == Condition::Below;
    let negated =
        b.as_number().filter(|&number| number != 0).map(|it| Operand::number(it.wrapping_neg()));
    let b = match (alu, low_alu) {
        (Alu::Add, Alu::Add) if below && left == result && (right == a || right == b) => b,
        (Alu::Add, Alu::Add) if !below && left == a && Some(right) == negated => b,
        (Alu::Sub, Alu::Sub) if below && (left, right) == (a, b) => b,
        (Alu::Sub, Alu::Sub) if !below && (a, left, right) == (Operand::ZERO, b, Operand::ONE) => b,
        (Alu::Sub, Alu::Add) if below && left == a && Some(right) == negated => right,
        _ => return None,
    };
    // Each high word probably sits beside its low word.
    let loaded_later = |p: Operand, q: Operand| p.as_value().zip(q.as_value()).map(|(p, q)| p > q);
    let crossed =
        alu == Alu::Add && loaded_later(a, b).zip(loaded_later(x, y)).is_some_and(|(p, q)| p != q);
    let args = if crossed { [a, y, b, x] } else { [a, x, b, y] };
    Some(Inst::new(Op::LongAlu(alu), &args, &[low.results[0], high.results[0]], low.origin))
}

/// The whole shift, if `mixed` takes bits from both words and `plain` shifts the other alone.
fn shift(mixed: &Inst, plain: &Inst, definitions: &Definitions, uses: &[u32]) -> Option<Inst> {
    let (Op::Alu(Alu::Or), Op::Shift(kind)) = (mixed.op, plain.op) else { return None };
    let count = plain.args[1].as_number().filter(|count| (1..=MAX_SHIFT).contains(count))?;
    let parts =
        |up, down| definitions.shift(up, Shift::Left).zip(definitions.shift(down, Shift::Right));
    let ((high, up), (low, down)) =
        parts(mixed.args[0], mixed.args[1]).or_else(|| parts(mixed.args[1], mixed.args[0]))?;
    let (mixed_result, plain_result) = (mixed.results[0], plain.results[0]);
    let results = match kind {
        _ if up + down != 16 || mixed.reads().any(|value| uses[value.index()] > 1) => return None,
        Shift::Left if (plain.args[0], up) == (low, count) => [plain_result, mixed_result],
        Shift::Right | Shift::Signed if (plain.args[0], down) == (high, count) => {
            [mixed_result, plain_result]
        }
        _ => return None,
    };
    Some(Inst::new(Op::LongShift(kind, count as u8), &[low, high], &results, plain.origin))
}

/// Puts `fused` after what it needs, and before whatever between the two depends on the first.
fn replace_both(
    insts: &mut Vec<Inst>,
    first: usize,
    second: usize,
    fused: Inst,
    order: &Dependences,
) {
    let (mut before, mut after) = (Vec::new(), vec![insts[first].clone()]);
    for inst in &insts[first + 1..second] {
        let follows = after.iter().any(|earlier| order.must_follow(inst, earlier));
        if follows { &mut after } else { &mut before }.push(inst.clone());
    }
    if !after.iter().any(|earlier| order.must_follow(&fused, earlier)) {
        after[0] = fused;
        insts.splice(first..=second, before.into_iter().chain(after));
    }
}
