//! Translated code against what LLVM makes for an MSP430 when it is left to do its best.

use backend_8086::Options;
use backend_tests::corpus;

use crate::msp430::{Cpu, Loaded};
use crate::support::{
    GENERATOR, Profile, assemble, elf, executable, link, machine, on_host, options,
};

const MAX_SIZE_RATIO: f64 = 1.0;
const MAX_INSTRUCTION_RATIO: f64 = 1.5;
/// These spend their time in helpers, except the last, which LLVM alone gets wrong.
const LEFT_OUT: [&str; 5] = ["float_order", "float_text", "floats", "integers", "memory"];

#[test]
fn translated_code_is_small_and_quick() {
    let measured = corpus::PROGRAMS.iter().filter(|program| !LEFT_OUT.contains(&program.0));
    let programs: Vec<_> = measured.map(|&(name, main)| (name, on_host(main))).collect();
    let elf = elf(Profile::Release, "corpus");
    let plain_elf = GENERATOR.plain_elf(&executable(Profile::Release, "corpus")).unwrap();

    let more = [assemble("count.asm", &[])];
    let options = Options { stack_checks: false, ..options() };
    // DOSBox-X's 8086 hangs when it is single-stepped for long. Its 386 runs the same instructions.
    let mut machine = machine("ratios").set("cpu", "cputype", "386");
    let mut sizes = Vec::new();
    for (index, (name, _)) in programs.iter().enumerate() {
        let image = link(&elf, name, &["COUNTING"], &more, &options).unwrap();
        sizes.push(image.sizes.translated);
        machine = machine.file(&format!("P{index}.EXE"), image.file).command(format!("P{index}"));
    }
    let outcomes = machine.run().unwrap().outcomes;

    println!(
        "| Program | MSP430 bytes | 8086 bytes | Ratio | MSP430 instructions | 8086 instructions | Ratio |"
    );
    for (((name, expected), outcome), bytes) in programs.iter().zip(outcomes).zip(sizes) {
        let count = outcome
            .stdout
            .strip_prefix(expected)
            .unwrap_or_else(|| panic!("{name}: {}", outcome.stdout));
        let count = u64::from_str_radix(&count.replace('\n', ""), 16).unwrap();
        let plain = Loaded::new(&plain_elf, name);
        let plain_bytes = plain.code_bytes();
        let Cpu { printed, instructions, .. } = Cpu::run(plain);
        assert_eq!(&printed, expected, "{name} on the MSP430");
        let (size, speed) =
            (f64::from(bytes) / plain_bytes as f64, count as f64 / instructions as f64);
        println!(
            "| {name} | {plain_bytes} | {bytes} | {size:.2} | {instructions} | {count} | {speed:.2} |"
        );
        assert!(size <= MAX_SIZE_RATIO && (0.1..=MAX_INSTRUCTION_RATIO).contains(&speed), "{name}");
    }
}
