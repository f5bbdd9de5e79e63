//! `./x test`.

mod binary;
mod ignored;
mod quick_png;

use std::thread::{self, ScopedJoinHandle};

use anyhow::{Result, ensure};
use cargo_dos::Workspace;

use crate::step::step;
use crate::{bindings, lint};
use binary::TestBinary;
pub use ignored::is_set;

/// The tests of these packages write the same EXE and driver files, so they never run side by side.
const SHARING_PROGRAMS: [&str; 2] = ["move2vid", "xtask"];

/// Lints and tests run side by side, as each often keeps only one core busy.
pub fn run(workspace: &Workspace, all: bool, filter: Option<&str>) -> Result<()> {
    let results = thread::scope(|scope| {
        let lints = scope.spawn(|| match filter {
            None => vec![lint::run(workspace, all)],
            Some(_) => Vec::new(),
        });
        let tests = run_tests(workspace, all, filter).unwrap_or_else(|error| vec![Err(error)]);
        results_of(lints).into_iter().chain(tests)
    });
    let mut results: Vec<_> = results.collect();
    // This comes last, since it may rewrite a file that everything else is built from.
    if all && filter.is_none() {
        results.push(bindings::check(workspace));
    }
    let failures: Vec<_> =
        results.into_iter().filter_map(|result| Some(format!("{:#}", result.err()?))).collect();
    ensure!(failures.is_empty(), "{}", failures.join("; "));
    Ok(())
}

/// Fails if the tests do not build, and otherwise gives the result of each executable.
fn run_tests(workspace: &Workspace, all: bool, filter: Option<&str>) -> Result<Vec<Result<()>>> {
    let (sharing, others): (Vec<_>, Vec<_>) = TestBinary::build_all(workspace)?
        .into_iter()
        .partition(|binary| SHARING_PROGRAMS.contains(&binary.package.as_str()));
    // `LD_PRELOAD` cannot name a path with a space, which the checkout's may have.
    let folder = tempfile::tempdir()?;
    let preload = quick_png::build(workspace.library(), folder.path())?;
    let run_each = |binaries: &[TestBinary]| -> Vec<_> {
        binaries.iter().map(|binary| binary.run(all, filter, &preload)).collect()
    };
    Ok(thread::scope(|scope| {
        let beside = scope.spawn(|| run_each(&others));
        let mut results = run_each(&sharing);
        let mut doc_tests = workspace.host_cargo("test");
        doc_tests.args(["--workspace", "--doc", "--no-fail-fast"]).args(filter);
        results.push(step("doc tests", &mut doc_tests));
        results.extend(results_of(beside));
        results
    }))
}

fn results_of(thread: ScopedJoinHandle<Vec<Result<()>>>) -> Vec<Result<()>> {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
