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
    match frames(&addresses, exe, project) {
        Ok(frames) => render(&frames, errors),
        Err(error) => format!("no backtrace: {error:#}\n"),
    }
}

/// For each address, its function and those that it was inlined into.
fn frames(addresses: &[u64], exe: &Path, project: &Path) -> Result<Vec<Vec<String>>> {
    let symbols = Symbols::of(exe)?;
    let project = project.join("").display().to_string();
    // The standard library's sources are deep in the toolchain's folder.
    let shorten =
        |line: &String| match (line.rsplit_once(" at "), line.split_once("/rust/library/")) {
            (Some((function, _)), Some((_, file))) => format!("{function} at {file}"),
            _ => line.replace(&project, ""),
        };
    addresses.iter().map(|&at| Ok(symbols.describe(at)?.iter().map(shorten).collect())).collect()
}

fn render(frames: &[Vec<String>], errors: &str) -> String {
    // Below the line of a panic there is only its machinery, and what earlier calls left behind.
    let is_panic = |line: &String| {
        line.rsplit_once(" at ")
            .is_some_and(|(_, place)| errors.contains(&format!("panicked at {place}:")))
    };
    let first = frames.iter().position(|frame| frame.iter().any(is_panic)).unwrap_or(0);
    let mut text = "backtrace, from a search of the stack:\n".to_owned();
    for (number, frame) in frames[first..].iter().enumerate() {
        text += &format!("{number:>4}: {}\n", frame.join("\n      inlined in "));
    }
    text
}
