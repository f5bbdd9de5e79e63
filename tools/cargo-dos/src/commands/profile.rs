//! `cargo dos profile`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use cargo_dos::profile::Subject;
use dosbox::Launch;

use super::run::{Run, with_extension};
use crate::{files, selection};

/// A run with no end of its own lasts for about this many samples, within these seconds.
const SAMPLES: f64 = 5000.0;
const SECONDS: (f64, f64) = (10.0, 60.0);

/// Run a program, and show where its cycles go
///
/// This prints the costliest functions and lines, with the time spent waiting for retrace apart, and
/// writes a flame graph. The program is the one that `build --release` makes.
///
/// The profile ends when the program does, or at a `stop` in --keys, or when the window is closed.
/// Without a window it ends after --timeout, which here is 10 to 60 seconds by default.
#[derive(clap::Args)]
pub struct Profile {
    /// Leave out this many emulated seconds at the start, such as those of a loading screen
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    after: f32,
    /// How many functions and lines to print
    #[arg(long, value_name = "N", default_value = "15")]
    top: NonZeroU32,
    /// Where to write the flame graph [default: in target/dos/profile]
    #[arg(long, value_name = "FILE", value_parser = |name: &str| with_extension(name, "svg"))]
    flame_graph: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
}

impl Profile {
    pub fn run(self) -> Result<ExitCode> {
        ensure!((0.0..=86_400.0).contains(&self.after), "--after must be from 0 to 86400 seconds");
        let mut job = self.run.build(selection::Profile::Release)?;
        let subject = Subject::open(&job.program.exe)?;
        let sampler = subject.sampler(job.pc.cycles)?;
        let interval_ms = sampler.real_interval_ms();
        let seconds = (SAMPLES * interval_ms / 1000.0).clamp(SECONDS.0, SECONDS.1) as u32;
        let usual = (!job.pc.has_window).then_some(seconds + self.after.ceil() as u32);
        job.pc.timeout = job.pc.timeout.or(usual);
        job.pc.allow_probe();
        job.pc.options.push(["cpu".into(), "cycles".into(), format!("fixed {}", job.pc.cycles)]);
        job.may_time_out = true;

        let name = job.program.exe.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (code, mut report) = self.run.launch(&mut job, |machine, launch| {
            (machine.file(&name, subject.exe()), Launch { sampler: Some(sampler), ..launch })
        })?;
        let last = report.samples.last().map_or(0, |sample| sample.milliseconds);
        report.samples.retain(|sample| sample.milliseconds as f32 >= self.after * 1000.0);
        ensure!(!report.samples.is_empty(), "there are no samples: the last came after {last} ms");

        let (selected, cycles) = (&job.selected, interval_ms * f64::from(job.pc.cycles));
        let root = selected.workspace.metadata().workspace_root.as_std_path();
        let profile = subject.profile(&report.samples, cycles, root)?;
        print!("\n{}", profile.tables(self.top.get() as usize));
        if let Some(picture) = profile.flame_graph(&format!("{name} ({})", job.pc))? {
            let usual = selected.work_folder("profile").join(format!("{}.svg", job.program.name));
            let path = self.flame_graph.unwrap_or(usual);
            files::replace(&path, &picture)?;
            selected.status("Saved", selected.short(&path));
        }
        Ok(code.into())
    }
}
