//! `cargo dos bench`.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{print, println};
use anyhow::{Context, Result, bail, ensure};

use super::test::FAILED;
use crate::baseline::Baseline;
use crate::emulation::Emulation;
use crate::files;
use crate::selection::{Profile, Selection};
use crate::suite::{self, Filter, SuiteKind, Trial};
use crate::terminal::{self, BAD, GOOD, NOTABLE, painted};

/// Where the timer's interrupts fall makes differences up to this.
const NOISE_PERCENT: f64 = 0.5;

/// Time the functions marked #[move2vid::bench] in the emulator
///
/// The emulator runs a fixed number of cycles in each of its milliseconds, so the figures do not
/// depend on the host. They are compared with those saved for the same CPU, machine and cycles.
#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    filter: Filter,
    /// Only this file of benches/
    #[arg(long, value_name = "NAME")]
    bench: Vec<String>,
    /// Put this run's figures into the baseline
    #[arg(long)]
    save: bool,
    /// The baseline's file [default: benches/baseline.json]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Fail if a benchmark is more than this much slower than its baseline, or has none
    #[arg(long, value_name = "PERCENT", conflicts_with = "save")]
    max_slowdown: Option<u32>,
    #[command(flatten)]
    emulation: Emulation,
    #[command(flatten)]
    selection: Selection,
}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        let selected = self.selection.open(Profile::Release)?;
        let pc = self.emulation.pc(&selected.settings)?;
        let _lock = files::lock(&selected.work_folder("bench"))?;
        let usual = selected.settings.folder.join("benches").join("baseline.json");
        let path = self.baseline.as_ref().unwrap_or(&usual);
        ensure!(self.save || *path == usual || path.exists(), "there is no {}", path.display());
        let mut baseline = Baseline::read(path)?;

        let (mut measured, mut failed) = (0, 0);
        for mut suite in suite::build(&selected, SuiteKind::Bench, &self.filter, &self.bench)? {
            let source =
                suite.source.strip_prefix(&selected.settings.folder).unwrap_or(&suite.source);
            let source = source.to_string_lossy().replace('\\', "/");
            selected.status("Running", format!("{source} ({pc})"));
            suite.find_cases(&pc, &self.filter)?;
            let width = suite.cases.iter().map(|case| case.name.len()).max().unwrap_or_default();
            for case in &suite.cases {
                if self.filter.list {
                    println!("{}: benchmark", case.name);
                    continue;
                }
                print!("test {:width$} ... ", case.name);
                if let Some(word) = self.filter.ignores(case) {
                    println!("{}", painted(NOTABLE, word));
                    continue;
                }
                let name = format!("{source} {}", case.name);
                let trial = suite.run(case, &pc, &mut |_| ());
                match trial.and_then(|trial| self.record(&trial, &name, &mut baseline)) {
                    Ok(line) => {
                        measured += 1;
                        println!("{line}");
                    }
                    Err(error) => {
                        failed += 1;
                        println!("{}\n{error:#}\n", painted(BAD, "FAILED"));
                    }
                }
            }
        }
        if self.save && measured > 0 {
            baseline.write(path)?;
            selected.status("Saved", selected.short(path));
        }
        if measured + failed == 0 && !self.filter.list {
            terminal::warn("no function marked #[move2vid::bench] was run");
        } else if !self.filter.list {
            let word = if failed == 0 { painted(GOOD, "ok") } else { painted(BAD, "FAILED") };
            println!("\ntest result: {word}. {measured} measured; {failed} failed\n");
        }
        Ok(if failed == 0 { ExitCode::SUCCESS } else { FAILED.into() })
    }

    /// Puts a figure into `baseline`, and gives the line that compares it with the old one.
    fn record(&self, trial: &Trial, name: &str, baseline: &mut Baseline) -> Result<String> {
        if let Some(failure) = &trial.failure {
            bail!("{}{failure}", trial.output);
        }
        let numbers = trial.results.split_whitespace().map(|word| word.parse().ok());
        let numbers = numbers.collect::<Option<Vec<f64>>>().and_then(|all| all.try_into().ok());
        let [calls, micros]: [f64; 2] = numbers.context("a benchmark must call `iter` once")?;
        let micros = micros / calls;
        let cycles = (micros * f64::from(trial.pc.cycles) / 100.0).round() / 10.0;

        let machine = trial.pc.to_string();
        let old = baseline.get(&machine, name);
        baseline.set(&machine, name, cycles);
        let percent = old.map(|old| (cycles - old) / old.max(1.0) * 100.0);
        let change = match percent {
            None => "no baseline".into(),
            Some(percent) if percent.abs() < NOISE_PERCENT => "no change".into(),
            Some(percent) => {
                painted(if percent > 0.0 { BAD } else { GOOD }, format!("{percent:+.1}%"))
            }
        };
        let line =
            format!("bench: {cycles:>11.1} cycles/iter {:>10.3} ms  ({change})", micros / 1000.0);
        if let Some(limit) = self.max_slowdown {
            let is_within =
                percent.is_some_and(|percent| percent <= f64::from(limit).max(NOISE_PERCENT));
            ensure!(is_within, "{line}\nIt must be within {limit}% of a baseline for {machine}.");
        }
        Ok(line)
    }
}
