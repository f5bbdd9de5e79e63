//! Keeps one of each set of functions that have the same code.

use std::collections::HashMap;

use super::Labels;
use crate::compile::Bodies;
use crate::ir::Anchor;
use crate::read::AtomId;

/// Gives the one that stands for each that was removed.
pub fn identical_functions(bodies: &mut Bodies) -> HashMap<AtomId, AtomId> {
    bodies.values_mut().for_each(|body| Labels(0).renumber(body));
    let mut aliases = HashMap::new();
    // Folding callees can make their callers equal.
    loop {
        let (mut first_with, mut found) = (HashMap::new(), HashMap::new());
        for (&id, body) in bodies.iter() {
            let code: Vec<_> = body[1..].iter().map(|line| line.ins).collect();
            let first = *first_with.entry(code).or_insert(id);
            found.extend((first != id).then_some((id, first)));
        }
        if found.is_empty() {
            return aliases;
        }
        let kept = |id: AtomId| found.get(&id).copied().unwrap_or(id);
        bodies.retain(|id, _| !found.contains_key(id));
        for line in bodies.values_mut().flatten() {
            line.ins.for_each_symbol(|it| {
                it.anchor = it.atom().map_or(it.anchor, |id| Anchor::Symbol(kept(id)))
            });
        }
        aliases.values_mut().for_each(|id| *id = kept(*id));
        aliases.extend(found);
    }
}
