//! Naming the functions and lines of a crash report.

use std::path::Path;

use cargo_dos::Backtrace;

/// The lines to print after a program's standard error: none unless that tells of a crash.
pub fn explain(errors: &str, exe: &Path, project: &Path) -> String {
    let report = Backtrace::report_in(errors);
    if report.is_empty() {
        return String::new();
    }
    match Backtrace::of(exe, &report) {
        Ok(backtrace) => render(&frames(&backtrace, project), backtrace.is_exact, errors),
        Err(error) => format!("no backtrace: {error:#}\n"),
    }
}

/// For each call, its function and those that it was inlined into.
fn frames(backtrace: &Backtrace, project: &Path) -> Vec<Vec<String>> {
    let project = project.join("").display().to_string();
    // The standard library's sources are deep in the toolchain's folder.
    let shorten =
        |line: &String| match (line.rsplit_once(" at "), line.split_once("/rust/library/")) {
            (Some((function, _)), Some((_, file))) => format!("{function} at {file}"),
            _ => line.replace(&project, ""),
        };
    backtrace.calls.iter().map(|(_, lines)| lines.iter().map(shorten).collect()).collect()
}

fn render(frames: &[Vec<String>], is_exact: bool, errors: &str) -> String {
    // Below the line of a panic there is only its machinery, and what earlier calls left behind.
    let is_panic = |line: &String| {
        line.rsplit_once(" at ")
            .is_some_and(|(_, place)| errors.contains(&format!("panicked at {place}:")))
    };
    let first = frames.iter().position(|frame| frame.iter().any(is_panic)).unwrap_or(0);
    let method = if is_exact { "" } else { ", from a search of the stack" };
    let mut text = format!("backtrace{method}:\n");
    for (number, frame) in frames[first..].iter().enumerate() {
        text += &format!("{number:>4}: {}\n", frame.join("\n      inlined in "));
    }
    text
}
