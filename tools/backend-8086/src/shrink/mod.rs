//! Sharing code between functions.

mod fold;
mod outline;
mod tails;

pub use fold::{fold_identical_functions, rename};

use rustc_hash::FxHashMap;

use crate::compile::Bodies;
use crate::x86::{Ins, Label, Line, length};

/// A function up to this long is hot all over if an innermost loop calls it.
const HOT_CALLEE_BYTES: u32 = 160;

/// Joins the functions of one segment. The label is where they end, and the sequences that they
/// share begin.
pub fn join(functions: Vec<Vec<Line>>, shares_code: bool) -> (Vec<Line>, Label) {
    let (mut lines, mut labels) = (Vec::new(), Labels(0));
    for mut function in functions {
        labels.renumber(&mut function);
        lines.extend(function);
    }
    if shares_code {
        tails::merge(&mut lines, &mut labels);
    }
    let shared = labels.fresh();
    lines.push(Line { ins: Ins::Label(shared), origin: 0, hot: false });
    if shares_code {
        outline::repeated_sequences(&mut lines, &mut labels);
    }
    (lines, shared)
}

/// Keeps the small functions that innermost loops call from being slowed down by sharing.
pub fn heat_callees(bodies: &mut Bodies) {
    let callee = |line: &Line| if let Ins::Call(call) = line.ins { call.atom() } else { None };
    let lines = bodies.values().flat_map(|body| &body.lines);
    let callees: Vec<_> = lines.filter(|line| line.hot).filter_map(callee).collect();
    for id in callees {
        if let Some(body) = bodies.get_mut(&id).filter(|it| length(&it.lines) <= HOT_CALLEE_BYTES) {
            body.lines.iter_mut().for_each(|line| line.hot = true);
        }
    }
}

/// Hands out local labels.
struct Labels(u32);

impl Labels {
    fn fresh(&mut self) -> Label {
        self.0 += 1;
        Label::Local(self.0)
    }

    fn renumber(&mut self, lines: &mut [Line]) {
        let mut new = FxHashMap::default();
        for label in lines.iter_mut().filter_map(|line| line.ins.label_mut()) {
            if let Label::Local(_) = label {
                *label = *new.entry(*label).or_insert_with(|| self.fresh());
            }
        }
    }
}
