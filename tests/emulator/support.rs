//! Building the programs, and a machine to run them on.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, OnceLock};

use cargo_dos::{Cpu, Program, Workspace};
use dosbox::Machine;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The programs of tests/programs that only slow tests run, or that run on another CPU.
const BUILT_ON_DEMAND: [&str; 3] = ["floats", "modules", "stage"];

static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::around(Path::new(ROOT)).unwrap());

/// A shipped program, an example or a program of tests/programs, by its cargo name.
pub fn program(name: &str) -> &'static Program {
    program_for(Cpu::I386, name)
}

/// The program with that cargo name, built for `cpu`.
pub fn program_for(cpu: Cpu, name: &str) -> &'static Program {
    let found = built_together(cpu).iter().find(|program| program.name == name);
    found.unwrap_or_else(|| built_alone(cpu, name))
}

/// The programs that one call of cargo builds for a whole run of the tests, which `./x test`
/// announces with `BUILD_ALL_PROGRAMS`. A filtered run builds only the programs that it uses.
fn built_together(cpu: Cpu) -> &'static [Program] {
    static FOR_386: LazyLock<Vec<Program>> = LazyLock::new(|| {
        [build_binaries(Cpu::I386), build(Cpu::I386, &["-pmove2vid", "--examples"])].concat()
    });
    // Not every example fits the 8086.
    static FOR_8086: LazyLock<Vec<Program>> = LazyLock::new(|| build_binaries(Cpu::I8086));
    match cpu {
        Cpu::I386 if env::var_os("BUILD_ALL_PROGRAMS").is_some() => &FOR_386,
        Cpu::I8086 if env::var_os("BUILD_ALL_PROGRAMS").is_some() => &FOR_8086,
        _ => &[],
    }
}

/// The shipped programs, and those of tests/programs that every whole run needs.
fn build_binaries(cpu: Cpu) -> Vec<Program> {
    let mut arguments = Vec::new();
    for package in &WORKSPACE.metadata().packages {
        if ["move2vid-programs", "test-programs"].contains(&package.name.as_str()) {
            arguments.extend(["--package", &package.name]);
            let names = package.targets.iter().filter(|it| it.is_bin()).map(|it| it.name.as_str());
            let names = names.filter(|name| !BUILT_ON_DEMAND.contains(name));
            arguments.extend(names.flat_map(|name| ["--bin", name]));
        }
    }
    build(cpu, &arguments)
}

fn build(cpu: Cpu, targets: &[&str]) -> Vec<Program> {
    WORKSPACE.for_cpu(cpu).build(&[&["--quiet", "--release"], targets].concat()).unwrap()
}

fn built_alone(cpu: Cpu, name: &str) -> &'static Program {
    static BUILT: LazyLock<Mutex<HashMap<String, &'static OnceLock<Program>>>> =
        LazyLock::new(Mutex::default);
    let slot = *BUILT
        .lock()
        .unwrap()
        .entry(format!("{cpu} {name}"))
        .or_insert_with(|| Box::leak(Box::default()));
    slot.get_or_init(|| {
        let exists = |folder: &str| {
            let path = Path::new(ROOT).join(folder).join(name);
            path.exists() || path.with_extension("rs").exists()
        };
        let package = match name {
            _ if exists("tests/programs/src/bin") => "test-programs",
            _ if exists("programs/src/bin") => "move2vid-programs",
            _ => "move2vid",
        };
        let kind = if exists("examples") { "--example" } else { "--bin" };
        build(cpu, &["--package", package, kind, name]).remove(0)
    })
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

/// An 8086 with that `adapter`, and the 8086 builds of `programs` on drive C:.
pub fn machine_8086(test: &str, adapter: &str, programs: &[&str]) -> Machine {
    let machine = Machine::new(folder(test)).adapter(adapter).set("cpu", "cputype", "8086");
    programs.iter().fold(machine, |machine, name| machine.copy(&program_for(Cpu::I8086, name).exe))
}

/// A file of real DOS software, for tests that are marked `#[ignore = "needs DOS_EXTRAS"]`.
pub fn extra(name: &str) -> PathBuf {
    let folder = env::var_os("DOS_EXTRAS").expect("DOS_EXTRAS is not set");
    let path = Path::new(&folder).join(name);
    assert!(path.is_file(), "the folder in DOS_EXTRAS lacks {name}");
    path
}

/// The checkout's own `cargo dos`, run in `folder` of the checkout. It builds in the same `target`.
pub fn cargo_dos(folder: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    cargo.args(["run", "--quiet", "--profile=test", "--package=cargo-dos", "--manifest-path"]);
    cargo
        .arg(Path::new(ROOT).join("Cargo.toml"))
        .arg("--")
        .current_dir(Path::new(ROOT).join(folder));
    cargo
}
