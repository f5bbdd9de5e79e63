//! Undoes what LLVM does for the MSP430's sake, and finds what the 8086 can do in one step.

mod addresses;
mod algebra;
mod alignment;
mod clean;
mod comparisons;
mod floats;
mod idioms;
mod long;
mod narrow;
mod order;
mod possible;
mod selects;
mod switches;
mod unaligned;

pub use idioms::as_carry;

use anyhow::Result;

use crate::ir::{Fixed, Function, Op, Operand};
use crate::liveness::bits::Signatures;
use crate::parallel;
use crate::read::{AtomId, Atoms, LONG_MULTIPLY, Program, drop_false_arguments};

/// Each round uncovers more for the next. A 128-bit comparison takes the most.
const MAX_ROUNDS: usize = 8;

/// Optimises every function, and leaves it ready for register allocation.
pub fn program<'a>(atoms: &'a Atoms, program: &mut Program) -> Result<Signatures<'a>> {
    let prepared = parallel::map(program.functions.values_mut(), |function| {
        clean::all(function);
        drop_false_arguments(atoms, function);
        alignment::realign_objects(function);
        algebra::simplify(function);
        switches::search_runs(function);
        floats::choose_comparisons(atoms, function)
    });
    prepared.into_iter().collect::<Result<()>>()?;
    // The first pass finds the real arguments, and the second the bits that became unused.
    let signatures = Signatures::infer(atoms, program);
    parallel::map(&mut program.functions, |(&id, function)| {
        narrow::drop_unneeded_bits(&signatures, id, function);
        settle(&signatures, id, function);
    });
    let signatures = Signatures::infer(atoms, program);
    let finished = parallel::map(&mut program.functions, |(&id, function)| {
        settle(&signatures, id, function);
        finish(&signatures, id, function)
    });
    finished.into_iter().collect::<Result<()>>()?;
    Ok(signatures)
}

fn settle(signatures: &Signatures, id: AtomId, function: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        let before = (function.blocks.len(), function.insts().count());
        narrow::drop_unneeded_bits(signatures, id, function);
        algebra::simplify(function);
        selects::form(function);
        if before == (function.blocks.len(), function.insts().count()) {
            break;
        }
    }
    algebra::simplify(function);
}

fn finish(signatures: &Signatures, id: AtomId, function: &mut Function) -> Result<()> {
    while selects::expand(function) {
        clean::thread_branches(function);
        algebra::simplify_for_lowering(function);
    }
    clean::thread_branches(function);
    algebra::simplify_for_lowering(function);
    idioms::recognize(function);
    narrow::drop_unneeded_bits(signatures, id, function);
    call_long_multiply(signatures.atoms, function)?;
    addresses::form(function);
    long::fuse(function);
    unaligned::merge(function);
    order::sink_and_fold(function, &signatures.needed(id, function));
    Ok(())
}

fn call_long_multiply(atoms: &Atoms, function: &mut Function) -> Result<()> {
    let insts = function.blocks.iter_mut().flat_map(|block| &mut block.insts);
    for inst in insts.filter(|inst| inst.op == Op::LongMultiply) {
        inst.op = Op::Call;
        inst.args.insert(0, Operand::Fixed(Fixed::symbol(atoms.named(LONG_MULTIPLY)?)));
    }
    Ok(())
}
