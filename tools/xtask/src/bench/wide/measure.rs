//! Running WIDE in the emulator.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use cargo_dos::{Cpu, Workspace};
use dosbox::Machine;

use super::{Figure, Filter, allows};
use crate::bench::CYCLES;
use crate::dist;

/// A CPU and a kind of buffer.
pub struct Build {
    pub name: &'static str,
    cpu: Cpu,
    adapter: &'static str,
    switch: &'static str,
}

pub const BUILDS: [Build; 8] = [
    Build { name: "386-8", cpu: Cpu::I386, adapter: "svga_s3", switch: "" },
    Build { name: "386-16", cpu: Cpu::I386, adapter: "svga_s3", switch: "/BUFFER:16" },
    Build { name: "386-32", cpu: Cpu::I386, adapter: "svga_s3", switch: "/BUFFER:32" },
    Build { name: "386-split", cpu: Cpu::I386, adapter: "svga_s3", switch: "/BUFFER:SPLIT" },
    Build { name: "8086-13h", cpu: Cpu::I8086, adapter: "vgaonly", switch: "" },
    Build { name: "8086-cga", cpu: Cpu::I8086, adapter: "cga", switch: "" },
    Build { name: "8086-tandy", cpu: Cpu::I8086, adapter: "tandy", switch: "" },
    Build { name: "8086-ega", cpu: Cpu::I8086, adapter: "ega", switch: "" },
];

pub const GROUPS: [&str; 7] =
    ["shapes", "blits", "effects", "frames", "others", "pictures", "runtime"];

/// These do not depend on the video mode, so only the first build for each CPU runs them.
const GROUPS_WITHOUT_A_MODE: [&str; 2] = ["pictures", "runtime"];

pub fn all(workspace: &Workspace, filter: &Filter, groups: &[&str]) -> Result<Vec<Figure>> {
    let project = dist::wide_set(workspace)?;
    let mut figures = Vec::new();
    for builds in BUILDS.chunk_by(|a, b| a.cpu == b.cpu) {
        let wanted = || builds.iter().filter(|build| allows(&filter.builds, build.name));
        let Some(Build { cpu, .. }) = wanted().next() else { continue };
        let exe = project.for_cpu(*cpu).build(&["--release"])?.remove(0).exe;
        for build in wanted() {
            eprintln!("Measuring the wide set on {}.", build.name);
            let is_first = build.name == builds[0].name;
            for group in groups.iter().filter(|it| is_first || !GROUPS_WITHOUT_A_MODE.contains(it))
            {
                let machine = Machine::new(workspace.target_folder().join("bench"))
                    .copy(&exe)
                    .copy(project.folder().join("art/PHOTO.PCX"));
                figures.extend(measure(machine, build, group, &filter.cases)?);
            }
        }
    }
    Ok(figures)
}

/// Each group has a run of its own, so that its figures do not depend on which others ran.
fn measure(machine: Machine, build: &Build, group: &str, cases: &[&str]) -> Result<Vec<Figure>> {
    let mut machine =
        machine.adapter(build.adapter).cycles(CYCLES).time_limit(Duration::from_secs(600));
    if build.cpu == Cpu::I8086 {
        machine = machine.set("cpu", "cputype", "8086");
    }
    let line = format!("WIDE /CSV:W.CSV {} {group} {}", build.switch, cases.join(" "));
    let run = machine.command(line).run()?;
    // A case that is unknown here may be another group's.
    let message = &run[0].screen.text;
    ensure!(run[0].exit_code == 0 || message.contains("unknown case"), "WIDE failed: {message}");
    let mut figures = Vec::new();
    for line in String::from_utf8(run.file("W.CSV")?)?.lines().skip(1) {
        let [case, _, _, "move2vid", micros] = line.split(',').collect::<Vec<_>>()[..] else {
            bail!("WIDE wrote {line}");
        };
        // A case that waits for retrace takes whole refreshes, which say little about its code.
        if !case.contains("present") {
            let cycles = (micros.parse::<f64>()? * f64::from(CYCLES) / 1000.0).round();
            let [build, group, case] = [build.name, group, case].map(String::from);
            figures.push(Figure { build, group, case, cycles });
        }
    }
    Ok(figures)
}
