//! Which values are alive across each instruction, once blocks have no parameters.

use std::collections::BTreeSet;

use crate::ir::{Function, Value};

/// For each instruction in order, the values that are read after it.
pub fn live_after(function: &Function) -> Vec<Vec<Value>> {
    let blocks = &function.blocks;
    let mut before = vec![BTreeSet::new(); blocks.len()];
    let walk =
        |before: &[BTreeSet<Value>], index: usize, visit: &mut dyn FnMut(&BTreeSet<Value>)| {
            let edges = &blocks[index].edges;
            let mut live: BTreeSet<_> =
                edges.iter().flat_map(|edge| &before[edge.to]).copied().collect();
            for inst in blocks[index].insts.iter().rev() {
                visit(&live);
                inst.results.iter().for_each(|value| _ = live.remove(value));
                live.extend(inst.reads());
            }
            live
        };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for index in (0..blocks.len()).rev() {
            let live = walk(&before, index, &mut |_| {});
            changed |= live != before[index];
            before[index] = live;
        }
    }
    let mut lists = Vec::new();
    for index in (0..blocks.len()).rev() {
        walk(&before, index, &mut |live| lists.push(live.iter().copied().collect()));
    }
    lists.reverse();
    lists
}
