//! Small real-mode programs for tests.

use anyhow::{Context, Result, ensure};
use std::{fs, process::Command};

/// Assembles NASM source into a `.COM` program, with warnings as errors. `org 100h` is implied.
pub fn assemble(source: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("program.asm"), source)?;
    let output = Command::new("nasm")
        .args(["-f", "bin", "-Werror", "--before", "org 100h"])
        .args(["program.asm", "-o", "program.com"])
        .current_dir(&folder)
        .output()
        .context("cannot start nasm")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(fs::read(folder.path().join("program.com"))?)
}
