//! Makes 8086 programs of what rustc compiles for `i8086-unknown-dos.json`.
//!
//! LLVM has no 8086 back end, so that target is really the MSP430. [`Generator`] makes its
//! machine code. [`build`] reads that, optimises it again, allocates the 8086's registers, and
//! links the result with hand-written routines. docs/backend.md has the conventions and the limits.
//!
//! ```no_run
//! use backend_8086::{Assembler, Generator, Options};
//! use std::{fs, path::Path};
//!
//! # fn main() -> anyhow::Result<()> {
//! let assembler = Assembler::new()?;
//! let mut assemblies = assembler.runtime()?;
//! assemblies.push(assembler.file(Path::new("start.asm"), &[])?);
//! let elf = Generator::new(Path::new("."))?.elf(&fs::read("program")?)?;
//! let image = backend_8086::build(&elf, &assemblies, &Options::default())?;
//! fs::write("PROGRAM.EXE", image.file)?;
//! # Ok(()) }
//! ```

mod allocate;
mod assembly;
mod compile;
mod emit;
mod frame;
mod generate;
mod image;
mod inspect;
mod ir;
mod link;
mod liveness;
mod lower;
mod optimize;
mod overflow;
mod parallel;
mod peephole;
mod read;
mod relax;
#[cfg(test)]
mod samples;
mod segments;
mod shrink;
mod stack;
mod verify;
mod x86;

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};

pub use assembly::{Assembler, Assembly};
pub use generate::Generator;
pub use image::{AddressMap, Format, Frame, Image, Options, Sizes, Symbol, Unwind};
pub use inspect::{Dump, Inspection, Pass};
pub use link::{CROSSINGS, SHARED};
pub use overflow::{Excess, Overflow};

/// Translates and links a program. `elf` comes from [`Generator::elf`], and `assemblies` must
/// include [`Assembler::runtime`].
///
/// # Errors
/// If a function cannot be translated, a symbol is missing or doubled, hand-written code needs
/// more than an 8086, or the program is too large, which is an [`Overflow`]. The message names
/// the culprit.
pub fn build(elf: &[u8], assemblies: &[Assembly], options: &Options) -> Result<Image> {
    translate(elf, assemblies, options)?.link(options)
}

/// A program's compiled functions, which can be linked in more than one way.
pub struct Translation {
    atoms: read::Atoms,
    entry: read::AtomId,
    bodies: compile::Bodies,
}

impl Translation {
    /// The second half of [`build`]. The entry is the one that was translated.
    pub fn link(&self, options: &Options) -> Result<Image> {
        let code = segments::arrange(&self.atoms, self.entry, &self.bodies, options)?;
        link::link(&self.atoms, &code, options)
    }
}

/// The first half of [`build`], which takes most of its time.
pub fn translate(elf: &[u8], assemblies: &[Assembly], options: &Options) -> Result<Translation> {
    let atoms = read::Atoms::read(elf, assemblies)?;
    let entry = atoms.named(&options.entry)?;
    let in_code = matches!(atoms[entry].kind, read::Kind::Code | read::Kind::CodeData);
    ensure!(in_code, "the entry, {}, must be hand-written code", options.entry);
    let checks = stack::CHECKS.iter().filter_map(|name| atoms.named(name).ok());
    let mut program = read::program(&atoms, checks.chain([entry]).collect())?;
    let inspector = inspect::Inspector::new(&atoms, &options.inspection);
    let bodies = inspector.watch(|| {
        let signatures = optimize::program(&atoms, &mut program, &inspector)?;
        compile::program(&signatures, program, &inspector)
    })?;
    Ok(Translation { atoms, entry, bodies })
}

/// A number that changes with anything that the program made of these would: with the executable
/// that cargo made, the other two arguments, and the back end itself.
pub fn fingerprint(executable: &[u8], assemblies: &[Assembly], options: &Options) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    (env!("SOURCE_HASH"), generate::unbundle(executable)?, assemblies, options).hash(&mut hasher);
    Ok(hasher.finish())
}
