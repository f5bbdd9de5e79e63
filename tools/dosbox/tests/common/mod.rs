//! A machine with the test programs on it.

use dosbox::{Machine, assemble};
use std::{fs, path::Path};

pub fn machine(test: &str, programs: &[&str]) -> Machine {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("harness").join(test);
    programs.iter().fold(Machine::new(dir), |machine, name| {
        let source = fs::read_to_string(sources.join(format!("{name}.asm"))).unwrap();
        machine.file(&format!("{name}.COM"), assemble(&source).unwrap())
    })
}
