//! Moves additions into the addresses of loads and stores.

use super::clean;
use crate::ir::{Address, Alu, Definitions, Fixed, Function, Op, Operand, Value};

pub fn form(function: &mut Function) {
    let uses = function.use_counts();
    let mut address_uses = vec![0; function.value_count];
    for inst in function.blocks.iter().rev().flat_map(|block| block.insts.iter().rev()) {
        let feeds_address = match inst.op {
            Op::Load(_) | Op::Store(_) => true,
            Op::Alu(Alu::Add) if inst.args[1].as_fixed().is_some() => {
                inst.results.iter().all(|it| address_uses[it.index()] == uses[it.index()])
            }
            _ => false,
        };
        if feeds_address {
            inst.args[0].values().for_each(|value| address_uses[value.index()] += 1);
        }
    }

    let definitions = Definitions::of(function);
    for block in &mut function.blocks {
        let local: Vec<_> = block.insts.iter().flat_map(|inst| inst.results.clone()).collect();
        let sum = |value: Value| match definitions.get(value.into())? {
            (Op::Alu(Alu::Add), &[left, right])
                if address_uses[value.index()] == uses[value.index()] =>
            {
                Some((left.as_value()?, right))
            }
            _ => None,
        };
        for inst in block.insts.iter_mut().filter(|it| matches!(it.op, Op::Load(_) | Op::Store(_)))
        {
            let mut fixed = inst.args[0].as_fixed().unwrap_or(Fixed::number(0));
            let mut terms = [inst.args[0].as_value(), None];
            let mut is_shared = false;
            while let [Some(value), None] = terms
                && let Some((left, right)) = sum(value)
            {
                is_shared |= uses[value.index()] > 1;
                match right {
                    Operand::Fixed(more) if let Some(total) = fixed.sum(more) => {
                        (fixed, terms[0]) = (total, Some(left));
                    }
                    Operand::Value(right)
                        if !is_shared && !fixed.anchor.in_frame() && local.contains(&value) =>
                    {
                        terms = [Some(left), Some(right)];
                    }
                    _ => break,
                }
            }
            inst.args[0] = Operand::Memory(Address { terms, fixed });
        }
    }
    clean::remove_dead_code(function);
}
