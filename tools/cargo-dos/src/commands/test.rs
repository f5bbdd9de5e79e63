//! `cargo dos test`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use anstream::println;
use anyhow::{Context, Result};

use crate::emulation::{Emulation, Pc};
use crate::expected::Expected;
use crate::files;
use crate::selection::{Profile, Selection};
use crate::suite::{self, Case, Filter, Suite, SuiteKind};
use crate::terminal::{self, BAD, GOOD, NOTABLE, painted};

/// The exit code for a failed test, which matches that of `cargo test`.
pub const FAILED: u8 = 101;

/// Run the functions marked #[move2vid::test] in the emulator
///
/// Each gets a fresh machine, with the project's data on drive C:. Its screenshots and recordings
/// are compared with those in tests/screenshots and tests/sounds. The options after `--` in
/// `cargo test` work here too.
#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    filter: Filter,
    /// Only this file of tests/
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Make this run's screenshots and recordings the expected ones
    #[arg(long)]
    accept: bool,
    /// Print the tests' output as it comes, and run one at a time
    #[arg(long, alias = "nocapture")]
    no_capture: bool,
    /// Only build the tests
    #[arg(long)]
    no_run: bool,
    /// How many emulators run at once [default: one for each CPU]
    #[arg(long, value_name = "N")]
    test_threads: Option<NonZeroUsize>,
    #[command(flatten)]
    emulation: Emulation,
    #[command(flatten)]
    selection: Selection,
}

enum Verdict {
    /// With a line for each file that was accepted.
    Passed(String),
    /// With all that explains it.
    Failed(String),
    Ignored(String),
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        let selected = self.selection.open(Profile::Dev)?;
        let pc = self.emulation.pc(&selected.settings)?;
        let expected = Expected::new(&selected.settings.folder, self.accept);
        let _lock = files::lock(&selected.work_folder("test"))?;
        let mut failures = 0;
        for mut suite in suite::build(&selected, SuiteKind::Test, &self.filter, &self.test)? {
            let source = selected.short(&suite.source);
            if self.no_run {
                selected.status(
                    "Executable",
                    format!("{source} ({})", selected.short(&suite.program.exe)),
                );
                continue;
            }
            selected.status("Running", format!("{source} ({pc})"));
            suite.find_cases(&pc, &self.filter)?;
            if self.filter.list {
                suite.cases.iter().for_each(|case| println!("{}: test", case.name));
            } else {
                failures += self.run_suite(&suite, &pc, &expected);
            }
        }
        if failures == 0 {
            return Ok(ExitCode::SUCCESS);
        }
        terminal::error(format_args!("{} failed", counted(failures)));
        Ok(FAILED.into())
    }

    /// Reports as libtest does, and gives the number of failures.
    fn run_suite(&self, suite: &Suite, pc: &Pc, expected: &Expected) -> usize {
        let start = Instant::now();
        println!("\nrunning {}", counted(suite.cases.len()));
        let threads = self.test_threads.or(thread::available_parallelism().ok());
        let threads = threads.filter(|_| !self.no_capture).map_or(1, NonZeroUsize::get);
        let (next, (sender, verdicts)) = (&AtomicUsize::new(0), mpsc::channel());
        let (mut passed, mut ignored, mut failures) = (0, 0, Vec::new());
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads.min(suite.cases.len())) {
                scope.spawn(move || {
                    while let Some(case) = suite.cases.get(next.fetch_add(1, Ordering::Relaxed)) {
                        let verdict = self.judge(suite, case, pc, expected);
                        let verdict =
                            verdict.unwrap_or_else(|error| Verdict::Failed(format!("{error:#}\n")));
                        let _ = sender.send((&case.name, verdict));
                    }
                });
            }
            for (name, verdict) in verdicts {
                let word = match verdict {
                    Verdict::Passed(notes) => {
                        passed += 1;
                        painted(GOOD, "ok") + &notes
                    }
                    Verdict::Ignored(word) => {
                        ignored += 1;
                        painted(NOTABLE, word)
                    }
                    Verdict::Failed(text) => {
                        failures.push((name, text));
                        painted(BAD, "FAILED")
                    }
                };
                println!("test {name} ... {word}");
            }
        });

        failures.sort();
        if !failures.is_empty() {
            println!("\nfailures:\n");
            failures.iter().for_each(|(name, text)| println!("---- {name} stdout ----\n{text}"));
            println!("failures:");
            failures.iter().for_each(|(name, _)| println!("    {name}"));
        }
        println!(
            "\ntest result: {}. {passed} passed; {} failed; {ignored} ignored; 0 measured; \
             {} filtered out; finished in {:.2}s\n",
            if failures.is_empty() { painted(GOOD, "ok") } else { painted(BAD, "FAILED") },
            failures.len(),
            suite.filtered_out,
            start.elapsed().as_secs_f32()
        );
        failures.len()
    }

    fn judge(&self, suite: &Suite, case: &Case, pc: &Pc, expected: &Expected) -> Result<Verdict> {
        if let Some(word) = self.filter.ignores(case) {
            return Ok(Verdict::Ignored(word));
        }
        let trial = suite.run(case, pc, &mut |text| {
            if self.no_capture {
                anstream::print!("{text}");
            }
        })?;
        let output = if self.no_capture { "" } else { &trial.output };
        if let Some(failure) = &trial.failure {
            return Ok(Verdict::Failed(format!("{output}{failure}\n")));
        }

        let requested =
            trial.report.requested.iter().map(|(name, file)| (Some(name.as_str()), file.as_ref()));
        let scripted =
            trial.keys.shots().zip(0..).map(|(name, at)| (name, trial.report.screenshots.get(at)));
        let mut checks = Vec::new();
        for (name, file) in requested.chain(scripted) {
            let name = name.context("in a test, a screenshot needs a name, as in shot:title")?;
            let file =
                file.with_context(|| format!("the test ended without the screenshot {name}"));
            checks.push(file.and_then(|file| {
                expected.check_picture(&trial.pc.adapter, name, file, &trial.drive)
            }));
        }
        let requested = trial.report.requested_sounds.iter();
        let requested = requested.map(|(name, file)| (name.as_str(), file.as_ref()));
        let scripted =
            trial.keys.sounds().zip(0..).map(|(name, at)| (name, trial.report.sounds.get(at)));
        for (name, file) in requested.chain(scripted) {
            let file = file.with_context(|| format!("the test ended without the recording {name}"));
            checks.push(file.and_then(|file| expected.check_sound(trial.pc.card(), name, file)));
        }
        let (mut notes, mut problems) = (String::new(), String::new());
        for check in checks {
            match check {
                Ok(accepted) => {
                    notes.extend(accepted.map(|path| format!("\n  accepted {}", path.display())))
                }
                Err(problem) => problems += &format!("{problem:#}\n"),
            }
        }
        Ok(if problems.is_empty() {
            Verdict::Passed(notes)
        } else {
            Verdict::Failed(format!("{output}{problems}"))
        })
    }
}

fn counted(tests: usize) -> String {
    format!("{tests} test{}", if tests == 1 { "" } else { "s" })
}
