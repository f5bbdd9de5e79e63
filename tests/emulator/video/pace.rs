//! `present()` waits for retrace exactly once. All times are emulated.

use anyhow::{Result, ensure};
use dosbox::{Boot, Machine};
use mock_vbe::Quirks;

use super::vidtest::{Target, for_each, job, machine, mock};
use crate::support::extra;

const TIMES: u64 = 8;

/// The dot clock over the dots in a frame. Retrace is no universal clock.
fn vga_hertz(target: &Target) -> Option<f64> {
    match (target.width, target.height, target.bits) {
        (320, 200, 8) => Some(25.175e6 / (800.0 * 449.0)),
        (320, 240, 8) => Some(25.175e6 / (800.0 * 525.0)),
        (400, 300, 8) => Some(28.322e6 / (944.0 * 328.0)),
        _ => None,
    }
}

pub fn check(machine: Machine, targets: &[&str]) -> Result<()> {
    let pace = |target: &Target| job(&format!("pace {} /TIMES:{TIMES:X}", target.switches), 0);
    for_each(machine, targets, pace, |target, seen| {
        seen.printed("pages", target.pages)?;
        let refresh = seen.number("refresh")?;
        let hertz = 1e6 / refresh as f64;
        let is_right = |wanted: f64| (hertz - wanted).abs() < 0.5;
        ensure!(vga_hertz(target).is_none_or(is_right), "it refreshes at {hertz:.1} Hz");
        // On a slow machine the move itself outlasts some refreshes.
        let each = seen.number("move")? / refresh + 1;
        for (name, refreshes) in [("presents", TIMES * each), ("waits", TIMES)] {
            let taken = seen.number(name)? as f64 / refresh as f64;
            ensure!(
                (taken - refreshes as f64).abs() < 0.4,
                "{TIMES} {name} took {taken:.2} refreshes, not {refreshes}: {}",
                seen.outcome.stdout
            );
        }
        Ok(())
    })
}

const BANKED: [&str; 2] = ["640x480x8 banked", "640x480x8 banked /SINGLE"];
const LINEAR: [&str; 2] = ["640x480x8 linear", "640x480x8 linear /SINGLE"];

#[test]
fn present_waits_for_one_retrace_on_every_route() -> Result<()> {
    let vga = [
        "320x200x8 standard",
        "320x240x8 tweaked",
        "320x240x8 tweaked /SINGLE",
        "320x200x8 tweaked /SPLIT",
        "400x300x8 tweaked /TIMINGS:400x300",
        "320x200x4 planar",
        "320x200x2 cga",
    ];
    check(machine("pace"), &[&vga[..], &BANKED, &LINEAR].concat())
}

#[test]
fn present_waits_for_one_retrace_where_the_bios_waits_unasked() -> Result<()> {
    check(machine("pace-old").adapter("vesa_oldvbe"), &BANKED)
}

#[test]
fn present_waits_for_one_retrace_on_a_card_that_is_no_vga() -> Result<()> {
    let quirks = Quirks { not_vga_compatible: true, ..Quirks::default() };
    check(mock("pace-no-vga", quirks), &[BANKED, LINEAR].concat())
}

#[test]
fn present_waits_and_has_two_pages_under_a_bios_like_seabios() -> Result<()> {
    let quirks = Quirks {
        version: Some(0x300),
        not_vga_compatible: true,
        display_start_never_waits: true,
        no_linear_pages: true,
        ..Quirks::default()
    };
    check(mock("pace-seabios", quirks), &[BANKED, LINEAR].concat())
}

/// Neither its status port nor its BIOS tells of a retrace.
#[test]
#[ignore = "needs DOS_EXTRAS"]
fn present_keeps_the_usual_rates_in_qemu() -> Result<()> {
    let vga = ["320x200x8 standard", "320x240x8 tweaked", "320x200x4 planar", "320x200x2 cga"];
    let machine = machine("pace-qemu").boot(Boot::new(extra("FREEDOS.IMG")).in_qemu());
    let pace =
        |target: &Target| job(&format!("pace {} /TIMES:{TIMES:X} /TICKS", target.switches), 0);
    for_each(machine, &[&vga[..], &BANKED, &LINEAR].concat(), pace, |target, seen| {
        let refresh = 1e6 / if target.height == 200 { 70.0 } else { 60.0 };
        let each = (seen.number("move")? as f64 / refresh).ceil();
        let times = TIMES as f64;
        // The count may be short by a tick, and the first wait by a refresh.
        let by_ticks = ("ticks", 54_925.0, 70.0, 5.0);
        for (name, micros, refreshes, margin) in
            [("presents", 1.0, times * each, 0.4), ("waits", 1.0, times, 0.4), by_ticks]
        {
            let taken = seen.number(name)? as f64 * micros / refresh;
            let printed = &seen.outcome.stdout;
            ensure!((taken - refreshes).abs() < margin, "{name}: {taken:.2} refreshes: {printed}");
        }
        seen.printed("pages", target.pages)
    })
}

/// Taking a BIOS that waits for one that does not halves the rate. The reverse drops the wait.
#[test]
fn whether_the_bios_waits_is_found_at_any_speed() -> Result<()> {
    for adapter in ["svga_s3", "vesa_oldvbe"] {
        // The slow moves end in mid-picture, so that a timer tick cannot push one past a retrace.
        for cycles in [1_200, 5_000, 300_000] {
            let machine = machine(&format!("pace-{adapter}-{cycles}"));
            check(machine.adapter(adapter).cycles(cycles), &["320x200x15 banked"])?;
        }
    }
    Ok(())
}
