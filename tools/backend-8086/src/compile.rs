//! Takes each function from optimised form to finished code, callees first, and decides which
//! of them check the stack.
//!
//! A check that passes vouches for [`BUDGET`] bytes below the limit, so most functions need none:
//! only those that recurse, that need much of that budget, or whose callers are unknown.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context as _, Result};

use crate::ir::{Fixed, Function, Op, Width};
use crate::liveness::bits::Signatures;
use crate::lower::Context;
use crate::read::{AtomId, Program};
use crate::x86::{Arg, Call, Ins, Label, Line, Reg, Regs};
use crate::{allocate, frame, peephole};

/// asm/i8086/runtime/runtime.inc has the same number.
const BUDGET: u32 = 256;
/// What a function may take unchecked, with its unchecked callees.
const MAX_UNCHECKED: u32 = 160;
/// The same for hand-written routines and for whatever a pointer leads to.
const UNKNOWN_CALLEE: u32 = 64;
/// What a function takes up to its check. Shared sequences take as much for their own calls.
const CALL_OVERHEAD: u32 = 8;

/// The routine for a function within the budget, and the one that asks for BP bytes more.
pub const STACK_CHECKS: [&str; 2] = ["__check_stack", "__check_stack_for_bp"];

pub type Bodies = BTreeMap<AtomId, Vec<Line>>;

pub fn program(signatures: &Signatures, program: Program, checks: bool) -> Result<Bodies> {
    let mut compiler = Compiler {
        signatures,
        checks,
        waiting: program.functions,
        changes: HashMap::new(),
        unchecked_bytes: HashMap::new(),
        recursive: BTreeSet::new(),
        bodies: Bodies::new(),
    };
    while let Some((id, function)) = compiler.waiting.pop_first() {
        compiler.compile(id, function)?;
    }
    Ok(compiler.bodies)
}

struct Compiler<'a> {
    signatures: &'a Signatures<'a>,
    checks: bool,
    waiting: BTreeMap<AtomId, Function>,
    changes: HashMap<AtomId, Regs>,
    /// The stack that a call to each finished function takes before some check.
    unchecked_bytes: HashMap<AtomId, u32>,
    /// Every cycle of direct calls has one of these.
    recursive: BTreeSet<AtomId>,
    bodies: Bodies,
}

impl Compiler<'_> {
    fn compile(&mut self, id: AtomId, mut function: Function) -> Result<()> {
        let mut callee_bytes = 0;
        for call in function.insts().filter(|inst| inst.op == Op::Call) {
            callee_bytes = callee_bytes.max(self.prepare_callee(call.callee())?);
        }
        let needed = self.signatures.needed(id, &function);
        let context =
            Context { signatures: self.signatures, changes: &self.changes, id, needed: &needed };
        let mut lines = allocate::generate(&context, &mut function);
        peephole::improve(&mut lines);
        let atom = &self.signatures.atoms[id];
        let footprint = frame::build(&mut lines, &function.objects)
            .with_context(|| format!("cannot translate {}", atom.title()))?;

        let bytes = footprint.stack_bytes + CALL_OVERHEAD + callee_bytes;
        let allowed =
            if self.signatures.functions[&id].open { UNKNOWN_CALLEE } else { MAX_UNCHECKED };
        let is_checked = self.checks && (bytes > allowed || self.recursive.contains(&id));
        let mut start = vec![Ins::Label(Label::Symbol(Fixed::symbol(id)))];
        if is_checked {
            start.extend(self.check(bytes)?);
        }
        lines.splice(
            0..0,
            start.into_iter().map(|ins| Line { ins, origin: atom.address, hot: false }),
        );
        self.unchecked_bytes.insert(id, if is_checked { CALL_OVERHEAD } else { bytes });
        self.changes.insert(id, footprint.changes);
        self.bodies.insert(id, lines);
        Ok(())
    }

    /// Compiles it if it can be, and gives the stack that a call takes unchecked.
    fn prepare_callee(&mut self, callee: Option<Fixed>) -> Result<u32> {
        let Some(id) = self.signatures.of(callee).and(callee).and_then(Fixed::atom) else {
            return Ok(UNKNOWN_CALLEE);
        };
        if let Some(function) = self.waiting.remove(&id) {
            self.compile(id, function)?;
        }
        Ok(self.unchecked_bytes.get(&id).copied().unwrap_or_else(|| {
            self.recursive.insert(id);
            CALL_OVERHEAD
        }))
    }

    fn check(&self, bytes: u32) -> Result<Vec<Ins>> {
        let call = |name| {
            let routine = Fixed::symbol(self.signatures.atoms.named(name)?);
            anyhow::Ok(Ins::Call(Call::to(Label::Symbol(routine))))
        };
        if bytes <= BUDGET {
            return Ok(vec![call(STACK_CHECKS[0])?]);
        }
        let (bp, excess) = (Arg::Word(Reg::Bp), Arg::number((bytes - BUDGET) as u16));
        Ok(vec![
            Ins::Push(bp),
            Ins::Mov(Width::Word, bp, excess),
            call(STACK_CHECKS[1])?,
            Ins::Pop(bp),
        ])
    }
}
