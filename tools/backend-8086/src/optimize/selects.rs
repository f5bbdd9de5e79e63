//! Turning branches into selects, which the algebra can see through, and back.

use std::mem::take;

use super::clean;
use crate::ir::{Alu, Block, Edge, Function, Inst, Op, Operand};

/// Replaces each branch whose ways do almost nothing and then meet.
pub fn form(function: &mut Function) {
    let predecessors = function.predecessors();
    for index in (0..function.blocks.len()).rev() {
        let exit = function.blocks[index].exit().clone();
        let Op::Branch(test) = exit.op else { continue };
        let way = |edge: &Edge| {
            let arm = &function.blocks[edge.to];
            match predecessors[edge.to].len() == 1 && arm.parameters.is_empty() && is_light(arm) {
                true => (arm.body().to_vec(), arm.edges[0].clone()),
                false => (Vec::new(), edge.clone()),
            }
        };
        let [(first, mut yes), (second, no)] =
            [0, 1].map(|it| way(&function.blocks[index].edges[it]));
        if yes.to != no.to {
            continue;
        }
        let mut insts = [first, second].concat();
        for (arg, other) in yes.args.iter_mut().zip(no.args).filter(|(arg, other)| *arg != other) {
            let result = function.new_value();
            let args = [&[*arg, other], &exit.args[..]].concat();
            insts.push(Inst::new(Op::Select(test), &args, &[result], exit.origin));
            *arg = result.into();
        }
        let block = &mut function.blocks[index];
        let end = block.insts.len() - 1;
        block.insts.splice(end..end, insts);
        block.jump(yes);
    }
    clean::all(function);
}

fn is_light(arm: &Block) -> bool {
    let is_loop =
        |inst: &Inst| matches!(inst.op, Op::Shift(_)) && inst.args[1].as_number().is_none();
    let extends = |inst: &Inst| matches!(inst.op, Op::SignExtend | Op::Alu(Alu::And));
    let body = arm.body();
    arm.exit().op == Op::Jump
        && match body {
            [] | [Inst { op: Op::Set(_), .. }] => true,
            _ => {
                body.len() <= 3
                    && body.iter().any(is_loop)
                    && body.iter().all(|it| is_loop(it) || extends(it))
            }
        }
}

/// Makes a branch of every run of selects with the same test, last first. Tells if there was one.
pub fn expand(function: &mut Function) -> bool {
    let uses = function.use_counts();
    let mut found = false;
    for index in 0..function.blocks.len() {
        let is_select = |inst: &Inst| matches!(inst.op, Op::Select(_));
        while let Some(last) = function.blocks[index].insts.iter().rposition(is_select) {
            split(function, index, last, &uses);
            found = true;
        }
    }
    found
}

fn split(function: &mut Function, index: usize, mut last: usize, uses: &[u32]) {
    let join_index = function.blocks.len();
    let head = &mut function.blocks[index];
    // A truth that is made just before its branch need never be a value.
    let (result, end) = (head.insts[last].results[0], head.insts.len() - 1);
    if uses[result.index()] == 1 && head.exit().reads().any(|value| value == result) {
        head.insts[last..end].rotate_left(1);
        last = end - 1;
    }
    let rest = head.insts.split_off(last + 1);
    let mut group = vec![head.insts.remove(last)];
    let (op, pairs, origin) = (group[0].op, group[0].args[2..].to_vec(), group[0].origin);
    for at in (last.saturating_sub(16)..last).rev() {
        let inst = &head.insts[at];
        let is_read = |later: &Inst| later.reads().any(|value| inst.results.contains(&value));
        if inst.op == op
            && inst.args[2..] == pairs
            && !head.insts[at..].iter().chain(&group).any(is_read)
        {
            group.push(head.insts.remove(at));
        }
    }

    let position = head.position;
    let arms = [0, 1].map(|side| {
        let args: Vec<_> = group.iter().map(|select| select.args[side]).collect();
        let mut arm = Block::jumping(Edge { to: join_index, args: args.clone() }, origin, position);
        for value in
            args.into_iter().filter_map(Operand::as_value).filter(|it| uses[it.index()] == 1)
        {
            let is_test = |inst: &Inst| matches!(inst.op, Op::Set(_) | Op::Select(_));
            if let Some(at) = head.insts.iter().rposition(|it| it.results == [value] && is_test(it))
            {
                arm.insts.insert(0, head.insts.remove(at));
            }
        }
        arm
    });
    let parameters = group.iter().map(|select| select.results[0]).collect();
    let (edges, cases) = (take(&mut head.edges), take(&mut head.cases));
    let (test, _) = op.test().expect("selects have a test");
    head.insts.push(Inst::new(Op::Branch(test), &pairs, &[], origin));
    head.edges = vec![Edge::to(join_index + 1), Edge::to(join_index + 2)];
    function.blocks.push(Block { parameters, insts: rest, edges, cases, position });
    function.blocks.extend(arms);
}
