//! The commands of `./x`, which work on move2vid's own checkout.

mod bench;
mod check;
mod demo;
mod dist;
mod floppy;

use anyhow::Result;
use cargo_dos::{Cpu, Workspace};
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Task {
    /// Build the programs, examples and drivers into dist/
    Build,
    /// Build, and start DEMO.EXE in DOSBox-X; with no display, save a picture of each mode
    Demo {
        /// Save pictures even if there is a display
        #[arg(long)]
        headless: bool,
    },
    /// Run BENCH at fixed cycles, and write its table and chart into docs/
    Bench,
    /// Build floppy images of the programs and examples into dist/
    Floppy,
    /// Run only the format and lint checks
    Lint,
    /// Run the format, lint, host and emulator tests
    Test {
        /// Run only the tests whose names contain this, and no format or lint check
        filter: Option<String>,
    },
}

impl Task {
    pub fn run(self, workspace: &Workspace) -> Result<()> {
        match self {
            Self::Build => [Cpu::I386, Cpu::I8086]
                .into_iter()
                .try_for_each(|cpu| dist::build(workspace, cpu).map(drop))
                .and_then(|()| dist::build_drivers(workspace)),
            Self::Demo { headless } => demo::run(workspace, headless),
            Self::Bench => bench::run(workspace),
            Self::Floppy => floppy::run(workspace),
            Self::Lint => check::lint(workspace),
            Self::Test { filter } => check::run(workspace, filter),
        }
    }
}
