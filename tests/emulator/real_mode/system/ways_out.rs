//! Every way out leaves the machine as it was found.

use std::path::Path;

use anyhow::Result;
use cargo_dos::{Backtrace, Cpu, Workspace};

use super::machine;
use crate::devices::pc::{Pc, test_on};
use crate::support::{folder, program_for};
use crate::system::mocks;
use crate::system::way_out::{self, Way, fault, panic, place_of, way};

pub fn all(pc: Pc) -> Vec<Way> {
    let own = [
        way("memory", 1, "not enough memory: 31 KB needed in one block"),
        fault("recursion", "stack overflow"),
        fault("frame", "stack overflow"),
        fault("irq-recursion", "stack overflow"),
        fault("divide", "division error"),
        fault("abort", "abort"),
    ];
    // A PCjr's keyboard has no IRQ, and DOSBox-X's has no Break key.
    let applies = |way: &Way| match way.name {
        "memory" => false,
        "irq-nested" => pc != Pc::Pcjr,
        _ => pc != Pc::Pcjr || way.key != Some(dosbox::Key::CtrlBreak),
    };
    let shared = [way_out::plain(), way_out::from_handlers(), way_out::breaks()];
    shared.into_iter().flatten().filter(applies).chain(own).collect()
}

test_on!(every_exit_path_restores_the_machine: Xt, Pcjr, Tandy, Svga);
fn every_exit_path_restores_the_machine(pc: Pc) -> Result<()> {
    way_out::check(machine(pc, "ways"), &all(pc));
    Ok(())
}

#[test]
fn a_drive_that_is_not_ready_is_an_error_value() -> Result<()> {
    let machine = mocks::load(machine(Pc::Xt, "not-ready"), "no_disk", &[]);
    let run = machine.command(r"SYSTEM read Q:\A").command("SYSTEM read A").run()?;
    assert_eq!([&run[0].stdout, &run[1].stdout], ["Err(NotReady)\n", "Err(NotFound)\n"]);
    assert_eq!((run[0].exit_code, run[0].screen.text.as_str()), (0, ""));
    Ok(())
}

#[test]
fn a_real_report_gives_the_function_the_line_and_the_caller() -> Result<()> {
    check_reports("symbolize", &program_for(Cpu::I8086, "system").exe)
}

#[test]
fn exit_paths_and_crash_reports_work_across_code_segments() -> Result<()> {
    let workspace = Workspace::around(Path::new(env!("CARGO_MANIFEST_DIR")))?.for_cpu(Cpu::I8086);
    let arguments = ["--quiet", "--release", "--package=test-programs", "--bin=system"];
    let folder = folder("system-8086/in-segments");
    let built =
        workspace.with_code_segments_of(1024).build_by("build", &arguments, Some(&folder))?;
    way_out::check(machine(Pc::Xt, "segment-ways").copy(&built[0].exe), &all(Pc::Xt));
    check_reports("segment-reports", &built[0].exe)
}

fn check_reports(test: &str, exe: &Path) -> Result<()> {
    let machine = machine(Pc::Tandy, test).copy(exe).command("SYSTEM leave divide");
    let run = machine.command("SYSTEM leave recursion").command("SYSTEM leave abort").run()?;
    let expected = [
        (0, 0, "divide", place_of("i8086/faults.rs", "/ zero")),
        (0, 1, "raise", place_of("i8086/faults.rs", "=> divide()")),
        (1, 0, "recurse", place_of("ways_out.rs", "fn recurse")),
        (1, 1, "recurse", place_of("ways_out.rs", "depth + 1")),
        (2, 0, "closure", place_of("i8086/faults.rs", "forget")),
        (2, 1, "leave", place_of("ways_out.rs", "faults::raise")),
    ];
    for (command, depth, function, place) in expected {
        let calls = Backtrace::of(exe, &run[command].screen.text)?.calls;
        let lines = &calls[depth].1;
        let is_it = |line: &String| line.contains(function) && line.ends_with(&place);
        assert!(lines.iter().any(is_it), "no {function} at {place} in {calls:#?}");
        let reaches_start = calls.iter().flat_map(|call| &call.1).any(|it| it.contains("start.rs"));
        assert!(reaches_start || function == "recurse", "{calls:#?}");
    }
    Ok(())
}

#[test]
fn a_debug_build_checks_for_overflow_and_leaves_as_cleanly() -> Result<()> {
    let workspace = Workspace::around(Path::new(env!("CARGO_MANIFEST_DIR")))?.for_cpu(Cpu::I8086);
    let debug = workspace.build(&["--quiet", "--package=test-programs", "--bin=system"])?;
    let ways = [
        way("return", 7, ""),
        panic("sum", "255_u8", "attempt to add with overflow"),
        panic("irq-real", "above real mode", "above real mode"),
    ];
    way_out::check(machine(Pc::Tandy, "debug").copy(&debug[0].exe), &ways);
    Ok(())
}
