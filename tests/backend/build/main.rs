//! Writes the generated programs.

mod generator;

use std::path::PathBuf;
use std::{env, fs, io};

/// Set this to try other programs.
const SEED_VARIABLE: &str = "BACKEND_SEED";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={SEED_VARIABLE}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    let seed =
        env::var(SEED_VARIABLE).map_or(8086, |seed| seed.parse().expect("a seed is a number"));
    fs::write(out.join("generated.rs"), generator::programs(seed))
}
