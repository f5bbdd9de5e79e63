//! Which of a user's own timings are taken, and the sizes that they give.

use move2vid::video::{Mode, Timings, VideoError};

#[test]
fn the_size_follows_from_the_registers() {
    let size = |registers: &[(u8, u8)]| Timings::new(0x63, registers).unwrap().mode();
    assert_eq!(size(&[]), Mode::new(320, 200, 8));
    assert_eq!(size(&[(0x01, 0x4C)]), Mode::new(308, 200, 8));
    assert_eq!(size(&[(0x09, 0x40)]), Mode::new(320, 400, 8));
    // Scan doubling, and a last row that is cut short.
    assert_eq!(size(&[(0x09, 0xC1)]), Mode::new(320, 100, 8));
    assert_eq!(size(&[(0x09, 0x42)]), Mode::new(320, 134, 8));
    assert_eq!(Timings::MODE_400X300.mode(), Mode::new(400, 300, 8));
}

#[test]
fn registers_that_hold_no_timing_are_ignored() {
    let others = [0x08, 0x0A, 0x0B, 0x0C, 0x0D, 0x0E, 0x0F, 0x13, 0x14, 0x17, 0x18];
    assert_eq!(Timings::new(0x63, &others.map(|index| (index, 0x55))), Timings::new(0x63, &[]));
}

#[test]
fn those_that_cannot_work_are_refused_with_the_reason() {
    let refuse = |misc, registers: &[(u8, u8)], words: &str| match Timings::new(misc, registers) {
        Err(VideoError::BadTimings(reason)) => assert!(reason.contains(words), "{reason}"),
        other => panic!("{registers:02X?} gave {other:?}"),
    };
    refuse(0x63, &[(0x19, 0)], "end at 18h");
    refuse(0x63, &[(0xFF, 0)], "end at 18h");
    refuse(0x6B, &[], "clocks");
    refuse(0x63, &[(0x04, 0x4F)], "horizontal sync");
    refuse(0x63, &[(0x04, 0x64)], "horizontal sync");
    refuse(0x63, &[(0x01, 0xFF)], "horizontal sync");
    refuse(0x63, &[(0x10, 0x8F)], "vertical sync");
    refuse(0x63, &[(0x10, 0xC1)], "vertical sync");
    refuse(0x63, &[(0x00, 0xC0), (0x01, 0xAF), (0x04, 0xB4), (0x09, 0x40)], "256 KB");
}
