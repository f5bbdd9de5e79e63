//! The ways out of `SYSTEM leave`, and what each must show.

use dosbox::{Command, Key, Machine, Script};

use super::pc::UNTIL_EXIT;
use super::probe::{self, State, TICK_MS};

const CRASH: u8 = 101;
const BREAK: u8 = 130;

pub struct Way {
    pub name: &'static str,
    pub key: Option<Key>,
    code: u8,
    /// Ticks that the program's own handler keeps from DOS.
    lost_ticks: f64,
    /// The start of the screen's text.
    message: String,
}

pub fn way(name: &'static str, code: u8, message: &str) -> Way {
    Way { name, key: None, code, lost_ticks: 0.0, message: message.to_owned() }
}

pub fn fault(name: &'static str, kind: &str) -> Way {
    way(name, CRASH, &format!("CPU fault: {kind} at 0x"))
}

/// A panic with `message`, on the line that has `code` in it.
pub fn panic(name: &'static str, code: &str, message: &str) -> Way {
    way(name, CRASH, &format!("panicked at {}: {message}", place_of("ways_out.rs", code)))
}

/// `FILE:LINE` of the first line with `code` in it, in a file of SYSTEM.
pub fn place_of(file: &str, code: &str) -> String {
    let path = format!("tests/programs/src/bin/system/{file}");
    let source = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    format!("{path}:{}", source.lines().position(|line| line.contains(code)).unwrap() + 1)
}

pub fn plain() -> Vec<Way> {
    vec![
        way("return", 7, ""),
        way("exit", 9, ""),
        way("error", 1, "level 3 is missing"),
        way("memory", 1, "not enough memory: 1048576 KB needed in one block"),
        panic("panic", "the answer is", "the answer is 42"),
        panic("hook", "in a hook", "in a hook"),
    ]
}

pub fn overflows() -> Vec<Way> {
    let names = ["recursion", "callback", "frame", "irq-recursion"];
    names.map(|name| fault(name, "stack overflow")).into()
}

pub fn faults() -> Vec<Way> {
    let others = [
        fault("divide", "division error"),
        fault("step", "debug trap"),
        fault("breakpoint", "breakpoint"),
        fault("overflow", "overflow"),
        fault("bound", "bound exceeded"),
        fault("opcode", "invalid opcode"),
        fault("absent", "segment not present"),
        fault("stack", "stack fault"),
        fault("protection", "general protection fault"),
        fault("page", "page fault"),
        fault("wild", "invalid opcode"),
    ];
    overflows().into_iter().chain(others).collect()
}

pub fn from_handlers() -> Vec<Way> {
    vec![
        panic("irq", "in a handler", "in a handler"),
        panic("irq-idle", "above a bare loop", "above a bare loop"),
        panic("irq-real", "above real mode", "above real mode"),
        panic("irq-dos", "above DOS", "above DOS"),
        Way {
            key: Some(Key::Space),
            lost_ticks: 2.0,
            ..panic("irq-nested", "two deep", "two deep")
        },
        fault("irq-fault", "division error"),
    ]
}

pub fn breaks() -> Vec<Way> {
    let pairs =
        ["print", "draw"].map(|name| [Key::Ctrl('c'), Key::CtrlBreak].map(|key| (name, key)));
    let pairs = pairs.into_iter().flatten();
    pairs.map(|(name, key)| Way { key: Some(key), ..way(name, BREAK, "") }).collect()
}

/// Takes each way, and checks its report and that the machine is then as it was.
pub fn check(machine: Machine, ways: &[Way]) {
    let mut machine = machine.command(probe::command());
    for way in ways {
        let mut command = Command::new(format!("SYSTEM leave {}", way.name));
        if let Some(key) = way.key {
            command =
                command.script(Script::new().wait_for_mode().wait_ms(300).hold(key, UNTIL_EXIT));
        }
        machine = machine.command(command).command(probe::command_with_key());
    }
    let run = machine.run().unwrap();

    let mut complaints = Vec::new();
    for (way, outcomes) in ways.iter().zip(run.outcomes.windows(3).step_by(2)) {
        let [before, outcome, after] = outcomes else { unreachable!() };
        let mut wrong =
            State::of(after).changes(&State::of(before), (1.0 + way.lost_ticks) * TICK_MS);
        // A long line wraps, and may lose a space there.
        let squeeze = |text: &str| text.replace([' ', '\n'], "");
        let (text, message) = (squeeze(&outcome.screen.text), squeeze(&way.message));
        let report = text.split("probablecallers:").next().unwrap();
        let report = report.split("stackwords:").next().unwrap();
        let is_right =
            if message.ends_with("0x") { text.starts_with(&message) } else { report == message };
        if !is_right || outcome.exit_code != way.code {
            let (code, screen) = (outcome.exit_code, &outcome.screen.text);
            wrong.push(format!("code {code}, {:?} and {screen:?}", outcome.stdout));
        }
        complaints.extend(wrong.iter().map(|what| format!("{} {:?}: {what}", way.name, way.key)));
    }
    assert!(complaints.is_empty(), "in {}:\n{}", run.dir().display(), complaints.join("\n"));
}
