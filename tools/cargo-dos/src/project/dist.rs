//! `./x build`.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use cargo_dos::{Cpu, Workspace};

/// Builds the folder of dist/ for `cpu`, and gives its path.
pub fn build(workspace: &Workspace, cpu: Cpu) -> Result<PathBuf> {
    let programs = workspace.for_cpu(cpu).build(&cargo_dos::shipped_programs(cpu))?;
    let root = workspace.library();
    let dist = root.join("dist").join(cpu.to_string());
    for program in programs {
        let folder = if program.is_example { dist.join("EXAMPLES") } else { dist.clone() };
        let copy = program.copy_to(&folder)?;
        let bytes = fs::metadata(&copy)?.len();
        println!("{bytes:>8} {}", copy.strip_prefix(root)?.display());
    }
    Ok(dist)
}
