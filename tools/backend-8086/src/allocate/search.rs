//! Chooses places by trying them.
//!
//! With six registers that all have quirks, no formula predicts the cost of a choice. So every
//! value starts in memory, and a change is kept if the instructions that it affects, lowered for
//! real, come out shorter.

use std::collections::BTreeSet;
use std::mem;

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::ir::{Anchor, Fixed, Width};
use crate::lower::{Context, Site, UNUSED, Usage, lower};
use crate::x86::{Arg, Ins, Label, Mem, Reg, Regs};

const IMPOSSIBLE: i32 = 1 << 16;
/// Saving and restoring SI or DI, and setting up a frame, at the weight of a cold byte.
const SAVING_COST: i32 = 2 * 4;
const FRAME_COST: i32 = 6 * 4;
const MAX_EVICTED: usize = 3;

type Choice = Option<Reg>;

#[derive(Clone, Copy, Default)]
struct Outcome {
    cost: i32,
    usage: Usage,
}

/// What is needed to take back a change.
enum Undo {
    Place(usize, Choice),
    Outcome(usize, Outcome),
}

pub struct Search<'a> {
    context: &'a Context<'a>,
    graph: &'a Graph<'a>,
    places: Vec<Arg>,
    /// The register of each of `places`, in a form that is quicker to scan.
    choices: Vec<Choice>,
    /// For each instruction and register, how many values in it outlive the instruction.
    occupants: Vec<[u8; 8]>,
    /// How many values each register has. BP stands for the frame.
    population: [u32; 8],
    outcomes: Vec<Outcome>,
    /// For each instruction, the outcome in each [situation](Self::situation) that it has been in.
    known: Vec<FxHashMap<u64, Outcome>>,
    code_cost: i32,
    journal: Vec<Undo>,
    buffer: Vec<Ins>,
    affected: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context<'a>, graph: &'a Graph<'a>) -> Self {
        let mut search = Self {
            context,
            graph,
            places: vec![UNUSED; graph.nodes.len()],
            choices: vec![None; graph.nodes.len()],
            occupants: vec![[0; 8]; graph.insts.len()],
            population: [0; 8],
            outcomes: vec![Outcome::default(); graph.insts.len()],
            known: vec![FxHashMap::default(); graph.insts.len()],
            code_cost: 0,
            journal: Vec::new(),
            buffer: Vec::new(),
            affected: Vec::new(),
        };
        for value in (0..graph.nodes.len()).filter(|&value| graph.nodes[value].is_read) {
            search.places[value] = search.slot(value);
            search.population[Reg::Bp as usize] += 1;
        }
        (0..graph.insts.len()).for_each(|number| search.assess(number));
        search
    }

    pub fn improve(&mut self) {
        let graph = self.graph;
        let mut webs: Vec<_> =
            graph.webs.iter().map(|web| &web.members[..]).filter(|it| !it.is_empty()).collect();
        webs.sort_by_cached_key(|members| {
            let nodes = || members.iter().map(|&value| &graph.nodes[value]);
            let gain: i32 =
                nodes().flat_map(|node| &node.mentions).map(|&it| graph.heat[it].weight()).sum();
            -gain * 64 / (2 + nodes().map(|node| node.span.len() as i32).sum::<i32>())
        });
        for may_evict in [false, true] {
            webs.iter().for_each(|web| self.place_best(web, may_evict));
        }
        for _ in 0..2 {
            let before = self.cost();
            for web in &webs {
                if web.len() > 1 {
                    web.chunks(1).for_each(|value| self.place_best(value, true));
                }
                self.place_best(web, true);
            }
            if self.cost() == before {
                break;
            }
        }
        self.repair();
    }

    /// A change can alter which scratch registers a distant instruction picks, without that
    /// being assessed. If it then runs out of them, its operands go back to memory.
    fn repair(&mut self) {
        let graph = self.graph;
        loop {
            (0..graph.insts.len()).for_each(|number| self.assess(number));
            let Some(number) = self.outcomes.iter().position(|it| it.cost == IMPOSSIBLE) else {
                return;
            };
            let is_involved = |&value: &usize| {
                let node = &graph.nodes[value];
                self.places[value].reg().is_some()
                    && (node.mentions.contains(&number) || node.span.contains(&number))
            };
            let value = (0..graph.nodes.len()).find(is_involved);
            self.put(value.expect("every instruction can work from memory"), None);
        }
    }

    /// Lets webs that are never in memory at the same time have one slot.
    pub fn share_slots(&mut self) {
        let graph = self.graph;
        let mut numbers = vec![None; graph.webs.len()];
        for (index, web) in
            graph.webs.iter().enumerate().filter(|(_, it)| it.slot.anchor != Anchor::Arguments)
        {
            let spilled: Vec<_> =
                web.members.iter().copied().filter(|&it| self.places[it].is_memory()).collect();
            let mut taken = BTreeSet::new();
            for node in spilled.iter().map(|&value| &graph.nodes[value]) {
                // Slots that meet in an instruction stay apart, so that its code stays the same.
                let met = node.mentions.iter().flat_map(|&number| &graph.operands[number]);
                let others = node.rivals.iter().chain(met).copied();
                taken.extend(
                    others
                        .filter(|&it| self.places[it].is_memory())
                        .filter_map(|it| numbers[graph.nodes[it].web]),
                );
            }
            let number = (0..).find(|number| !taken.contains(number)).unwrap_or_default();
            numbers[index] = Some(number);
            spilled.iter().for_each(|&it| {
                self.places[it] = Arg::Mem(Mem::at(Fixed::at(Anchor::Spill(number))))
            });
        }
    }

    pub fn code(&mut self, number: usize, spare_label: Label, taken: Label) -> &[Ins] {
        self.lower(number, spare_label, taken)
            .expect("the search keeps every instruction possible");
        &self.buffer
    }

    pub fn into_places(self) -> Vec<Arg> {
        self.places
    }

    fn lower(&mut self, number: usize, spare_label: Label, taken: Label) -> Option<Usage> {
        let through = self.through(number);
        let site = Site { through, hot: self.graph.heat[number].innermost, spare_label, taken };
        lower(self.context, &self.places, self.graph.insts[number], site, &mut self.buffer)
    }

    /// The registers whose values outlive an instruction.
    fn through(&self, number: usize) -> Regs {
        Reg::GENERAL.into_iter().filter(|&reg| self.occupants[number][reg as usize] > 0).collect()
    }

    /// All that the search can change about an instruction's code, as one number. An instruction
    /// with too many operands has none.
    fn situation(&self, number: usize) -> Option<u64> {
        const OPERAND_BITS: u32 = 3;
        let operands = &self.graph.operands[number];
        let add = |bits: u64, &value: &usize| {
            bits << OPERAND_BITS | self.choices[value].unwrap_or(Reg::Bp) as u64
        };
        (operands.len() as u32 * OPERAND_BITS + u8::BITS <= u64::BITS)
            .then(|| operands.iter().fold(self.through(number).0.into(), add))
    }

    fn slot(&self, value: usize) -> Arg {
        Arg::Mem(Mem::at(self.graph.webs[self.graph.nodes[value].web].slot))
    }

    fn cost(&self) -> i32 {
        let used = |reg: Reg| i32::from(self.population[reg as usize] > 0);
        self.code_cost + (used(Reg::Si) + used(Reg::Di)) * SAVING_COST + used(Reg::Bp) * FRAME_COST
    }

    fn assess(&mut self, number: usize) {
        let situation = self.situation(number);
        let known = situation.and_then(|it| self.known[number].get(&it).copied());
        let outcome = known.unwrap_or_else(|| {
            let outcome = self.try_out(number);
            self.known[number].extend(situation.map(|it| (it, outcome)));
            outcome
        });
        self.journal.push(Undo::Outcome(number, self.outcomes[number]));
        self.record(number, outcome);
    }

    fn try_out(&mut self, number: usize) -> Outcome {
        match self.lower(number, Label::Local(0), Label::Local(0)) {
            Some(usage) => {
                let weight = self.graph.heat[number].weight();
                let unsaved = (usage.scratch & Regs::INDEX).iter().count() as i32;
                Outcome {
                    cost: self.buffer.iter().map(|&ins| half_bytes(ins)).sum::<i32>() * weight / 2
                        + unsaved,
                    usage,
                }
            }
            None => {
                Outcome { cost: IMPOSSIBLE, usage: Usage { scratch: Regs::GENERAL, cramped: true } }
            }
        }
    }

    fn record(&mut self, number: usize, outcome: Outcome) {
        self.code_cost += outcome.cost - self.outcomes[number].cost;
        self.outcomes[number] = outcome;
    }

    fn put(&mut self, value: usize, place: Choice) {
        for (reg, step) in [(self.choices[value], -1), (place, 1)] {
            let population = &mut self.population[reg.unwrap_or(Reg::Bp) as usize];
            *population = population.wrapping_add_signed(step.into());
            for &number in reg.iter().flat_map(|_| &self.graph.nodes[value].span) {
                let count = &mut self.occupants[number][reg.unwrap_or(Reg::Bp) as usize];
                *count = count.wrapping_add_signed(step);
            }
        }
        self.choices[value] = place;
        self.places[value] = place.map_or(self.slot(value), Arg::Word);
    }

    fn change(&mut self, changes: impl Iterator<Item = (usize, Choice)>) {
        let mut affected = mem::take(&mut self.affected);
        for (value, place) in changes {
            let (node, old) = (&self.graph.nodes[value], self.choices[value]);
            if old != place {
                self.journal.push(Undo::Place(value, old));
                self.put(value, place);
                let notices = |&&number: &&usize| {
                    let usage = self.outcomes[number].usage;
                    place.is_some_and(|reg| usage.scratch.has(reg))
                        || old.is_some() && usage.cramped
                };
                affected.extend(node.mentions.iter().chain(node.span.iter().filter(notices)));
            }
        }
        affected.sort_unstable();
        affected.dedup();
        affected.drain(..).for_each(|number| self.assess(number));
        self.affected = affected;
    }

    fn undo_to(&mut self, mark: usize) {
        while self.journal.len() > mark {
            match self.journal.pop() {
                Some(Undo::Place(value, place)) => self.put(value, place),
                Some(Undo::Outcome(number, outcome)) => self.record(number, outcome),
                None => {}
            }
        }
    }

    /// The values that would have to leave a register, grouped by their webs.
    fn in_the_way(&self, values: &[usize], reg: Reg) -> Vec<Vec<usize>> {
        let is_there = |value: &&usize| self.choices[**value] == Some(reg);
        let rivals =
            values.iter().flat_map(|&value| &self.graph.nodes[value].rivals).filter(is_there);
        let mut webs: Vec<_> = rivals.map(|&value| self.graph.nodes[value].web).collect();
        webs.sort_unstable();
        webs.dedup();
        webs.into_iter()
            .map(|web| self.graph.webs[web].members.iter().filter(is_there).copied().collect())
            .collect()
    }

    /// Moves `values` to `place`, and finds new places for the `evicted` groups that were there.
    fn attempt(&mut self, values: &[usize], place: Choice, evicted: &[Vec<usize>]) {
        let leaving = evicted.iter().flatten().map(|&value| (value, None));
        self.change(leaving.chain(values.iter().map(|&value| (value, place))));
        evicted.iter().for_each(|group| self.place_best(group, false));
    }

    fn place_best(&mut self, values: &[usize], may_evict: bool) {
        if may_evict {
            self.journal.clear();
        }
        let rivals = values.iter().flat_map(|&value| &self.graph.nodes[value].rivals);
        let taken: Regs = rivals.filter_map(|&rival| self.choices[rival]).collect();
        let (mark, mut lowest, mut best) = (self.journal.len(), self.cost(), None);
        for place in Reg::GENERAL.map(Some).into_iter().chain([None]) {
            let evicted = match place {
                _ if values.iter().all(|&value| self.choices[value] == place) => continue,
                Some(reg) if taken.has(reg) && !may_evict => continue,
                Some(reg) if taken.has(reg) => self.in_the_way(values, reg),
                _ => Vec::new(),
            };
            if evicted.len() <= MAX_EVICTED {
                self.attempt(values, place, &evicted);
                if self.cost() < lowest {
                    (lowest, best) = (self.cost(), Some((place, evicted)));
                }
                self.undo_to(mark);
            }
        }
        if let Some((place, evicted)) = best {
            self.attempt(values, place, &evicted);
        }
    }
}

/// An instruction's length, allowing for what the peephole pass will probably make of it.
fn half_bytes(ins: Ins) -> i32 {
    match ins {
        Ins::Mov(Width::Word, Arg::Word(_), Arg::ZERO) => 4,
        Ins::Mov(Width::Word, Arg::Word(a), Arg::Word(b)) if a == Reg::Ax || b == Reg::Ax => 3,
        _ => ins.bytes() as i32 * 2,
    }
}
