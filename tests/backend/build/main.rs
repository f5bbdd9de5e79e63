//! Writes the generated programs, and makes copies of the library's files that the graphics
//! program borrows.

mod generator;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Set this to try other programs.
const SEED_VARIABLE: &str = "BACKEND_SEED";
const BORROWED: [&str; 5] =
    ["i386/far.rs", "loops/mod.rs", "loops/plain.rs", "loops/pattern.rs", "loops/rows.rs"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={SEED_VARIABLE}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    let seed =
        env::var(SEED_VARIABLE).map_or(8086, |seed| seed.parse().expect("a seed is a number"));
    write(&out.join("generated.rs"), &generator::programs(seed))?;

    // The copies take the host's side of every `cfg`, which needs no assembly.
    for name in BORROWED {
        let path = Path::new("../../src/sys").join(name);
        println!("cargo::rerun-if-changed={}", path.display());
        let text = fs::read_to_string(path)?;
        let text = text.replace(r#"target_os = "dos""#, "any()");
        write(&out.join(name), &text.replace(r#"target_pointer_width = "16""#, "any()"))?;
    }
    write(&out.join("sys.rs"), r#"#[path = "i386/far.rs"] mod far; pub mod loops;"#)
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
