//! How much of an 8088 the speaker and chip music take.

use std::time::Duration;

use anyhow::{Result, bail};
use cargo_dos::{Cpu, Workspace};
use dosbox::{Card, Machine};

use super::recorded::{self, Page};
use super::{PC_CYCLES, table};

/// The case, the emulator's machine, the sound as CHIPS names it, and the percentage to stay under.
const CASES: [(&str, &str, &str, u32); 7] = [
    ("`Speaker`, silent", "cga", "speaker-idle", 2),
    ("`Speaker`, 20 notes a second", "cga", "speaker-playing", 7),
    ("OPL2 music at 60 Hz", "cga", "opl2", 7),
    ("OPL2 music, each write at its own time", "cga", "scattered", 7),
    ("`Speaker`, silent", "pcjr", "speaker-idle", 2),
    ("`Speaker`, 20 notes a second", "pcjr", "speaker-playing", 7),
    ("SN76489 music at 60 Hz", "pcjr", "tandy", 7),
];

/// Measures each case, and gives a line for each recorded figure that no longer holds.
pub fn run(workspace: &Workspace, record: bool) -> Result<Vec<String>> {
    let page = Page::read(workspace.library().join("docs/sound.md"))?;
    let arguments = ["--release", "-p=test-programs", "--bin=chips"];
    let built = workspace.for_cpu(Cpu::I8086).build(&arguments)?;
    let headings = ["Build", "Case", "Machine", "move2vid, cycles a second", "Share", "Target"];
    let mut lines = vec![headings.map(String::from).to_vec()];
    for (case, adapter, sound, target) in CASES {
        let run = Machine::new(workspace.target_folder().join("bench"))
            .copy(&built[0].exe)
            .adapter(adapter)
            .card(Card::Adlib)
            .cycles(PC_CYCLES)
            .set("cpu", "cputype", "8086")
            .time_limit(Duration::from_secs(60))
            .command(format!("CHIPS cost {sound}"))
            .run()?;
        let Some((quiet, busy)) = run[0].stdout.trim().split_once(' ') else {
            bail!("CHIPS failed: {}", run[0].screen.text);
        };
        let share = 1.0 - busy.parse::<f64>()? / quiet.parse::<f64>()?;
        let cycles = table::number(share * f64::from(PC_CYCLES) * 1000.0);
        let (share, target) = (format!("{:.1}%", share * 100.0), format!("{target}%"));
        lines.push(vec!["8086".into(), case.into(), adapter.into(), cycles, share, target]);
    }
    let table = table::aligned(lines, table::WORD_COLUMNS);
    print!("{table}");
    if record {
        page.write_with(&table)?;
        println!("Wrote docs/sound.md.");
    }
    recorded::slowdowns(&page.table, &table)
}
