//! `cargo dos driver`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::selection::{Profile, Selection};

/// Build driver files (.RVD, .RPD, .RHD or .RSD) into target/dos/drivers
///
/// A driver is 8086 code whatever the CPU, and has the release profile unless a flag names another.
#[derive(clap::Args)]
pub struct Driver {
    /// Drivers in NASM's assembly, to build instead of the package's
    #[arg(value_name = "FILE.asm")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Driver {
    pub fn run(self) -> Result<()> {
        let selected = self.selection.open(Profile::Release)?;
        let workspace = &selected.workspace;
        let files = if self.sources.is_empty() {
            workspace.build_drivers(&[selected.arguments, selected.targets].concat())?
        } else {
            self.sources
                .iter()
                .map(|source| workspace.assemble_driver(source))
                .collect::<Result<_>>()?
        };
        ensure!(!files.is_empty(), "there is no driver here; try -p NAME");
        for file in files {
            println!("{} ({} bytes)", file.display(), fs::metadata(&file)?.len());
        }
        Ok(())
    }
}
