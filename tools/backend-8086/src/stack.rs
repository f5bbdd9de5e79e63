//! Decides which functions check the stack, and refuses a frame that could never fit it.
//!
//! A check that passes vouches for [`BUDGET`] bytes below the limit, so most functions need none:
//! only those that recurse, that need much of that budget, or whose callers are unknown.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use crate::compile::Bodies;
use crate::ir::{Fixed, Width};
use crate::read::{AtomId, Atoms};
use crate::x86::{Arg, Call, Ins, Label, Line, Reg};

/// runtime/runtime.inc has these two numbers as well.
const BUDGET: u32 = 256;
/// The lowest part of the stack, which is left to interrupts, DOS and the BIOS.
const INTERRUPT_BYTES: u32 = 512;
/// What a function may take unchecked, with its unchecked callees.
const MAX_UNCHECKED: u32 = 160;
/// What is allowed for a hand-written routine, and for whatever a pointer leads to.
const UNKNOWN_CALLEE: u32 = 64;
/// What a function takes up to its check. Shared sequences take as much for their own calls.
const CALL_OVERHEAD: u32 = 8;

const CHECK: &str = "__check_stack";
/// Asks for BP bytes beyond the budget.
const CHECK_FOR_BP: &str = "__check_stack_for_bp";
/// These go on to save some registers and BP, and to point BP there, in no more instructions.
const ENTRIES: [(&str, &[Reg]); 2] =
    [("__enter_saving_si", &[Reg::Si]), ("__enter_saving_si_di", &[Reg::Si, Reg::Di])];
pub const CHECKS: [&str; 4] = [CHECK, CHECK_FOR_BP, ENTRIES[0].0, ENTRIES[1].0];

/// The bytes that the routine `name` leaves pushed, if it is a check that starts a frame.
pub fn left_by(name: &str) -> Option<u16> {
    ENTRIES.iter().find(|entry| entry.0 == name).map(|(_, saved)| 2 * (saved.len() as u16 + 1))
}

/// The functions that must check, each with the bytes to ask for. `detour` gives what one of a
/// function's calls takes on its way through other segments.
pub fn plan(bodies: &Bodies, detour: &dyn Fn(AtomId, Call) -> u32) -> BTreeMap<AtomId, u32> {
    let mut planner = Planner { bodies, detour, needs: FxHashMap::default() };
    bodies.keys().filter_map(|&id| Some((id, planner.check_of(id)?))).collect()
}

struct Planner<'a> {
    bodies: &'a Bodies,
    detour: &'a dyn Fn(AtomId, Call) -> u32,
    needs: FxHashMap<AtomId, u32>,
}

impl Planner<'_> {
    fn check_of(&mut self, id: AtomId) -> Option<u32> {
        let (body, bytes) = (&self.bodies[&id], self.need(id));
        let allowed = if body.is_open { UNKNOWN_CALLEE } else { MAX_UNCHECKED };
        (bytes > allowed || body.is_recursive).then_some(bytes)
    }

    /// What a function and its callees take before one of those checks.
    fn need(&mut self, id: AtomId) -> u32 {
        if let Some(&bytes) = self.needs.get(&id) {
            return bytes;
        }
        let (body, mut deepest) = (&self.bodies[&id], 0);
        for call in body.lines.iter().filter_map(|line| line.ins.as_call()) {
            let callee = match call.atom().filter(|callee| self.bodies.contains_key(callee)) {
                None => UNKNOWN_CALLEE,
                Some(callee) if self.bodies[&callee].is_recursive => CALL_OVERHEAD,
                Some(callee) if self.check_of(callee).is_some() => CALL_OVERHEAD,
                Some(callee) => self.need(callee),
            };
            deepest = deepest.max(callee + (self.detour)(id, call));
        }
        let bytes = body.frame_bytes + CALL_OVERHEAD + deepest;
        self.needs.insert(id, bytes);
        bytes
    }
}

/// Puts a check for `bytes` after the label that `lines` begin with.
pub fn insert_check(atoms: &Atoms, lines: &mut Vec<Line>, bytes: u32) -> Result<()> {
    let (check, replaced) = check(atoms, &lines[1..], bytes)?;
    let label = lines[0];
    lines.splice(1..1 + replaced, check.into_iter().map(|ins| label.with(ins)));
    Ok(())
}

/// The instructions of a check, and how many of the first `lines` they take over.
fn check(atoms: &Atoms, lines: &[Line], bytes: u32) -> Result<(Vec<Ins>, usize)> {
    let call = |name| anyhow::Ok(Call::to(Label::Symbol(Fixed::symbol(atoms.named(name)?))));
    let bp = Arg::Word(Reg::Bp);
    if bytes > BUDGET {
        let excess = Ins::Mov(Width::Word, bp, Arg::number((bytes - BUDGET) as u16));
        return Ok((vec![Ins::Push(bp), excess, Ins::Call(call(CHECK_FOR_BP)?), Ins::Pop(bp)], 0));
    }
    for (name, saved) in ENTRIES {
        let pushes = saved.iter().map(|&reg| Ins::Push(Arg::Word(reg)));
        let frame = [Ins::Push(bp), Ins::Mov(Width::Word, bp, Arg::Word(Reg::Sp))];
        let count = saved.len() + frame.len();
        if pushes.chain(frame).eq(lines.iter().take(count).map(|line| line.ins)) {
            // It works on the stack, so no other return address may lie there.
            return Ok((vec![Ins::Call(Call { stack_words: u16::MAX, ..call(name)? })], count));
        }
    }
    Ok((vec![Ins::Call(call(CHECK)?)], 0))
}

/// Refuses the functions that would overflow a stack of `stack_bytes` even if it were empty.
pub fn refuse_large_frames(atoms: &Atoms, bodies: &Bodies, stack_bytes: u32) -> Result<()> {
    let room = stack_bytes.saturating_sub(INTERRUPT_BYTES + CALL_OVERHEAD);
    let frames = bodies.iter().filter(|(_, body)| body.frame_bytes > room);
    let frames: Vec<_> = frames.map(|(&id, body)| (atoms[id].title(), body.frame_bytes)).collect();
    ensure!(frames.is_empty(), crate::Overflow::Stack { frames, room });
    Ok(())
}
