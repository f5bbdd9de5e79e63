//! `./x lint`.

use std::process::Command;

use anyhow::Result;
use cargo_dos::{Cpu, Workspace};

use crate::dist::{shipped_programs, wide_set};
use crate::scripts;
use crate::step::step;

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

/// The C compiler's and the assembler's warnings are errors in build.rs. `all` includes the
/// table of crates and the web page's scripts, which need many other people's packages.
pub fn run(workspace: &Workspace, all: bool) -> Result<()> {
    step("rustfmt", workspace.host_cargo("fmt").args(["--all", "--check"]))?;
    step(
        "shellcheck",
        Command::new("shellcheck").current_dir(workspace.library()).args(["x", ".ci/run"]),
    )?;
    let mut dos = workspace.dos_cargo("clippy")?;
    dos.args(["--release", "-pmove2vid", "-pmove2vid-programs", "-ptest-programs"]);
    step("clippy for the 386", dos.args(["--lib", "--bins", "--examples"]).args(DENY_WARNINGS))?;
    let mut real_mode = workspace.for_cpu(Cpu::I8086).dos_cargo("clippy")?;
    real_mode.args(shipped_programs(Cpu::I8086)).args(["--package", "test-programs", "--lib"]);
    real_mode.args(["--package", "move2vid-drivers"]);
    step("clippy for the 8086", real_mode.args(DENY_WARNINGS))?;
    for name in ["thaw", "wick"] {
        let game = Workspace::around(&workspace.library().join("games").join(name))?;
        let game = game.for_cpu(Cpu::I8086);
        step(&format!("rustfmt for {name}"), game.host_cargo("fmt").arg("--check"))?;
        let mut clippy = game.dos_cargo("clippy")?;
        step(&format!("clippy for {name}"), clippy.arg("--release").args(DENY_WARNINGS))?;
    }
    if all {
        lint_crate_table(workspace)?;
        scripts::lint(workspace)?;
    }
    lint_wide_set(workspace)?;
    // The host comes late, as `./x test` is at first building in its folder.
    let mut host = workspace.host_cargo("clippy");
    step(
        "clippy for the host",
        host.args(["--locked", "--workspace", "--all-targets"]).args(DENY_WARNINGS),
    )?;
    let mut docs = workspace.host_cargo("doc");
    step(
        "docs",
        docs.args(["--no-deps", "--lib", "-pmove2vid", "-pmove2vid-graphics", "-pmove2vid-far"])
            .env("RUSTDOCFLAGS", "-D warnings"),
    )
}

fn lint_wide_set(workspace: &Workspace) -> Result<()> {
    let wide = wide_set(workspace)?;
    step("rustfmt for WIDE", wide.host_cargo("fmt").arg("--check"))?;
    [Cpu::I386, Cpu::I8086].into_iter().try_for_each(|cpu| {
        let mut clippy = wide.for_cpu(cpu).dos_cargo("clippy")?;
        step(&format!("clippy for WIDE on the {cpu}"), clippy.arg("--release").args(DENY_WARNINGS))
    })
}

/// That package has a workspace of its own. The 486 build stands for DOS, and so gets linted too.
fn lint_crate_table(workspace: &Workspace) -> Result<()> {
    let table = Workspace::around(&workspace.library().join("tests/crates"))?.for_cpu(Cpu::I486);
    step("rustfmt for the crate table", table.host_cargo("fmt").arg("--check"))?;
    let mut clippy = table.dos_cargo("clippy")?;
    clippy.args(["--release", "--all-features", "--bins"]);
    step("clippy for the crate table", clippy.args(DENY_WARNINGS))
}
