//! Makes `>` false for NaN in the comparisons that are not in the bitcode: those of
//! compiler-builtins, and those that LLVM makes of a cast to an integer.
//!
//! They all call one helper. How the result is tested tells `<` from `>`.

use anyhow::Result;

use crate::ir::{Fixed, Function, Inst, Operand, Value};
use crate::read::{Atoms, GREATER_COMPARISONS};

pub fn choose_comparisons(atoms: &Atoms, function: &mut Function) -> Result<()> {
    for (less, greater) in GREATER_COMPARISONS {
        let Ok(less) = atoms.named(less).map(Fixed::symbol) else { continue };
        if !function.insts().any(|inst| inst.callee() == Some(less)) {
            continue;
        }
        let tested = tested_for_greater(function);
        for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
            if inst.callee() == Some(less) && tested.contains(&inst.results[0]) {
                inst.args[0] = Operand::Fixed(Fixed::symbol(atoms.named(greater)?));
            }
        }
    }
    Ok(())
}

/// The values that reach a signed comparison with 1, which is how LLVM tests `> 0` and `<= 0`.
fn tested_for_greater(function: &Function) -> Vec<Value> {
    let tested = |inst: &Inst| {
        let (test, start) = inst.op.test()?;
        let [left, Operand::ONE] = inst.args[start..] else { return None };
        test.condition.order().filter(|order| order.signed).and(left.as_value())
    };
    let mut values: Vec<_> = function.insts().filter_map(tested).collect();
    for edge in function.blocks.iter().rev().flat_map(|block| &block.edges) {
        for (arg, parameter) in edge.args.iter().zip(&function.blocks[edge.to].parameters) {
            if values.contains(parameter) {
                values.extend(arg.as_value());
            }
        }
    }
    values
}
