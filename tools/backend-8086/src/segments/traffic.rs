//! Guesses how often each call runs, from the loops around it and around its function's callers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{LargeProgram, Piece};
use crate::peephole::jumps;
use crate::read::AtomId;
use crate::x86::{Call, Line, length};

/// How many times a loop is taken to run.
const ITERATIONS: f64 = 8.0;
const MAX_DEPTH: u32 = 3;
/// The share of a function's runs that reach any one of its calls.
const TAKEN: f64 = 0.5;
/// A call that never returns runs once at most.
const FATAL: f64 = 1e-6;

/// One end of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// Hand-written code, or a function pointer on its way through the root.
    Root,
    Piece(usize),
}

/// How often control passes between two ends. Infinity means that they must share a segment.
pub type Traffic = Vec<(End, End, f64)>;

pub(super) fn estimate(program: &LargeProgram, pieces: &[Piece]) -> Traffic {
    let firsts = pieces.iter().enumerate().filter(|(_, piece)| piece.is_first);
    let firsts: BTreeMap<_, _> = firsts.map(|(index, piece)| (piece.function, index)).collect();
    let end = |id: Option<AtomId>| id.and_then(|id| firsts.get(&id)).map(|&it| End::Piece(it));
    let mut calls = BTreeMap::<_, Vec<_>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let sites = sites(program, &piece.lines).map(|(call, weight)| (index, call.atom(), weight));
        calls.entry(piece.function).or_default().extend(sites);
    }

    // Callees come first. Calls through pointers are shared out evenly, which needs their total.
    let (mut order, mut runs) = (Vec::new(), FxHashMap::default());
    calls.keys().for_each(|&id| visit(id, &calls, &mut runs, &mut order));
    let entered = &program.reach.entered;
    let mut through_pointers = 0.0;
    let mut traffic = Vec::new();
    for _ in 0..2 {
        let entries = 1.0 + std::mem::take(&mut through_pointers) / entered.len().max(1) as f64;
        runs.iter_mut().for_each(|(id, it)| *it = if entered.contains(id) { entries } else { 0.0 });
        let entrance = |id: &AtomId| {
            // No thunk could know how many arguments to push again.
            let is_tied = program.bodies[id].argument_words.is_none();
            Some((End::Root, end(Some(*id))?, if is_tied { f64::INFINITY } else { entries }))
        };
        traffic = entered.iter().filter_map(entrance).collect();
        for id in order.iter().rev() {
            let own = runs[id] * if program.bodies[id].is_recursive { ITERATIONS } else { 1.0 };
            for &(piece, callee, weight) in &calls[id] {
                let count = (own * weight).min(f32::MAX.into());
                match callee {
                    Some(callee) => runs.get_mut(&callee).into_iter().for_each(|it| *it += count),
                    None => through_pointers += count,
                }
                traffic.push((End::Piece(piece), end(callee).unwrap_or(End::Root), count));
            }
        }
    }
    traffic
}

/// The pieces to put in the root before any others, up to `room` bytes: those that would spend the
/// most on far calls for their size, were they outside it. They are the short functions around
/// function pointers and hand-written loops, which are often hot with no loop in sight to show it.
pub(super) fn favourites(program: &LargeProgram, pieces: &[Piece], room: u32) -> Traffic {
    let rank = |(index, piece): (usize, &Piece)| {
        let leaves_rust =
            |call: &Call| call.atom().is_none_or(|id| !program.bodies.contains_key(&id));
        let calls = sites(program, &piece.lines).filter(|it| it.1 > FATAL && leaves_rust(&it.0));
        let mut cost: u32 = calls.map(|(call, _)| gate_instructions(call.stack_words)).sum();
        if piece.is_first && program.reach.entered.contains(&piece.function) {
            // A thunk costs as much as the gate that it calls.
            cost += 2 * gate_instructions(program.bodies[&piece.function].argument_words?);
        }
        let bytes = length(&piece.lines);
        (cost > 0).then_some((Reverse(cost * 1024 / bytes.max(1)), index, bytes))
    };
    let mut ranked: Vec<_> = pieces.iter().enumerate().filter_map(rank).collect();
    ranked.sort_unstable();
    let chosen = ranked.into_iter().scan(room, |left, (_, index, bytes)| {
        *left = left.checked_sub(bytes)?;
        Some((End::Root, End::Piece(index), f64::INFINITY))
    });
    chosen.collect()
}

/// The instructions that a gate adds to a call.
fn gate_instructions(stack_words: u16) -> u32 {
    if stack_words == 0 { 2 } else { 7 + u32::from(stack_words) }
}

/// The calls that may have to leave the segment, and how often each runs for a run of `lines`.
fn sites(program: &LargeProgram, lines: &[Line]) -> impl Iterator<Item = (Call, f64)> {
    lines.iter().zip(loop_depths(lines)).filter_map(|(line, depth)| {
        let call = line.ins.as_call()?;
        let weight = match call.atom() {
            Some(id) if program.copied.contains(&id) => return None,
            Some(id) if !program.returns(id) => FATAL,
            _ => TAKEN * ITERATIONS.powi(depth.min(MAX_DEPTH) as i32),
        };
        Some((call, weight))
    })
}

type Calls = BTreeMap<AtomId, Vec<(usize, Option<AtomId>, f64)>>;

fn visit(id: AtomId, calls: &Calls, runs: &mut FxHashMap<AtomId, f64>, order: &mut Vec<AtomId>) {
    if let Some(sites) = calls.get(&id)
        && runs.insert(id, 0.0).is_none()
    {
        sites.iter().filter_map(|site| site.1).for_each(|it| visit(it, calls, runs, order));
        order.push(id);
    }
}

/// For each line, the number of loops around it. A loop runs from a label to the last jump back.
pub fn loop_depths(lines: &[Line]) -> Vec<u32> {
    let positions = jumps::positions(lines);
    let heads = lines.iter().map(|line| positions.get(&line.ins.target()?).copied());
    let loops: FxHashMap<_, _> = heads
        .enumerate()
        .filter_map(|(at, head)| Some((head.filter(|&it| it < at)?, at)))
        .collect();
    let mut steps = vec![0; lines.len() + 1];
    for (head, end) in loops {
        steps[head] += 1;
        steps[end + 1] -= 1;
    }
    let depths = steps.into_iter().scan(0, |depth, step: i32| {
        *depth += step;
        Some(*depth as u32)
    });
    depths.take(lines.len()).collect()
}
