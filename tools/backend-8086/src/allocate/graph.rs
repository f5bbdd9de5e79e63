//! Which values must have different places, and which had better share one.

use super::loops::Heat;
use crate::ir::{Alu, Anchor, Fixed, Function, Inst, Op, Value};
use crate::liveness::bits::REGISTER_WORDS;
use crate::liveness::values;
use crate::lower::Context;

/// What is known about one value. Instructions are numbered through the whole function.
#[derive(Clone, Default)]
pub struct Node {
    /// The instructions that read or assign the value.
    pub mentions: Vec<usize>,
    /// The instructions that the value outlives without being assigned.
    pub span: Vec<usize>,
    /// The values that are alive at the same time.
    pub rivals: Vec<usize>,
    pub web: usize,
    pub is_read: bool,
}

/// Values that are made from each other, and have the same slot when they are in memory.
#[derive(Clone)]
pub struct Web {
    pub members: Vec<usize>,
    pub slot: Fixed,
}

pub struct Graph<'a> {
    pub insts: Vec<&'a Inst>,
    /// The values that each instruction reads or assigns.
    pub operands: Vec<Vec<usize>>,
    pub heat: &'a [Heat],
    pub nodes: Vec<Node>,
    pub webs: Vec<Web>,
}

impl<'a> Graph<'a> {
    pub fn of(context: &Context, function: &'a Function, heat: &'a [Heat]) -> Self {
        let insts: Vec<_> = function.insts().collect();
        let values_of = |inst: &&Inst| {
            inst.reads().chain(inst.results.iter().copied()).map(Value::index).collect()
        };
        let operands: Vec<Vec<_>> = insts.iter().map(values_of).collect();
        let mut nodes = vec![Node::default(); function.value_count];
        for (number, (inst, live)) in insts.iter().zip(values::live_after(function)).enumerate() {
            inst.reads().for_each(|value| nodes[value.index()].is_read = true);
            operands[number].iter().for_each(|&value| nodes[value].mentions.push(number));
            for value in live.iter().filter(|value| !inst.results.contains(value)) {
                nodes[value.index()].span.push(number);
            }
            for (index, &result) in
                inst.results.iter().enumerate().filter(|(_, it)| live.contains(it))
            {
                let is_source = |it: Value| {
                    inst.op == Op::Copy
                        && inst.args[index] == it.into()
                        && !inst.results.contains(&it)
                };
                for &other in live.iter().filter(|&&other| other != result && !is_source(other)) {
                    nodes[result.index()].rivals.push(other.index());
                    nodes[other.index()].rivals.push(result.index());
                }
            }
        }
        let mut webs = Vec::new();
        for (value, node) in nodes.iter_mut().enumerate() {
            node.rivals.sort_unstable();
            node.rivals.dedup();
            node.web = value;
            let members = if node.is_read { vec![value] } else { Vec::new() };
            webs.push(Web { members, slot: Fixed::at(Anchor::Spill(value as u32)) });
        }
        let mut graph = Self { insts, operands, heat, nodes, webs };
        graph.weave(context);
        graph
    }

    fn weave(&mut self, context: &Context) {
        // Arguments on the stack can stay there. They can be changed only if the caller is
        // sure to have pushed them: it may leave out undefined ones at the end.
        let signature = &context.signatures.functions[&context.id];
        let owned = if signature.open { 0 } else { signature.stack_words() };
        let on_stack = &self.insts[0].results[REGISTER_WORDS..];
        for (word, value) in on_stack.iter().enumerate() {
            self.webs[value.index()].slot = Fixed::at(Anchor::Arguments).plus(word as u16 * 2);
        }
        let mut ties = Vec::new();
        for (inst, heat) in self.insts.iter().zip(self.heat) {
            for (rank, &(result, arg)) in tied(inst).iter().enumerate() {
                let pair = inst.args[arg].as_value().map(|value| [inst.results[result], value]);
                let urgency = if inst.op == Op::Copy { (0, 0) } else { (1, rank) };
                ties.extend(pair.map(|pair| ((urgency, -heat.weight()), pair)));
            }
        }
        ties.sort();
        for (_, pair) in ties {
            if pair.iter().all(|it| {
                self.nodes[it.index()].is_read
                    && !on_stack[owned.min(on_stack.len())..].contains(it)
            }) {
                self.unite(pair.map(|value| self.nodes[value.index()].web));
            }
        }
    }

    fn unite(&mut self, mut pair: [usize; 2]) {
        pair.sort_by_key(|&web| self.webs[web].members.len());
        let [small, large] = pair;
        let meets =
            |&value: &usize| self.nodes[value].rivals.iter().any(|&it| self.nodes[it].web == large);
        if small == large || self.webs[small].members.iter().any(meets) {
            return;
        }
        let members = std::mem::take(&mut self.webs[small].members);
        members.iter().for_each(|&value| self.nodes[value].web = large);
        self.webs[large].members.extend(members);
        if self.webs[small].slot.anchor == Anchor::Arguments {
            self.webs[large].slot = self.webs[small].slot;
        }
    }
}

/// The results, each with an argument whose place it could take over.
fn tied(inst: &Inst) -> Vec<(usize, usize)> {
    match inst.op {
        Op::Copy => (0..inst.args.len()).map(|index| (index, index)).collect(),
        Op::Alu(Alu::Sub) | Op::Carry(Alu::Sub, _) | Op::Shift(_) | Op::Swap | Op::SignExtend => {
            vec![(0, 0)]
        }
        Op::Alu(_) | Op::Carry(..) | Op::Join(_) => vec![(0, 0), (0, 1)],
        Op::LongAlu(Alu::Add) => vec![(0, 0), (1, 1), (0, 2), (1, 3)],
        Op::LongAlu(_) | Op::LongShift(..) => vec![(0, 0), (1, 1)],
        _ => Vec::new(),
    }
}
