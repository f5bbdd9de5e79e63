//! Projects of their own, built with `cargo dos` as a user would.

mod first_game;
mod thaw;
mod thaw_pictures;
mod web;
mod wick;

use std::process::Command;

use anyhow::{Result, ensure};
use dosbox::Machine;

use crate::support::cargo_dos;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{command:?} failed:\n{out}\n{errors}");
    Ok(output.stdout)
}

/// Makes `image` drive A:, and goes there. The drive takes no time.
fn insert(machine: Machine, image: &str, flags: &str) -> Machine {
    let machine = machine.set("dos", "floppy drive data rate limit", 0);
    machine.setup(format!("IMGMOUNT A {image} -t floppy {flags}")).setup("A:")
}
