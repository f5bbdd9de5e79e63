//! The JavaScript of `cargo dos web`'s page, and of its tests.

use std::process::Command;

use anyhow::Result;
use cargo_dos::Workspace;

use crate::step::step;

const TESTS: &str = "tests/web";

/// Installs the pinned packages that the lints and the browser tests run on.
pub fn install_packages(workspace: &Workspace) -> Result<()> {
    let mut npm = Command::new("npm");
    npm.current_dir(workspace.library().join(TESTS));
    step("npm ci", npm.args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))
}

pub fn lint(workspace: &Workspace) -> Result<()> {
    let tool = |name: &str| {
        let mut tool =
            Command::new(workspace.library().join(TESTS).join("node_modules/.bin").join(name));
        tool.current_dir(workspace.library());
        tool
    };
    let config = format!("--config={TESTS}/eslint.config.js");
    step(
        "eslint",
        tool("eslint").args([&config, "--max-warnings=0", "tools/cargo-dos/web", TESTS]),
    )?;
    step("tsc", tool("tsc").args(["--project", TESTS]))
}
