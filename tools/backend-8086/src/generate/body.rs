//! Edits the instructions of one function. Each is replaced by one, so that numbers stay the same.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::bitstream::{Item, Record};
use super::codes::instruction::*;
use super::codes::{block, types};
use super::module::{self, ADDED, ADDED_FENCE, FLOATS, PREDICATES};
use super::types::{Type, Types};
use crate::read::Facts;

pub struct BodyBuilder<'a> {
    types: &'a mut Types,
    /// The type of each value so far. That of an address, a truth or an atomic update is not needed.
    values: &'a mut Vec<Option<Type>>,
    /// How many of `values` belong to the module and not to this function.
    globals: usize,
    constants: Range<usize>,
    /// The locals that are pieces of a larger one, whose address goes nowhere.
    pieces: Vec<usize>,
    alignment: u64,
}

/// An operand that is followed by its type if it is defined later.
struct Typed {
    kind: Option<Type>,
    /// Where the next field is.
    end: usize,
}

impl<'a> BodyBuilder<'a> {
    /// Edits a function's body, and gives its facts. `values` has the types of the module's
    /// values, and is left as it was.
    pub fn edit(
        items: &mut [Item],
        function: Type,
        types: &'a mut Types,
        values: &'a mut Vec<Option<Type>>,
    ) -> Result<Facts> {
        let (globals, (result, parameters)) = (values.len(), types.signature(function));
        values.extend(parameters.iter().copied().map(Some));
        let result_words = types.words(result).and_then(|words| words.try_into().ok());
        let mut body =
            Self { types, values, globals, constants: 0..0, pieces: Vec::new(), alignment: 1 };
        for item in items {
            match item {
                Item::Record(record) => body.instruction(record)?,
                Item::Block(block::CONSTANTS, items) => {
                    let start = body.values.len();
                    module::constants(items, body.values)?;
                    body.constants = start..body.values.len();
                }
                Item::Block(block::METADATA, items) => module::renumber_metadata(items),
                Item::Block(..) => {}
            }
        }
        body.values.truncate(globals);
        let alignment = body.alignment.try_into().ok().context("a local is aligned too widely")?;
        Ok(Facts { result_words, alignment })
    }

    /// The number of the value that an operand names, which counts back from the next one.
    fn absolute(&self, operand: u64) -> usize {
        (self.values.len() as u32).wrapping_sub(operand as u32) as usize
    }

    fn relative(&self, value: u64) -> u64 {
        self.values.len() as u64 - value
    }

    fn typed(&self, fields: &[u64], at: usize) -> Typed {
        match self.values.get(self.absolute(fields[at])) {
            Some(&kind) => Typed { kind, end: at + 1 },
            None => Typed { kind: Some(fields[at + 1]), end: at + 2 },
        }
    }

    fn instruction(&mut self, record: &mut Record) -> Result<()> {
        let fields = &mut record.fields;
        // A volatile copy of a struct is volatile on the side of its temporary too, which would
        // keep that in memory.
        if let (LOAD | STORE, [address, .., is_volatile]) = (record.code, &mut fields[..])
            && self.pieces.contains(&self.absolute(*address))
        {
            *is_volatile = 0;
        }
        let result = match record.code {
            STORE => return Ok(()),
            BINARY | UNARY | FREEZE | SELECT | INSERT | INSERT_ELEMENT | SHUFFLE => {
                self.typed(fields, 0).kind
            }
            CAST | LOAD | ATOMIC_LOAD => Some(fields[self.typed(fields, 0).end]),
            PHI => Some(fields[0]),
            ELEMENT | COMPARE_EXCHANGE | ATOMIC_UPDATE => None,
            EXTRACT_ELEMENT => self.typed(fields, 0).kind.and_then(|it| self.types.member(it, 0)),
            EXTRACT => {
                let Typed { kind, end } = self.typed(fields, 0);
                fields[end..].iter().fold(kind, |kind, &index| self.types.member(kind?, index))
            }
            LOCAL => {
                // rustc makes only arrays of bytes.
                if self.types.get(fields[0]).0 != types::ARRAY {
                    self.pieces.push(self.values.len());
                }
                fields[2] += ADDED;
                self.alignment = self.alignment.max(1 << (fields[3] & 31) >> 1);
                None
            }
            COMPARE => {
                self.compare(record)?;
                None
            }
            CALL => match self.call(fields) {
                result if self.types.get(result).0 == types::VOID => return Ok(()),
                result => Some(result),
            },
            // LLVM cannot compile one for the MSP430. A call keeps accesses in order as well.
            FENCE => {
                let (kind, callee) = (module::fence_type(self.types), self.relative(ADDED_FENCE));
                *record = Record::new(CALL, &[0, CALL_HAS_TYPE, kind, callee]);
                return Ok(());
            }
            SWITCH => {
                fields[3..].iter_mut().step_by(2).for_each(|case| *case += ADDED);
                return Ok(());
            }
            code if WITHOUT_RESULT.contains(&code) => return Ok(()),
            code => bail!("it has an instruction of the unknown kind {code}"),
        };
        self.values.push(result);
        Ok(())
    }

    /// LLVM would call one helper for every comparison of floats, and no one result for a NaN
    /// suits them all. So each predicate gets a routine of its own.
    fn compare(&mut self, record: &mut Record) -> Result<()> {
        let Typed { kind, end } = self.typed(&record.fields, 0);
        let (left, right, predicate) =
            (record.fields[0], record.fields[end], record.fields[end + 1]);
        if predicate >= PREDICATES.len() as u64 {
            return Ok(());
        }
        let code = kind.map(|kind| self.types.get(kind).0);
        let size = FLOATS.iter().position(|float| Some(float.0) == code);
        let size = size.context("it compares floats that are neither f32 nor f64")?;
        let callee = self.relative((size * PREDICATES.len()) as u64 + predicate);
        let function = module::comparison_type(self.types, FLOATS[size].0);
        *record = Record::new(CALL, &[0, CALL_HAS_TYPE, function, callee, left, right]);
        Ok(())
    }

    /// Edits a call, and gives the type of its result. A call through a pointer gets one more
    /// argument, which marks the end of the real ones.
    fn call(&mut self, fields: &mut Vec<u64>) -> Type {
        let type_at = if fields[1] & CALL_HAS_FLOAT_FLAGS == 0 { 2 } else { 3 };
        let function = fields[type_at];
        let mut signature = self.types.get(function).1.to_vec();
        let is_variadic = signature[0] != 0;
        // Metadata counts back from the instruction too, but has numbers of its own.
        let first = self.typed(fields, type_at + 1).end;
        for (field, &parameter) in fields[first..].iter_mut().zip(&signature[2..]) {
            if self.types.get(parameter).0 == types::METADATA {
                *field = (*field as u32).wrapping_add(ADDED as u32).into();
            }
        }
        let callee = self.absolute(fields[type_at + 1]);
        if callee >= self.globals && !self.constants.contains(&callee) && !is_variadic {
            signature.push(self.types.find_or_add(types::POINTER, &[0]));
            fields[type_at] = self.types.find_or_add(types::FUNCTION, &signature);
            fields.push(self.relative(ADDED - 1));
        }
        self.types.signature(function).0
    }
}
