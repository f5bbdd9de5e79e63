//! Lays out a function's 8086 frame, and adds its prologue and epilogue.
//!
//! From the top: arguments, the return address, SI, DI, BP, then locals with the busiest first.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use crate::ir::{Alu, Anchor, Fixed, Object, Width};
use crate::liveness::registers::{Effects, registers};
use crate::peephole::pairs;
use crate::x86::{Arg, Call, Callee, Ins, Line, Mem, Reg, Regs};

const BP: Arg = Arg::Word(Reg::Bp);
const SP: Arg = Arg::Word(Reg::Sp);
const MAX_BYTES: i32 = 0x7F00;

/// What a function does to its caller.
pub struct Footprint {
    pub changes: Regs,
    /// With its return address, but without what its callees take.
    pub stack_bytes: u32,
}

pub fn build(lines: &mut Vec<Line>, objects: &[Object]) -> Result<Footprint> {
    let written = registers(lines.iter().fold(0, |all, line| all | Effects::of(line.ins).writes));
    let returns = lines.iter().any(|line| matches!(line.ins, Ins::Return(..)));
    let mut saved: Vec<_> =
        (written & Regs::INDEX).iter().filter(|_| returns).map(Arg::Word).collect();
    let mut references = Vec::new();
    for line in lines.iter_mut() {
        line.ins.for_each_fixed(|fixed, _| {
            references.extend(Some(*fixed).filter(|it| it.anchor.in_frame()))
        });
    }
    saved.extend(references.first().map(|_| BP));

    let (mut starts, bytes) = arrange(&references, objects);
    ensure!(
        bytes <= MAX_BYTES,
        "its local variables take {bytes} bytes, and the limit is {MAX_BYTES}"
    );
    starts.insert(Anchor::Arguments, 2 * (saved.len() as i32 + 1));
    let offset = |fixed: &Fixed| (starts[&fixed.anchor] as u16).wrapping_add(fixed.offset);
    let bias = best_bias(&references.iter().map(offset).collect::<Vec<_>>(), bytes);
    for line in lines.iter_mut() {
        line.ins.for_each_fixed(|fixed, regs| {
            if let Some(regs) = regs.filter(|_| fixed.anchor.in_frame()) {
                (*fixed, *regs) =
                    (Fixed::number(offset(fixed).wrapping_add(bias)), *regs | Reg::Bp);
            }
        });
    }

    // Only now is it known which spill slots are neighbours.
    pairs::load_together(lines);

    let mut prologue: Vec<_> = saved.iter().map(|&reg| Ins::Push(reg)).collect();
    let mut epilogue = Vec::new();
    prologue.extend(references.first().map(|_| Ins::Mov(Width::Word, BP, SP)));
    match bytes {
        ..=4 => prologue.extend((0..bytes / 2).map(|_| Ins::Push(Arg::Word(Reg::Ax)))),
        _ => prologue.push(Ins::Alu(Alu::Sub, Width::Word, SP, Arg::number(bytes as u16))),
    }
    if bias > 0 {
        prologue.push(Ins::Alu(Alu::Sub, Width::Word, BP, Arg::number(bias)));
        epilogue.push(Ins::Lea(Reg::Sp, Mem { regs: Reg::Bp.into(), fixed: Fixed::number(bias) }));
    } else if bytes > 0 {
        epilogue.push(Ins::Mov(Width::Word, SP, BP));
    }
    epilogue.extend(saved.iter().rev().map(|&reg| Ins::Pop(reg)));

    let stack_bytes = 2 * (1 + saved.len() as u32 + deepest_push(lines)) + bytes as u32;
    *lines = wrap(lines, &prologue, &epilogue);
    Ok(Footprint { changes: written & Regs::SPLIT, stack_bytes })
}

/// Each local's offset from the saved BP, and the bytes that they all take.
fn arrange(references: &[Fixed], objects: &[Object]) -> (FxHashMap<Anchor, i32>, i32) {
    let object = |anchor| match anchor {
        Anchor::Object(index) => objects[usize::from(index)],
        _ => Object { bytes: 2, odd: false, alignment: 2 },
    };
    let mut counts = BTreeMap::new();
    for reference in references.iter().filter(|it| it.anchor != Anchor::Arguments) {
        *counts.entry(reference.anchor).or_insert(0) += 1;
    }
    let mut anchors: Vec<_> = counts.keys().copied().collect();
    anchors.sort_by_key(|anchor| -counts[anchor] * 1024 / (1 + i32::from(object(*anchor).bytes)));
    let (mut starts, mut start) = (FxHashMap::default(), 0);
    for anchor in anchors {
        start -= i32::from(object(anchor).bytes);
        start -= (start & 1) ^ i32::from(object(anchor).odd);
        starts.insert(anchor, start);
    }
    (starts, (1 - start) & !1)
}

/// How far to lower BP so that the most offsets fit a byte.
fn best_bias(offsets: &[u16], bytes: i32) -> u16 {
    let cost = |&bias: &u16| {
        let far = offsets
            .iter()
            .map(|offset| offset.wrapping_add(bias))
            .filter(|&it| it as i8 as u16 != it);
        far.count() + [0, 4, 6][usize::from(bias > 0) + usize::from(bias > 127)]
    };
    (0..bytes.clamp(1, 1024) as u16).step_by(2).min_by_key(cost).unwrap_or(0)
}

/// The most words that the body has on the stack at once.
fn deepest_push(lines: &[Line]) -> u32 {
    let (mut depth, mut deepest, mut left_by_call) = (0, 0, 0);
    for line in lines {
        match line.ins {
            Ins::Push(_) => depth += 1,
            Ins::Pop(_) => depth -= 1,
            Ins::Call(call) => {
                depth -= i32::from(call.popped_words);
                left_by_call = i32::from(call.stack_words - call.popped_words);
            }
            Ins::Alu(Alu::Add, _, SP, _) => depth -= left_by_call,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest as u32
}

/// Also forgets which registers calls and returns use, so that equal code compares equal.
fn wrap(body: &[Line], prologue: &[Ins], epilogue: &[Ins]) -> Vec<Line> {
    let first = Line { hot: false, ..body[0] };
    let mut lines: Vec<_> = prologue.iter().map(|&ins| first.with(ins)).collect();
    for line in body {
        let ins = match line.ins {
            Ins::Call(call) => Ins::Call(Call { reads: Regs::NONE, changes: Regs::NONE, ..call }),
            Ins::Return(words, _) => {
                lines.extend(epilogue.iter().map(|&ins| line.with(ins)));
                if let Some(last) = lines.last_mut().filter(|_| words == 0)
                    && let Ins::Call(Call {
                        callee: Callee::Direct(callee), stack_words: 0, ..
                    }) = last.ins
                {
                    last.ins = Ins::Jump(callee);
                    continue;
                }
                Ins::Return(words, Regs::NONE)
            }
            other => other,
        };
        lines.push(line.with(ins));
    }
    lines
}
