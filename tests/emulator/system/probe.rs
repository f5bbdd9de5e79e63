//! The machine's state, as asm/probe.asm finds it.

use dosbox::{Command, Key, Outcome, Script};

pub const TICK_MS: f64 = 65_536.0 / 1_193.182;

/// Runs the probe.
pub fn command() -> Command {
    Command::new("PROBE")
}

/// Runs the probe, which first reads a typed key through DOS, as a prompt would.
pub fn command_with_key() -> Command {
    Command::new("PROBE K").script(Script::new().press(Key::Char('k')))
}

pub struct State<'a>(&'a Outcome);

impl<'a> State<'a> {
    pub fn of(probe: &'a Outcome) -> Self {
        assert!(probe.stdout.contains("pit-rate"), "the probe did not finish: {probe:?}");
        if probe.line.ends_with('K') {
            assert_eq!(Self(probe).numbers("key"), [u32::from(b'k')], "the prompt got another key");
        }
        Self(probe)
    }

    pub fn numbers(&self, name: &str) -> Vec<u32> {
        let line = self.0.stdout.lines().find_map(|line| line.strip_prefix(name));
        let words = line.unwrap_or_else(|| panic!("the probe has no {name}")).split_whitespace();
        words.map(|word| u32::from_str_radix(word, 16).unwrap()).collect()
    }

    /// How many milliseconds the time of day has gained on the emulator's clock since `before`.
    pub fn time_gained(&self, before: &Self) -> f64 {
        let (now, then) = (self.numbers("time"), before.numbers("time"));
        let by_dos = (f64::from(now[1]) - f64::from(then[1])) * TICK_MS;
        // The emulator's clock has 16 bits.
        f64::from((by_dos as i64 - i64::from(now[0]) + i64::from(then[0])) as i16)
    }

    /// What has changed since `before`. The time of day may be `slack_ms` off.
    pub fn changes(&self, before: &Self, slack_ms: f64) -> Vec<String> {
        let lasting = |state: &Self| -> Vec<&'a str> {
            let passes = |line: &&str| line.starts_with("time") || line.starts_with("key");
            state.0.stdout.lines().filter(|line| !passes(line)).collect()
        };
        let (old, new) = (lasting(before), lasting(self));
        assert_eq!(old.len(), new.len(), "a memory manager came or went");
        let changed = old.iter().zip(new).filter(|(old, new)| *old != new);
        let mut changes: Vec<_> = changed.map(|(old, new)| format!("{old} became {new}")).collect();
        let gained = self.time_gained(before);
        if gained.abs() > slack_ms {
            changes.push(format!("the time of day gained {gained} ms"));
        }
        changes
    }

    #[track_caller]
    pub fn assert_same_as(&self, before: &Self, slack_ms: f64) {
        assert_eq!(self.changes(before, slack_ms), [""; 0]);
    }
}
