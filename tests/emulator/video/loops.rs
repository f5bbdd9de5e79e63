//! Each assembly loop against its plain twin.

use anyhow::{Result, ensure};
use dosbox::Machine;
use test_programs::video::FAR_SHAPES;

use super::vidtest::{Seen, all_of};
use crate::support::{machine, machine_8086};

/// TWINS tries widths 0 to 40, and 23 larger ones.
const SMALL: u64 = 41;
const LARGE: u64 = 23;
const WIDTHS: u64 = SMALL + LARGE;

/// Runs the loops that both CPUs have, and `more`. Each comes with its number of cases.
fn check(
    machine: Machine,
    word: u64,
    [small, large]: [u64; 2],
    more: &[(&str, u64)],
) -> Result<()> {
    let (widths, with_rows) = (small + large, 6 * small + 2 * large);
    let shared = [
        ("run", word * word * widths),
        ("copy", word * word * with_rows),
        ("fill", word * 4 * with_rows),
        ("gather", word * word * widths),
        ("planes", 8 * widths),
        ("patches", 32 * 8 + 4 * 144),
        ("pcx", 22 * 12),
        ("bits", word * word * 2 * 14),
    ];
    let loops = [&shared, more].concat();
    let add = |machine: Machine, (name, _): &(&str, u64)| machine.command(format!("TWINS {name}"));
    let run = loops.iter().fold(machine.cycles(200_000), add).run()?;
    all_of(
        (loops.iter().enumerate())
            .map(|(index, (_, cases))| Seen::success(&run, index)?.printed("agreed", *cases)),
    )
}

#[test]
fn the_386s_loops_match_their_references_at_every_alignment() -> Result<()> {
    check(
        machine("video-loops", &["twins"]),
        4,
        [SMALL, LARGE],
        &[("memcpy", 16 * WIDTHS), ("memset", 4 * WIDTHS)],
    )
}

/// There TWINS tries widths 0 to 20, and 3 larger ones.
#[test]
fn the_8086s_loops_match_their_references_even_across_segments() -> Result<()> {
    let more = [("far", 3 * FAR_SHAPES.len() as u64 + 2)];
    check(machine_8086("8086-video-loops", "vgaonly", &["twins"]), 2, [21, 3], &more)
}

/// The textbook's gather reads up to three bytes past the buffer.
#[test]
fn no_loop_reads_past_its_last_pixel() -> Result<()> {
    let run = machine("video-fence", &["twins"])
        .command("TWINS fence")
        .command("TWINS past-fence")
        .run()?;
    Seen::success(&run, 0)?.printed("agreed", 4 * (WIDTHS - 1))?;
    let said = &run[1].screen.text;
    ensure!(said.contains("page fault"), "one byte more did not hit the fence: {said:?}");
    Ok(())
}
