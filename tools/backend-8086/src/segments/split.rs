//! Cuts up a function that is too long for a segment, as `main` can be once LLVM has inlined all
//! that it calls. The pieces share one frame, and reach each other by far jumps.

use std::collections::BTreeMap;
use std::ops::RangeFrom;

use rustc_hash::FxHashMap;

use super::Piece;
use super::traffic::loop_depths;
use crate::read::AtomId;
use crate::x86::{Ins, Label, Line, length};

/// Gives one piece for a function of up to `room` bytes.
pub fn pieces(
    function: AtomId,
    lines: &[Line],
    room: u32,
    far_labels: &mut RangeFrom<u32>,
) -> Vec<Piece> {
    let mut parts = cut(lines, room);
    if parts.len() > 1 {
        let numbers = lines.iter().filter_map(|line| match line.ins {
            Ins::Label(Label::Local(number)) => Some(number + 1),
            _ => None,
        });
        let mut labels = (numbers.max().unwrap_or(0)..).map(Label::Local);
        join(&mut parts, &mut labels);
        return_from_the_first(&mut parts, &mut labels);
        bridge(&mut parts, far_labels);
    }
    let piece = |(index, lines)| Piece { function, lines, is_first: index == 0 };
    parts.into_iter().enumerate().map(piece).collect()
}

/// Each cut leaves room for the far jumps, and goes through as few loops as it can.
fn cut(lines: &[Line], room: u32) -> Vec<Vec<Line>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let depths = loop_depths(lines);
    while length(&lines[start..]) > room {
        let ends = (start..lines.len()).scan(0, |bytes, at| {
            *bytes += lines[at].ins.bytes();
            Some((at, *bytes))
        });
        let ends =
            ends.filter(|&(at, bytes)| bytes >= room / 2 && !matches!(lines[at].ins, Ins::Case(_)));
        let Some((end, _)) =
            ends.min_by_key(|&(at, bytes)| (bytes.max(room * 7 / 8), depths[at], usize::MAX - at))
        else {
            break;
        };
        parts.push(lines[start..end].to_vec());
        start = end;
    }
    parts.push(lines[start..].to_vec());
    parts
}

/// Makes a jump of each fall from one part into the next.
fn join(parts: &mut [Vec<Line>], labels: &mut impl Iterator<Item = Label>) {
    for (index, label) in (1..parts.len()).zip(labels) {
        let first = parts[index][0];
        parts[index - 1].push(first.with(Ins::Jump(label)));
        parts[index].insert(0, first.with(Ins::Label(label)));
    }
}

/// The return address is an offset in the first part's segment, so that part makes all returns
/// and tail calls.
fn return_from_the_first(parts: &mut [Vec<Line>], labels: &mut impl Iterator<Item = Label>) {
    let Some((first, later)) = parts.split_first_mut() else { return };
    let is_exit =
        |line: &&mut Line| matches!(line.ins, Ins::Return(..) | Ins::Jump(Label::Symbol(_)));
    for (exit, label) in later.iter_mut().flatten().filter(is_exit).zip(labels) {
        first.extend([exit.with(Ins::Label(label)), *exit]);
        exit.ins = Ins::Jump(label);
    }
}

/// Gives each part its own copy of the labels that it lacks, with a far jump to the real one.
fn bridge(parts: &mut [Vec<Line>], far_labels: &mut RangeFrom<u32>) {
    let mut owners = FxHashMap::default();
    for (index, part) in parts.iter().enumerate() {
        owners.extend(part.iter().filter_map(|line| match line.ins {
            Ins::Label(label @ Label::Local(_)) => Some((label, index)),
            _ => None,
        }));
    }
    let mut far = FxHashMap::default();
    let mut bridges = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let jumps = part.iter().filter_map(|line| Some((line.ins.target()?, *line)));
        let outward: BTreeMap<_, _> =
            jumps.filter(|(label, _)| owners.get(label).is_some_and(|&it| it != index)).collect();
        let lines = outward.into_iter().flat_map(|(label, line)| {
            let number = *far.entry(label).or_insert_with(|| super::gates::take(far_labels));
            [line.with(Ins::Label(label)), line.with(Ins::FarJump(number))]
        });
        bridges.push(Vec::from_iter(lines));
    }
    for (part, bridges) in parts.iter_mut().zip(bridges) {
        let with_far_label = |&line: &Line| {
            let number = if let Ins::Label(label) = line.ins { far.get(&label) } else { None };
            number.map(|&it| line.with(Ins::Label(Label::Far(it)))).into_iter().chain([line])
        };
        *part = part.iter().flat_map(with_far_label).chain(bridges).collect();
    }
}
