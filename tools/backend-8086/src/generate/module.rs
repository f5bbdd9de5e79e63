//! Edits the bitcode of a whole program, and notes what its machine code will not show.
//!
//! Values are numbered in the order in which they are defined. The functions that are added come
//! first, so that only absolute numbers change: most operands count back from their instruction.

use anyhow::{Context, Result, bail, ensure};

use super::bitstream::{self, Item, Record, blocks, records};
use super::body::BodyBuilder;
use super::codes::{LLVM_RELEASE, block, constant, metadata, module, types};
use super::types::{Type, Types};
use crate::read::NO_ARGUMENT;

/// LLVM's names for the ways to compare floats, in the order of its numbers.
pub const PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
    "ule", "une", "true",
];
pub const FLOATS: [(u64, &str); 2] = [(types::FLOAT, "f32"), (types::DOUBLE, "f64")];
/// The number of the function that stands for a fence. The comparisons of floats come before it.
pub const ADDED_FENCE: u64 = (FLOATS.len() * PREDICATES.len()) as u64;
/// How many functions are added: the comparisons, the fence, and [`NO_ARGUMENT`].
pub const ADDED: u64 = ADDED_FENCE + 2;

/// Gives the new bitcode, and a linker script with the facts of each function.
pub fn edit(bitcode: &[u8]) -> Result<(Vec<u8>, String)> {
    let mut file = parse(bitcode)?;
    let mut strings = std::mem::take(string_table(&mut file)?);
    let items = blocks(&mut file, block::MODULE).next().context("it has no module")?;
    let mut types = Types::read(blocks(items, block::TYPES).next().context("it has no types")?);
    let (mut globals, mut with_bodies, mut facts) = (Vec::new(), Vec::new(), Vec::new());
    let mut values = vec![None; ADDED as usize];
    for item in items.iter_mut() {
        match item {
            Item::Record(record) if is_global(record) => {
                let global = Global::read(record, &strings);
                with_bodies.extend(global.body.map(|kind| (globals.len(), kind)));
                globals.push(global);
                values.push(None);
                facts.push(None);
            }
            Item::Block(block::CONSTANTS, items) => constants(items, &mut values)?,
            Item::Block(block::METADATA, items) => renumber_metadata(items),
            _ => {}
        }
    }
    for (items, (index, kind)) in blocks(items, block::FUNCTION).zip(with_bodies) {
        let name = rustc_demangle::demangle(&globals[index].name);
        let found = BodyBuilder::edit(items, kind, &mut types, &mut values);
        facts[index] = Some(found.with_context(|| format!("cannot translate {name:#}"))?);
    }

    let first = items.iter().position(|it| matches!(it, Item::Record(it) if is_global(it)));
    let first = first.context("it has no functions")?;
    items.splice(first..first, declarations(&mut types, &mut strings));
    blocks(items, block::TYPES).for_each(|block| types.write(block));
    *string_table(&mut file)? = strings;
    let script = globals.into_iter().enumerate().filter_map(|(index, global)| {
        Some((*facts.get(global.alias_of.unwrap_or(index))?)?.as_symbols(&global.name))
    });
    Ok((bitstream::write(&file), script.collect()))
}

/// Edits a program's bitcode so that its functions need not keep a frame pointer.
pub fn without_frame_pointers(bitcode: &[u8]) -> Result<Vec<u8>> {
    let mut file = parse(bitcode)?;
    let key = b"frame-pointer\0".map(u64::from);
    let modules = blocks(&mut file, block::MODULE);
    for groups in modules.flat_map(|items| blocks(items, block::ATTRIBUTE_GROUPS)) {
        for Record { fields, .. } in records(groups) {
            // LLVM ignores an attribute that it does not know.
            if let Some(at) = fields.windows(key.len()).position(|it| it == key) {
                fields[at] = b'_'.into();
            }
        }
    }
    Ok(bitstream::write(&file))
}

fn parse(bitcode: &[u8]) -> Result<Vec<Item>> {
    let mut file = bitstream::read(bitcode).context("cannot read the bitcode")?;
    check_release(&mut file)?;
    drop_optional(None, &mut file);
    Ok(file)
}

/// Another release may lay its records out differently, and editing those could give a program
/// that builds and is wrong. A file begins by naming its writer, as in `LLVM22.1.2-rust-1.95.0`.
fn check_release(file: &mut [Item]) -> Result<()> {
    let first = blocks(file, block::IDENTIFICATION).flat_map(|items| records(items)).next();
    let name = first.context("the bitcode does not say which LLVM wrote it")?;
    let writer: String = name.fields.iter().map(|&byte| char::from(byte as u8)).collect();
    ensure!(
        writer.starts_with(&format!("LLVM{LLVM_RELEASE}.")),
        "the 8086 back end knows only LLVM {LLVM_RELEASE}, but this Rust has {writer}. \
         Build with Rust {}, for example by naming it in rust-toolchain.toml",
        env!("CARGO_PKG_RUST_VERSION")
    );
    Ok(())
}

/// Drops the indexes and hashes that editing would leave out of date.
fn drop_optional(kind: Option<u64>, items: &mut Vec<Item>) {
    items.retain_mut(|item| match (kind, item) {
        (_, Item::Block(kind, items)) => {
            drop_optional(Some(*kind), items);
            !block::OPTIONAL.contains(kind)
        }
        (Some(block::MODULE), Item::Record(it)) => !module::OPTIONAL.contains(&it.code),
        (Some(block::METADATA), Item::Record(it)) => !metadata::OPTIONAL.contains(&it.code),
        _ => true,
    });
}

fn string_table(file: &mut [Item]) -> Result<&mut Vec<u8>> {
    let mut records = blocks(file, block::STRINGS).flat_map(|items| records(items));
    records.find_map(|record| record.blob.as_mut()).context("it has no names")
}

fn is_global(record: &Record) -> bool {
    [module::VARIABLE, module::FUNCTION, module::ALIAS].contains(&record.code)
}

struct Global {
    name: String,
    /// The type of a function that is defined.
    body: Option<Type>,
    alias_of: Option<usize>,
}

impl Global {
    /// Reads a global's record, and renumbers the values that the record names.
    fn read(Record { code, fields, .. }: &mut Record, strings: &[u8]) -> Self {
        let name = String::from_utf8_lossy(&strings[fields[0] as usize..][..fields[1] as usize]);
        let body = (*code == module::FUNCTION && fields[4] == 0).then(|| fields[2]);
        let alias_of = (*code == module::ALIAS).then(|| fields[4] as usize);
        // These hold 0 for none: an initial value, or a prologue, a prefix and a personality.
        let optional: &[usize] = match *code {
            module::VARIABLE => &[4],
            module::FUNCTION => &[12, 15, 16],
            _ => &[],
        };
        for (at, field) in fields.iter_mut().enumerate() {
            if optional.contains(&at) && *field != 0 || alias_of.is_some() && at == 4 {
                *field += ADDED;
            }
        }
        Self { name: name.into(), body, alias_of }
    }
}

/// Renumbers the values that constants name, and adds their types to `values`.
pub fn constants(items: &mut [Item], values: &mut Vec<Option<Type>>) -> Result<()> {
    let mut kind = None;
    for Record { code, fields, .. } in records(items) {
        let (first, step) = match *code {
            constant::SET_TYPE => {
                kind = fields.first().copied();
                continue;
            }
            constant::AGGREGATE => (0, 1),
            constant::BINARY => {
                fields[1..3].iter_mut().for_each(|field| *field += ADDED);
                (fields.len(), 1)
            }
            constant::CAST => (2, 1),
            code if constant::ELEMENT.contains(&code) => (3, 2),
            code if constant::PLAIN.contains(&code) => (fields.len(), 1),
            code => bail!("it has a constant of the unknown kind {code}"),
        };
        fields[first..].iter_mut().step_by(step).for_each(|field| *field += ADDED);
        values.push(kind);
    }
    Ok(())
}

pub fn renumber_metadata(items: &mut [Item]) {
    for record in records(items) {
        match record.code {
            metadata::VALUE => record.fields[1] += ADDED,
            metadata::GLOBAL_ATTACHMENT => record.fields[0] += ADDED,
            _ => {}
        }
    }
}

/// The type of the functions that compare two floats of one size.
pub fn comparison_type(types: &mut Types, float: u64) -> Type {
    let (truth, float) = (types.find_or_add(types::INTEGER, &[1]), types.find_or_add(float, &[]));
    types.find_or_add(types::FUNCTION, &[0, truth, float, float])
}

/// The type of the function that stands for a fence.
pub fn fence_type(types: &mut Types) -> Type {
    let nothing = types.find_or_add(types::VOID, &[]);
    types.find_or_add(types::FUNCTION, &[0, nothing])
}

fn declarations(types: &mut Types, strings: &mut Vec<u8>) -> Vec<Item> {
    let mut declarations = Vec::new();
    let mut declare = |name: &str, kind| {
        let (start, length, is_declaration) = (strings.len() as u64, name.len() as u64, 1);
        strings.extend(name.bytes());
        let fields = [start, length, kind, 0, is_declaration, 0, 0, 0, 0, 0];
        declarations.push(Item::Record(Record::new(module::FUNCTION, &fields)));
    };
    for (float, float_name) in FLOATS {
        let kind = comparison_type(types, float);
        PREDICATES.iter().for_each(|name| declare(&format!("__{float_name}_{name}"), kind));
    }
    declare("__atomic_fence", fence_type(types));
    declare(NO_ARGUMENT, comparison_type(types, types::FLOAT));
    declarations
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Why a file that has nothing but the name of its `writer` cannot be edited.
    fn refusal(writer: &str) -> String {
        let name = Record::new(1, &Vec::from_iter(writer.bytes().map(u64::from)));
        let file = [Item::Block(block::IDENTIFICATION, vec![Item::Record(name)])];
        edit(&bitstream::write(&file)).unwrap_err().to_string()
    }

    #[test]
    fn bitcode_of_an_unknown_llvm_release_is_refused() {
        for writer in ["LLVM21.1.8-rust-1.94.0-stable", "LLVM23.1.0", "LLVM220.1.0"] {
            let said = refusal(writer);
            assert!(said.contains(&format!("only LLVM 22, but this Rust has {writer}.")), "{said}");
        }
    }

    #[test]
    fn a_later_patch_of_the_known_llvm_release_is_read_on() {
        assert_eq!(refusal("LLVM22.1.9-rust-1.96.0-stable"), "it has no names");
    }
}
