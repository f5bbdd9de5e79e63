//! The count of missed frames, the marker, and what a third page gains. All times are emulated.

use anyhow::{Result, ensure};
use dosbox::{Command, Key, Machine, Precision, Script};
use image::Rgb;

use super::machine;
use crate::video::vidtest::Seen;

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const YELLOW: Rgb<u8> = Rgb([255, 255, 0]);
const REFRESH_MILLIS: f64 = 1000.0 / 70.086;

#[test]
fn late_frames_are_counted_and_marked() -> Result<()> {
    // The switches, the refreshes that 40 frames take, and the marker. The work is hexadecimal.
    let cases = [
        ("standard /WORK:A", 40, Some(YELLOW)),
        ("standard /WORK:14", 80, Some(YELLOW)),
        ("standard /ALL", 40, Some(RED)),
        ("tweaked /WORK:A", 40, Some(YELLOW)),
        ("tweaked /WORK:14", 80, Some(RED)),
        ("tweaked /WORK:A /TRIPLE", 40, Some(YELLOW)),
        ("tweaked /WORK:14 /TRIPLE", 58, None),
    ];
    let script = Script::new().wait_for_mode().wait_ms(1600).screenshot().press(Key::Space);
    let command = |(via, ..): &(&str, _, _)| {
        Command::new(format!("PRESENT pace /MODE:320x200x8 /VIA:{via}")).script(script.clone())
    };
    let run =
        cases.iter().map(command).fold(machine("pace").cycles(3000), Machine::command).run()?;
    for (index, (via, refreshes, marker)) in cases.into_iter().enumerate() {
        let seen = Seen::success(&run, index)?;
        let (taken, missed) =
            (seen.number("millis")? as f64 / REFRESH_MILLIS, seen.number("missed")?);
        // With three pages, presenting need not end at a retrace.
        let slack = if via.contains("/TRIPLE") { 2.0 } else { 0.5 };
        ensure!((taken - f64::from(refreshes)).abs() < slack, "{via} took {taken} refreshes");
        ensure!((missed as f64 + 40.0 - taken).abs() < slack, "{via} missed {missed} of {taken}");
        let corner = run[index].screenshot(0)?.reduced(320, 200)?[(0, 0)];
        let is_right = |color| Precision::VGA_DAC.matches(color, corner);
        ensure!(marker.is_none_or(is_right), "{via} has a marker of {corner:?}");
    }
    Ok(())
}
