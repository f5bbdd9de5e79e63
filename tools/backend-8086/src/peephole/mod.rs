//! Small improvements to one function's 8086 code, before it gets its frame.

mod contents;
pub mod jumps;
pub mod pairs;
mod rewrites;

use crate::liveness::registers::{Effects, live_after};
use crate::x86::Line;

pub fn improve(lines: &mut Vec<Line>) {
    jumps::tidy(lines);
    rewrites::share_constants(lines);
    for _ in 0..2 {
        contents::reuse(lines);
        remove_dead_code(lines);
        jumps::tidy(lines);
    }
    rewrites::keep_saved(lines);
    rewrites::hoist_alternatives(lines);
    jumps::tidy(lines);
    rewrites::reuse_flags(lines);
    rewrites::shorten(lines);
    pairs::load_together(lines);
}

fn remove_dead_code(lines: &mut Vec<Line>) {
    loop {
        let (before, mut live) = (lines.len(), live_after(lines).into_iter());
        lines.retain(|line| {
            let effects = Effects::of(line.ins);
            live.next().is_some_and(|live| live & effects.writes != 0)
                || effects.acts
                || effects.stores.is_some()
        });
        if lines.len() == before {
            return;
        }
    }
}
