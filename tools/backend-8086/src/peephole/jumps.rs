//! Removes jumps that lead to jumps, to the next line or to code that only they reach.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::x86::{Ins, Label, Line};

/// Removes needless jumps and unreachable code, and moves code up to where it is jumped to.
pub fn tidy(lines: &mut Vec<Line>) {
    tidy_in_place(lines);
    while pull_up(lines) {
        tidy_in_place(lines);
    }
}

/// Removes needless jumps and unreachable code, without moving any code.
pub fn tidy_in_place(lines: &mut Vec<Line>) {
    loop {
        let before = lines.len();
        shortcut(lines);
        remove_unreachable(lines);
        fall_through(lines);
        if lines.len() == before {
            return;
        }
    }
}

/// Where each local label is.
pub fn positions(lines: &[Line]) -> FxHashMap<Label, usize> {
    let local = |(at, line): (usize, &Line)| match line.ins {
        Ins::Label(label @ Label::Local(_)) => Some((label, at)),
        _ => None,
    };
    lines.iter().enumerate().filter_map(local).collect()
}

/// Sends each jump to the last of the labels at its final destination.
fn shortcut(lines: &mut [Line]) {
    /// The most jumps to follow, which ends the search in an endless loop.
    const MAX_HOPS: usize = 16;
    let positions = positions(lines);
    for at in 0..lines.len() {
        let Some(mut label) = lines[at].ins.target() else { continue };
        for _ in 0..MAX_HOPS {
            match positions
                .get(&label)
                .and_then(|&position| lines.get(position + 1))
                .map(|it| it.ins)
            {
                Some(Ins::Jump(next) | Ins::Label(next @ Label::Local(_))) => label = next,
                _ => break,
            }
        }
        lines[at].ins.target_mut().into_iter().for_each(|target| *target = label);
    }
}

fn remove_unreachable(lines: &mut Vec<Line>) {
    let named =
        |line: &Line| { line.ins }.label_mut().copied().filter(|&it| line.ins != Ins::Label(it));
    let used: FxHashSet<_> = lines.iter().filter_map(named).collect();
    let mut reachable = true;
    lines.retain(|line| {
        match line.ins {
            Ins::Label(label @ Label::Local(_)) if !used.contains(&label) => return false,
            Ins::Label(_) => reachable = true,
            _ => {}
        }
        let keep = reachable;
        reachable &= !line.ins.leaves();
        keep
    });
}

fn fall_through(lines: &mut Vec<Line>) {
    let mut kept: Vec<Line> = Vec::with_capacity(lines.len());
    for line in lines.drain(..) {
        if let Ins::Label(label @ Label::Local(_)) = line.ins {
            while kept
                .pop_if(|last| {
                    last.ins.target() == Some(label) && !matches!(last.ins, Ins::Case(_))
                })
                .is_some()
            {}
            if let [.., branch, jump] = &mut kept[..]
                && let (Ins::Branch(condition, over), Ins::Jump(to)) = (branch.ins, jump.ins)
                && over == label
            {
                branch.ins = Ins::Branch(condition.inverse(), to);
                kept.pop();
            }
        }
        kept.push(line);
    }
    *lines = kept;
}

/// Puts code that nothing falls into in the place of a jump to it. Tells whether there was any.
fn pull_up(lines: &mut Vec<Line>) -> bool {
    let positions = positions(lines);
    for at in 0..lines.len() {
        let Ins::Jump(label) = lines[at].ins else { continue };
        let Some(&start) =
            positions.get(&label).filter(|&&start| start > 0 && lines[start - 1].ins.leaves())
        else {
            continue;
        };
        let Some(length) = lines[start..].iter().position(|line| line.ins.leaves()) else {
            continue;
        };
        let end = start + length + 1;
        if at < start {
            lines[at + 1..end].rotate_right(end - start);
            lines.remove(at);
        } else if at >= end {
            lines.remove(at);
            lines[start..at].rotate_left(end - start);
        } else {
            continue;
        }
        return true;
    }
    false
}
