//! Finds what a program really uses.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use crate::compile::Bodies;
use crate::image::Options;
use crate::read::{AtomId, Atoms, Kind};
use crate::stack;

#[derive(Default)]
pub struct Reach {
    pub atoms: BTreeSet<AtomId>,
    /// The translated functions among them, with callees close to their callers.
    pub order: Vec<AtomId>,
    /// The translated functions that a pointer or hand-written code can lead to.
    pub entered: BTreeSet<AtomId>,
}

impl Reach {
    /// Drops the `bodies` that `roots` do not lead to, and refuses what the rest cannot run with.
    pub fn from(
        atoms: &Atoms,
        roots: &[AtomId],
        bodies: &mut Bodies,
        aliases: &FxHashMap<AtomId, AtomId>,
        options: &Options,
    ) -> Result<Self> {
        let kept = |id: AtomId| aliases.get(&id).copied().unwrap_or(id);
        let (mut reach, mut pending) = (Self::default(), roots.to_vec());
        while let Some(id) = pending.pop().map(kept) {
            if !reach.atoms.insert(id) {
                continue;
            }
            let Some(body) = bodies.get_mut(&id) else {
                let targets = atoms[id].relocations.iter().map(|it| kept(it.target));
                pending.extend(targets.clone());
                reach.entered.extend(targets);
                continue;
            };
            for line in &mut body.lines {
                line.ins.for_each_symbol(|symbol| pending.extend(symbol.atom()));
                line.ins.for_each_fixed(|fixed, _| reach.entered.extend(fixed.atom()));
            }
            reach.order.push(id);
        }
        bodies.retain(|id, _| reach.atoms.contains(id));
        reach.entered.retain(|id| bodies.contains_key(id));
        reach.refuse_undefined(atoms)?;
        if options.stack_bytes > 0 {
            stack::refuse_large_frames(atoms, bodies, options.stack_bytes.into())?;
        }
        Ok(reach)
    }

    /// The hand-written code and its data, with `entry` first.
    pub fn routines(&self, atoms: &Atoms, entry: AtomId) -> Vec<AtomId> {
        let mut ids = Vec::from_iter(self.atoms.iter().copied());
        ids.retain(|&id| matches!(atoms[id].kind, Kind::Code | Kind::CodeData));
        ids.sort_by_key(|&id| (id != entry, Reverse(atoms[id].alignment)));
        ids
    }

    fn refuse_undefined(&self, atoms: &Atoms) -> Result<()> {
        let mut report = String::new();
        for &id in self.atoms.iter().filter(|&&id| atoms[id].kind == Kind::Undefined) {
            let uses_it =
                |&&user: &&AtomId| atoms[user].relocations.iter().any(|it| it.target == id);
            let user = self.atoms.iter().find(uses_it);
            let user = user.map_or("the program".into(), |&user| atoms[user].title());
            writeln!(report, "{} is not defined, and {user} uses it", atoms[id].title())?;
        }
        ensure!(report.is_empty(), "{}", report.trim_end());
        Ok(())
    }
}
