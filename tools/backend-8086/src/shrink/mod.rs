//! Sharing code between functions.

mod fold;
mod outline;
mod tails;

use std::collections::{BTreeSet, HashMap};

use crate::compile::Bodies;
use crate::read::{AtomId, Atoms};
use crate::x86::{Ins, Label, Line};

/// A function up to this long is hot all over if an innermost loop calls it.
const HOT_CALLEE_BYTES: u32 = 160;

/// All translated code.
pub struct Code {
    pub lines: Vec<Line>,
    /// Where the functions end, and the sequences that they share begin.
    pub shared: Label,
    /// Functions that were dropped for an identical one.
    pub aliases: HashMap<AtomId, AtomId>,
    /// Everything that the entry leads to.
    pub reached: BTreeSet<AtomId>,
}

pub fn program(atoms: &Atoms, entry: AtomId, mut bodies: Bodies) -> Code {
    let aliases = fold::identical_functions(&mut bodies);
    let (mut reached, mut pending, mut order) = (BTreeSet::new(), vec![entry], Vec::new());
    while let Some(id) = pending.pop() {
        let id = aliases.get(&id).copied().unwrap_or(id);
        if !reached.insert(id) {
            continue;
        }
        if let Some(body) = bodies.get_mut(&id) {
            body.iter_mut()
                .for_each(|line| line.ins.for_each_symbol(|it| pending.extend(it.atom())));
            order.push(id);
        } else {
            pending.extend(atoms[id].relocations.iter().map(|relocation| relocation.target));
        }
    }
    heat_callees(&mut bodies);

    let (mut lines, mut labels) = (Vec::new(), Labels(0));
    for mut body in order.iter().filter_map(|id| bodies.remove(id)) {
        labels.renumber(&mut body);
        lines.extend(body);
    }
    tails::merge(&mut lines, &mut labels);
    let shared = labels.fresh();
    lines.push(Line { ins: Ins::Label(shared), origin: 0, hot: false });
    outline::repeated_sequences(&mut lines, &mut labels);
    Code { lines, shared, aliases, reached }
}

fn heat_callees(bodies: &mut Bodies) {
    let callee = |line: &Line| if let Ins::Call(call) = line.ins { call.atom() } else { None };
    let callees: Vec<_> =
        bodies.values().flatten().filter(|line| line.hot).filter_map(callee).collect();
    for id in callees {
        if let Some(body) = bodies.get_mut(&id).filter(|body| length(body) <= HOT_CALLEE_BYTES) {
            body.iter_mut().for_each(|line| line.hot = true);
        }
    }
}

fn length(lines: &[Line]) -> u32 {
    lines.iter().map(|line| line.ins.bytes()).sum()
}

/// Hands out local labels.
struct Labels(u32);

impl Labels {
    fn fresh(&mut self) -> Label {
        self.0 += 1;
        Label::Local(self.0)
    }

    fn renumber(&mut self, lines: &mut [Line]) {
        let mut new = HashMap::new();
        for label in lines.iter_mut().filter_map(|line| line.ins.label_mut()) {
            if let Label::Local(_) = label {
                *label = *new.entry(*label).or_insert_with(|| self.fresh());
            }
        }
    }
}
