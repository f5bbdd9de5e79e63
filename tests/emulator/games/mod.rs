//! Projects of their own, built with `cargo dos` as a user would.

mod first_game;
mod thaw;
mod thaw_pictures;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use dosbox::Machine;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{command:?} failed:\n{out}\n{errors}");
    Ok(output.stdout)
}

/// `cargo dos` in a folder of the checkout, with the checkout's builds of `core` and other crates.
fn cargo_dos(folder: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    cargo.current_dir(Path::new(ROOT).join(folder)).arg("dos");
    cargo
}

/// Makes `image` drive A:, and goes there. The drive takes no time.
fn insert(machine: Machine, image: &str, flags: &str) -> Machine {
    let machine = machine.set("dos", "floppy drive data rate limit", 0);
    machine.setup(format!("IMGMOUNT A {image} -t floppy {flags}")).setup("A:")
}
