//! Windows and macOS, as far as another host can tell.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{checkout, said, target_folder};

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// These have lines that the other systems leave out.
const LINUX_EXTRAS: [&str; 2] = ["qemu.rs", "dosbox/src/process.rs"];

fn sources(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| !path.ends_with("tests")).flat_map(|path| sources(&path)).collect()
}

/// So the host's own build checks every line that those systems compile.
#[test]
fn no_code_is_for_another_system_alone() {
    let files =
        ["build.rs", "macros", "tools"].iter().flat_map(|name| sources(&checkout().join(name)));
    let mut found = Vec::new();
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let text = fs::read_to_string(&path).unwrap();
        let marks =
            ["cfg(unix", "cfg(windows", "cfg(not(unix", "cfg(not(windows", "::os::", "new(\"sh\")"];
        let is_marked = |line: &&str| marks.iter().any(|mark| line.contains(mark));
        for (line, next) in
            text.lines().zip(text.lines().skip(1)).filter(|(line, _)| is_marked(line))
        {
            if !next.contains("qemu") && !LINUX_EXTRAS.iter().any(|name| path.ends_with(name)) {
                found.push(format!("{}: {line}", path.display()));
            }
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
#[ignore = "needs DOS_CROSS_CHECK"]
fn the_tool_type_checks_for_windows_and_macos() {
    for target in TARGETS {
        let library =
            said(Command::new("rustc").args(["--print=target-libdir", "--target", target]));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(checkout()).args(["check", "--package=cargo-dos", "--target", target]);
        cargo.arg("--target-dir").arg(target_folder().join("cross"));
        if !Path::new(library.out.trim()).exists() {
            cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std");
        }
        said(&mut cargo).ends(0);
    }
}
