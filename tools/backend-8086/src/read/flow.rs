//! Where control goes within an MSP430 function.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

use super::msp430::{self, Action, Instruction, Place};
use super::{AtomId, Atoms};
use crate::ir::Fixed;

pub struct Flow {
    /// The function's address in the ELF file.
    pub address: u32,
    /// The function's code, then an [`Action::Nothing`] that stands for running off the end.
    pub instructions: Vec<Instruction>,
    /// For each jump and switch, the indices of the instructions that it leads to.
    targets: FxHashMap<usize, Vec<usize>>,
}

/// Instructions that run in a row.
pub struct Run {
    pub instructions: Range<usize>,
    /// Indices of runs: a jump's targets, then the run that follows.
    pub successors: Vec<usize>,
}

impl Flow {
    pub fn read(atoms: &Atoms, id: AtomId) -> Result<Self> {
        let atom = &atoms[id];
        let mut instructions = msp430::decode(id, atom)?;
        instructions.push(Instruction { offset: atom.size, action: Action::Nothing });
        let table_of = |instruction: &Instruction| match instruction.action {
            Action::Switch(_, table) => Some(table),
            _ => None,
        };
        let tables: Vec<_> = instructions.iter().filter_map(table_of).collect();
        let mut targets = FxHashMap::default();
        for (index, instruction) in instructions.iter().enumerate() {
            let offsets = match instruction.action {
                Action::Jump(_, offset) => vec![offset],
                Action::Switch(_, table) => read_table(atoms, id, table, &tables)?,
                _ => continue,
            };
            let find = |offset| instructions.binary_search_by_key(&offset, |it| it.offset).ok();
            let found = offsets.into_iter().map(find).collect::<Option<_>>();
            targets.insert(index, found.context("a jump lands on no instruction")?);
        }
        Ok(Self { address: atom.address, instructions, targets })
    }

    /// The atoms that the function names, and whether it names each only to call it.
    pub fn references(&self) -> Vec<(AtomId, bool)> {
        let atom = |place| match place {
            Place::Immediate(fixed) | Place::Memory(_, fixed) => fixed.atom(),
            _ => None,
        };
        let mut found = Vec::new();
        for instruction in &self.instructions {
            let (places, is_call) = match instruction.action {
                Action::Compute { source, target, .. } => ([source, target], false),
                Action::Call(place) => ([place; 2], matches!(place, Place::Immediate(_))),
                _ => continue,
            };
            found.extend(places.into_iter().filter_map(atom).map(|atom| (atom, is_call)));
        }
        found
    }

    /// The instructions that can run straight after one, if every call returns.
    pub fn successors(&self, index: usize) -> Vec<usize> {
        let mut next = self.targets.get(&index).cloned().unwrap_or_default();
        let action = self.instructions[index].action;
        let leaves = matches!(action, Action::Jump(None, _) | Action::Switch(..) | Action::Return);
        if !leaves && index + 1 < self.instructions.len() {
            next.push(index + 1);
        }
        next
    }

    fn stops(&self, index: usize, atoms: &Atoms, diverging: &BTreeSet<AtomId>) -> bool {
        let Action::Call(Place::Immediate(callee)) = self.instructions[index].action else {
            return false;
        };
        callee.atom().is_some_and(|atom| {
            diverging.contains(&atom)
                || atoms.routine(atom, callee.offset).is_some_and(|it| !it.returns)
        })
    }

    pub fn can_return(&self, atoms: &Atoms, diverging: &BTreeSet<AtomId>) -> bool {
        let (mut seen, mut pending) = (vec![false; self.instructions.len()], vec![0]);
        while let Some(index) = pending.pop() {
            if self.instructions[index].action == Action::Return {
                return true;
            }
            if !std::mem::replace(&mut seen[index], true) && !self.stops(index, atoms, diverging) {
                pending.extend(self.successors(index));
            }
        }
        false
    }

    /// Divides the function wherever control joins or parts.
    pub fn runs(&self, atoms: &Atoms, diverging: &BTreeSet<AtomId>) -> Vec<Run> {
        let successors = |index| match self.stops(index, atoms, diverging) {
            true => Vec::new(),
            false => self.successors(index),
        };
        let mut starts = BTreeSet::from([0]);
        for index in 0..self.instructions.len() {
            let next = successors(index);
            if self.targets.contains_key(&index) || next.is_empty() {
                starts.extend(next.into_iter().chain([index + 1]));
            }
        }
        let starts: Vec<_> = starts.into_iter().collect();
        let run_at = |index| starts.partition_point(|&start| start < index);
        let run = |ends: &[usize]| Run {
            instructions: ends[0]..ends[1],
            successors: successors(ends[1] - 1).into_iter().map(run_at).collect(),
        };
        starts.windows(2).map(run).collect()
    }
}

/// Reads a jump table, which ends where the next one starts, or where its entries stop pointing at
/// the function.
fn read_table(atoms: &Atoms, id: AtomId, table: Fixed, tables: &[Fixed]) -> Result<Vec<u32>> {
    let data = &atoms[table.atom().context("a computed jump has no table")?];
    let mut offsets = Vec::new();
    let mut at = table;
    while let Some(entry) = data.relocation_at(at.offset.into())
        && entry.target == id
        && (at == table || !tables.contains(&at))
    {
        offsets.push(entry.addend);
        at = at.plus(2);
    }
    ensure!(!offsets.is_empty(), "a computed jump has no table");
    Ok(offsets)
}
