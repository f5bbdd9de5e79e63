//! Removing what has no effect, and straightening control flow.

use std::mem::take;

use crate::ir::{Block, Definitions, Edge, Function, Op, Operand, Value, resolve};

pub fn all(function: &mut Function) {
    function.sort_blocks();
    remove_trivial_parameters(function);
    remove_dead_code(function);
    skip_empty_blocks(function);
    merge_blocks(function);
}

pub fn remove_dead_code(function: &mut Function) {
    let mut live = vec![false; function.value_count];
    let mut changed = true;
    while take(&mut changed) {
        for block in function.blocks.iter().rev() {
            let mut mark = |live: &mut [bool], value: Value| {
                changed |= !std::mem::replace(&mut live[value.index()], true);
            };
            for edge in &block.edges {
                for (arg, parameter) in edge.args.iter().zip(&function.blocks[edge.to].parameters) {
                    if live[parameter.index()] {
                        arg.values().for_each(|value| mark(&mut live, value));
                    }
                }
            }
            for inst in block.insts.iter().rev() {
                if inst.op.has_effect() || inst.results.iter().any(|value| live[value.index()]) {
                    inst.reads().for_each(|value| mark(&mut live, value));
                }
            }
        }
    }
    for block in &mut function.blocks {
        block
            .insts
            .retain(|inst| inst.op.has_effect() || inst.results.iter().any(|it| live[it.index()]));
    }
    retain_parameters(function, |value| live[value.index()]);
}

fn retain_parameters(function: &mut Function, keep: impl Fn(Value) -> bool) {
    let parameters: Vec<_> = function.blocks.iter().map(|block| block.parameters.clone()).collect();
    for block in &mut function.blocks {
        block.parameters.retain(|&value| keep(value));
        for edge in &mut block.edges {
            let mut parameters = parameters[edge.to].iter();
            edge.args.retain(|_| parameters.next().is_some_and(|&value| keep(value)));
        }
    }
}

/// Replaces each parameter that always receives the same operand.
fn remove_trivial_parameters(function: &mut Function) {
    let mut incoming = vec![Vec::new(); function.blocks.len()];
    function.blocks.iter().flat_map(|block| &block.edges).for_each(|it| incoming[it.to].push(it));
    let mut replacements = vec![None; function.value_count];
    let mut changed = true;
    while take(&mut changed) {
        for (block, edges) in function.blocks.iter().zip(&incoming) {
            for (index, &parameter) in block.parameters.iter().enumerate() {
                if replacements[parameter.index()].is_none() {
                    let args = edges.iter().map(|edge| resolve(edge.args[index], &replacements));
                    let only = only_operand(args.filter(|&arg| arg != parameter.into()));
                    changed |= only.is_some();
                    replacements[parameter.index()] = only;
                }
            }
        }
    }
    function.substitute(&replacements);
    retain_parameters(function, |value| replacements[value.index()].is_none());
}

fn only_operand(args: impl Iterator<Item = Operand>) -> Option<Operand> {
    let (mut only, mut has_undefined) = (None, false);
    for arg in args {
        if arg == Operand::Undefined {
            has_undefined = true;
        } else if *only.get_or_insert(arg) != arg {
            return None;
        }
    }
    // A value would not exist on the path that passes nothing.
    Some(only.unwrap_or(Operand::Undefined)).filter(|it| !has_undefined || it.as_value().is_none())
}

/// Whether a block does nothing but leave, and no other block reads its parameters.
fn only_forwards(block: &Block, uses: &[u32]) -> bool {
    let uses_here = |value: Value| block.operands().filter(|&arg| arg == value.into()).count();
    block.insts.len() == 1
        && block.parameters.iter().all(|&it| uses_here(it) == uses[it.index()] as usize)
}

/// A copy of a block that `only_forwards`, as it acts when entered by `edge`.
fn specialize(block: &Block, edge: &Edge) -> Block {
    let mut copy = Block { parameters: Vec::new(), ..block.clone() };
    for operand in copy.operands_mut() {
        let position = block.parameters.iter().position(|&value| *operand == value.into());
        *operand = position.map_or(*operand, |index| edge.args[index]);
    }
    copy
}

/// Later blocks go first, so that each edge needs to skip only one.
fn skip_empty_blocks(function: &mut Function) {
    let uses = function.use_counts();
    let skippable = |(index, block): (usize, &Block)| {
        block.exit().op == Op::Jump && block.edges[0].to > index && only_forwards(block, &uses)
    };
    let mut skippable: Vec<_> = function.blocks.iter().enumerate().map(skippable).collect();
    loop_heads(function).for_each(|head| skippable[head] = false);
    for index in (0..function.blocks.len()).rev() {
        for slot in 0..function.blocks[index].edges.len() {
            let edge = &function.blocks[index].edges[slot];
            if skippable[edge.to] {
                let onward = specialize(&function.blocks[edge.to], edge).edges.remove(0);
                function.blocks[index].edges[slot] = onward;
            }
        }
    }
    function.sort_blocks();
}

fn loop_heads(function: &Function) -> impl Iterator<Item = usize> {
    let blocks = function.blocks.iter().enumerate();
    blocks.flat_map(|(index, block)| {
        block.edges.iter().map(|it| it.to).filter(move |&to| to <= index)
    })
}

fn merge_blocks(function: &mut Function) {
    let predecessors = function.predecessors();
    let mut replacements = vec![None; function.value_count];
    for index in 0..function.blocks.len() {
        while function.blocks[index].insts.last().is_some_and(|exit| exit.op == Op::Jump)
            && let Edge { to, args } = function.blocks[index].edges[0].clone()
            && predecessors[to].len() == 1
        {
            let next = take(&mut function.blocks[to]);
            for (parameter, arg) in next.parameters.iter().zip(args) {
                replacements[parameter.index()] = Some(arg);
            }
            let block = &mut function.blocks[index];
            block.insts.pop();
            block.insts.extend(next.insts);
            (block.edges, block.cases) = (next.edges, next.cases);
        }
    }
    function.sort_blocks();
    function.substitute(&replacements);
}

/// Where a block only branches on a truth that is passed in, lets those who know it branch.
pub fn thread_branches(function: &mut Function) {
    all(function);
    while thread_once(function) {
        all(function);
    }
}

fn thread_once(function: &mut Function) -> bool {
    let (uses, definitions) = (function.use_counts(), Definitions::of(function));
    let decider = |block: &Block| match (block.exit().op, &block.exit().args[..]) {
        (Op::Branch(_), &[Operand::Value(truth), Operand::Fixed(_)])
            if only_forwards(block, &uses) =>
        {
            block.parameters.iter().position(|&parameter| parameter == truth)
        }
        _ => None,
    };
    let mut deciders: Vec<_> = function.blocks.iter().map(decider).collect();
    loop_heads(function).for_each(|head| deciders[head] = None);
    for index in (0..deciders.len()).rev() {
        for slot in 0..function.blocks[index].edges.len() {
            let edge = &function.blocks[index].edges[slot];
            let Some(truth) = deciders[edge.to].map(|position| edge.args[position]) else {
                continue;
            };
            let is_test = matches!(definitions.get(truth), Some((Op::Set(_) | Op::Select(_), _)))
                && truth.values().all(|value| uses[value.index()] == 1);
            if is_test || truth.as_number().is_some() {
                let position = function.blocks[index].position;
                let copy = Block { position, ..specialize(&function.blocks[edge.to], edge) };
                function.blocks[index].edges[slot] = Edge::to(function.blocks.len());
                function.blocks.push(copy);
                // The copy may read this block's parameters.
                deciders[index] = None;
            }
        }
    }
    function.blocks.len() > deciders.len()
}
