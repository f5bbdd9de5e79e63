//! Runs scraps of real-mode code against the mock.

use dosbox::{Key, Machine, Run, Script, assemble};
use mock_vbe::{PROGRAM, Quirks};
use std::path::Path;

/// Runs each program, photographing it if it waits for a key, and then prints the counters.
pub fn run(test: &str, quirks: &Quirks, programs: &[&str]) -> Run {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mock-vbe").join(test);
    let mut machine = quirks.install(Machine::new(dir)).unwrap();
    for (index, body) in programs.iter().enumerate() {
        let source = format!("{}{body}\njmp finish\n", include_str!("probe.asm"));
        let look = Script::new().wait_for_idle().screenshot().press(Key::Esc);
        machine = machine
            .file(&format!("P{index}.COM"), assemble(&source).unwrap())
            .command_with(format!("P{index}"), look);
    }
    machine.command(PROGRAM).run().unwrap()
}

/// The words that one program emits.
pub fn words(test: &str, quirks: &Quirks, program: &str) -> Vec<u16> {
    let output = run(test, quirks, &[program]).file("HARNESS\\0.OUT").unwrap();
    output.chunks(2).map(|word| u16::from_le_bytes([word[0], word[1]])).collect()
}
