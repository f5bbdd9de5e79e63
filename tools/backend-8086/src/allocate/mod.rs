//! Register allocation, and the function's code that follows from it.

mod graph;
mod loops;
mod search;

use crate::ir::{Block, Edge, Function, Inst, Op};
use crate::lower::Context;
use crate::x86::{Ins, Label, Line};
use graph::Graph;
use search::Search;

/// The function's code, without its prologue and epilogue.
pub fn generate(context: &Context, function: &mut Function) -> Vec<Line> {
    copy_along_edges(function);
    let loops = loops::find(function);
    let heat = function
        .blocks
        .iter()
        .zip(&loops)
        .flat_map(|(block, &heat)| block.insts.iter().map(move |_| heat));
    let heat: Vec<_> = heat.collect();
    let graph = Graph::of(context, function, &heat);
    let mut search = Search::new(context, &graph);
    search.improve();
    search.share_slots();

    let mut firsts = vec![0];
    function
        .blocks
        .iter()
        .for_each(|block| firsts.push(firsts[firsts.len() - 1] + block.insts.len()));
    let mut order: Vec<_> = (0..function.blocks.len()).collect();
    order.sort_by_key(|&index| function.blocks[index].position);
    let label = |edge: &Edge| Label::Local(edge.to as u32);
    let mut lines = Vec::new();
    for index in order {
        let block = &function.blocks[index];
        let line =
            |inst: &Inst, ins| Line { ins, origin: inst.origin, hot: loops[index].innermost };
        lines.push(line(&block.insts[0], Ins::Label(Label::Local(index as u32))));
        for (number, inst) in (firsts[index]..).zip(&block.insts) {
            let spare = |which| Label::Local((function.blocks.len() + 2 * number + which) as u32);
            let taken = if inst.op.ends_block() { block.edges.first().map(label) } else { None };
            let code = search.code(number, spare(0), taken.unwrap_or(spare(1)));
            lines.extend(code.iter().map(|&ins| line(inst, ins)));
        }
        let ending: Vec<_> = match block.exit().op {
            Op::Switch => block
                .cases
                .iter()
                .map(|&it| Ins::Case(label(&block.edges[it])))
                .chain([Ins::Stop])
                .collect(),
            _ => block.edges.last().map(|edge| Ins::Jump(label(edge))).into_iter().collect(),
        };
        lines.extend(ending.into_iter().map(|ins| line(block.exit(), ins)));
    }
    lines
}

/// Replaces the blocks' parameters with copies, after which a value may be assigned more than once.
fn copy_along_edges(function: &mut Function) {
    let parameters: Vec<_> =
        function.blocks.iter_mut().map(|block| std::mem::take(&mut block.parameters)).collect();
    for index in 0..parameters.len() {
        for slot in 0..function.blocks[index].edges.len() {
            let new_index = function.blocks.len();
            let block = &mut function.blocks[index];
            let Edge { to, args } = block.edges[slot].clone();
            if args.is_empty() {
                continue;
            }
            let origin = block.exit().origin;
            let copy = Inst::new(Op::Copy, &args, &parameters[to], origin);
            if block.exit().op == Op::Jump {
                block.edges[slot] = Edge::to(to);
                block.insts.insert(block.insts.len() - 1, copy);
            } else {
                block.edges[slot] = Edge::to(new_index);
                let mut between = Block::jumping(Edge::to(to), origin, block.position);
                between.insts.insert(0, copy);
                function.blocks.push(between);
            }
        }
    }
    function.sort_blocks();
}
