//! Turns registers, flags and private stack words into values that are each assigned once.

use rustc_hash::FxHashMap;

use crate::ir::{Function, Operand, Value};
use crate::liveness::flags::Flag;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Register(u8),
    Flag(Flag),
    /// A private word of the stack, named by its offset from the frame pointer.
    Local(i32),
    /// A word of the next call's stack arguments.
    Outgoing(u16),
}

pub struct Variables {
    /// What each variable holds at the end of each block, as far as that is lifted.
    contents: Vec<FxHashMap<Variable, Operand>>,
    /// The variable behind each parameter of each block.
    parameters: Vec<Vec<Variable>>,
}

impl Variables {
    pub fn new(blocks: usize) -> Self {
        Self { contents: vec![FxHashMap::default(); blocks], parameters: vec![Vec::new(); blocks] }
    }

    pub fn write(&mut self, block: usize, variable: Variable, operand: Operand) {
        self.contents[block].insert(variable, operand);
    }

    pub fn read(&mut self, function: &mut Function, block: usize, variable: Variable) -> Operand {
        *self.contents[block].entry(variable).or_insert_with(|| {
            if block == 0 {
                return Operand::Undefined;
            }
            let value: Value = function.new_value();
            function.blocks[block].parameters.push(value);
            self.parameters[block].push(variable);
            value.into()
        })
    }

    /// Gives every edge its arguments, which may give its own block more parameters.
    pub fn connect(mut self, function: &mut Function) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for block in (0..function.blocks.len()).rev() {
                for edge in 0..function.blocks[block].edges.len() {
                    let to = function.blocks[block].edges[edge].to;
                    let passed =
                        |function: &Function| function.blocks[block].edges[edge].args.len();
                    while let Some(&variable) = self.parameters[to].get(passed(function)) {
                        let operand = self.read(function, block, variable);
                        function.blocks[block].edges[edge].args.push(operand);
                        changed = true;
                    }
                }
            }
        }
    }
}
