//! The optimisation levels that the 8086's back end takes.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, PackageId};
use serde::Deserialize;

use crate::terminal;

/// The part of cargo's plan for a build that matters here.
#[derive(Deserialize)]
struct UnitGraph {
    units: Vec<BuildUnit>,
}

#[derive(Deserialize)]
struct BuildUnit {
    pkg_id: PackageId,
    /// Build scripts and macros have none.
    platform: Option<String>,
    mode: String,
    profile: UnitProfile,
}

#[derive(Deserialize)]
struct UnitProfile {
    name: String,
    opt_level: String,
}

/// What stands in for a level that the back end does not take, as TOML.
fn nearest(level: &str) -> Option<&'static str> {
    match level {
        "0" | "1" => Some("\"z\""),
        "3" => Some("2"),
        _ => None,
    }
}

/// The flags that have a cargo command print its plan instead of building.
pub const ONLY_PLAN: [&str; 2] = ["-Zunstable-options", "--unit-graph"];

/// `cargo` is a build with [`ONLY_PLAN`]. Gives the flags that put each of its crates at a level
/// that the back end takes. Levels can come from manifests, configuration files and variables, so
/// only cargo knows them.
pub fn corrections(mut cargo: Command, metadata: &Metadata) -> Result<Vec<String>> {
    let is_quiet = cargo.get_args().any(|argument| argument == "--quiet");
    let output = cargo.output().context("cannot run cargo")?;
    if !output.status.success() {
        // The build itself will say what is wrong.
        return Ok(Vec::new());
    }
    let graph: UnitGraph = serde_json::from_slice(&output.stdout)?;
    let (mut flags, mut notes) = (BTreeSet::new(), BTreeSet::new());
    let is_for_dos = |unit: &&BuildUnit| unit.platform.is_some() && unit.mode != "run-custom-build";
    for BuildUnit { pkg_id, profile: UnitProfile { name, opt_level }, .. } in
        graph.units.iter().filter(is_for_dos)
    {
        let Some(level) = nearest(opt_level) else { continue };
        let package = metadata.packages.iter().find(|package| package.id == *pkg_id);
        // A crate that a feature on the command line brings in is in no metadata.
        let package = package.map_or("*", |package| &package.name);
        flags.insert(format!("--config=profile.{name}.package.'{package}'.opt-level={level}"));
        notes.insert(format!(
            "the 8086 takes opt-level \"z\", \"s\" or 2, so the `{name}` profile's {opt_level} becomes {level}"
        ));
    }
    notes.iter().filter(|_| !is_quiet).for_each(terminal::note);
    Ok(flags.into_iter().collect())
}
