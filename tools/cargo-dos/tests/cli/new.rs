//! `cargo dos new`. install.rs runs what it makes.

use std::fs;
use std::process::Command;

use crate::support::{Project, TOOL, said, scratch, target_folder};

#[test]
fn a_new_project_passes_its_tests_and_plain_clippy() {
    let project = Project::new(TOOL.as_ref(), scratch("fresh"), "fresh");
    project.dos("test --release --cycles 10000").ends(0).has(&["2 passed"]);
    project.dos("test --release --cpu 8086 --machine cga --cycles 315").ends(0).has(&["2 passed"]);
    // rust-analyzer runs the same check.
    for line in ["clippy --all-targets -- -D warnings", "fmt --check"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&project.folder).env("CARGO_BUILD_BUILD_DIR", target_folder());
        said(cargo.args(line.split(' '))).ends(0);
    }
}

#[test]
fn a_folder_in_use_is_left_alone() {
    let folder = scratch("taken");
    fs::write(folder.join("Cargo.toml"), "mine").unwrap();
    said(Command::new(TOOL).arg("new").arg(&folder)).ends(1).has(&["is not empty"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.join("Cargo.toml")).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn another_compiler_gets_one_line_with_the_fix() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new(TOOL.as_ref(), scratch("compiler"), "compiler");
    let rustc = project.folder.join("rustc");
    fs::write(&rustc, "#!/bin/sh\necho rustc 1.99.0\n").unwrap();
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    let build = said(project.command("build").env("RUSTC", rustc));
    let line = build.errors.lines().next().unwrap();
    assert!(line.contains("Rust 1.99.0 is untested") && line.contains("cargo +1."), "{line}");
}

#[test]
fn a_long_name_is_shortened_by_words_and_written_as_a_setting() {
    for (flags, file) in [(&[][..], "WHACK"), (&["--exe-name", "mole.exe"], "MOLE")] {
        let folder = scratch("long").join("whack-a-creature");
        let created = said(Command::new(TOOL).arg("new").arg(&folder).args(flags));
        created.ends(0).has(&[&format!("{file}.EXE; `exe-name`")]);
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        assert!(manifest.contains(&format!("\nexe-name = \"{file}\"\n")), "{manifest}");
    }
}
