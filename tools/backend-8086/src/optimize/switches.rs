//! Replaces a jump table that has long runs of one target with a search among the runs.

use super::clean;
use super::possible::Possible;
use crate::ir::{Block, Condition, Definitions, Edge, Function, Inst, Op, Operand, Shift, Test};

/// A comparison, a branch, and a share of the jumps.
const RUN_BYTES: usize = 7;
const CASE_BYTES: usize = 2;

pub fn search_runs(function: &mut Function) {
    let blocks = 0..function.blocks.len();
    let is_sparse = |&index: &usize| {
        let block = &function.blocks[index];
        runs(block).len() * RUN_BYTES < block.cases.len() * CASE_BYTES
    };
    let sparse: Vec<_> = blocks.filter(is_sparse).collect();
    if sparse.is_empty() {
        return;
    }
    let (possible, definitions) = (Possible::of(function), Definitions::of(function));
    for index in sparse {
        let block = &function.blocks[index];
        let (runs, offset) = (runs(block), block.exit().args[0]);
        let (word, step) = match definitions.shift(offset, Shift::Left) {
            Some((case, 1)) if possible.bits(case) < 0x8000 => (case, 1),
            _ => (offset, 2),
        };
        let search =
            CaseSearch { word, step, origin: block.exit().origin, position: block.position };
        let edge = search.among(function, &runs);
        function.blocks[index].jump(edge);
    }
    clean::all(function);
}

/// The first case of each run, and where it leads.
fn runs(block: &Block) -> Vec<(u16, Edge)> {
    let mut runs: Vec<_> =
        (0..).zip(block.cases.iter().map(|&it| block.edges[it].clone())).collect();
    runs.dedup_by(|a, b| a.1 == b.1);
    runs
}

struct CaseSearch {
    word: Operand,
    /// What the word grows by from one case to the next.
    step: u16,
    origin: u32,
    position: u32,
}

impl CaseSearch {
    fn among(&self, function: &mut Function, runs: &[(u16, Edge)]) -> Edge {
        let (low, high) = match runs.len() {
            1 => return runs[0].1.clone(),
            // A chain needs fewer jumps than a tree.
            ..=6 => runs.split_at(1),
            count => runs.split_at(count / 2),
        };
        let edges = vec![self.among(function, low), self.among(function, high)];
        let pair = [self.word, Operand::number(high[0].0 * self.step)];
        let branch = Inst::new(Op::Branch(Test::word(Condition::Below)), &pair, &[], self.origin);
        let (insts, position) = (vec![branch], self.position);
        function.blocks.push(Block { insts, edges, position, ..Block::default() });
        Edge::to(function.blocks.len() - 1)
    }
}
