//! Keeps one of each set of functions that have the same code.

use rustc_hash::FxHashMap;

use super::Labels;
use crate::compile::Bodies;
use crate::ir::Anchor;
use crate::read::AtomId;

/// Gives the one that stands for each that was removed.
pub fn fold_identical_functions(bodies: &mut Bodies) -> FxHashMap<AtomId, AtomId> {
    bodies.values_mut().for_each(|body| Labels(0).renumber(&mut body.lines));
    let mut aliases = FxHashMap::default();
    // Folding callees can make their callers equal.
    loop {
        let (mut first_with, mut found) = (FxHashMap::default(), FxHashMap::default());
        for (&id, body) in bodies.iter() {
            let code: Vec<_> = body.lines[1..].iter().map(|line| line.ins).collect();
            let first = *first_with.entry(code).or_insert(id);
            found.extend((first != id).then_some((id, first)));
        }
        if found.is_empty() {
            return aliases;
        }
        for (id, kept) in &found {
            if let (Some(twin), Some(kept)) = (bodies.remove(id), bodies.get_mut(kept)) {
                kept.stand_in_for(&twin);
            }
        }
        rename(bodies, &found);
        aliases.values_mut().for_each(|id| *id = found.get(id).copied().unwrap_or(*id));
        aliases.extend(found);
    }
}

/// Makes all code refer to the values of `aliases` in place of its keys.
pub fn rename(bodies: &mut Bodies, aliases: &FxHashMap<AtomId, AtomId>) {
    for line in bodies.values_mut().flat_map(|body| &mut body.lines) {
        line.ins.for_each_symbol(|symbol| {
            if let Some(&alias) = symbol.atom().and_then(|id| aliases.get(&id)) {
                symbol.anchor = Anchor::Symbol(alias);
            }
        });
    }
}
