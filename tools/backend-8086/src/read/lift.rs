//! Restates MSP430 instructions as operations on values.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::flow::{Flow, Run};
use super::frame::{ARGUMENTS, StackLayout};
use super::helpers::{Helper, IntMismatch, helper, int_mismatch};
use super::msp430::{Action, FP, Instruction, Operation, Place, SP, SR};
use super::variables::{Variable, Variables};
use super::{AtomId, Atoms, Facts, shift_loop};
use crate::ir::{
    Alu, Anchor, Block, Condition, Edge, Fixed, Function, Inst, Object, Op, Operand, Shift, Test,
    Value, Width,
};
use crate::liveness::flags::{self, Flag};

const ARGUMENT_REGISTERS: [u8; 4] = [12, 13, 14, 15];
/// Leaves room for blocks that are added between LLVM's.
const POSITION_STEP: u32 = 1024;

pub fn lift(
    atoms: &Atoms,
    mut flow: Flow,
    facts: Facts,
    diverging: &BTreeSet<AtomId>,
) -> Result<Function> {
    let frame = StackLayout::extract(&mut flow, facts.alignment)?;
    let runs = flow.runs(atoms, diverging);
    let code = |run: &Run| &flow.instructions[run.instructions.clone()];
    let shapes: Vec<_> = runs.iter().map(|run| (code(run), &run.successors[..])).collect();
    let live_flags = flags::live_after(&shapes);

    let blocks = vec![Block::default(); runs.len() + 1];
    let mut lifter = Lifter {
        atoms,
        function: Function {
            blocks,
            objects: frame.objects.clone(),
            points_at_arguments: frame.points_at_arguments,
            value_count: 0,
        },
        variables: Variables::new(runs.len() + 1),
        stack: StackUse::of(&flow.instructions),
        frame,
        result_words: facts.result_words.map_or(ARGUMENT_REGISTERS.len(), usize::from),
        flags: FxHashMap::default(),
        loop_count: None,
        block: 0,
        origin: flow.address,
    };
    lifter.enter();
    for (index, run) in runs.iter().enumerate() {
        lifter.block = index + 1;
        lifter.function.blocks[index + 1].position = (index as u32 + 1) * POSITION_STEP;
        lifter.run(flow.address, code(run), &run.successors, &live_flags[index])?;
    }
    let Lifter { mut function, variables, .. } = lifter;
    variables.connect(&mut function);
    function.sort_blocks();
    Ok(function)
}

/// Which parts of the stack a function's instructions name.
#[derive(Default)]
struct StackUse {
    incoming_words: i32,
    outgoing_words: u16,
    /// Offsets from the frame pointer that are read or written as words.
    words: BTreeSet<i32>,
}

impl StackUse {
    fn of(instructions: &[Instruction]) -> Self {
        let mut found = Self::default();
        for instruction in instructions {
            let (places, width) = match instruction.action {
                Action::Compute { source, target, width, .. } => ([source, target], width),
                Action::Call(place) => ([place; 2], Width::Word),
                _ => continue,
            };
            for place in places {
                match place {
                    Place::Memory(Some(SP), at) => {
                        found.outgoing_words = found.outgoing_words.max(at.offset / 2 + 1);
                    }
                    Place::Memory(Some(FP), at) => {
                        let offset = i32::from(at.offset as i16);
                        found.incoming_words =
                            found.incoming_words.max((offset - ARGUMENTS) / 2 + 1);
                        if width == Width::Word || offset >= 0 {
                            found.words.insert(offset & !1);
                        }
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

/// Where an operand is.
#[derive(Clone, Copy)]
enum Location {
    Constant(Fixed),
    Status,
    /// All of a variable. Writing a byte clears the rest.
    Whole(Variable),
    /// One byte of a variable: the high one if the flag is set.
    Half(Variable, bool),
    Memory(Operand),
}

/// How a flag was last set in this block. It is computed only if something asks for it.
#[derive(Clone, Copy)]
enum FlagSource {
    Comparison(Test, [Operand; 2]),
    Known(Operand),
    /// The flag was set by arithmetic, whose flags LLVM never uses.
    Unknown,
}

struct Lifter<'a> {
    atoms: &'a Atoms,
    function: Function,
    variables: Variables,
    frame: StackLayout,
    stack: StackUse,
    result_words: usize,
    flags: FxHashMap<Flag, FlagSource>,
    /// In a block that is a shifting loop, how often it runs. Its body is lifted as all of them.
    loop_count: Option<Operand>,
    block: usize,
    origin: u32,
}

impl Lifter<'_> {
    fn emit(&mut self, op: Op, args: &[Operand], results: usize) -> Vec<Value> {
        let results: Vec<_> = (0..results).map(|_| self.function.new_value()).collect();
        self.function.blocks[self.block].insts.push(Inst::new(op, args, &results, self.origin));
        results
    }

    fn make(&mut self, op: Op, args: &[Operand]) -> Operand {
        self.emit(op, args, 1)[0].into()
    }

    fn with_number(&mut self, op: Op, left: Operand, right: u16) -> Operand {
        self.make(op, &[left, Operand::number(right)])
    }

    fn truncate(&mut self, operand: Operand, width: Width) -> Operand {
        if width == Width::Byte {
            self.with_number(Op::Alu(Alu::And), operand, 0xFF)
        } else {
            operand
        }
    }

    fn get(&mut self, variable: Variable) -> Operand {
        self.variables.read(&mut self.function, self.block, variable)
    }

    fn set(&mut self, variable: Variable, operand: Operand) {
        self.variables.write(self.block, variable, operand);
    }

    fn registers(&mut self, registers: impl IntoIterator<Item = u8>) -> Vec<Operand> {
        registers.into_iter().map(|register| self.get(Variable::Register(register))).collect()
    }

    fn enter(&mut self) {
        let on_stack =
            (0..self.stack.incoming_words).map(|word| Variable::Local(ARGUMENTS + word * 2));
        let variables: Vec<_> =
            ARGUMENT_REGISTERS.map(Variable::Register).into_iter().chain(on_stack).collect();
        for (value, variable) in
            self.emit(Op::Enter, &[], variables.len()).into_iter().zip(variables)
        {
            self.set(variable, value.into());
        }
        self.exit(Op::Jump, &[], &[0]);
    }

    fn exit(&mut self, op: Op, args: &[Operand], runs: &[usize]) {
        self.emit(op, args, 0);
        self.function.blocks[self.block].edges = runs.iter().map(|run| Edge::to(run + 1)).collect();
    }

    fn run(
        &mut self,
        address: u32,
        code: &[Instruction],
        next: &[usize],
        live: &[Flag],
    ) -> Result<()> {
        self.flags.clear();
        let is_loop = next.len() == 2 && next[0] + 1 == self.block;
        self.origin = address + code[0].offset;
        self.loop_count = None;
        if let Some(counter) = shift_loop::counter(code).filter(|_| is_loop && live.is_empty()) {
            let cell = self.cell(counter, Width::Byte)?;
            self.loop_count = Some(self.read(cell, Width::Byte)?);
        }
        for instruction in code {
            self.origin = address + instruction.offset;
            self.act(instruction.action)
                .with_context(|| format!("at offset {:#x}", instruction.offset))?;
        }
        for &flag in live {
            let operand = self.flag(flag)?;
            self.set(Variable::Flag(flag), operand);
        }
        match code[code.len() - 1].action {
            _ if self.loop_count.is_some() => self.exit(Op::Jump, &[], &next[1..]),
            Action::Jump(Some(condition), _) => {
                let (flag, wanted) = Flag::tested_by(condition);
                let test = Test::word(if wanted { Condition::NotEqual } else { Condition::Equal });
                let flag = self.flag(flag)?;
                self.exit(Op::Branch(test), &[flag, Operand::ZERO], next);
            }
            Action::Switch(register, _) => {
                let runs: Vec<_> = BTreeSet::from_iter(next.iter().copied()).into_iter().collect();
                let offset = self.registers([register]);
                self.exit(Op::Switch, &offset, &runs);
                let cases = next.iter().map(|run| runs.partition_point(|other| other < run));
                self.function.blocks[self.block].cases = cases.collect();
            }
            Action::Return => {
                let mut results =
                    self.registers(ARGUMENT_REGISTERS.into_iter().take(self.result_words));
                results.resize(ARGUMENT_REGISTERS.len(), Operand::Undefined);
                self.exit(Op::Return, &results, &[]);
            }
            _ => self.exit(if next.is_empty() { Op::Stop } else { Op::Jump }, &[], next),
        }
        Ok(())
    }

    fn shift(&mut self, kind: Shift, width: Width, word: Operand, count: Operand) -> Operand {
        let word = match kind {
            Shift::Signed if width == Width::Byte => self.make(Op::SignExtend, &[word]),
            Shift::Right => self.truncate(word, width),
            _ => word,
        };
        self.make(Op::Shift(kind), &[word, count])
    }

    fn flag(&mut self, flag: Flag) -> Result<Operand> {
        Ok(match self.flags.get(&flag).copied() {
            None => self.get(Variable::Flag(flag)),
            Some(FlagSource::Known(operand)) => operand,
            Some(FlagSource::Comparison(test, pair)) => self.make(Op::Set(test), &pair),
            Some(FlagSource::Unknown) => {
                bail!("it uses the flags of an instruction that is no comparison")
            }
        })
    }

    /// Sets the flags as a comparison of `pair` does, with `carry` as the condition for carry.
    fn compare(&mut self, pair: [Operand; 2], width: Width, carry: Condition) {
        let conditions =
            [(Flag::Carry, carry), (Flag::Zero, Condition::Equal), (Flag::Less, Condition::Less)];
        let source = |condition| FlagSource::Comparison(Test::new(condition, width), pair);
        self.flags.extend(conditions.map(|(flag, condition)| (flag, source(condition))));
    }

    fn cell(&mut self, place: Place, width: Width) -> Result<Location> {
        let part = |variable, offset: i32| match width {
            Width::Byte => Ok(Location::Half(variable, offset & 1 == 1)),
            Width::Word if offset & 1 == 0 => Ok(Location::Whole(variable)),
            Width::Word => bail!("a word on the stack is at an odd address"),
        };
        Ok(match place {
            Place::Immediate(fixed) => Location::Constant(fixed),
            Place::Register(SR) => Location::Status,
            Place::Register(register @ 5..) => Location::Whole(Variable::Register(register)),
            Place::Memory(None, address) => Location::Memory(Operand::Fixed(address)),
            Place::Memory(Some(SP), at) => {
                part(Variable::Outgoing(at.offset / 2), at.offset.into())?
            }
            Place::Memory(Some(FP), at) => {
                let offset = at.as_number().context("it indexes its frame by a symbol")?;
                let offset = i32::from(offset as i16);
                match self.frame.address(offset) {
                    Some(address) => Location::Memory(Operand::Fixed(address)),
                    None if self.stack.words.contains(&(offset & !1)) => {
                        part(Variable::Local(offset & !1), offset)?
                    }
                    None => Location::Whole(Variable::Local(offset)),
                }
            }
            Place::Memory(Some(register @ 5..), offset) => {
                let base = self.get(Variable::Register(register));
                Location::Memory(self.make(Op::Alu(Alu::Add), &[base, Operand::Fixed(offset)]))
            }
            Place::Stepping(register @ 5..) => {
                let address = self.get(Variable::Register(register));
                let next = self.with_number(Op::Alu(Alu::Add), address, width.bytes());
                self.set(Variable::Register(register), next);
                Location::Memory(address)
            }
            _ => bail!("it uses a special register in an unknown way"),
        })
    }

    /// Reads an operand. If `width` is a byte, the result's high byte can be anything.
    fn read(&mut self, cell: Location, width: Width) -> Result<Operand> {
        Ok(match cell {
            Location::Constant(fixed) => Operand::Fixed(fixed),
            // LLVM reads it only for these two bits.
            Location::Status => {
                let bits = [self.flag(Flag::Carry)?, self.flag(Flag::Zero)?];
                self.make(Op::Status, &bits)
            }
            Location::Whole(variable) | Location::Half(variable, false) => self.get(variable),
            Location::Half(variable, true) => {
                let word = self.get(variable);
                self.with_number(Op::Shift(Shift::Right), word, 8)
            }
            Location::Memory(address) => self.make(Op::Load(width), &[address]),
        })
    }

    fn write(&mut self, cell: Location, width: Width, operand: Operand) -> Result<()> {
        match cell {
            Location::Constant(_) | Location::Status => bail!("it writes to the status register"),
            Location::Whole(variable) => {
                let operand = self.truncate(operand, width);
                self.set(variable, operand);
            }
            Location::Half(variable, high) => {
                let old = self.get(variable);
                let kept =
                    self.with_number(Op::Alu(Alu::And), old, if high { 0xFF } else { 0xFF00 });
                let byte = match high {
                    true => self.with_number(Op::Shift(Shift::Left), operand, 8),
                    false => self.truncate(operand, width),
                };
                let word = self.make(Op::Alu(Alu::Or), &[kept, byte]);
                self.set(variable, word);
            }
            Location::Memory(address) => drop(self.emit(Op::Store(width), &[address, operand], 0)),
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Compute {
                operation: Operation::Bic,
                source,
                target: Place::Register(SR),
                ..
            } => {
                ensure!(source.as_number() == Some(1), "it writes to the status register");
                self.flags.insert(Flag::Carry, FlagSource::Known(Operand::ZERO));
            }
            Action::Compute { operation, width, source, target } => {
                self.compute(operation, width, source, target)?;
            }
            Action::LocalAddress(register, address) => {
                self.set(Variable::Register(register), Operand::Fixed(address));
                self.flags.extend(Flag::ALL.map(|flag| (flag, FlagSource::Unknown)));
            }
            Action::Forget(register) => self.set(Variable::Register(register), Operand::Undefined),
            Action::Call(callee) => self.call(callee)?,
            _ => {}
        }
        Ok(())
    }

    fn compute(
        &mut self,
        operation: Operation,
        width: Width,
        source: Place,
        target: Place,
    ) -> Result<()> {
        use Operation::*;
        let source_cell = self.cell(source, width)?;
        let right = self.read(source_cell, width)?;
        let is_unary = matches!(operation, Rrc | Swpb | Rra | Sxt);
        let cell = if is_unary { source_cell } else { self.cell(target, width)? };
        let left = if is_unary || operation == Mov { right } else { self.read(cell, width)? };
        let count = self.loop_count.unwrap_or(Operand::ONE);
        let result = match operation {
            Add if self.loop_count.is_some() => self.shift(Shift::Left, width, left, count),
            Sub if self.loop_count.is_some() => Operand::ZERO,
            Mov => right,
            Cmp => {
                self.compare([left, right], width, Condition::AboveOrEqual);
                return Ok(());
            }
            Bit => {
                let common = self.make(Op::Alu(Alu::And), &[left, right]);
                self.compare([common, Operand::ZERO], width, Condition::NotEqual);
                return Ok(());
            }
            Add => self.make(Op::Alu(Alu::Add), &[left, right]),
            Sub => self.make(Op::Alu(Alu::Sub), &[left, right]),
            Bis => self.make(Op::Alu(Alu::Or), &[left, right]),
            Xor => self.make(Op::Alu(Alu::Xor), &[left, right]),
            And => self.make(Op::Alu(Alu::And), &[left, right]),
            Bic => {
                let mask = self.with_number(Op::Alu(Alu::Xor), right, 0xFFFF);
                self.make(Op::Alu(Alu::And), &[left, mask])
            }
            Rrc => {
                let carry = self.flag(Flag::Carry)?;
                let top = self.with_number(Op::Shift(Shift::Left), carry, width.bytes() * 8 - 1);
                let rest = self.shift(Shift::Right, width, left, count);
                self.make(Op::Alu(Alu::Or), &[rest, top])
            }
            Rra => self.shift(Shift::Signed, width, left, count),
            Swpb => self.make(Op::Swap, &[left]),
            Sxt => self.make(Op::SignExtend, &[left]),
        };
        if operation == Sub {
            self.compare([left, right], width, Condition::AboveOrEqual);
        } else if flags::sets_flags(operation) {
            self.flags.extend(Flag::ALL.map(|flag| (flag, FlagSource::Unknown)));
        }
        self.write(cell, width, result)
    }

    fn call_function(
        &mut self,
        callee: Operand,
        mut args: Vec<Operand>,
        mismatch: Option<IntMismatch>,
    ) -> Result<Vec<Value>> {
        let mut detour = None;
        match mismatch {
            Some(IntMismatch::Value(index)) => args[index + 1] = Operand::ZERO,
            Some(IntMismatch::Pointer(index)) => {
                let roomy =
                    Operand::Fixed(Fixed::at(Anchor::Object(self.function.objects.len() as u16)));
                self.function.objects.push(Object { bytes: 4, odd: false, alignment: 2 });
                let pointer = args.get_mut(index).context("a helper lacks an argument")?;
                detour = Some((std::mem::replace(pointer, roomy), roomy));
            }
            None => {}
        }
        args.insert(0, callee);
        let results = self.emit(Op::Call, &args, 4);
        if let Some((pointer, roomy)) = detour {
            let word = self.make(Op::Load(Width::Word), &[roomy]);
            self.emit(Op::Store(Width::Word), &[pointer, word], 0);
        }
        Ok(results)
    }

    fn call(&mut self, callee: Place) -> Result<()> {
        let cell = self.cell(callee, Width::Word)?;
        let callee = self.read(cell, Width::Word)?;
        let atom = callee.as_fixed().and_then(Fixed::atom);
        let mut args = self.registers(ARGUMENT_REGISTERS);
        let atoms = self.atoms;
        let named = |name| anyhow::Ok(Operand::Fixed(Fixed::symbol(atoms.named(name)?)));
        let results = match atom.and_then(|atom| helper(&atoms[atom].name)) {
            Some(Helper::Inline(op, words, wanted)) => {
                let results = self.emit(op, &args[..words], 2);
                wanted.iter().map(|&index| results[index]).collect()
            }
            Some(Helper::Renamed(name)) => {
                self.emit(Op::Call, &[vec![named(name)?], args].concat(), 4)
            }
            Some(Helper::Wide(name)) => {
                let first = self.registers(8..12);
                self.emit(Op::Call, &[vec![named(name)?], first, args].concat(), 4)
            }
            None => {
                args.extend(
                    (0..self.stack.outgoing_words).map(|word| self.get(Variable::Outgoing(word))),
                );
                self.call_function(
                    callee,
                    args,
                    atom.and_then(|atom| int_mismatch(&atoms[atom].name)),
                )?
            }
        };
        let outgoing = (0..self.stack.outgoing_words).map(Variable::Outgoing);
        for variable in (11..16).map(Variable::Register).chain(outgoing) {
            self.set(variable, Operand::Undefined);
        }
        for (register, result) in ARGUMENT_REGISTERS.into_iter().zip(results) {
            self.set(Variable::Register(register), result.into());
        }
        self.flags.extend(Flag::ALL.map(|flag| (flag, FlagSource::Known(Operand::Undefined))));
        Ok(())
    }
}
