//! `./x bench`.

mod chart;
mod goals;
mod recorded;
mod sound;
mod table;
mod wide;

use std::fs;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use cargo_dos::{Cpu, Workspace};
use dosbox::Machine;

use goals::Goal;
use recorded::Page;

const CYCLES: u32 = 20_000;
const PC_CYCLES: u32 = 315;

/// The build, the emulator's machine and speed, the command line, and the one route to keep.
type Trial = (Cpu, &'static str, u32, &'static str, Option<&'static str>);

const TRIALS: [Trial; 13] = [
    (Cpu::I386, "svga_s3", CYCLES, "bench", None),
    (Cpu::I386, "tandy", CYCLES, "bench move", Some("tandy")),
    (Cpu::I8086, "svga_s3", CYCLES, "bench", None),
    (Cpu::I8086, "pcjr", CYCLES, "bench move", Some("pcjr")),
    (Cpu::I8086, "tandy", CYCLES, "bench move", Some("tandy")),
    (Cpu::I8086, "pcjr", PC_CYCLES, "bench square icons", None),
    (Cpu::I8086, "ega", PC_CYCLES, "scroller planar", None),
    (Cpu::I8086, "vgaonly", PC_CYCLES, "scroller tweaked", None),
    (Cpu::I8086, "cga", PC_CYCLES, "scroller cga /BALLS:4", None),
    (Cpu::I8086, "pcjr", PC_CYCLES, "scroller pcjr /BALLS:4", None),
    (Cpu::I8086, "tandy", PC_CYCLES, "scroller tandy /BALLS:4", None),
    (Cpu::I386, "svga_s3", CYCLES, "scroller tweaked /BALLS:32", None),
    (Cpu::I386, "svga_s3", CYCLES, "scroller standard /BALLS:32", None),
];

/// Emulated cycles for one operation.
#[derive(Clone, Copy)]
struct Cycles {
    textbook: f64,
    move2vid: f64,
}

struct Row {
    cpu: Cpu,
    /// The case, the mode and the route.
    names: [String; 3],
    fast_bus: Cycles,
    slow_bus: Cycles,
    goal: Goal,
}

/// Holds the figures against those in the manual or, with `record`, writes them there. `filter`
/// has `tuned` for BENCH's cases, `sound`, and `wide` or narrower words for the wide set. Empty,
/// it is all three.
pub fn run(workspace: &Workspace, filter: &[String], record: bool) -> Result<()> {
    let has = |set: &str| filter.is_empty() || filter.iter().any(|word| word == set);
    let words = filter.iter().map(String::as_str);
    let words: Vec<_> = words.filter(|word| !["tuned", "sound", "wide"].contains(word)).collect();
    let mut slowdowns = Vec::new();
    if has("tuned") {
        slowdowns.extend(run_tuned(workspace, record)?);
    }
    if has("sound") {
        slowdowns.extend(sound::run(workspace, record)?);
    }
    if has("wide") || !words.is_empty() {
        slowdowns.extend(wide::run(workspace, &words, record)?);
    }
    slowdowns.iter().for_each(|slowdown| println!("{slowdown}"));
    if !record {
        ensure!(slowdowns.is_empty(), "recorded figures no longer hold");
        println!("No figure is over 2% slower. `./x bench --record` writes new ones to docs/.");
    }
    Ok(())
}

/// Measures BENCH's cases, and gives a line for each recorded figure that no longer holds.
fn run_tuned(workspace: &Workspace, record: bool) -> Result<Vec<String>> {
    let docs = workspace.library().join("docs");
    let page = Page::read(docs.join("benchmarks.md"))?;
    let rows = measure_all(workspace)?;
    let table = table::markdown(&rows);
    print!("{table}");
    for row in rows.iter().filter(|row| !row.is_good()) {
        println!("Short of its target, or of the textbook: {} {}", row.cpu, row.names.join(" "));
    }
    if record {
        page.write_with(&table)?;
        fs::write(docs.join("images/benchmarks.svg"), chart::svg(&rows))?;
        println!("Wrote docs/benchmarks.md and docs/images/benchmarks.svg.");
    }
    recorded::slowdowns(&page.table, &table)
}

fn measure_all(workspace: &Workspace) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let driver = workspace.build_drivers(&["--release", "-p=move2vid-drivers", "--bin=modex"])?;
    for trial @ (cpu, adapter, cycles, line, _) in TRIALS {
        eprintln!("Measuring the {cpu} build on machine={adapter} at {cycles} cycles.");
        let program = format!("--bin={}", line.split(' ').next().unwrap_or_default());
        let built =
            workspace.for_cpu(cpu).build(&["--release", "-p=move2vid-programs", &program])?;
        let measure = |is_slow| {
            let machine = Machine::new(workspace.target_folder().join("bench"));
            measure(machine.copy(&built[0].exe).copy(&driver[0]), trial, is_slow)
        };
        for ((names, fast_bus), (_, slow_bus)) in measure(false)?.into_iter().zip(measure(true)?) {
            rows.push(Row { cpu, goal: goals::find(cpu, &names), names, fast_bus, slow_bus });
        }
    }
    set_driver_target(&mut rows);
    Ok(rows)
}

/// A driver may take 1.15 times as long as the built-in route, whose row comes before its own.
fn set_driver_target(rows: &mut [Row]) {
    if let Some(at @ 1..) = rows.iter().position(|row| row.names[2] == "driver") {
        rows[at].goal.target = Some((rows[at - 1].fast_bus.move2vid * 1.15) as u32);
    }
}

impl Row {
    fn is_good(&self) -> bool {
        let uses_the_bus = self.slow_bus.textbook > self.fast_bus.textbook * 1.01;
        self.goal.target.is_none_or(|target| self.fast_bus.move2vid <= target.into())
            && (!uses_the_bus || self.slow_bus.move2vid < self.slow_bus.textbook)
    }
}

fn measure(machine: Machine, trial: Trial, is_slow: bool) -> Result<Vec<([String; 3], Cycles)>> {
    let (cpu, adapter, cycles, line, only_route) = trial;
    let mut machine = machine.adapter(adapter).cycles(cycles).time_limit(Duration::from_secs(600));
    if cpu == Cpu::I8086 {
        machine = machine.set("cpu", "cputype", "8086");
    }
    if is_slow {
        machine = machine.set("video", "vmemdelay", 500).set("video", "lfb vmemdelay", true);
    }
    let run = machine.command(format!("{line} /CSV:TIMES.CSV")).run()?;
    ensure!(run[0].exit_code == 0, "`{line}` failed: {}", run[0].screen.text);
    let csv = String::from_utf8(run.file("TIMES.CSV")?)?;
    let lines: Vec<Vec<&str>> = csv.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let in_cycles = |micros: &str| micros.parse().map(|it: f64| it * f64::from(cycles) / 1000.0);
    let mut found = Vec::new();
    for pair in lines.chunks(2) {
        let [case, mode, route, "textbook", textbook, _, _, _, "move2vid", move2vid] =
            pair.concat()[..]
        else {
            bail!("BENCH wrote {pair:?}");
        };
        if only_route.is_none_or(|only| only == route) {
            let cycles = Cycles { textbook: in_cycles(textbook)?, move2vid: in_cycles(move2vid)? };
            found.push(([case, mode, route].map(String::from), cycles));
        }
    }
    Ok(found)
}
