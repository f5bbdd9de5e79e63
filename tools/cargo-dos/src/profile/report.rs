//! The sums of a profile, as tables and as a flame graph.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use inferno::flamegraph::{self, Options};

use super::stacks::Caller;

const WAITING: &str = "waiting for retrace";
/// The library's functions in which all time counts as that.
const WAITS: [&str; 7] = [
    "at_retrace",
    "wait_for_retrace",
    "m2v_wait_for_retrace",
    "pan_at_retrace",
    "m2v_pan_at_retrace",
    "set_start_in_retrace",
    "await_last_flip",
];

/// Where a program's cycles went.
#[derive(Default)]
pub struct Report {
    samples: usize,
    waiting: f64,
    working: f64,
    /// Each function's own cycles, and those with its callees'.
    functions: BTreeMap<String, (f64, f64)>,
    /// The cycles of each line, with its function.
    lines: BTreeMap<(String, String), f64>,
    /// The cycles of each stack, in the flame graph's form.
    stacks: BTreeMap<String, f64>,
}

impl Report {
    pub(super) fn add(&mut self, stack: &[Caller], cycles: f64) {
        self.samples += 1;
        let waits = |level: &Caller| {
            level.function.rsplit("::").next().is_some_and(|name| WAITS.contains(&name))
        };
        if stack.iter().any(waits) {
            self.waiting += cycles;
            return;
        }
        self.working += cycles;
        let Caller { function, line } = stack[0].clone();
        self.functions.entry(function.clone()).or_default().0 += cycles;
        *self.lines.entry((line, function)).or_default() += cycles;
        // A recursive function counts once.
        for name in stack.iter().map(|level| &level.function).collect::<BTreeSet<_>>() {
            self.functions.entry(name.clone()).or_default().1 += cycles;
        }
        // A semicolon, as in the type of an array, would divide the name.
        let names: Vec<_> =
            stack.iter().rev().map(|level| level.function.replace(';', ",")).collect();
        *self.stacks.entry(names.join(";")).or_default() += cycles;
    }

    /// The sums, and the costliest `rows` functions and lines.
    pub fn tables(&self, rows: usize) -> String {
        let all = self.working + self.waiting;
        let mut text = format!("{all:.0} cycles in {} samples\n", self.samples);
        for (cycles, name) in [(self.waiting, WAITING), (self.working, "working")] {
            text += &format!("{:>6.1}% {cycles:>12.0}  {name}\n", 100.0 * cycles / all);
        }
        let share = |cycles: f64| format!("{:>6.1}%", 100.0 * cycles / self.working);

        text += "\nThe work, by function\n    own       cycles   total  function\n";
        let functions = self
            .functions
            .iter()
            .map(|(name, (own, total))| (*own, format!("{}  {name}", share(*total))));
        let lines = self.lines.iter().map(|((line, function), own)| {
            (*own, format!(" {}", [&**line, function].join("  ").trim()))
        });
        let table = |mut entries: Vec<(f64, String)>| -> String {
            entries.retain(|entry| entry.0 > 0.0);
            entries.sort_by(|a, b| b.0.total_cmp(&a.0));
            let row = |(own, rest): &(f64, String)| format!("{} {own:>12.0} {rest}\n", share(*own));
            entries.iter().take(rows).map(row).collect()
        };
        text += &table(functions.collect());
        text += "\nThe work, by line\n    own       cycles  line and function\n";
        text + &table(lines.collect())
    }

    /// An SVG picture of the work's call stacks, unless there was no work.
    pub fn flame_graph(&self, title: &str) -> Result<Option<Vec<u8>>> {
        if self.stacks.is_empty() {
            return Ok(None);
        }
        let lines: Vec<_> =
            self.stacks.iter().map(|(stack, cycles)| format!("{stack} {cycles:.0}")).collect();
        let waiting = 100.0 * self.waiting / (self.working + self.waiting);
        let mut options = Options::default();
        options.title = title.into();
        options.subtitle =
            Some(format!("without the {waiting:.1}% of the time that went into {WAITING}"));
        options.count_name = "cycles".into();
        options.deterministic = true;
        let mut picture = Vec::new();
        flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut picture)?;
        Ok(Some(picture))
    }
}
