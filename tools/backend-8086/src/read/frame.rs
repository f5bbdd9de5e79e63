//! Taking an MSP430 stack frame apart.
//!
//! The target file forces a frame pointer, which makes the parts plain to see. Only outgoing
//! arguments are reached through SP. The address of a local variable is always made as
//! `mov r4, rX` and `sub #n, rX`, so each `n` is the start of one. No pointer can reach the words
//! below the lowest of them, which therefore become ordinary values.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashSet;

use super::flow::Flow;
use super::msp430::{Action, FP, Operation, Place, SP};
use crate::ir::{Anchor, Fixed, Object};

/// The offset from the frame pointer of the first argument on the stack.
pub const ARGUMENTS: i32 = 4;

pub struct StackLayout {
    pub objects: Vec<Object>,
    pub points_at_arguments: bool,
    /// Each object's offset from the frame pointer, in rising order.
    starts: Vec<i32>,
}

impl StackLayout {
    /// Replaces the instructions that build the frame and that take addresses in it.
    pub fn extract(flow: &mut Flow, most_alignment: u16) -> Result<Self> {
        let saved_bytes = remove_prologue(flow)?;
        let mut takers = Vec::new();
        for index in 0..flow.instructions.len() {
            let Action::Compute {
                operation: Operation::Mov,
                source,
                target: Place::Register(register),
                ..
            } = flow.instructions[index].action
            else {
                continue;
            };
            match source {
                Place::Register(FP) => takers.extend(offsets_after(flow, index, register)?),
                Place::Register(SP) => bypass_stack_copy(flow, index, register)?,
                _ => continue,
            }
            flow.instructions[index].action = Action::Forget(register);
        }
        let starts: BTreeSet<_> =
            takers.iter().map(|&(_, _, start)| start).filter(|&start| start < 0).collect();
        let starts: Vec<_> = starts.into_iter().collect();
        let ends = starts.iter().skip(1).copied().chain([-saved_bytes]);
        let mut objects = Vec::new();
        for (start, end) in starts.iter().zip(ends) {
            ensure!(*start <= end, "it takes the address of a saved register");
            // LLVM lays out the frame as if the arguments were aligned.
            let placed = 1 << (start - ARGUMENTS).trailing_zeros().min(15);
            let (bytes, odd) = ((end - start) as u16, start % 2 != 0);
            objects.push(Object { bytes, odd, alignment: most_alignment.min(placed) });
        }
        let points_at_arguments = takers.iter().any(|&(_, _, start)| start >= 0);
        let frame = Self { objects, points_at_arguments, starts };
        for (index, register, start) in takers {
            let address = frame
                .address(start)
                .unwrap_or(Fixed::at(Anchor::Arguments).plus((start - ARGUMENTS) as u16));
            flow.instructions[index].action = Action::LocalAddress(register, address);
        }
        Ok(frame)
    }

    /// The address of a byte at an offset from the frame pointer, if pointers can reach it.
    pub fn address(&self, offset: i32) -> Option<Fixed> {
        let index = self.starts.partition_point(|&start| start <= offset).checked_sub(1)?;
        let start = Fixed::at(Anchor::Object(index as u16));
        (offset < 0).then(|| start.plus((offset - self.starts[index]) as u16))
    }
}

/// Removes the prologue, and gives the bytes of saved registers just below the frame pointer.
fn remove_prologue(flow: &mut Flow) -> Result<i32> {
    let (mut saved_bytes, mut has_pointer) = (0, false);
    for (index, instruction) in flow.instructions.iter_mut().enumerate() {
        match instruction.action {
            Action::Push(Place::Register(FP)) if index == 0 => {}
            Action::Push(Place::Register(5..=10)) if index as i32 == 2 + saved_bytes / 2 => {
                saved_bytes += 2;
            }
            Action::Pop(Place::Register(FP..=10)) => {}
            Action::Push(_) | Action::Pop(_) => bail!("it uses the stack in an unknown way"),
            Action::Compute {
                operation,
                source,
                target: Place::Register(target @ (SP | FP)),
                ..
            } => match (operation, source, target) {
                (Operation::Mov, Place::Register(SP), FP) if index == 1 => has_pointer = true,
                (Operation::Add | Operation::Sub, Place::Immediate(_), SP) => {}
                _ => bail!("its frame has no fixed size"),
            },
            _ => continue,
        }
        instruction.action = Action::Nothing;
    }
    ensure!(has_pointer || flow.instructions.len() == 1, "it has no frame pointer");
    Ok(saved_bytes)
}

/// Finds the offset that is applied to a copy of the frame pointer. LLVM may have moved the copy up
/// from several blocks.
fn offsets_after(flow: &Flow, copy: usize, register: u8) -> Result<Vec<(usize, u8, i32)>> {
    let (mut found, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), flow.successors(copy));
    while let Some(index) = pending.pop() {
        let mentions = |place: Place| place.register() == Some(register);
        match flow.instructions[index].action {
            _ if !seen.insert(index) => {}
            Action::Compute { operation, source, target, .. }
                if mentions(source) || mentions(target) =>
            {
                match (operation, source.as_number(), target) {
                    (Operation::Sub, Some(bytes), Place::Register(_)) => {
                        found.push((index, register, -i32::from(bytes)));
                    }
                    (Operation::Add, Some(bytes @ 4..0x8000), Place::Register(_)) => {
                        found.push((index, register, bytes.into()));
                    }
                    _ => bail!("it uses the frame pointer in an unknown way"),
                }
            }
            Action::Call(_) => bail!("it uses the frame pointer in an unknown way"),
            _ => pending.extend(flow.successors(index)),
        }
    }
    Ok(found)
}

/// Makes the arguments that are stored through a copy of SP go through SP itself.
fn bypass_stack_copy(flow: &mut Flow, copy: usize, register: u8) -> Result<()> {
    let (mut seen, mut pending) =
        (FxHashSet::default(), vec![(copy + 1, Place::Register(register))]);
    while let Some((index, holder)) = pending.pop() {
        let mut holders = vec![holder];
        match &mut flow.instructions[index].action {
            _ if !seen.insert((index, holder)) => continue,
            Action::Compute { operation: Operation::Mov, source, target, .. } => match target {
                _ if *source == holder => holders.push(*target),
                _ if *target == holder => continue,
                Place::Memory(Some(base), _) if Place::Register(*base) == holder => *base = SP,
                _ => {}
            },
            Action::Compute { source, target, .. } if [*source, *target].contains(&holder) => {
                bail!("it uses the stack pointer in an unknown way");
            }
            Action::Forget(register) if Place::Register(*register) == holder => continue,
            Action::Call(_) if matches!(holder, Place::Register(11..)) => continue,
            _ => {}
        }
        for next in flow.successors(index) {
            pending.extend(holders.iter().map(|&holder| (next, holder)));
        }
    }
    Ok(())
}
