//! Building a package's tests or benchmarks, and running one of them.
//!
//! rustc collects the cases and calls `move2vid::testing`'s runner. Each case then gets a start of
//! the emulator to itself, so that none can upset another.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_dos::Program;
use cargo_dos::settings::card_named;
use cargo_metadata::{Package, Target};
use dosbox::{Channel, Ending, Launch, Report};

use crate::emulation::{Pc, checked_adapter};
use crate::keys::Keys;
use crate::selection::Selected;
use crate::{backtrace, needs};

const PANIC_CODE: u8 = 101;

#[derive(Clone, Copy, PartialEq)]
pub enum SuiteKind {
    Test,
    Bench,
}

impl SuiteKind {
    fn word(self) -> &'static str {
        if self == Self::Test { "test" } else { "bench" }
    }
}

#[derive(clap::Args)]
pub struct Filter {
    /// Run only those whose names contain one of these
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Take the names to be whole
    #[arg(long)]
    exact: bool,
    /// Leave out those whose names contain this
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
    /// Run only those marked #[ignore]
    #[arg(long)]
    ignored: bool,
    /// Run those marked #[ignore] too
    #[arg(long, conflicts_with = "ignored")]
    include_ignored: bool,
    /// Only print the names
    #[arg(long)]
    pub list: bool,
    /// Only the package's library
    #[arg(long)]
    lib: bool,
}

impl Filter {
    fn admits(&self, case: &Case) -> bool {
        let fits =
            |name: &String| if self.exact { case.name == *name } else { case.name.contains(name) };
        (self.names.is_empty() || self.names.iter().any(fits))
            && !self.skip.iter().any(fits)
            && (!self.ignored || case.options.contains_key("ignore"))
    }

    /// The word for a case that is not to run, with any reason.
    pub fn ignores(&self, case: &Case) -> Option<String> {
        let reason =
            case.options.get("ignore").filter(|_| !self.ignored && !self.include_ignored)?;
        Some(if reason.is_empty() { "ignored".into() } else { format!("ignored, {reason}") })
    }
}

pub struct Case {
    /// The path of the case's function, without the crate.
    pub name: String,
    number: usize,
    options: HashMap<String, String>,
}

impl Case {
    /// Reads a line of the runner's list.
    fn parse((number, line): (usize, &str)) -> Self {
        let mut fields = line.split('\t');
        let path = fields.next().unwrap_or_default();
        let options = fields.filter_map(|field| field.split_once('='));
        Self {
            name: path.split_once("::").map_or(path, |(_, name)| name).into(),
            number,
            options: options.map(|(name, value)| (name.into(), value.into())).collect(),
        }
    }

    /// `pc`, with what this case asks for instead.
    fn pc(&self, pc: &Pc) -> Result<Pc> {
        let number = |name: &str| self.options.get(name).and_then(|value| value.parse().ok());
        Ok(Pc {
            adapter: checked_adapter(self.options.get("machine").unwrap_or(&pc.adapter))?,
            sound: self.options.get("sound").map(|name| card_named(name)).transpose()?.or(pc.sound),
            cycles: number("cycles").unwrap_or(pc.cycles),
            timeout: number("timeout").or(pc.timeout),
            ..pc.clone()
        })
    }
}

/// The cases of one cargo target.
pub struct Suite {
    /// The target's main source file.
    pub source: PathBuf,
    pub program: Program,
    pub cases: Vec<Case>,
    pub filtered_out: usize,
    folder: PathBuf,
    project: PathBuf,
}

/// What came of a case.
pub struct Trial {
    pub pc: Pc,
    pub keys: Keys,
    pub report: Report,
    /// All that the case printed and logged, and the backtrace of a crash.
    pub output: String,
    /// What the case told the runner.
    pub results: String,
    /// What went wrong, apart from pictures and sounds.
    pub failure: Option<String>,
    pub drive: PathBuf,
}

/// Builds the chosen targets; `named` is the values of `--test` or `--bench`.
pub fn build(
    selected: &Selected,
    kind: SuiteKind,
    filter: &Filter,
    named: &[String],
) -> Result<Vec<Suite>> {
    let package = selected.package.as_ref().context("choose a package with -p")?;
    let mut arguments = selected.arguments.clone();
    let packages = arguments.iter().filter(|word| word.starts_with("--package=")).count();
    ensure!(packages <= 1, "`cargo dos {}` takes one package at a time", kind.word());
    if packages == 0 {
        arguments.push(format!("--package={}", package.name));
    }
    // Only these two profiles make `cargo rustc` build a target's tests.
    arguments.retain(|word| !word.starts_with("--profile="));
    match selected.profile.as_str() {
        "dev" | "test" => arguments.push("--profile=test".into()),
        "release" | "bench" => arguments.push("--profile=bench".into()),
        other => arguments.extend([
            "--profile=bench".into(),
            format!("--config=profile.bench.inherits={other:?}"),
        ]),
    }
    let runner = if kind == SuiteKind::Test { "run_tests" } else { "run_benches" };
    let attributes = [
        "feature(custom_test_frameworks)",
        &format!("test_runner(::move2vid::testing::{runner})"),
        "reexport_test_harness_main=\"m2v_run_tests\"",
    ];

    let mut wanted = selected.targets.clone();
    wanted.extend(filter.lib.then(|| "--lib".into()));
    wanted.extend(named.iter().map(|name| format!("--{}={name}", kind.word())));
    let mut suites = Vec::new();
    for (flag, target) in targets(package, kind, &wanted, &arguments)? {
        let folder = selected.work_folder(kind.word()).join(flag[2..].replace('=', "-"));
        let mut arguments = [&arguments[..], &[flag, "--".into()]].concat();
        arguments.extend(attributes.map(|attribute| format!("-Zcrate-attr={attribute}")));
        let built = selected.workspace.build_by("rustc", &arguments, Some(&folder));
        suites.push(Suite {
            source: target.src_path.clone().into(),
            program: built
                .map_err(needs::explain_failure)?
                .pop()
                .context("cargo built no program")?,
            cases: Vec::new(),
            filtered_out: 0,
            folder,
            project: selected.workspace.metadata().workspace_root.clone().into(),
        });
    }
    Ok(suites)
}

/// The targets that the flags in `wanted` name, or else all for DOS, each with cargo's flag for it.
fn targets<'a>(
    package: &'a Package,
    kind: SuiteKind,
    wanted: &[String],
    arguments: &[String],
) -> Result<Vec<(String, &'a Target)>> {
    let is_on = |feature: &String| {
        let lists = arguments.iter().filter_map(|word| word.strip_prefix("--features="));
        let has_defaults = !arguments.iter().any(|word| word == "--no-default-features");
        arguments.iter().any(|word| word == "--all-features")
            || lists.flat_map(|list| list.split([',', ' '])).any(|name| name == feature)
            || has_defaults
                && package.features.get("default").is_some_and(|all| all.contains(feature))
    };
    let mut chosen = Vec::new();
    for target in &package.targets {
        let sort = target.kind.first().map(ToString::to_string).unwrap_or_default();
        let flag =
            if target.is_lib() { "--lib".into() } else { format!("--{sort}={}", target.name) };
        // A package may also have tests and tools for the host.
        let is_for_dos =
            fs::read_to_string(&target.src_path).is_ok_and(|text| text.contains("no_std"));
        let is_usual = ["lib", "bin", kind.word()].contains(&sort.as_str())
            && wanted.is_empty()
            && (target.test || kind == SuiteKind::Bench);
        let is_in_group = is_usual || wanted.contains(&format!("--{sort}s"));
        if wanted.contains(&flag)
            || is_in_group && is_for_dos && target.required_features.iter().all(is_on)
        {
            chosen.push((flag, target));
        }
    }
    let is_missed =
        |flag: &&String| flag.contains('=') && chosen.iter().all(|(found, _)| found != *flag);
    if let Some(flag) = wanted.iter().find(is_missed) {
        bail!("{} has no target for {flag}", package.name);
    }
    ensure!(!chosen.is_empty(), "{} has no such target with `#![no_std]`", package.name);
    Ok(chosen)
}

impl Suite {
    /// Asks the program for its cases, and keeps those that `filter` admits.
    pub fn find_cases(&mut self, pc: &Pc, filter: &Filter) -> Result<()> {
        let listing = self.launch(pc.clone(), Keys::default(), "list", None, &mut |_| ())?;
        if let Some(failure) = listing.failure {
            bail!(
                "{} cannot list its cases: {failure}\n{}",
                self.program.exe.display(),
                listing.output
            );
        }
        self.cases = listing.results.lines().enumerate().map(Case::parse).collect();
        let all = self.cases.len();
        self.cases.retain(|case| filter.admits(case));
        self.cases.sort_by(|a, b| a.name.cmp(&b.name));
        self.filtered_out = all - self.cases.len();
        Ok(())
    }

    /// Runs one case in the emulator. `on_text` gets its output as that comes.
    pub fn run(&self, case: &Case, pc: &Pc, on_text: &mut dyn FnMut(&str)) -> Result<Trial> {
        let keys = case.options.get("keys").map_or("", String::as_str).parse()?;
        let folder = case.name.replace("::", "-");
        let mut trial =
            self.launch(case.pc(pc)?, keys, &format!("case-{folder}"), Some(case), on_text)?;
        if let Some(expected) = case.options.get("should_panic") {
            let report = trial.output.rsplit_once("panicked at ").map(|(_, report)| report);
            let report = report.filter(|_| trial.report.ending == Ending::Exit(PANIC_CODE));
            let message = report.map(|report| report.split_once(": ").map_or("", |(_, rest)| rest));
            let message = message.map(cargo_dos::Backtrace::strip);
            trial.failure = match message.map(|message| message.replace(['\n', '\t'], " ")) {
                Some(message) if message.contains(expected) => None,
                Some(_) => Some(format!("the panic's message does not contain {expected:?}")),
                None => trial.failure.or(Some("the test did not panic as expected".into())),
            };
        }
        Ok(trial)
    }

    fn launch(
        &self,
        pc: Pc,
        keys: Keys,
        folder: &str,
        case: Option<&Case>,
        on_text: &mut dyn FnMut(&str),
    ) -> Result<Trial> {
        let drive = self.folder.join(folder);
        let (mut machine, launch) = pc.load(&drive, &self.program)?;
        if let Some(case) = case {
            machine = machine.setup(format!("SET M2V_CASE={}", case.number));
        }
        let launch =
            Launch { script: keys.test_script(), keeps_last_picture: case.is_some(), ..launch };
        let (mut output, mut results) = (String::new(), String::new());
        let report = machine.launch(&launch, |channel, text| match channel {
            Channel::Results => results += text,
            _ => {
                on_text(text);
                output += text;
            }
        })?;
        let backtrace = backtrace::explain(&output, &self.program.exe, &self.project);
        on_text(&backtrace);
        output += &backtrace;
        let failure = failure(&report, &pc, &drive);
        Ok(Trial { pc, keys, report, output, results, failure, drive })
    }
}

fn failure(report: &Report, pc: &Pc, drive: &Path) -> Option<String> {
    let cause = match &report.ending {
        Ending::Exit(0) | Ending::Stopped => return None,
        Ending::Exit(code) => return Some(format!("it ended with code {code}")),
        Ending::CutShort => pc.timed_out(),
        Ending::Breakdown(cause) => format!("{cause}; see {}", drive.join("HARNESS").display()),
    };
    Some(match &report.last_picture {
        Some(picture) => format!("{cause}\nIts last screenshot is {}", picture.display()),
        None => cause,
    })
}
