//! `./x build`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_dos::{Cpu, Workspace};

/// Builds the folder of dist/ for `cpu`, and gives its path.
pub fn build(workspace: &Workspace, cpu: Cpu) -> Result<PathBuf> {
    let programs = workspace.for_cpu(cpu).build(&shipped_programs(cpu))?;
    let root = workspace.library();
    let dist = root.join("dist").join(cpu.to_string());
    for program in programs {
        let folder = if program.is_example { dist.join("EXAMPLES") } else { dist.clone() };
        announce(&program.copy_to(&folder)?, root)?;
    }
    Ok(dist)
}

/// Adds WIDE, and the picture that it reads, to the folder `dist`.
pub fn add_wide_set(workspace: &Workspace, cpu: Cpu, dist: &Path) -> Result<()> {
    let wide = wide_set(workspace)?.for_cpu(cpu);
    fs::copy(wide.folder().join("art/PHOTO.PCX"), dist.join("PHOTO.PCX"))?;
    announce(&wide.build(&["--release"])?[0].copy_to(dist)?, workspace.library())
}

/// The project of WIDE, which has a workspace of its own.
pub fn wide_set(workspace: &Workspace) -> Result<Workspace> {
    Workspace::around(&workspace.library().join("programs/wide"))
}

/// Builds dist/drivers. Its STEREO is the 8086's, which runs on any PC.
pub fn build_drivers(workspace: &Workspace) -> Result<()> {
    let root = workspace.library();
    let dist = root.join("dist/drivers");
    let stereo = workspace.for_cpu(Cpu::I8086).build(&[
        "--release",
        "--package=move2vid-programs",
        "--bin=stereo",
    ])?;
    let mut copies =
        stereo.iter().map(|program| program.copy_to(&dist)).collect::<Result<Vec<_>>>()?;
    for file in workspace.build_drivers(&["--release", "--package=move2vid-drivers"])? {
        let copy = dist.join(file.file_name().unwrap_or_default());
        fs::copy(&file, &copy)?;
        copies.push(copy);
    }
    copies.iter().try_for_each(|copy| announce(copy, root))
}

fn announce(file: &Path, root: &Path) -> Result<()> {
    println!("{:>8} {}", fs::metadata(file)?.len(), file.strip_prefix(root)?.display());
    Ok(())
}

/// Cargo's arguments for the programs and examples that move2vid itself ships for `cpu`.
pub fn shipped_programs(cpu: Cpu) -> Vec<&'static str> {
    let examples: &[&str] = match cpu {
        Cpu::I386 | Cpu::I486 => &["--examples"],
        // Some of the others need a whole surface as one slice, or more than 640 KB.
        Cpu::I8086 => &[
            "--example=smallest",
            "--example=circle",
            "--example=anywhere",
            "--example=adlib",
            "--example=shapes",
            "--example=text",
            "--example=sprites",
            "--example=tiles",
            "--example=level",
            "--example=world",
            "--example=dialogue",
            "--example=dungeon",
            "--example=menu",
            "--example=lowres",
            "--example=raycast",
        ],
    };
    [&["--release", "--package=move2vid", "--package=move2vid-programs", "--bins"], examples]
        .concat()
}
