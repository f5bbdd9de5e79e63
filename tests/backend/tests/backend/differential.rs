//! Programs print the same on an 8086 as on the host.

use backend_tests::{Program, corpus};

use crate::generated;
use crate::support::{Profile, elf, link, machine, on_host, options};

/// Gives the number of lines that agreed.
fn compare(binary: &'static str, profile: Profile, programs: &[Program]) -> usize {
    let elf = elf(profile, binary);
    let mut machine = machine(&format!("{binary}-{profile:?}"));
    for (index, (name, _)) in programs.iter().enumerate() {
        let image = link(&elf, name, &[], &[], &options())
            .unwrap_or_else(|error| panic!("{name}: {error:#}"));
        println!("{name}: {}, from {} of MSP430 code", image.sizes, image.sizes.msp430);
        machine = machine.file(&format!("P{index}.EXE"), image.file).command(format!("P{index}"));
    }
    let (mut agreed, mut faults) = (0, Vec::new());
    for ((name, main), outcome) in programs.iter().zip(machine.run().unwrap().outcomes) {
        let expected = on_host(main);
        let pairs = expected.lines().zip(outcome.stdout.lines()).enumerate();
        let wrong = pairs.filter(|(_, (host, dos))| host != dos).take(2);
        faults.extend(
            wrong.map(|(line, (host, dos))| format!("{name}, line {line}: {dos}, not {host}")),
        );
        if outcome.exit_code != 0 || outcome.stdout.len() != expected.len() {
            faults.push(format!(
                "{name} printed {} bytes, with code {}",
                outcome.stdout.len(),
                outcome.exit_code
            ));
        }
        agreed += expected.lines().count();
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    agreed
}

#[test]
fn the_corpus_agrees_in_debug() {
    assert!(compare("corpus", Profile::Debug, corpus::PROGRAMS) > 100);
}

#[test]
fn the_corpus_agrees_in_release() {
    assert!(compare("corpus", Profile::Release, corpus::PROGRAMS) > 100);
}

#[test]
fn generated_functions_agree_in_debug() {
    assert!(compare("generated", Profile::Debug, generated::PROGRAMS) >= 2000);
}

#[test]
fn generated_functions_agree_in_release() {
    assert!(compare("generated", Profile::Release, generated::PROGRAMS) >= 2000);
}
