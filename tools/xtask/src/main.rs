//! The commands of `./x`, which work on move2vid's own checkout.

mod bench;
mod bindings;
mod demo;
mod dist;
mod floppy;
mod lint;
mod scripts;
mod step;
mod test;
mod tools;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use cargo_dos::{Cpu, Workspace, terminal};
use clap::Parser;

/// Builds, shows and tests move2vid itself
#[derive(Parser)]
#[command(
    bin_name = "./x",
    after_help = "`./x dos ...` runs this checkout's `cargo dos` in the current folder."
)]
enum Task {
    /// Build the programs, examples and drivers into dist/
    Build,
    /// Build, and start DEMO.EXE in DOSBox-X; with no display, save a picture of each mode
    Demo {
        /// Save pictures even if there is a display
        #[arg(long)]
        headless: bool,
    },
    /// Run BENCH and WIDE at fixed cycles, and fail if a figure in docs/ has become over 2% slower
    Bench {
        /// Write the new figures and their charts into docs/ instead
        #[arg(long)]
        record: bool,
        /// Run only `tuned` (BENCH), `sound` or `wide`, or these builds, groups and cases of the wide
        /// set, as in `386-16 effects` or `'8086-*' 'blit-*'`
        filter: Vec<String>,
    },
    /// Generate c-shim/bindings.rs from the C headers
    Bindings,
    /// Build floppy images of the programs and examples into dist/
    Floppy,
    /// Run only the format and lint checks
    Lint,
    /// Run the format, lint, host and emulator tests
    Test {
        /// Also run the slow tests, and check that the C bindings are current
        #[arg(long)]
        all: bool,
        /// Run only the tests whose names contain this, and no format or lint check
        filter: Option<String>,
    },
}

impl Task {
    fn run(self) -> Result<()> {
        tools::provide_for(&self)?;
        let workspace = &Workspace::around(&env::current_dir()?)?;
        if matches!(self, Self::Lint | Self::Test { all: true, .. }) {
            scripts::install_packages(workspace)?;
        }
        match self {
            Self::Build => [Cpu::I386, Cpu::I8086]
                .into_iter()
                .try_for_each(|cpu| {
                    dist::add_wide_set(workspace, cpu, &dist::build(workspace, cpu)?)
                })
                .and_then(|()| dist::build_drivers(workspace)),
            Self::Demo { headless } => demo::run(workspace, headless),
            Self::Bench { record, filter } => bench::run(workspace, &filter, record),
            Self::Bindings => bindings::regenerate(workspace),
            Self::Floppy => floppy::run(workspace),
            Self::Lint => lint::run(workspace, true),
            Self::Test { all, filter } => test::run(workspace, all, filter.as_deref()),
        }
    }
}

fn main() -> ExitCode {
    // WIDE uses libm, and `cargo dos` reuses whatever build of that it finds.
    if let Some(code) = cargo_dos::rustc_wrapper::serve() {
        return code;
    }
    let result =
        Task::parse().run().inspect_err(|error| terminal::error(format_args!("{error:#}")));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
