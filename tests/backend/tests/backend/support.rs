//! Building the test programs, and running them on an 8086.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};
use std::{env, fs};

use anyhow::Result;
use backend_8086::{Assembler, Assembly, Image, Options};
use backend_tests::Output;
use dosbox::Machine;

use crate::viewer::PICTURE_BYTES;

const TARGET_FILE: &str = "i8086-unknown-dos.json";
const STACK_BYTES: u16 = 11 * 1024;

static ROOT: LazyLock<PathBuf> =
    LazyLock::new(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
static ASSEMBLER: LazyLock<Assembler> = LazyLock::new(|| Assembler::new(&ROOT));
static RUNTIME: LazyLock<Vec<Assembly>> = LazyLock::new(|| ASSEMBLER.runtime().unwrap());

#[derive(Clone, Copy, Debug)]
pub enum Profile {
    /// With assertions and overflow checks. It has `opt-level = "z"` where release has "s", so that
    /// both get tested.
    Debug,
    Release,
}

/// One of this package's binaries, as an ELF file.
pub fn elf(profile: Profile, binary: &str) -> Vec<u8> {
    static FOLDERS: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
    let build = || compile(&ROOT.join(TARGET_FILE), profile, &["--bins"]);
    fs::read(FOLDERS[profile as usize].get_or_init(build).join(binary)).unwrap()
}

/// A release binary without the target's settings that make LLVM's own code longer.
pub fn plain_elf(binary: &str) -> Vec<u8> {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let text = fs::read_to_string(ROOT.join(TARGET_FILE)).unwrap();
        let is_plain = |line: &&str| !line.contains("llvm-args") && !line.contains("frame-pointer");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("msp430-plain.json");
        fs::write(&path, text.lines().filter(is_plain).collect::<String>()).unwrap();
        compile(&path, Profile::Release, &["--bin=corpus", "--bin=graphics"])
    });
    fs::read(FOLDER.join(binary)).unwrap()
}

/// Gives the folder that the binaries are in.
fn compile(target: &Path, profile: Profile, binaries: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("dos");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&*ROOT).env("RUSTC_BOOTSTRAP", "1");
    cargo.args(["build", "--quiet", "--package", "backend-tests"]).args(binaries);
    cargo.args(["-Zbuild-std=core,alloc", "-Zbuild-std-features=compiler-builtins-mem"]);
    cargo.args(["-Zjson-target-spec", "--target"]).arg(target).arg("--target-dir").arg(&folder);
    let debug = ["opt-level='z'", "lto='fat'", "codegen-units=1", "incremental=false"];
    match profile {
        Profile::Debug => cargo.args(debug.map(|it| format!("--config=profile.dev.{it}"))),
        Profile::Release => cargo.arg("--release"),
    };
    assert!(cargo.status().unwrap().success(), "cargo could not build the programs");
    folder.join(target.file_stem().unwrap()).join(format!("{profile:?}").to_lowercase())
}

pub fn options() -> Options {
    Options { stack_bytes: STACK_BYTES, ..Options::default() }
}

/// A file of the asm folder.
pub fn assemble(name: &str, defines: &[&str]) -> Assembly {
    ASSEMBLER.file(&ROOT.join("tests/backend/asm").join(name), defines).unwrap()
}

/// Links a program with the runtime, start.asm with `defines`, and `more`.
pub fn link(
    elf: &[u8],
    program: &str,
    defines: &[&str],
    more: &[Assembly],
    options: &Options,
) -> Result<Image> {
    let main = format!("MAIN=program_{program}");
    let start = assemble("start.asm", &[&[&*main], defines].concat());
    backend_8086::build(elf, &[&RUNTIME[..], &[start], more].concat(), options)
}

/// An 8086 with an empty drive. `test` must be unique.
pub fn machine(test: &str) -> Machine {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("backend").join(test);
    Machine::new(folder).set("cpu", "cputype", "8086")
}

pub fn on_host(main: impl FnOnce(&mut Output)) -> String {
    let mut text = String::new();
    main(&mut Output::new(&mut |more| text.push_str(more)));
    text
}

pub fn assemble_text(source: &str) -> Assembly {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, source).unwrap();
    ASSEMBLER.file(file.path(), &[]).unwrap()
}

/// Files of as many kinds as the graphics program has room for, and an object that defines them.
pub fn pictures() -> (Vec<u8>, Assembly) {
    let mut bytes = Vec::new();
    for variant in test_pictures::variants(13, 7).into_iter().step_by(3) {
        if bytes.len() + variant.bytes.len() + 4 <= PICTURE_BYTES {
            bytes.extend((variant.bytes.len() as u16).to_le_bytes());
            bytes.extend(variant.bytes);
        }
    }
    bytes.resize(PICTURE_BYTES, 0);
    let list: Vec<_> = bytes.iter().map(u8::to_string).collect();
    let object = assemble_text(&format!("datum PICTURES\ndb {}", list.join(",")));
    (bytes, object)
}
