//! What the bitcode told of a function, and its machine code does not. It travels in the ELF file,
//! as absolute symbols.

use super::{AtomId, Atoms, Kind};
use crate::ir::{Fixed, Function, Op, Operand};
use crate::liveness::bits::REGISTER_WORDS;

/// A call through a pointer has this symbol after its last argument.
pub const NO_ARGUMENT: &str = "__no_argument";

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub result_words: Option<u16>,
    /// The most that any of its locals needs.
    pub alignment: u16,
}

impl Facts {
    /// Lines for a linker script.
    pub fn as_symbols(self, function: &str) -> String {
        let alignment = Some(self.alignment).filter(|&bytes| bytes > 2);
        let facts = [("results", self.result_words), ("alignment", alignment)];
        let line = |(fact, number): (_, Option<_>)| {
            Some(format!("\"{function}:{fact}\" = {};\n", number?))
        };
        facts.into_iter().filter_map(line).collect()
    }

    pub fn of(atoms: &Atoms, function: AtomId) -> Self {
        let number = |fact| {
            let symbol = atoms.find(&format!("{}:{fact}", atoms[function].name))?;
            if let Kind::Absolute(number) = atoms[symbol].kind { Some(number) } else { None }
        };
        Self { result_words: number("results"), alignment: number("alignment").unwrap_or(2) }
    }
}

/// Takes away the words that only happen to be in registers at a call through a pointer.
pub fn drop_false_arguments(atoms: &Atoms, function: &mut Function) {
    let Some(marker) = atoms.find(NO_ARGUMENT).map(|it| Operand::Fixed(Fixed::symbol(it))) else {
        return;
    };
    for block in &mut function.blocks {
        for call in block.insts.iter_mut().filter(|inst| inst.op == Op::Call) {
            let registers = call.args[1..=REGISTER_WORDS].iter_mut();
            registers.skip_while(|arg| **arg != marker).for_each(|arg| *arg = Operand::Undefined);
        }
        block.operands_mut().filter(|it| **it == marker).for_each(|it| *it = Operand::Undefined);
    }
}
