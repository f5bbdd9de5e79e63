//! Where two pieces of code end alike, lets one jump into the other.

use rustc_hash::FxHashMap;

use super::Labels;
use crate::peephole::jumps;
use crate::x86::{Ins, Label, Line};

/// Each round can merge the jumps that the last one made.
const ROUNDS: usize = 3;
/// Allows for jumps in between that turn out long.
const SHORT_REACH: u32 = 110;

pub fn merge(lines: &mut Vec<Line>, labels: &mut Labels) {
    for _ in 0..ROUNDS {
        merge_once(lines, labels);
        jumps::tidy_in_place(lines);
    }
}

/// The endings seen so far, as a tree that is read backwards from how they leave.
#[derive(Default)]
struct Endings {
    /// From a node and the instruction before it to another node. Node 0 is the root.
    edges: FxHashMap<(usize, Ins), usize>,
    /// For each node but the root, the latest line at which that ending starts.
    starts: Vec<usize>,
}

impl Endings {
    fn add(&mut self, lines: &[Line], end: usize, exit: Ins) {
        let before = lines[..end]
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, line)| !matches!(line.ins, Ins::Label(_)));
        let steps =
            before.take_while(|(_, line)| can_share(line.ins)).map(|(at, line)| (at, line.ins));
        let mut node = 0;
        for (at, ins) in [(end, exit)].into_iter().chain(steps) {
            node = *self.edges.entry((node, ins)).or_insert(self.starts.len() + 1);
            self.starts.resize(self.starts.len().max(node), at);
            self.starts[node - 1] = at;
        }
    }

    /// Each line from which the code up to `end` has a twin, with that twin's first line.
    fn matches(&self, lines: &[Line], end: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..=end).rev().scan(0, |node, at| {
            *node = *self.edges.get(&(*node, lines[at].ins))?;
            Some((at, self.starts[*node - 1]))
        })
    }
}

fn can_share(ins: Ins) -> bool {
    !ins.leaves() && !matches!(ins, Ins::Case(_) | Ins::Switch(_))
}

fn merge_once(lines: &mut Vec<Line>, labels: &mut Labels) {
    let mut offsets = vec![0];
    lines.iter().for_each(|line| offsets.push(offsets[offsets.len() - 1] + line.ins.bytes()));
    let positions = jumps::positions(lines);
    let jump_bytes = |from: usize, to: Option<usize>| {
        3 - u32::from(to.is_some_and(|to| offsets[from].abs_diff(offsets[to]) <= SHORT_REACH))
    };

    let mut endings = Endings::default();
    for (at, line) in lines.iter().enumerate() {
        if let Ins::Label(label @ Label::Local(_)) = line.ins {
            endings.add(lines, at, Ins::Jump(label));
        }
    }
    let (mut new_labels, mut cuts) = (FxHashMap::default(), FxHashMap::default());
    let mut is_entered = vec![false; lines.len()];
    let mut is_cut = vec![false; lines.len()];
    for (end, line) in lines.iter().enumerate().filter(|(_, line)| line.ins.leaves()) {
        let exit_bytes = match line.ins {
            Ins::Jump(label) => jump_bytes(end, positions.get(&label).copied()),
            other => other.bytes(),
        };
        let gain = |&(start, twin): &(usize, usize)| {
            (offsets[end] - offsets[start] + exit_bytes)
                .saturating_sub(jump_bytes(start, Some(twin)))
        };
        let usable =
            |&(start, twin): &(usize, usize)| !is_entered[start] && !is_cut[twin] && twin != start;
        match endings.matches(lines, end).take_while(usable).max_by_key(gain) {
            Some(best @ (start, twin))
                if gain(&best) > 0 && (!line.hot || line.ins == Ins::Stop) =>
            {
                cuts.insert(start, *new_labels.entry(twin).or_insert_with(|| labels.fresh()));
                is_cut[start..=end].fill(true);
                is_entered[twin] = true;
            }
            _ => endings.add(lines, end, line.ins),
        }
    }

    let mut merged = Vec::with_capacity(lines.len());
    for (at, line) in lines.iter().enumerate() {
        merged.extend(new_labels.get(&at).map(|&label| line.with(Ins::Label(label))));
        merged.extend(cuts.get(&at).map(|&label| line.with(Ins::Jump(label))));
        merged.extend((!is_cut[at]).then_some(line));
    }
    *lines = merged;
}
