//! Moves instructions down to where their results are needed, so that fewer values are alive.
//!
//! Machine code does not show which accesses were volatile. So those outside the function's own
//! frame never pass each other, except that one instruction may read its operands in any order.

use crate::ir::{Address, Alu, Function, Inst, Op, Operand, Value, Width};

/// How many instructions one may move past, which keeps huge blocks quick to compile.
pub const REACH: usize = 96;

/// Decides which instructions must keep their order.
pub struct Dependences {
    /// The function's arguments. They cannot point into its frame, which
    /// did not exist when they were made.
    arguments: Vec<Value>,
}

impl Dependences {
    pub fn of(function: &Function) -> Self {
        Self { arguments: function.blocks[0].insts[0].results.clone() }
    }

    pub fn must_follow(&self, later: &Inst, earlier: &Inst) -> bool {
        later.reads().any(|value| earlier.results.contains(&value)) || self.conflict(later, earlier)
    }

    fn conflict(&self, a: &Inst, b: &Inst) -> bool {
        let touches_memory = |inst: &Inst| inst.op == Op::Call || accesses(inst).next().is_some();
        if a.op == Op::Call || b.op == Op::Call {
            return touches_memory(a) && touches_memory(b);
        }
        accesses(a).any(|a| accesses(b).any(|b| self.accesses_conflict(a, b)))
    }

    fn accesses_conflict(&self, a: Access, b: Access) -> bool {
        let (local, other) = if a.at.fixed.anchor.in_frame() { (a, b) } else { (b, a) };
        let anchor = other.at.fixed.anchor;
        if !local.at.fixed.anchor.in_frame() {
            return true;
        }
        let may_overlap = match other.at.terms {
            _ if anchor == local.at.fixed.anchor && a.at.terms == b.at.terms => {
                let distance = b.at.fixed.offset.wrapping_sub(a.at.fixed.offset);
                distance < a.bytes || distance.wrapping_neg() < b.bytes
            }
            [None, None] => anchor == local.at.fixed.anchor || local.at.terms != [None; 2],
            [Some(pointer), None] if other.at.fixed.as_number().is_some() => {
                !self.arguments.contains(&pointer)
            }
            _ => true,
        };
        may_overlap && (a.writes || b.writes)
    }
}

#[derive(Clone, Copy)]
struct Access {
    at: Address,
    bytes: u16,
    writes: bool,
}

fn accesses(inst: &Inst) -> impl Iterator<Item = Access> {
    inst.args.iter().enumerate().filter_map(|(index, &arg)| {
        let Operand::Memory(at) = arg else { return None };
        let (bytes, writes) = match inst.op {
            Op::Load(width) => (width.bytes(), false),
            Op::Store(width) | Op::Modify(_, width) => (width.bytes(), index == 0),
            _ => (2, false),
        };
        Some(Access { at, bytes, writes })
    })
}

/// Moves instructions down to their readers, and makes a load an operand of its only reader.
/// That may read a word where a byte was loaded, if the rest is not `needed`.
pub fn sink_and_fold(function: &mut Function, needed: &[u16]) {
    let (order, uses) = (Dependences::of(function), function.use_counts());
    for insts in function.blocks.iter_mut().map(|block| &mut block.insts) {
        for at in (0..insts.len()).rev() {
            let inst = &insts[at];
            let [result] = inst.results[..] else { continue };
            if inst.op.has_effect() || inst.reads().count() > 1 && !matches!(inst.op, Op::Load(_)) {
                continue;
            }
            // A branch can use the flags of what comes just before it.
            let exit = &insts[insts.len() - 1];
            let is_tested = |later: &Inst| matches!((later.op, &exit.args[..]), (Op::Alu(_), &[word, Operand::ZERO]) if word == later.results[0].into());
            let blocks = |later: &Inst| {
                later.op.ends_block() || is_tested(later) || order.must_follow(later, inst)
            };
            let Some(distance) = insts[at + 1..].iter().take(REACH).position(blocks) else {
                continue;
            };
            let stop = at + 1 + distance;
            let is_word = inst.op == Op::Load(Width::Word);
            let folds = uses[result.index()] == 1
                && (is_word || inst.op == Op::Load(Width::Byte) && needed[result.index()] <= 0xFF)
                && !matches!(insts[stop].op, Op::Carry(..));
            match insts[stop].args.iter().position(|&arg| arg == result.into()) {
                Some(index) if folds => {
                    insts[stop].args[index] = insts[at].args[0];
                    insts.remove(at);
                }
                _ => insts[at..stop].rotate_left(1),
            }
        }
        modify_in_place(insts, &uses);
    }
}

fn modify_in_place(insts: &mut Vec<Inst>, uses: &[u32]) {
    for at in (1..insts.len()).rev() {
        let (change, store) = (&insts[at - 1], &insts[at]);
        let (Op::Alu(alu), Op::Store(width)) = (change.op, store.op) else { continue };
        let (result, target) = (change.results[0], store.args[0]);
        let other = match change.args[..] {
            _ if store.args[1] != result.into() || uses[result.index()] != 1 => continue,
            [left, right] if left == target => right,
            [left, right] if right == target && alu != Alu::Sub => left,
            _ => continue,
        };
        insts[at - 1] = Inst::new(Op::Modify(alu, width), &[target, other], &[], store.origin);
        insts.remove(at);
    }
}
