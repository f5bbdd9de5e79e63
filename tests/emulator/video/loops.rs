//! Each assembly loop against its plain twin.

use anyhow::{Result, ensure};

use super::vidtest::{Seen, all_of, job, machine};

/// VIDTEST tries widths 0 to 40, and 23 larger ones.
const SMALL: u64 = 41;
const LARGE: u64 = 23;
const WIDTHS: u64 = SMALL + LARGE;

#[test]
fn each_agrees_with_its_twin_at_every_alignment() -> Result<()> {
    let with_rows = 16 * (6 * SMALL + 2 * LARGE);
    let loops = [
        ("copy", with_rows),
        ("fill", with_rows),
        ("gather", 16 * WIDTHS),
        ("memcpy", 16 * WIDTHS),
        ("memset", 4 * WIDTHS),
        ("planes", 8 * WIDTHS),
    ];
    let add = |machine: dosbox::Machine, (name, _): &(&str, u64)| {
        machine.command(job(&format!("loops {name}"), 0))
    };
    let run = loops.iter().fold(machine("loops").cycles(200_000), add).run()?;
    all_of(
        (loops.iter().enumerate())
            .map(|(index, (_, cases))| Seen::success(&run, index)?.printed("agreed", *cases)),
    )
}

/// The textbook's gather reads up to three bytes past the buffer.
#[test]
fn none_reads_past_its_last_pixel() -> Result<()> {
    let run = machine("fence")
        .command(job("loops fence", 0))
        .command(job("loops past-fence", 0))
        .run()?;
    Seen::success(&run, 0)?.printed("agreed", 4 * (WIDTHS - 1))?;
    let said = &run[1].screen.text;
    ensure!(said.contains("page fault"), "one byte more did not hit the fence: {said:?}");
    Ok(())
}
