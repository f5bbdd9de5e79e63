//! Assembles the DOS side of the harness.

use std::{env, path::PathBuf, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=asm");
    assemble(&["asm/helper.asm"], "HELPER.COM");
    assemble(&["asm/helper.asm", "-DQEMU"], "QHELPER.COM");
    assemble(&["asm/idle.asm"], "IDLE.COM");
    assemble(&["asm/power_off.asm"], "POWEROFF.COM");
}

fn assemble(arguments: &[&str], program: &str) {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let status = Command::new("nasm")
        .args(["-f", "bin", "-Werror", "-Iasm/", "-o"])
        .arg(out_dir.join(program))
        .args(arguments)
        .status()
        .expect("cannot start nasm; install it and put it on PATH");
    assert!(status.success(), "nasm could not assemble {program}");
}
