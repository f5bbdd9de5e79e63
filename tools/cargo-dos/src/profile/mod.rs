//! The profiler: what the sampler must know of a program, and what its samples mean.

mod report;
mod stacks;

use std::path::Path;

use anyhow::Result;
use dosbox::{Sample, Sampler};
use iced_x86::Mnemonic;

use crate::Symbols;
use crate::code::{Frames, MachineCode};
pub use report::Report;

/// A sample of a shallow stack takes about this many instructions.
const SAMPLE_CYCLES: f64 = 250.0;
/// It also waits about this long for I/O ports.
const SAMPLE_MS: f64 = 0.02;
/// The share of the time that such samples may take.
const OVERHEAD: f64 = 0.02;

/// A program that is to be profiled.
pub struct Subject {
    code: MachineCode,
    symbols: Symbols,
}

impl Subject {
    /// Reads `exe` and the symbols that the build left beside it.
    pub fn open(exe: &Path) -> Result<Self> {
        Ok(Self { symbols: Symbols::of(exe)?, code: MachineCode::read(exe)? })
    }

    /// The EXE to run: the same, but for the two breakpoints that let samples into IRQ handlers.
    pub fn exe(&self) -> Vec<u8> {
        // They replace the CLD before the library calls a handler, and the CLI after that.
        let entries = self.code.named("m2v_irq_entries");
        let mut code = entries.into_iter().flat_map(|start| self.code.instructions(start));
        let find = |wanted| code.find(|(_, found)| found.mnemonic() == wanted).map(|(at, _)| at);
        self.code.exe_with_breakpoints([Mnemonic::Cld, Mnemonic::Cli].into_iter().filter_map(find))
    }

    /// What samples the program on a machine of `cycles` instructions a millisecond.
    pub fn sampler(&self, cycles: u32) -> Result<Sampler> {
        Ok(Sampler {
            code: self.code.kind(),
            frames: Frames::of(&self.code)?.at_each_byte,
            interval_ms: (SAMPLE_CYCLES / f64::from(cycles) + SAMPLE_MS) / OVERHEAD,
        })
    }

    /// Adds up `samples`, each weight of which stands for `cycles`. Files are named from `project` on.
    pub fn profile(&self, samples: &[Sample], cycles: f64, project: &Path) -> Result<Report> {
        let mut names = stacks::FunctionNames::new(&self.code, &self.symbols, project);
        let mut profile = Report::default();
        for sample in samples {
            profile.add(&names.stack(sample)?, sample.weight * cycles);
        }
        Ok(profile)
    }
}
