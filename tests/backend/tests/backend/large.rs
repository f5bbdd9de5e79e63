//! A user's project with 300 KB of code, made of the generated programs.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};

use cargo_dos::{Backtrace, Cpu, Workspace};
use dosbox::{Boot, Machine};

use crate::generated;
use crate::support::{ROOT, machine, on_host};

const LEAST_CODE_BYTES: u32 = 300 * 1024;

const MAIN: &str = r#"#![no_std]
#![no_main]
#![allow(warnings)]
use core::{hint::black_box, ops::BitXor};
use output::Output;
use trial::{Trial, run};
mod output;
mod trial;
macro_rules! programs { ($($name:ident,)*) => {} }
include!("generated.rs");

#[move2vid::main]
fn main() {
    let must_panic = !move2vid::env::arguments().is_empty();
    let print = &mut |text: &str| {
        assert!(!must_panic, "as asked");
        move2vid::print!("{}", text)
    };
    for program in black_box(&[PROGRAMS]) {
        program(&mut Output::new(print));
    }
}
"#;

/// The debug EXE and the release EXE.
fn exes() -> &'static [PathBuf; 2] {
    static EXES: OnceLock<[PathBuf; 2]> = OnceLock::new();
    EXES.get_or_init(|| {
        let workspace = Workspace::around(&write_project()).unwrap().for_cpu(Cpu::I8086);
        ["--profile=dev", "--profile=release"].map(|profile| {
            let exe = workspace.build(&["--quiet", profile]).unwrap().remove(0).exe;
            let sizes = fs::read_to_string(exe.with_file_name("symbols/LARGE.TXT")).unwrap();
            let code: u32 = sizes.split([' ', ',']).nth(1).unwrap().parse().unwrap();
            assert!(code >= LEAST_CODE_BYTES, "{code} bytes of code with {profile}");
            exe
        })
    })
}

/// Gives the folder of a project with the profiles of `cargo dos new`.
fn write_project() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("backend/large-project");
    fs::create_dir_all(folder.join("src")).unwrap();
    let read = |path: &Path| fs::read_to_string(ROOT.join(path)).unwrap();
    let library = format!("{{ path = {:?} }}\nufmt = \"0.2\"", ROOT.canonicalize().unwrap());
    let values = [
        ("@@name@@", "large"),
        ("@@file@@", "LARGE"),
        ("@@rust@@", env!("CARGO_PKG_RUST_VERSION")),
        ("@@cpu@@", "8086"),
        ("@@library@@", &library),
        ("@@patches@@", ""),
    ];
    let template = read("tools/cargo-dos/template/Cargo.toml.in".as_ref());
    let manifest = values.iter().fold(template, |text, (name, value)| text.replace(name, value));
    let mains = generated::PROGRAMS.iter().map(|(name, _)| format!("{name}::main, "));
    for (name, text) in [
        ("Cargo.toml", manifest),
        ("Cargo.lock", read("Cargo.lock".as_ref())),
        ("src/main.rs", MAIN.replace("PROGRAMS", &String::from_iter(mains))),
        ("src/output.rs", read("tests/backend/src/output.rs".as_ref())),
        ("src/trial.rs", read("tests/backend/src/trial.rs".as_ref())),
        ("src/generated.rs", read(&Path::new(env!("OUT_DIR")).join("generated.rs"))),
    ] {
        // An unchanged file must keep its date, or cargo would compile it again.
        if fs::read_to_string(folder.join(name)).ok().as_ref() != Some(&text) {
            fs::write(folder.join(name), text).unwrap();
        }
    }
    folder
}

fn check(machine: impl Fn(usize) -> Machine) {
    let expected: String = generated::PROGRAMS.iter().map(|it| on_host(it.1)).collect();
    for (index, exe) in exes().iter().enumerate() {
        let machine = machine(index).time_limit(Duration::from_secs(600)).copy(exe);
        let run = machine.command("LARGE").command("LARGE panic").run().unwrap();
        assert_eq!((run[0].exit_code, &run[0].stdout), (0, &expected), "{}", exe.display());

        let report = &run[1].screen.text;
        let calls = Backtrace::of(exe, report).unwrap().calls;
        let names = |call: &(u64, Vec<String>), place| call.1.iter().any(|it| it.contains(place));
        assert!(names(&calls[0], "main.rs:16"), "{report}\n{calls:#?}");
        assert!(names(&calls[calls.len() - 1], "start.rs"), "{report}\n{calls:#?}");
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_program_of_300_kb_agrees_with_the_host_and_reports_its_panic() {
    check(|index| machine(&format!("large-{index}")));
}

#[test]
#[ignore = "needs DOS_EXTRAS"]
fn a_program_of_300_kb_does_so_on_freedos() {
    let extras = PathBuf::from(env::var_os("DOS_EXTRAS").expect("DOS_EXTRAS is not set"));
    check(|index| {
        let machine = machine(&format!("large-freedos-{index}"));
        let machine = machine.set("dos", "hard drive data rate limit", 0);
        let machine = machine.set("dos", "floppy drive data rate limit", 0);
        machine.boot(Boot::new(extras.join("FREEDOS.IMG")))
    });
}
