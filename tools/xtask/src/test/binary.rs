//! The workspace's test executables. They are run directly, as `cargo test` cannot choose among
//! ignored tests by their reasons.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use cargo_dos::Workspace;
use cargo_metadata::{Artifact, Message};
use serde_json::Value;

use super::ignored;
use crate::step::step;

/// Has glibc take memory in large pieces and huge pages, which starts DOSBox-X a fifth sooner.
const HUGE_PAGES: &str =
    "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:glibc.malloc.mmap_threshold=0x2000000";

pub struct TestBinary {
    pub package: String,
    /// The package and the target, as in `move2vid test emulator`.
    name: String,
    executable: PathBuf,
    package_folder: PathBuf,
}

struct Test {
    name: String,
    /// The reason in its `#[ignore]` attribute, if it has one.
    ignored_for: Option<String>,
}

impl TestBinary {
    pub fn build_all(workspace: &Workspace) -> Result<Vec<Self>> {
        // Other tests need the back end optimised. For its own, that would take longer than they do.
        let back_end = ["-pbackend-8086", "--config=profile.test.package.backend-8086.opt-level=0"];
        let mut binaries = Self::build(workspace, &["--workspace", "--exclude=backend-8086"])?;
        binaries.extend(Self::build(workspace, &back_end)?);
        binaries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(binaries)
    }

    fn build(workspace: &Workspace, packages: &[&str]) -> Result<Vec<Self>> {
        let mut cargo = workspace.host_cargo("test");
        cargo.args(packages).args([
            "--tests",
            "--no-run",
            "--message-format=json-render-diagnostics",
        ]);
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(output.status.success(), "the tests did not build");
        let mut binaries = Vec::new();
        for message in Message::parse_stream(&output.stdout[..]) {
            if let Message::CompilerArtifact(artifact) = message? {
                binaries.extend(Self::of(workspace, artifact));
            }
        }
        Ok(binaries)
    }

    fn of(workspace: &Workspace, artifact: Artifact) -> Option<Self> {
        let executable = artifact.executable.filter(|_| artifact.profile.test)?.into();
        let package = workspace.metadata()[&artifact.package_id].name.to_string();
        let target = artifact.target;
        let name = format!("{package} {} {}", target.kind.first()?, target.name);
        Some(Self {
            package,
            name,
            executable,
            package_folder: artifact.manifest_path.parent()?.into(),
        })
    }

    /// Runs the tests whose names contain `filter`. `all` includes the slow ones. On Linux,
    /// the programs that they start get the library `preload`.
    pub fn run(&self, all: bool, filter: Option<&str>, preload: &Path) -> Result<()> {
        let (chosen, left): (Vec<_>, Vec<_>) = self.list(filter)?.into_iter().partition(|test| {
            test.ignored_for.as_ref().is_none_or(|why| ignored::runs(why, all, ignored::is_set))
        });
        // Without `--include-ignored`, the test runner only reports these as ignored.
        let reported = self.run_exactly(&left, &mut self.command());
        let mut command = self.command();
        command.env("LD_PRELOAD", preload).env("GLIBC_TUNABLES", HUGE_PAGES);
        // tests/emulator/support.rs then builds its DOS programs together.
        command.envs(filter.is_none().then_some(("BUILD_ALL_PROGRAMS", "1")));
        self.run_exactly(&chosen, command.arg("--include-ignored")).and(reported)
    }

    fn run_exactly(&self, tests: &[Test], command: &mut Command) -> Result<()> {
        if tests.is_empty() {
            return Ok(());
        }
        // Tests often wait for another's build, so one more than there are cores keeps them busy.
        let threads = thread::available_parallelism()?.get() + 1;
        command.arg(format!("--test-threads={threads}")).arg("--exact");
        step(&self.name, command.args(tests.iter().map(|test| &test.name)))
    }

    fn list(&self, filter: Option<&str>) -> Result<Vec<Test>> {
        let mut command = self.command();
        // Only the JSON list has the reasons, and a stable test runner gives it only so.
        command.env("RUSTC_BOOTSTRAP", "1").args(["--list", "--format=json", "-Zunstable-options"]);
        let output = command.args(filter).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "{} cannot list its tests", self.name);
        let mut tests = Vec::new();
        for event in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            let event = event?;
            let text = |key: &str| event[key].as_str().unwrap_or_default().to_owned();
            if event["type"] == "test" {
                let ignored_for = (event["ignore"] == true).then(|| text("ignore_message"));
                tests.push(Test { name: text("name"), ignored_for });
            }
        }
        Ok(tests)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.current_dir(&self.package_folder).env("CARGO_MANIFEST_DIR", &self.package_folder);
        command
    }
}
