//! Fills the segments, and writes the code by which calls pass between them.
//!
//! | Kind | Lies | Does |
//! |---|---|---|
//! | Gate | beside the callee | Takes a far call, and makes the near one. The root's gates also make other segments' calls through pointers. |
//! | Thunk | beside the caller | Takes a near call or jump, and makes the far one. A pointer to a function outside the root points at one. |
//! | Exit | beside the caller | Notes its segment for a crash report, and jumps to a routine that never returns. |
//!
//! Gates and thunks put a return address between the callee and its stack arguments, so they push
//! those again.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeFrom;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::copies::is_final;
use super::{LargeProgram, ROOT};
use crate::ir::{Alu, Fixed, Width};
use crate::read::AtomId;
use crate::x86::{Arg, Call, Callee, Ins, Label, Line, Mem, Reg, Regs};

/// The word in which an exit notes its segment, in paragraphs after the root.
pub const CALLING_SEGMENT: &str = "__calling_segment";

const BP: Arg = Arg::Word(Reg::Bp);
const SP: Arg = Arg::Word(Reg::Sp);

/// What goes into one segment.
#[derive(Default)]
pub struct Contents {
    pub routines: Vec<AtomId>,
    pub functions: Vec<Vec<Line>>,
    /// The copies, thunks and exits that it has been given.
    stand_ins: BTreeSet<Fixed>,
}

pub(super) struct Gates<'a> {
    program: &'a LargeProgram<'a>,
    /// The segments of each function's pieces, the first piece's first. Copies are not here.
    spread: &'a BTreeMap<AtomId, Vec<usize>>,
    segments: Vec<Contents>,
    /// The far label of the gate that makes each call.
    gates: FxHashMap<Call, u32>,
    far_labels: RangeFrom<u32>,
    /// The functions that are yet to be copied, each with its segment.
    wanted: Vec<(usize, AtomId)>,
    calling_segment: Mem,
}

impl<'a> Gates<'a> {
    pub fn new(
        program: &'a LargeProgram,
        spread: &'a BTreeMap<AtomId, Vec<usize>>,
        far_labels: RangeFrom<u32>,
    ) -> Result<Self> {
        let last = spread.values().flatten().copied().max().unwrap_or(ROOT);
        let mut segments: Vec<_> = (0..=last).map(|_| Contents::default()).collect();
        segments[ROOT].routines.clone_from(&program.routines);
        let calling_segment = Mem::at(Fixed::symbol(program.atoms.named(CALLING_SEGMENT)?));
        let (gates, wanted) = Default::default();
        Ok(Self { program, spread, segments, gates, far_labels, wanted, calling_segment })
    }

    /// The most that thunks and gates can put on the stack for one of a function's calls.
    pub fn stack_bytes(&self, caller: AtomId, call: Call) -> u32 {
        let pushed_again =
            if call.stack_words > 0 { 2 + 2 * u32::from(call.stack_words) } else { 0 };
        let crossing = 6 + pushed_again;
        let mut places = self.spread.get(&caller).into_iter().flatten();
        match call.atom() {
            None => 2 * crossing + pushed_again,
            Some(id) if self.program.copied.contains(&id) => 0,
            Some(id) if places.all(|&place| place == self.home(id)) => 0,
            Some(_) => crossing,
        }
    }

    /// Adds translated code to a segment, with all that its calls need.
    pub fn add(&mut self, place: usize, mut lines: Vec<Line>) {
        for line in &mut lines {
            let Some(call) = line.ins.as_call() else { continue };
            let Callee::Direct(Label::Symbol(symbol)) = call.callee else {
                if place != ROOT {
                    line.ins = Ins::Call(self.through_gate(call));
                }
                continue;
            };
            let Some(id) = symbol.atom() else { continue };
            // Calls that never return are many and cold, and a near one is two bytes shorter.
            let prefers_thunk = !matches!(line.ins, Ins::Call(_))
                || !self.program.returns(id) && call.stack_words == 0;
            if prefers_thunk || self.needs_no_gate(place, id) {
                self.make_near(place, symbol, 0);
            } else {
                line.ins = Ins::Call(self.through_gate(call));
            }
        }
        self.segments[place].functions.push(lines);
    }

    /// Gives an offset in the root to each function that needs one.
    pub fn add_entrances(&mut self) {
        for id in &self.program.reach.entered {
            let words = self.program.bodies[id].argument_words.unwrap_or(0);
            self.make_near(ROOT, Fixed::symbol(*id), words);
        }
    }

    /// A segment, and a function that must still be added to it.
    pub fn next_wanted_copy(&mut self) -> Option<(usize, AtomId)> {
        self.wanted.pop()
    }

    pub fn finish(self) -> Vec<Contents> {
        self.segments
    }

    fn home(&self, id: AtomId) -> usize {
        self.spread.get(&id).map_or(ROOT, |places| places[0])
    }

    fn needs_no_gate(&self, place: usize, id: AtomId) -> bool {
        let program = self.program;
        self.home(id) == place || program.copied.contains(&id) || is_final(program.atoms, id)
    }

    /// Sees to it that a near call to `symbol` works in a segment. Its caller pops `stack_words`.
    fn make_near(&mut self, place: usize, symbol: Fixed, stack_words: u16) {
        let (program, Some(id)) = (self.program, symbol.atom()) else { return };
        let is_copied = program.copied.contains(&id);
        let is_function = program.bodies.contains_key(&id);
        let is_there = self.home(id) == place && !(is_copied && is_function);
        let key = if is_copied { Fixed::symbol(id) } else { symbol };
        if is_there || !self.segments[place].stand_ins.insert(key) {
            return;
        }
        let label = Label::Symbol(symbol);
        if is_copied && is_function {
            self.wanted.push((place, id));
        } else if is_copied {
            self.segments[place].routines.push(id);
            for callee in program.atoms[id].relocations.iter().filter(|it| it.relative) {
                self.make_near(place, Fixed::symbol(callee.target), 0);
            }
        } else if is_final(program.atoms, id) {
            let entrance = take(&mut self.far_labels);
            self.write(ROOT, [Ins::Label(Label::Far(entrance)), Ins::Jump(label)]);
            let note = Ins::StoreSegment(self.calling_segment);
            self.write(place, [Ins::Label(label), note, Ins::FarJump(entrance)]);
        } else {
            let call = self.through_gate(Call { stack_words, ..Call::to(label) });
            let thunk = [Ins::Label(label)].into_iter().chain(repeat(call, 2));
            self.write(place, thunk.chain([Ins::Return(0, Regs::NONE)]));
        }
    }

    /// The far call that has the effect of a near one in the callee's segment.
    fn through_gate(&mut self, call: Call) -> Call {
        let gate = self.gates.get(&call).copied().unwrap_or_else(|| {
            let gate = take(&mut self.far_labels);
            self.gates.insert(call, gate);
            let code = [Ins::Label(Label::Far(gate))].into_iter().chain(repeat(call, 4));
            let place = call.atom().map_or(ROOT, |id| self.home(id));
            self.write(place, code.chain([Ins::FarReturn(call.popped_words)]));
            gate
        });
        Call { callee: Callee::Far(gate), ..call }
    }

    fn write(&mut self, place: usize, code: impl IntoIterator<Item = Ins>) {
        // Hot code is left as it is written.
        let lines = code.into_iter().map(|ins| Line { ins, origin: Line::NO_ORIGIN, hot: true });
        self.segments[place].functions.push(lines.collect());
    }
}

/// Makes a call with the stack arguments that lie above a return address of `return_bytes`.
fn repeat(call: Call, return_bytes: u16) -> Vec<Ins> {
    if call.stack_words == 0 {
        return vec![Ins::Call(call)];
    }
    let above_bp = |bytes| Arg::Mem(Mem { regs: Reg::Bp.into(), fixed: Fixed::number(bytes) });
    let mut code = vec![Ins::Push(BP), Ins::Mov(Width::Word, BP, SP)];
    let words = (0..call.stack_words).rev();
    code.extend(words.map(|word| Ins::Push(above_bp(2 + return_bytes + 2 * word))));
    if matches!(call.callee, Callee::Indirect(pointer) if pointer.regs().has(Reg::Bp)) {
        code.push(Ins::Mov(Width::Word, BP, above_bp(0)));
    }
    code.push(Ins::Call(call));
    let left = call.stack_words - call.popped_words;
    code.extend((left > 0).then_some(Ins::Alu(Alu::Add, Width::Word, SP, Arg::number(2 * left))));
    code.push(Ins::Pop(BP));
    code
}

/// The next unused number.
pub fn take(numbers: &mut RangeFrom<u32>) -> u32 {
    numbers.start += 1;
    numbers.start - 1
}
