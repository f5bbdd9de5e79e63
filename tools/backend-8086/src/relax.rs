//! Branch relaxation: gives each line its offset, and each jump the shortest form that reaches.
//!
//! The 8086 has only short conditional jumps. One that cannot reach goes by way of a nearby jump
//! to the same place, or else becomes the opposite condition over a jump of its own.

use rustc_hash::FxHashMap;

use crate::x86::{Ins, Label, Line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Short,
    /// Short, to the long jump of this line.
    Via(usize),
    Long,
}

pub struct Placement {
    /// One for each line, and one for the end.
    pub offsets: Vec<u32>,
    pub forms: Vec<Form>,
    pub labels: FxHashMap<Label, usize>,
}

const LONG_JUMP_BYTES: u32 = 3;

impl Placement {
    /// Labels that are not among the lines count as far away.
    pub fn of(lines: &[Line], start: u32) -> Self {
        let label = |(at, line): (usize, &Line)| {
            if let Ins::Label(it) = line.ins { Some((it, at)) } else { None }
        };
        let labels = lines.iter().enumerate().filter_map(label).collect();
        let mut placement =
            Self { offsets: Vec::new(), forms: vec![Form::Short; lines.len()], labels };
        let jumps: Vec<_> = lines
            .iter()
            .enumerate()
            .filter_map(|(at, line)| match line.ins {
                Ins::Jump(label) | Ins::Branch(_, label) => Some((at, label)),
                _ => None,
            })
            .collect();
        // Jumps only grow, so this ends.
        loop {
            placement.measure(lines, start);
            if !placement.lengthen(lines, &jumps) {
                return placement;
            }
        }
    }

    /// Where the long jump of a line is.
    pub fn hub(&self, line: usize) -> u32 {
        self.offsets[line + 1].saturating_sub(LONG_JUMP_BYTES)
    }

    fn measure(&mut self, lines: &[Line], start: u32) {
        self.offsets = vec![start];
        for (line, &form) in lines.iter().zip(&self.forms) {
            let bytes = match (line.ins, form) {
                (Ins::Jump(_), Form::Long) => LONG_JUMP_BYTES,
                (Ins::Branch(..), Form::Long) => 2 + LONG_JUMP_BYTES,
                (ins, _) => ins.bytes(),
            };
            self.offsets.push(self.offsets[self.offsets.len() - 1] + bytes);
        }
    }

    fn reaches(&self, line: usize, offset: u32) -> bool {
        i8::try_from(i64::from(offset) - i64::from(self.offsets[line + 1])).is_ok()
    }

    /// Tells whether anything grew.
    fn lengthen(&mut self, lines: &[Line], jumps: &[(usize, Label)]) -> bool {
        let mut far = FxHashMap::<_, Vec<_>>::default();
        for &(at, label) in jumps {
            let is_near =
                self.labels.get(&label).is_some_and(|&to| self.reaches(at, self.offsets[to]));
            if !is_near || self.forms[at] == Form::Long {
                far.entry(label).or_default().push(at);
            } else {
                self.forms[at] = Form::Short;
            }
        }
        let mut grew = false;
        for users in far.values() {
            for &at in users {
                if self.forms[at] == Form::Long {
                    continue;
                }
                let is_jump = |line: usize| matches!(lines[line].ins, Ins::Jump(_));
                let near =
                    || users.iter().copied().filter(|&other| self.reaches(at, self.hub(other)));
                let hub = near().find(|&other| self.forms[other] == Form::Long);
                if let Some(hub) = hub.filter(|_| !(is_jump(at) && lines[at].hot)) {
                    self.forms[at] = Form::Via(hub);
                    continue;
                }
                // A jump grows by less than a branch, and the last in reach serves the most others.
                let best = near().max_by_key(|&other| (is_jump(other), other));
                self.forms[best.filter(|_| hub.is_none()).unwrap_or(at)] = Form::Long;
                grew = true;
            }
        }
        grew
    }
}
