//! Recognises the loop that LLVM makes of a shift by a variable.
//!
//! It counts with `sub.b #1`. A loop from the source would count with `add.b #-1`, and must stay
//! a loop, because it could run for longer than a 286 shifts.

use super::msp430::{Action, FP, Instruction, Operation, Place, SR};
use crate::ir::{Condition, Width};

#[derive(Clone, Copy, PartialEq)]
enum Content {
    /// What this place held when the block began.
    Initial(Place),
    Shifted,
    Counted,
}

/// Where the count is when the block begins, if all that it does is to shift one value by a bit,
/// count down, and move those two around.
pub fn counter(code: &[Instruction]) -> Option<Place> {
    let (last, body) = code.split_last()?;
    matches!(last.action, Action::Jump(Some(Condition::NotEqual), _)).then_some(())?;
    let mut changes: Vec<(Place, Content)> = Vec::new();
    let content = |changes: &[(Place, Content)], place| {
        changes
            .iter()
            .rfind(|change| change.0 == place)
            .map_or(Content::Initial(place), |change| change.1)
    };
    let is_local = |place| matches!(place, Place::Register(5..) | Place::Memory(Some(FP), _));
    let (mut word, mut counter, mut carry_is_clear) = (None, None, false);
    for instruction in body {
        let Action::Compute { operation, width, source, target } = instruction.action else {
            return None;
        };
        let is_one = source.as_number() == Some(1);
        let (old, shifts) = (content(&changes, target), word.is_none() && source == target);
        let new = match operation {
            Operation::Bic if is_one && target == Place::Register(SR) => {
                carry_is_clear = true;
                continue;
            }
            _ if !is_local(target) => return None,
            Operation::Mov if is_local(source) => content(&changes, source),
            Operation::Add | Operation::Rra | Operation::Rrc
                if shifts && (operation != Operation::Rrc || carry_is_clear) =>
            {
                word = Some(old);
                Content::Shifted
            }
            Operation::Sub
                if is_one && width == Width::Byte && word.is_some() && counter.is_none() =>
            {
                counter = Some(old);
                Content::Counted
            }
            _ => return None,
        };
        changes.push((target, new));
    }
    let (Content::Initial(word), Content::Initial(counter)) = (word?, counter?) else {
        return None;
    };
    let end = |place| content(&changes, place);
    let is_current = |&(place, _): &(Place, Content)| !matches!(end(place), Content::Initial(_));
    (end(word) == Content::Shifted
        && end(counter) == Content::Counted
        && changes.iter().all(is_current))
    .then_some(counter)
}
