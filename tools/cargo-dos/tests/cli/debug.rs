//! `cargo dos debug`, with a scripted GDB.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::support::{CPUS, Project, Said, probe, said};

/// The line of tests/probe/src/scores.rs that has `code`, as GDB names it.
fn line_of(code: &str) -> String {
    let mut lines = include_str!("../probe/src/scores.rs").lines();
    format!("scores.rs:{}", lines.position(|line| line.contains(code)).unwrap() + 1)
}

fn command(project: &Project, flags: &str, script: &[&str], task: &str) -> Command {
    let mut command = project.command(&format!("debug --headless {flags}"));
    command.args(script.iter().flat_map(|line| ["--ex", line])).arg(task);
    command
}

fn debug(project: &Project, flags: &str, script: &[&str], task: &str) -> Said {
    said(&mut command(project, flags, script, task))
}

/// Checks that each of `parts` comes after the one before.
#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1;
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn variables_can_be_read_and_changed_on_the_386_and_the_486() {
    let project = probe();
    let stop = format!("break {} if bonus == 1", line_of("let coins"));
    let script = [
        &stop,
        "continue",
        "backtrace",
        "print *level",
        "set var points = 50",
        "next",
        "print coins",
        "print *(0x7f000000 as *const u8)",
        "finish",
        "continue",
    ];
    for cpu in ["386", "486"] {
        let said = debug(&project, &format!("--cpu {cpu} --profile dev"), &script, "scores");
        let said =
            said.ends(59).has(&["Cannot access memory at address 0x7f000000", "launch.json"]);
        assert_in_order(
            &said.out,
            &[
                "Breakpoint 1, probe::scores::score",
                "#1 ",
                "play (levels=2)",
                &line_of("let points"),
                "#2 ",
                "probe::main",
                "name: \"moon\"",
                "Prize::Nothing",
                "points += coins",
                "$2 = 0",
                "Value returned is $3 = 50",
                "exited with code 073",
            ],
        );
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn lines_calls_and_statics_show_on_the_8086_in_one_segment_and_in_many() {
    let project = probe();
    let stop = format!("break {}", line_of("let coins"));
    let script = [
        &stop,
        "continue",
        "step",
        "backtrace",
        "continue",
        "print probe::scores::LEVELS",
        "print probe::scores::TOTAL",
        "x/8i $pc",
        "delete",
        "next",
        "backtrace 1",
        "finish",
        "continue",
    ];
    for flags in ["--machine cga --cycles 315", "--machine pcjr", "--segment-bytes 512"] {
        let said = debug(&project, &format!("--cpu 8086 {flags}"), &script, "scores").ends(13);
        assert_in_order(
            &said.out,
            &[
                "Breakpoint 1, probe::scores::score",
                "#0  ",
                "scores::count",
                "scores::score",
                &line_of("let coins"),
                "scores::play",
                &line_of("let points"),
                "probe::main",
                "Breakpoint 1, ",
                "name: \"cave\"",
                "Coins(5)",
                "name: \"moon\"",
                "value: 9",
                "call ",
                "#0  ",
                "scores::score",
                "scores::play",
                "exited with code 015",
            ],
        );
        assert!(
            ["between segments", "??", "%edx"].iter().all(|it| !said.out.contains(it)),
            "{}",
            said.out
        );
    }
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_panic_and_a_fault_stop_at_the_culprit_and_then_end_as_usual() {
    let (project, script) = (probe(), ["continue", "backtrace 9", "continue"]);
    for flags in CPUS.map(|cpu| format!("--cpu {cpu}")) {
        let panic = debug(&project, &flags, &script, "panic").ends(101).has(&["panicked at"]);
        assert_in_order(&panic.out, &["SIGABRT", "probe::inner", "probe::outer", "exited"]);
        let fault = debug(&project, &flags, &script, "overflow").ends(101).has(&["stack overflow"]);
        assert_in_order(&fault.out, &["SIGSEGV", "#0 ", "recurse", "#8 ", "recurse", "exited"]);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow: run by ./x test --all"]
fn ctrl_c_stops_the_program_and_leaving_gdb_ends_it() {
    use std::os::unix::process::CommandExt;

    let project = probe();
    for flags in CPUS.map(|cpu| format!("--cpu {cpu}")) {
        let mut tool = command(&project, &flags, &["continue", "backtrace"], "hang");
        tool.process_group(0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tool = tool.spawn().unwrap();
        let mut errors = BufReader::new(tool.stderr.take().unwrap()).lines();
        assert!(errors.any(|line| line.unwrap().contains("about to hang")));
        // A terminal signals the whole group.
        said(Command::new("sh").args(["-c", &format!("kill -INT -{}", tool.id())])).ends(0);
        let output = tool.wait_with_output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_in_order(&text, &["SIGINT", "#0 ", "probe::draw", "probe::main"]);
        assert!(output.status.success(), "{:?}", Vec::from_iter(errors));
    }
}

#[test]
fn an_editor_can_attach_with_the_printed_settings() {
    let project = probe();
    let mut tool = command(&project, "--wait --port 0", &[], "scores");
    let mut tool = tool.stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(tool.stderr.take().unwrap());
    let line = errors.by_ref().lines().map(Result::unwrap).find(|line| line.starts_with('{'));
    let settings: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
    let [program, address] =
        ["program", "miDebuggerServerAddress"].map(|it| settings[it].as_str().unwrap());
    assert!(address.starts_with("127.0.0.1:"));

    let script = [
        &format!("target remote {address}"),
        "break scores::count",
        "continue",
        "backtrace",
        "kill",
    ];
    let mut gdb = Command::new("gdb");
    gdb.args(["-nx", "-batch", program]).args(script.iter().flat_map(|line| ["-ex", line]));
    let said = said(&mut gdb);
    assert!(tool.wait().unwrap().success());
    said.ends(0).has(&["Breakpoint 1, ", "probe::scores::count"]);
}

#[test]
fn the_settings_still_cannot_open_a_null_modem() {
    let refused = debug(&probe(), "--wait --port 0 --set serial.serial2=nullmodem", &[], "scores");
    refused.ends(1).has(&["could let the emulator use the network"]);
}
