//! The assembly against its twins, and whole drawings against the host's.

use anyhow::Result;
use move2vid::graphics::Surface;
use test_programs::drawing::{SURFACES, scribble};

use super::machine_for;

fn check(adapter: Option<&str>, cases: u16, screens: usize) -> Result<()> {
    let machine = machine_for("loops", "drawtest", adapter).cycles(200_000);
    let run = machine.command("DRAWTEST LOOPS").command("DRAWTEST SURFACES");
    let run = run.command("DRAWTEST SCREENS").run()?;
    let sums = SURFACES.map(|(format, width, height)| {
        scribble(&mut Surface::new(width, height, format).unwrap()).unwrap()
    });
    // The last surface is in bit planes, and must get the pixels of the packed 4-bit one.
    let surfaces = [&sums[..], &sums[2..3]].concat();
    for (index, expected) in [&[cases], &surfaces[..], &sums[1..=screens]].into_iter().enumerate() {
        assert_eq!((run[index].exit_code, &*run[index].screen.text), (0, ""));
        let printed: Result<Vec<u16>, _> = run[index].stdout.lines().map(str::parse).collect();
        assert_eq!(printed?, expected, "command {index}");
    }
    Ok(())
}

#[test]
fn the_386_draws_as_the_host_does() -> Result<()> {
    check(None, 8 * 8 * 26 * 6, 4)
}

#[test]
fn the_8086_draws_as_the_host_does() -> Result<()> {
    check(Some("vgaonly"), 4 * 8 * 26 * 6, 3)
}
