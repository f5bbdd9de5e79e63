//! Shares the code out among as many segments as it needs.
//!
//! Functions are compiled as if all calls were near, and stay that way: a call to another segment
//! goes through a [gate](gates). The first segment, the root, has the hand-written code, and a
//! function pointer is always an offset in it.

mod copies;
mod gates;
mod partition;
mod reach;
mod segment;
mod split;
mod traffic;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

pub use segment::Segment;

use rustc_hash::FxHashMap;

use crate::compile::{Bodies, Body};
use crate::image::{Format, Options, SEGMENT_BYTES};
use crate::read::{AtomId, Atoms};
use crate::x86::{Line, length};
use crate::{parallel, shrink, stack};
use gates::Gates;
use partition::Room;
use reach::Reach;

/// The index of the root among the segments.
pub const ROOT: usize = 0;
/// Sharing sequences has never made code this many times smaller.
const HOPELESS: u32 = 4;

/// All of a program's code, with its offsets.
pub struct Code {
    pub segments: Vec<Segment>,
    /// What stands in for each function or routine that was dropped.
    pub aliases: FxHashMap<AtomId, AtomId>,
    /// Everything that the entry leads to.
    pub reached: BTreeSet<AtomId>,
}

/// A function, or a part of one that is too long for a segment.
pub struct Piece {
    pub function: AtomId,
    pub lines: Vec<Line>,
    /// Whether the function starts here.
    pub is_first: bool,
}

pub fn arrange(atoms: &Atoms, entry: AtomId, bodies: &Bodies, options: &Options) -> Result<Code> {
    let limit = options.segment_bytes.min(SEGMENT_BYTES);
    let bytes: u32 = bodies.values().map(|body| length(&body.lines)).sum();
    if options.format != Format::Exe || bytes < HOPELESS * limit {
        let code = in_one_segment(atoms, entry, bodies.clone(), options)?;
        if options.format != Format::Exe || code.segments[ROOT].end() <= limit {
            return Ok(code);
        }
    }
    LargeProgram::new(atoms, entry, bodies.clone(), options)?.fit(limit)
}

fn in_one_segment(
    atoms: &Atoms,
    entry: AtomId,
    mut bodies: Bodies,
    options: &Options,
) -> Result<Code> {
    let mut checks = stack::plan(&bodies, &|_, _| 0);
    for (id, body) in bodies.iter_mut().filter(|_| options.stack_checks) {
        if let Some(bytes) = checks.remove(id) {
            stack::insert_check(atoms, &mut body.lines, bytes)?;
        }
    }
    let aliases = fold(&mut bodies, options);
    let reach = Reach::from(atoms, &[entry], &mut bodies, &aliases, options)?;
    shrink::heat_callees(&mut bodies);
    let functions = reach.order.iter().filter_map(|id| bodies.remove(id)).map(|body| body.lines);
    let origin = if let Format::Flat { origin } = options.format { origin.into() } else { 0 };
    let routines = reach.routines(atoms, entry);
    let root = Segment::new(atoms, origin, &routines, functions.collect(), options.shares_code);
    Ok(Code { segments: vec![root], aliases, reached: reach.atoms })
}

/// Gives the function that stands for each one that was dropped.
fn fold(bodies: &mut Bodies, options: &Options) -> FxHashMap<AtomId, AtomId> {
    if options.shares_code {
        shrink::fold_identical_functions(bodies)
    } else {
        FxHashMap::default()
    }
}

/// What is known of a program that needs several segments, before they are chosen.
struct LargeProgram<'a> {
    atoms: &'a Atoms,
    options: &'a Options,
    bodies: Bodies,
    aliases: FxHashMap<AtomId, AtomId>,
    reach: Reach,
    /// The root's hand-written code, in order.
    routines: Vec<AtomId>,
    /// The small functions and routines that each segment has its own copy of.
    copied: BTreeSet<AtomId>,
}

impl<'a> LargeProgram<'a> {
    fn new(
        atoms: &'a Atoms,
        entry: AtomId,
        mut bodies: Bodies,
        options: &'a Options,
    ) -> Result<Self> {
        let mut aliases = fold(&mut bodies, options);
        let versions = atoms.segmented_versions();
        shrink::rename(&mut bodies, &versions);
        aliases.extend(versions);
        let checks = stack::CHECKS.iter().filter(|_| options.stack_checks);
        let checks = checks.map(|name| atoms.named(name)).collect::<Result<Vec<_>>>()?;
        let roots = [&checks[..], &[atoms.named(gates::CALLING_SEGMENT)?, entry]].concat();
        let reach = Reach::from(atoms, &roots, &mut bodies, &aliases, options)?;
        shrink::heat_callees(&mut bodies);
        let routines = reach.routines(atoms, entry);
        let copied = copies::choose(atoms, &routines, &bodies);
        let are_near = checks.iter().all(|check| copied.contains(check));
        ensure!(are_near, "__stack_overflow must be a `final_routine`");
        Ok(Self { atoms, options, bodies, aliases, reach, routines, copied })
    }

    fn returns(&self, id: AtomId) -> bool {
        self.bodies.get(&id).map_or_else(|| !copies::is_final(self.atoms, id), Body::returns)
    }

    /// Gates and copies add to a segment and shared sequences take from it, by amounts that show
    /// only when it is finished. So this tries with less and less room until all fit.
    fn fit(self, limit: u32) -> Result<Code> {
        let hand_written: u32 = self.routines.iter().map(|&id| self.atoms[id].size).sum();
        let least = limit / 4;
        let mut room = Room { root: limit.saturating_sub(hand_written), others: limit };
        loop {
            let segments = self.lay_out(room)?;
            let less = |room: u32, segments: &[Segment]| {
                let excess = segments.iter().filter_map(|it| it.end().checked_sub(limit + 1)).max();
                room.saturating_sub(excess.map_or(0, |bytes| bytes + limit / 32))
            };
            let smaller = Room {
                root: less(room.root, &segments[..=ROOT]),
                others: less(room.others, &segments[ROOT + 1..]).max(least),
            };
            if smaller == room {
                return Ok(Code { segments, aliases: self.aliases, reached: self.reach.atoms });
            }
            room = smaller;
        }
    }

    fn lay_out(&self, room: Room) -> Result<Vec<Segment>> {
        let (mut pieces, mut far_labels) = (Vec::new(), 0..);
        for &id in self.reach.order.iter().filter(|id| !self.copied.contains(id)) {
            pieces.extend(split::pieces(id, &self.bodies[&id].lines, room.others, &mut far_labels));
        }
        let mut traffic = traffic::estimate(self, &pieces);
        traffic.extend(traffic::favourites(self, &pieces, room.root / 3));
        let places = partition::places(&pieces, &traffic, room);

        let mut spread = BTreeMap::<_, Vec<_>>::new();
        for (piece, &place) in pieces.iter().zip(&places) {
            spread.entry(piece.function).or_default().push(place);
        }
        let mut gates = Gates::new(self, &spread, far_labels)?;
        let checks = stack::plan(&self.bodies, &|caller, call| gates.stack_bytes(caller, call));
        let checked = |id, mut lines| {
            if let Some(&bytes) = checks.get(&id).filter(|_| self.options.stack_checks) {
                stack::insert_check(self.atoms, &mut lines, bytes)?;
            }
            anyhow::Ok(lines)
        };
        for (Piece { function, lines, is_first }, place) in pieces.into_iter().zip(places) {
            gates.add(place, if is_first { checked(function, lines)? } else { lines });
        }
        gates.add_entrances();
        while let Some((place, id)) = gates.next_wanted_copy() {
            gates.add(place, checked(id, self.bodies[&id].lines.clone())?);
        }
        let (atoms, shares) = (self.atoms, self.options.shares_code);
        Ok(parallel::map(gates.finish(), |it| {
            Segment::new(atoms, 0, &it.routines, it.functions, shares)
        }))
    }
}
