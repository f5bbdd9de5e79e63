//! `./x build`.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use cargo_dos::Workspace;

/// Builds dist/386, and gives its path.
pub fn build(workspace: &Workspace) -> Result<PathBuf> {
    let programs =
        workspace.build(&["--release", "--package", "move2vid", "--bins", "--examples"])?;
    let root = workspace.library();
    let dist = root.join("dist").join("386");
    for program in programs {
        let folder = if program.is_example { dist.join("EXAMPLES") } else { dist.clone() };
        let copy = program.copy_to(&folder)?;
        let bytes = fs::metadata(&copy)?.len();
        println!("{bytes:>8} {}", copy.strip_prefix(root)?.display());
    }
    Ok(dist)
}
