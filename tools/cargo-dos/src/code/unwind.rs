//! Walking the stack of an 8086 program, from the words that its crash report gives.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::{Frames, MachineCode};

const NEAR_CALL: u8 = 0xE8;
const MAX_GAP: u32 = 4;

/// A way in which the code at some offset can have been called.
struct Reading {
    /// What was called, unless the code is hand-written.
    entry: Option<u32>,
    depth: u32,
    is_far: bool,
    /// The offset that has the right function and line.
    shown: u32,
}

pub struct Unwinder<'a> {
    code: &'a MachineCode,
    frames: Frames,
    /// The words of the stack that may be return addresses, by address.
    words: BTreeMap<u32, u32>,
}

impl<'a> Unwinder<'a> {
    pub fn new(code: &'a MachineCode, words: BTreeMap<u32, u32>) -> Result<Self> {
        Ok(Self { code, frames: Frames::of(code)?, words })
    }

    /// The offset `at`, where the stack pointer was `sp`, and then the last byte of each call that
    /// has led there. Where functions share code, the one that was running has the longest chain.
    pub fn chain(&self, at: u32, sp: u32) -> Vec<u32> {
        self.chain_after_gap(at, sp, 0)
    }

    /// `gap` is how many return addresses in a row the report has lacked. The program looks for
    /// near ones only in the segments that far ones name, and the later pieces of a function that
    /// is longer than a segment return into another. Their callers count if a word bears them out.
    fn chain_after_gap(&self, at: u32, sp: u32, gap: u32) -> Vec<u32> {
        let (mut longest, mut tried) = (vec![at], BTreeSet::new());
        for Reading { entry, depth, is_far, shown } in self.readings(at) {
            let own = [self.code.segment_at(entry.unwrap_or(at))];
            let (segments, bytes) = if is_far { (&*self.code.segments, 4) } else { (&own[..], 2) };
            let may_lack =
                !is_far && gap < MAX_GAP && (gap > 0 || own[0] != self.code.segment_at(at));
            let (ends, gap): (Vec<_>, _) = match self.words.get(&(sp + depth)) {
                Some(word) => {
                    (segments.iter().filter_map(|it| (it + word).checked_sub(1)).collect(), 0)
                }
                None if may_lack => (self.direct_calls_in(own[0]).collect(), gap + 1),
                None => continue,
            };
            for end in ends {
                if self.can_call(end, entry, is_far) && tried.insert((depth, end)) {
                    let callers = self.chain_after_gap(end, sp + depth + bytes, gap);
                    if callers.len() >= longest.len() && (gap == 0 || callers.len() > 1) {
                        longest = [vec![shown], callers].concat();
                    }
                }
            }
        }
        longest
    }

    /// The last byte of all that looks like a direct near call, in the segment from `start`.
    fn direct_calls_in(&self, start: u32) -> impl Iterator<Item = u32> {
        let offsets =
            (start..self.code.end()).take_while(move |at| self.code.segment_at(*at) == start);
        offsets.filter(|at| self.code.bytes()[*at as usize] == NEAR_CALL).map(|at| at + 2)
    }

    fn readings(&self, at: u32) -> Vec<Reading> {
        let translated = self.code.translated_frames(at).map(|frame| Reading {
            entry: Some(frame.entry),
            depth: frame.depth.into(),
            is_far: frame.is_far,
            shown: frame.stands_for.unwrap_or(at),
        });
        let depth = self.frames.traced(at).and_then(|frame| frame.bytes);
        let traced = depth.map(|depth| Reading { entry: None, depth, is_far: false, shown: at });
        translated.chain(traced).collect()
    }

    /// Whether a call that can lead to `entry` has its last byte at `end`.
    fn can_call(&self, end: u32, entry: Option<u32>, is_far: bool) -> bool {
        self.code.calls_ending_at(end).filter(|(_, call)| call.is_call_far() == is_far).any(
            |(start, call)| match entry {
                Some(entry) if !call.is_call_near_indirect() => {
                    self.leads_to(self.code.target(start, &call), entry)
                }
                _ => true,
            },
        )
    }

    /// Whether `target` is `entry`, or reaches it by tail calls.
    fn leads_to(&self, target: u32, entry: u32) -> bool {
        let (mut pending, mut seen) = (vec![target], BTreeSet::from([target]));
        while let Some(from) = pending.pop() {
            let tail_calls = self.code.unwind.tail_calls.iter().filter(|call| call.0 == from);
            pending.extend(tail_calls.map(|call| call.1).filter(|to| seen.insert(*to)));
        }
        seen.contains(&entry)
    }
}
