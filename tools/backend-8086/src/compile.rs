//! Takes each function from optimised form to finished code, callees first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use anyhow::{Context as _, Result};
use rustc_hash::FxHashMap;

use crate::inspect::{Inspector, Pass};
use crate::ir::{Fixed, Function};
use crate::liveness::bits::Signatures;
use crate::lower::Context;
use crate::read::{AtomId, Program};
use crate::x86::{Ins, Label, Line, Regs};
use crate::{allocate, frame, parallel, peephole};

pub type Bodies = BTreeMap<AtomId, Body>;

/// A compiled function.
#[derive(Clone)]
pub struct Body {
    /// The function's label, and then its code.
    pub lines: Vec<Line>,
    /// The stack that it takes, with its return address but without its callees.
    pub frame_bytes: u32,
    /// How many words of arguments it reads from the stack, if that is known.
    pub argument_words: Option<u16>,
    /// Whether it has callers other than direct ones in Rust.
    pub is_open: bool,
    /// Every cycle of direct calls has a function with this set.
    pub is_recursive: bool,
}

impl Body {
    pub fn returns(&self) -> bool {
        self.lines.iter().any(|it| matches!(it.ins, Ins::Return(..) | Ins::Jump(Label::Symbol(_))))
    }

    /// Takes on the duties of a function with the same code.
    pub fn stand_in_for(&mut self, twin: &Self) {
        self.argument_words = self.argument_words.zip(twin.argument_words).map(|(a, b)| a.max(b));
        self.is_open |= twin.is_open;
        self.is_recursive |= twin.is_recursive;
    }
}

pub fn program(signatures: &Signatures, program: Program, inspector: &Inspector) -> Result<Bodies> {
    let plan = Plan::of(&program.functions);
    let job = |(id, function)| (id, Job { function, finished: OnceLock::new() });
    let jobs = program.functions.into_iter().map(job).collect();
    let compiler = Compiler { signatures, inspector, plan, jobs };
    // Functions of one height do not wait for each other, and the longest should start first.
    let mut order: Vec<_> = compiler.jobs.keys().copied().collect();
    order.sort_by_cached_key(|id| {
        (compiler.plan.heights[id], Reverse(compiler.jobs[id].function.insts().count()))
    });
    parallel::map(order, |id| _ = compiler.finished(id));
    let body = |(id, job): (AtomId, Job)| {
        let finished = job.finished.into_inner().context("a function was left out")?;
        Ok((id, finished?.body))
    };
    compiler.jobs.into_iter().map(body).collect()
}

/// The order of compiling, which does not depend on how threads share the work.
#[derive(Default)]
struct Plan {
    /// The callees that are finished before each function.
    earlier: FxHashMap<AtomId, BTreeSet<AtomId>>,
    /// The longest chain of those below each function.
    heights: FxHashMap<AtomId, u32>,
    /// Every cycle of direct calls has one of these.
    recursive: BTreeSet<AtomId>,
}

impl Plan {
    fn of(functions: &BTreeMap<AtomId, Function>) -> Self {
        let mut plan = Self::default();
        functions.keys().for_each(|&id| plan.visit(functions, id));
        plan
    }

    fn visit(&mut self, functions: &BTreeMap<AtomId, Function>, id: AtomId) {
        if self.earlier.contains_key(&id) {
            return;
        }
        self.earlier.insert(id, BTreeSet::new());
        let (mut earlier, mut height) = (BTreeSet::new(), 0);
        let callees = functions[&id].insts().filter_map(|inst| inst.callee()?.atom());
        for callee in callees.filter(|callee| functions.contains_key(callee)) {
            self.visit(functions, callee);
            match self.heights.get(&callee) {
                Some(below) => {
                    height = height.max(below + 1);
                    earlier.insert(callee);
                }
                None => _ = self.recursive.insert(callee),
            }
        }
        self.earlier.insert(id, earlier);
        self.heights.insert(id, height);
    }
}

struct Job {
    function: Function,
    finished: OnceLock<Result<Finished>>,
}

struct Finished {
    body: Body,
    changes: Regs,
}

struct Compiler<'a> {
    signatures: &'a Signatures<'a>,
    inspector: &'a Inspector<'a>,
    plan: Plan,
    jobs: BTreeMap<AtomId, Job>,
}

impl Compiler<'_> {
    /// Compiles it, or waits for the thread that does. A failure stays in its job.
    fn finished(&self, id: AtomId) -> Option<&Finished> {
        self.jobs[&id].finished.get_or_init(|| self.compile(id)).as_ref().ok()
    }

    fn compile(&self, id: AtomId) -> Result<Finished> {
        let mut function = self.jobs[&id].function.clone();
        let changes_of = |&callee: &AtomId| Some((callee, self.finished(callee)?.changes));
        let changes = self.plan.earlier[&id].iter().filter_map(changes_of).collect();
        let needed = self.signatures.needed(id, &function);
        let context =
            Context { signatures: self.signatures, changes: &changes, id, needed: &needed };
        let mut lines = allocate::generate(&context, &mut function, self.inspector)?;
        peephole::improve(&mut lines);
        self.inspector.code(Pass::Peephole, id, &lines);
        let atom = &self.signatures.atoms[id];
        let footprint = frame::build(&mut lines, &function.objects)
            .with_context(|| format!("cannot translate {}", atom.title()))?;

        let label = Ins::Label(Label::Symbol(Fixed::symbol(id)));
        lines.insert(0, Line { ins: label, origin: atom.address, hot: false });
        self.inspector.code(Pass::Frame, id, &lines);
        let signature = &self.signatures.functions[&id];
        let body = Body {
            lines,
            frame_bytes: footprint.stack_bytes,
            argument_words: (!signature.takes_all).then(|| signature.stack_words() as u16),
            is_open: signature.open,
            is_recursive: self.plan.recursive.contains(&id),
        };
        Ok(Finished { body, changes: footprint.changes })
    }
}
