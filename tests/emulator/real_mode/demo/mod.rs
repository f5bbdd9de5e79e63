//! DEMO's tour of each card, on a machine as fast as an AT and on one as slow as a PC.

use std::time::Duration;

use anyhow::Result;
use dosbox::{Command, Key, Machine, Script};

use crate::showcase::demo::{FEATURE_STOPS, VGA_STOPS, check_stop, rates, stops};
use crate::support::machine_8086;

const CGA_STOPS: [&str; 2] = ["320x200x2 cga", "640x200x1 cga"];
const XT_CYCLES: u32 = 315;

fn pc(test: &str, adapter: &str, cycles: u32) -> Machine {
    let machine = machine_8086(&format!("demo86-{test}"), adapter, &["demo"]).cycles(cycles);
    let machine = machine.time_limit(Duration::from_secs(120));
    match adapter {
        "pcjr" => machine.set("dosbox", "memsize", 0).set("dosbox", "memsizekb", 384),
        _ => machine,
    }
}

/// Photographs each stop twice, once it has had `paint_ms`, and then goes on.
fn photographs(paint_ms: u32, gap_ms: u32) -> Script {
    let first = Script::new().wait_for_mode().wait_ms(paint_ms).screenshot();
    first.wait_ms(gap_ms).screenshot().press(Key::Space).repeat()
}

fn check_tour(adapter: &str, paint_ms: u32, expected: &[&str]) -> Result<()> {
    let machine = pc(adapter, adapter, 6000);
    let run = machine.command_with("DEMO /AUTO", photographs(paint_ms, 250)).run()?;
    assert_eq!(stops(&run[0]), expected);
    (0..expected.len()).try_for_each(|index| check_stop(&run[0], index, expected[index], true))
}

fn check_junior_tour(route: &str) -> Result<()> {
    let [first, low, high] =
        ["320x200x4", "160x200x4", "640x200x2"].map(|mode| format!("{mode} {route}"));
    let expected = [&first, CGA_STOPS[0], &low, &high, CGA_STOPS[1]];
    check_tour(route, 800, &expected)
}

#[test]
fn tours_a_cga() -> Result<()> {
    check_tour("cga", 800, &CGA_STOPS)
}

#[test]
fn tours_a_pcjr_with_384_kb() -> Result<()> {
    check_junior_tour("pcjr")
}

#[test]
fn tours_a_tandy() -> Result<()> {
    check_junior_tour("tandy")
}

#[test]
fn tours_an_ega() -> Result<()> {
    let expected =
        ["640x350x4 planar", CGA_STOPS[0], "320x200x4 planar", "640x200x4 planar", CGA_STOPS[1]];
    check_tour("ega", 1300, &expected)
}

#[test]
fn tours_an_s3_as_far_as_640_kb_go() -> Result<()> {
    // The effects stop first works out its table of translucent colours.
    let script = [2000, 2000, 2000, 7000, 3000].into_iter().chain([2000; 11]);
    let script = script.fold(Script::new(), |script, paint_ms| {
        let first = script.wait_for_mode().wait_ms(paint_ms).screenshot();
        first.wait_ms(150).screenshot().press(Key::Space)
    });
    let run = pc("s3", "svga_s3", 12_000).command_with("DEMO /AUTO", script).run()?;
    let stops = stops(&run[0]);
    let [vga @ .., banked, high, higher, planar, cga] = &stops[..] else { panic!("{stops:?}") };
    // Real mode cannot reach a linear frame buffer.
    let features = FEATURE_STOPS.map(|stop| stop.replace("linear", "banked"));
    assert_eq!(vga[..features.len()], features);
    assert_eq!(vga[features.len()..], VGA_STOPS);
    let posters = [*banked, *planar, *cga];
    assert_eq!(posters, ["640x480x8 banked", "640x480x4 planar", CGA_STOPS[0]]);
    // Beside DEMO's own code, only 320x200 leaves memory for a painting's background.
    let posters = [&posters, &VGA_STOPS[1..]].concat();
    // The sizes of the direct-colour modes depend on the last few free kilobytes.
    assert!(high.ends_with("x15 banked") && higher.ends_with("x16 banked"), "{stops:?}");
    for (index, stop) in stops.iter().enumerate() {
        check_stop(&run[0], index, stop, posters.contains(stop))?;
    }
    Ok(())
}

#[test]
fn stays_watchable_at_4_77_mhz() -> Result<()> {
    let early = Script::new().wait_for_mode().wait_ms(3000).screenshot().press(Key::Esc);
    let run = (pc("xt", "cga", XT_CYCLES))
        .command_with("DEMO /AUTO /MODE:320x200x2", photographs(7500, 1000))
        .command_with("DEMO", early)
        .run()?;
    check_stop(&run[0], 0, CGA_STOPS[0], true)?;
    assert!(rates(&run[0])[0].1 > 10.0, "{}", run[0].stdout);
    // The sky is there early, and a key need not wait for the rest.
    assert!(run[1].screenshot(0)?.image()?.pixels().any(|pixel| pixel.0 == [255, 85, 255]));
    assert!(stops(&run[1]).is_empty() && run[1].milliseconds < 6000, "{:?}", run[1]);
    Ok(())
}

#[test]
fn says_how_much_memory_a_mode_needs() -> Result<()> {
    let command = Command::new("DEMO /MODE:1024x768x8").on_screen();
    let run = pc("memory", "svga_s3", 6000).command(command).run()?;
    assert_eq!((run[0].exit_code, run[0].screen.mode), (1, 3));
    let text = run[0].screen.text.trim();
    let (_, rest) = text.split_once("1024x768x8 needs ").expect(text);
    let kilobytes: u32 = rest.split_once(" KB").unwrap().0.parse()?;
    assert!((768..900).contains(&kilobytes) && text.lines().count() == 1, "{text}");
    Ok(())
}
