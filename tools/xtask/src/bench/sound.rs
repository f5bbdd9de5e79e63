//! How much of an 8088 the speaker, chip music and chip effects take.

use std::time::Duration;

use anyhow::{Result, bail};
use cargo_dos::{Cpu, Workspace};
use dosbox::{Card, Machine};

use super::recorded::{self, Page};
use super::{PC_CYCLES, table};

/// The case, the emulator's machine, the arguments for CHIPS, and the percentage to stay under.
const CASES: [(&str, &str, &str, u32); 10] = [
    ("`Speaker`, silent", "cga", "cost speaker-idle", 2),
    ("`Speaker`, 20 notes a second", "cga", "cost speaker-playing", 7),
    ("OPL2 music at 60 Hz", "cga", "cost opl2", 7),
    ("OPL2 music, each write at its own time", "cga", "cost scattered", 7),
    ("`Speaker`, silent", "pcjr", "cost speaker-idle", 2),
    ("`Speaker`, 20 notes a second", "pcjr", "cost speaker-playing", 7),
    ("SN76489 music at 60 Hz", "pcjr", "cost tandy", 7),
    ("Starting an OPL2 effect on a spare channel", "cga", "start tune", 7),
    ("Starting an OPL2 effect on the music's channel", "cga", "start opl2", 7),
    ("Starting an SN76489 effect on the music's channel", "pcjr", "start tandy", 7),
];

const REFRESH_MICROS: f64 = 1e6 / 60.0;

/// Measures each case, and gives a line for each recorded figure that no longer holds.
pub fn run(workspace: &Workspace, record: bool) -> Result<Vec<String>> {
    let page = Page::read(workspace.library().join("docs/sound.md"))?;
    let choice = ["--release", "-p=test-programs", "--bin=chips"];
    let built = workspace.for_cpu(Cpu::I8086).build(&choice)?;
    let headings = ["Build", "Case", "Machine", "move2vid, cycles", "In a", "Share", "Target"];
    let mut lines = vec![headings.map(String::from).to_vec()];
    for (case, adapter, arguments, target) in CASES {
        let run = Machine::new(workspace.target_folder().join("bench"))
            .copy(&built[0].exe)
            .adapter(adapter)
            .card(if arguments == "start tandy" { Card::None } else { Card::Adlib })
            .cycles(PC_CYCLES)
            .set("cpu", "cputype", "8086")
            .time_limit(Duration::from_secs(60))
            .command(format!("CHIPS {arguments}"))
            .run()?;
        let numbers: Vec<f64> = run[0].stdout.split_whitespace().flat_map(str::parse).collect();
        let (share, span, micros) = match numbers[..] {
            [quiet, busy] => (1.0 - busy / quiet, "second", 1e6),
            [micros] => (micros / REFRESH_MICROS, "refresh", REFRESH_MICROS),
            _ => bail!("CHIPS failed: {}", run[0].screen.text),
        };
        let cycles = table::number(share * f64::from(PC_CYCLES) * micros / 1000.0);
        let (share, target) = (format!("{:.1}%", share * 100.0), format!("{target}%"));
        lines.push(vec![
            "8086".into(),
            case.into(),
            adapter.into(),
            cycles,
            span.into(),
            share,
            target,
        ]);
    }
    let table = table::aligned(lines, table::WORD_COLUMNS);
    print!("{table}");
    if record {
        page.write_with(&table)?;
        println!("Wrote docs/sound.md.");
    }
    recorded::slowdowns(&page.table, &table)
}
