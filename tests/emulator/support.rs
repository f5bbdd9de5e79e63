//! Building the programs, and a machine to run them on.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cargo_dos::{Program, Workspace};
use dosbox::Machine;

static SHIPPED: LazyLock<Vec<Program>> =
    LazyLock::new(|| build(&["--release", "--package", "move2vid", "--bins", "--examples"]));
static FOR_TESTS: LazyLock<Vec<Program>> =
    LazyLock::new(|| build(&["--release", "--package", "test-programs", "--bins"]));

fn build(arguments: &[&str]) -> Vec<Program> {
    let workspace = Workspace::around(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    workspace.build(arguments).unwrap()
}

/// A shipped program, an example or a program of tests/programs, by its cargo name.
pub fn program(name: &str) -> &'static Program {
    let find = |programs: &'static [Program]| programs.iter().find(|program| program.name == name);
    find(&SHIPPED)
        .or_else(|| find(&FOR_TESTS))
        .unwrap_or_else(|| panic!("no program is named {name}"))
}

/// A folder of its own for a test, which stays for a look after a failure.
pub fn folder(test: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(test)
}

/// A default machine with `programs` on drive C:. `test` must be unique.
pub fn machine(test: &str, programs: &[&str]) -> Machine {
    programs
        .iter()
        .fold(Machine::new(folder(test)), |machine, name| machine.copy(&program(name).exe))
}
