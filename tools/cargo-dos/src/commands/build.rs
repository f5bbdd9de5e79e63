//! `cargo dos build`.

use std::fs;

use anstream::println;
use anyhow::Result;

use crate::selection::{Profile, Selection};

/// Build EXE files and print their sizes
#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    selection: Selection,
}

impl Build {
    pub fn run(self) -> Result<()> {
        for program in self.selection.open(Profile::Dev)?.build()? {
            println!("{} ({} bytes)", program.exe.display(), fs::metadata(&program.exe)?.len());
        }
        Ok(())
    }
}
