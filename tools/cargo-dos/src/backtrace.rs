//! Naming the functions and lines of a crash report.

use std::path::Path;

use anyhow::Result;
use cargo_dos::{Symbols, addresses_in};

/// How the library's own lines start. A panic's message may have other numbers in it.
const FAULT: &str = "CPU fault: ";
const CALLERS: &str = "probable callers: ";

/// The lines to print after a program's standard error: none unless that tells of a crash.
pub fn explain(errors: &str, exe: &Path, project: &Path) -> String {
    let lines = errors.lines().filter(|line| line.starts_with(FAULT) || line.starts_with(CALLERS));
    let addresses: Vec<_> = lines.flat_map(addresses_in).collect();
    if addresses.is_empty() {
        return String::new();
    }
    frames(&addresses, exe, project).unwrap_or_else(|error| format!("no backtrace: {error:#}\n"))
}

fn frames(addresses: &[u64], exe: &Path, project: &Path) -> Result<String> {
    let symbols = Symbols::of(exe)?;
    let project = project.join("").display().to_string();
    let mut text = "backtrace, from a search of the stack:\n".to_owned();
    for (number, &address) in addresses.iter().enumerate() {
        for (depth, line) in symbols.describe(address)?.iter().enumerate() {
            let lead = if depth == 0 { format!("{number:>4}:") } else { "      inlined in".into() };
            // The standard library's sources are deep in the toolchain's folder.
            let line = match (line.rsplit_once(" at "), line.split_once("/rust/library/")) {
                (Some((function, _)), Some((_, file))) => format!("{function} at {file}"),
                _ => line.replace(&project, ""),
            };
            text += &format!("{lead} {line}\n");
        }
    }
    Ok(text)
}
