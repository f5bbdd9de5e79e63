//! Small real-mode programs: the tests', and the harness's own.

use anyhow::{Context, Result, ensure};
use find_tools::Tool;
use std::{fs, sync::OnceLock};

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../asm/", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = &sources![
    "com2.asm",
    "commands.asm",
    "common.asm",
    "device.asm",
    "helper.asm",
    "hook.asm",
    "hooks.asm",
    "idle.asm",
    "launch.asm",
    "log.asm",
    "monitor.asm",
    "mouse.asm",
    "power_off.asm",
    "sampler.asm",
    "sampler_386.asm",
    "sampler_8086.asm",
    "script.asm",
    "serial.asm",
    "stub.asm"
];

/// A program of the harness. It is assembled when first used, so that cargo-dos installs without
/// NASM, and can then say how to get it.
pub(crate) struct Own(&'static [&'static str], OnceLock<Vec<u8>>);

pub(crate) static HELPER: Own = Own(&["helper.asm"], OnceLock::new());
pub(crate) static QEMU_HELPER: Own = Own(&["helper.asm", "-DQEMU"], OnceLock::new());
pub(crate) static IDLE: Own = Own(&["idle.asm"], OnceLock::new());
pub(crate) static LAUNCH: Own = Own(&["launch.asm"], OnceLock::new());
pub(crate) static SAMPLING_LAUNCH: Own =
    Own(&["launch.asm", "-DPROBE=sampler.asm"], OnceLock::new());
pub(crate) static DEBUGGING_LAUNCH: Own =
    Own(&["launch.asm", "-DPROBE=monitor.asm"], OnceLock::new());
pub(crate) static POWER_OFF: Own = Own(&["power_off.asm"], OnceLock::new());

impl Own {
    pub fn bytes(&self) -> Result<&[u8]> {
        if let Some(bytes) = self.1.get() {
            return Ok(bytes);
        }
        let bytes = nasm(SOURCES, self.0)?;
        Ok(self.1.get_or_init(|| bytes))
    }
}

/// Assembles NASM source into a `.COM` program, with warnings as errors. `org 100h` is implied.
/// `%include "hook.asm"` defines the macro `hook VECTOR, HANDLER, OLD`.
pub fn assemble(source: &str) -> Result<Vec<u8>> {
    let files = [("program.asm", source), ("hook.asm", include_str!("../asm/hook.asm"))];
    nasm(&files, &["--before", "org 100h", "program.asm"])
}

fn nasm(files: &[(&str, &str)], arguments: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        fs::write(folder.path().join(name), text)?;
    }
    let mut nasm = Tool::Nasm.command()?;
    nasm.args(["-f", "bin", "-Werror", "-o", "program.com"]).args(arguments);
    let output = nasm.current_dir(&folder).output().context("cannot start nasm")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(fs::read(folder.path().join("program.com"))?)
}
