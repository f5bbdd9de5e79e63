//! Cargo's usual flags, for every command that builds.

use std::env;
use std::fmt::Display;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_dos::{Cpu, Program, Workspace};
use cargo_metadata::Package;

use crate::needs;
use cargo_dos::settings::Settings;

/// The profile that a command uses when no flag names one.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// `dev`, unless the settings name another.
    Dev,
    /// `release`, for what is shipped or measured.
    Release,
}

// What to build, and how. A doc comment here would become the help of each command.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "What to build")]
pub struct Selection {
    /// The oldest CPU to run on [default: the `cpu` setting, or 386]
    #[arg(long, value_enum)]
    cpu: Option<Cpu>,
    /// A package of the workspace
    #[arg(short, long, value_name = "NAME")]
    package: Vec<String>,
    /// Only this program
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// All programs
    #[arg(long)]
    bins: bool,
    /// Only this example
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// All examples
    #[arg(long)]
    examples: bool,
    /// Features to turn on, divided by commas or spaces
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn on all features
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// Use the release profile, without debug assertions and overflow checks
    #[arg(short, long)]
    release: bool,
    /// Use this profile
    #[arg(long, value_name = "NAME", conflicts_with = "release")]
    profile: Option<String>,
    /// The project's Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// How many compilers run at once
    #[arg(short, long, value_name = "N")]
    jobs: Option<u32>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Print no progress
    #[arg(short, long)]
    quiet: bool,
    /// Print the commands that cargo runs
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,
}

impl Selection {
    pub fn is_offline(&self) -> bool {
        self.offline
    }

    /// Finds the project and reads its settings.
    pub fn open(&self, default_profile: Profile) -> Result<Selected> {
        let folder = match &self.manifest_path {
            Some(manifest) => {
                ensure!(
                    manifest.is_file() && manifest.ends_with("Cargo.toml"),
                    "{} is not a Cargo.toml",
                    manifest.display()
                );
                path::absolute(manifest)?.with_file_name("")
            }
            None => env::current_dir()?,
        };
        needs::warn_of_untested_compiler(&folder);
        let mut arguments = switches(&[("--locked", self.locked), ("--offline", self.offline)]);
        let workspace = Workspace::with_flags(&folder, &arguments)?;
        let package = self.main_package(&workspace)?.cloned();
        let settings = Settings::read(workspace.metadata(), package.as_ref(), self.cpu)?;

        let profile = match (&self.profile, &settings.profile) {
            (Some(name), _) => name,
            _ if self.release || default_profile == Profile::Release => "release",
            (None, name) => name.as_deref().unwrap_or("dev"),
        };
        arguments.push(format!("--profile={profile}"));
        let profile = profile.to_owned();
        arguments.extend(self.jobs.map(|jobs| format!("--jobs={jobs}")));
        arguments.extend(options("--package", &self.package));
        arguments.extend(options("--features", &self.features));
        arguments.extend(switches(&[
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
            ("--quiet", self.quiet),
            ("--verbose", self.verbose),
        ]));
        let mut targets = switches(&[("--bins", self.bins), ("--examples", self.examples)]);
        targets.extend(options("--bin", &self.bin).chain(options("--example", &self.example)));
        Ok(Selected {
            workspace: workspace.for_cpu(settings.cpu),
            package,
            settings,
            profile,
            is_quiet: self.quiet,
            arguments,
            targets,
        })
    }

    /// The first that was named, or the one around the current folder, or the only default one.
    fn main_package<'a>(&self, workspace: &'a Workspace) -> Result<Option<&'a Package>> {
        let metadata = workspace.metadata();
        let Some(spec) = self.package.first() else {
            let defaults = metadata.workspace_default_packages();
            return Ok(metadata.root_package().or((defaults.len() == 1).then(|| defaults[0])));
        };
        let name = spec.split('@').next().unwrap_or(spec);
        let candidates = metadata.workspace_packages().into_iter().chain(&metadata.packages);
        let package = { candidates }.find(|package| package.name == name);
        package.map(Some).with_context(|| format!("the workspace has no package `{name}`"))
    }
}

fn switches(all: &[(&str, bool)]) -> Vec<String> {
    all.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| (*flag).into()).collect()
}

fn options(flag: &str, values: &[String]) -> impl Iterator<Item = String> {
    values.iter().map(move |value| format!("{flag}={value}"))
}

/// A project, and what the flags choose of it.
pub struct Selected {
    /// The workspace, set to build for the chosen CPU.
    pub workspace: Workspace,
    /// The package whose settings count. The root of a workspace may have none.
    pub package: Option<Package>,
    /// The project's settings, with the flags' choice of CPU.
    pub settings: Settings,
    /// The name of the profile.
    pub profile: String,
    /// Whether to print no progress.
    pub is_quiet: bool,
    /// Cargo's arguments, apart from the choice of targets.
    pub arguments: Vec<String>,
    /// Cargo's arguments that choose targets, such as `--bin`.
    pub targets: Vec<String>,
}

impl Selected {
    /// Builds all the chosen programs: at least one.
    pub fn build(&self) -> Result<Vec<Program>> {
        self.build_targets(&self.targets, None)
    }

    /// Builds the one program that `cargo run` would choose.
    pub fn build_one(&self) -> Result<Program> {
        self.build_one_into(None)
    }

    /// Builds the one program that `cargo run` would choose, into `folder` if one is given.
    pub fn build_one_into(&self, folder: Option<&Path>) -> Result<Program> {
        let default = self.package.as_ref().and_then(|package| package.default_run.as_ref());
        let default =
            default.filter(|_| self.targets.is_empty()).map(|name| format!("--bin={name}"));
        let mut programs =
            self.build_targets(&[&self.targets, default.as_slice()].concat(), folder)?;
        if programs.len() != 1 {
            let names: Vec<_> = programs.iter().map(|program| program.name.as_str()).collect();
            bail!("choose one of {} with --bin or --example", names.join(", "));
        }
        Ok(programs.remove(0))
    }

    fn build_targets(&self, targets: &[String], folder: Option<&Path>) -> Result<Vec<Program>> {
        let built = self.workspace.build_by("build", &[&self.arguments, targets].concat(), folder);
        let programs = built.map_err(needs::explain_failure)?;
        ensure!(!programs.is_empty(), "there is no program here; try --example NAME or -p NAME");
        Ok(programs)
    }

    /// A folder under `target` for one command's work on this package and CPU.
    pub fn work_folder(&self, command: &str) -> PathBuf {
        let package = self.package.as_ref().map_or("workspace", |package| &package.name);
        let name = format!("{package}-{}", self.settings.cpu);
        self.workspace.target_folder().join("dos").join(command).join(name)
    }

    /// Prints a line of progress in cargo's style.
    pub fn status(&self, verb: &str, rest: impl Display) {
        if !self.is_quiet {
            crate::terminal::status(verb, rest);
        }
    }

    /// `path`, from the workspace's folder if it is in there.
    pub fn short<'a>(&self, path: &'a Path) -> path::Display<'a> {
        path.strip_prefix(&self.workspace.metadata().workspace_root).unwrap_or(path).display()
    }
}
