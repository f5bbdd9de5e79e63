//! `cargo dos symbolize`.

use std::io;
use std::path::PathBuf;

use anstream::println;
use anyhow::{Result, ensure};
use cargo_dos::Backtrace;

/// Turn the addresses of a crash report into functions and lines
#[derive(clap::Args)]
pub struct Symbolize {
    /// The EXE that crashed, with the build's `symbols` folder beside it
    exe: PathBuf,
    /// Addresses such as 0x1a2b, or the whole report; without any, standard input is read
    report: Vec<String>,
}

impl Symbolize {
    pub fn run(self) -> Result<()> {
        let report = match self.report.is_empty() {
            true => io::read_to_string(io::stdin())?,
            false => self.report.join(" "),
        };
        let calls = Backtrace::of(&self.exe, &report)?.calls;
        ensure!(!calls.is_empty(), "no address found; they start with 0x, as in the report");
        for (address, lines) in calls {
            println!("{address:#x}: {}", lines.join("\n    inlined in "));
        }
        Ok(())
    }
}
