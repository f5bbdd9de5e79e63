//! Keys, waits, screenshots and videos.

mod common;

use anyhow::Result;
use common::machine;
use dosbox::{Key, Precision, Script, compare, reduce};
use image::{Rgb, RgbImage};
use std::time::Duration;

#[test]
fn screenshots_wait_for_a_slow_program() -> Result<()> {
    let script = Script::new().wait_for_idle().screenshot().press(Key::Space);
    let script = script.wait_for_idle().screenshot().press(Key::Esc).wait_ms(500).screenshot();
    for adapter in ["svga_s3", "vgaonly"] {
        let machine = machine(adapter, &["paint"]).adapter(adapter);
        let run = machine.command_with("PAINT", script.clone()).run()?;
        for keys in 0..2 {
            let expected = RgbImage::from_fn(320, 200, |x, y| Rgb([((x + y + keys) * 4) as u8; 3]));
            let actual = run[0].screenshot(keys as usize)?.reduced(320, 200)?;
            compare(&expected, &actual, Precision::VGA_DAC, run.dir().join("paint"))?;
        }
        assert!((800..1200).contains(&run[0].screenshots[0].milliseconds), "{:?}", run[0]);
        assert_eq!((run[0].missed_screenshots, run[0].script_finished), (1, false));
        assert!(run[0].screenshot(2).is_err());
    }
    Ok(())
}

#[test]
fn keys_arrive_and_do_not_leak() -> Result<()> {
    let keys = [Key::Up, Key::PageDown, Key::Char('A'), Key::Char('z'), Key::Enter, Key::Ctrl('c')];
    let typing =
        keys.into_iter().fold(Script::new(), |script, key| script.wait_for_idle().press(key));
    let run = machine("keys", &["keys", "tour"])
        .command_with("KEYS", typing.press(Key::Char('x')))
        .command_with("TOUR", Script::new().press(Key::Ctrl('c')).press(Key::Char('y')).repeat())
        .command_with("KEYS", Script::new().press(Key::Char('q')).press(Key::Esc))
        .run()?;
    assert_eq!(run.file("HARNESS\\0.OUT")?, b"\xE0\x48\xE0\x51A\x1Ez\x2C\r\x1C\x03\x2E");
    assert_eq!(run[2].stdout, "q\x10\x1B\x01");
    Ok(())
}

#[test]
fn a_repeating_script_photographs_each_graphics_mode() -> Result<()> {
    let script = Script::new().wait_for_mode().screenshot().repeat();
    let run = machine("tour", &["tour"]).command_with("TOUR", script).run()?;
    let sizes = run[0].screenshots.iter().map(|shot| Ok(shot.image()?.dimensions()));
    assert_eq!(sizes.collect::<Result<Vec<_>>>()?, [(640, 400), (800, 600), (640, 480)]);
    Ok(())
}

#[test]
fn long_waits_outlast_the_emulators_clock_register() -> Result<()> {
    let run = machine("long", &["keys"])
        .cycles(300)
        .time_limit(Duration::from_secs(90))
        .command_with("KEYS", Script::new().wait_ms(70_000).press(Key::Esc))
        .run()?;
    assert!((70_000..70_300).contains(&run[0].milliseconds), "{:?}", run[0]);
    Ok(())
}

#[test]
fn a_video_holds_consecutive_frames() -> Result<()> {
    let start = Script::new().wait_for_mode().wait_ms(200).start_video();
    let run = machine("video", &["scroll"])
        .command_with("SCROLL", start.clone().wait_ms(500).stop_video())
        .command_with("SCROLL", start)
        .run()?;
    assert!(run[0].script_finished);
    assert_eq!(run[0].videos.len(), 1);
    let frames = run[0].videos[0].frames()?;
    assert!((35..42).contains(&frames.len()), "{} frames", frames.len());
    let mut first_row = None;
    for (index, frame) in (0..).zip(frames) {
        let frame = reduce(&frame?, 320, 200)?;
        let row = index
            + *first_row.get_or_insert_with(|| (0..200).find(|&y| frame[(0, y)][0] > 0).unwrap());
        let expected = RgbImage::from_fn(320, 200, |_, y| Rgb([if y == row { 255 } else { 0 }; 3]));
        compare(&expected, &frame, Precision::VGA_DAC, run.dir().join("frame"))?;
    }
    assert!(run[1].videos[0].frames()?.len() > 100, "the exit closes a recording");
    Ok(())
}
