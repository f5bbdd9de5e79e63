//! Assembles the resident helper.

use std::{env, path::PathBuf, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=asm");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let status = Command::new("nasm")
        .args(["-f", "bin", "-Werror", "-Iasm/", "asm/helper.asm", "-o"])
        .arg(out_dir.join("HELPER.COM"))
        .status()
        .expect("cannot start nasm; install it and put it on PATH");
    assert!(status.success(), "nasm could not assemble the helper");
}
