//! DEMO's tour, keys and switches.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use dosbox::{Command, Key, Machine, Outcome, Script};
use image::RgbImage;

use crate::support::machine;

/// They start the tour. The last needs direct colour.
pub const FEATURE_STOPS: [&str; 6] = [
    "320x240x8 tweaked shapes",
    "320x240x8 tweaked sprites",
    "320x240x8 tweaked scrolling",
    "320x240x8 tweaked effects",
    "320x240x8 tweaked 3D",
    "320x240x16 linear palette",
];
pub const VGA_STOPS: [&str; 5] = [
    "320x200x8 standard",
    "320x240x8 tweaked",
    "256x256x8 tweaked",
    "320x400x8 tweaked",
    "360x480x8 tweaked",
];
/// They end the tour of any VGA.
const POSTER_STOPS: [&str; 2] = ["640x480x4 planar", "320x200x2 cga"];

/// A slow one, which is quick to emulate.
fn pc(test: &str) -> Machine {
    machine(&format!("demo-{test}"), &["demo"]).cycles(10_000).time_limit(Duration::from_secs(120))
}

/// Each stop that DEMO lists after a clean exit, with its frames a second.
pub fn rates(outcome: &Outcome) -> Vec<(&str, f64)> {
    assert_eq!((outcome.exit_code, outcome.screen.mode), (0, 3), "{outcome:?}");
    let lines = outcome.stdout.lines().map(|line| line.strip_suffix(" fps")?.rsplit_once(' '));
    lines.map(Option::unwrap).map(|(stop, rate)| (stop, rate.parse().unwrap())).collect()
}

pub fn stops(outcome: &Outcome) -> Vec<&str> {
    rates(outcome).into_iter().map(|(stop, _)| stop).collect()
}

/// Screenshot `index`, which must have the size of `stop`.
pub fn picture(outcome: &Outcome, index: usize, stop: &str) -> Result<RgbImage> {
    let mut numbers = stop.split('x').map(str::parse);
    let (width, height) = (numbers.next().unwrap()?, numbers.next().unwrap()?);
    let whole = outcome.screenshot(index)?.image()?;
    assert_eq!(whole.height() % height, 0, "{stop}");
    // A slow move to the only page can tear, so the scan lines of one row may differ.
    let lines = whole.height() / height;
    let rows = RgbImage::from_fn(whole.width(), height, |x, y| *whole.get_pixel(x, y * lines));
    dosbox::reduce(&rows, width, height)
}

/// Presses `key` once the stop has been prepared and has shown a frame.
fn then(script: Script, key: Key) -> Script {
    script.wait_for_mode().wait_ms(1300).press(key)
}

fn hurry() -> Script {
    then(Script::new(), Key::Space).repeat()
}

fn colors(picture: &RgbImage) -> usize {
    picture.pixels().collect::<HashSet<_>>().len()
}

/// Two pictures of `stop`, a moment apart, must use its colours and differ.
pub fn check_stop(outcome: &Outcome, index: usize, stop: &str, is_poster: bool) -> Result<()> {
    let first = picture(outcome, 2 * index, stop)?;
    let second = picture(outcome, 2 * index + 1, stop)?;
    let allowed = match stop.split(['x', ' ']).nth(2).unwrap() {
        "1" => 2..=2,
        "2" => 4..=4,
        _ if is_poster => 8..=16,
        // A feature stop has a name after its route.
        _ if stop.split(' ').count() > 2 => 32..=256,
        "8" => 151..=256,
        // Five bits a channel merge many of the moonlit picture's blues.
        "15" => 241..=usize::MAX,
        _ => 301..=usize::MAX,
    };
    assert!(allowed.contains(&colors(&first)), "{stop} has {} colours", colors(&first));
    // Below the logo, so that cycling alone does not count as motion.
    let pairs = first.pixels().zip(second.pixels()).skip(first.pixels().len() / 2);
    let moved = pairs.filter(|(first, second)| first != second).count();
    // Much of a poster stands still.
    let least = first.pixels().len() / if is_poster { 500 } else { 50 };
    assert!(moved > least, "{moved} pixels of {stop} moved");
    Ok(())
}

/// By then `stop` has been painted and has faded in.
fn ready_ms(stop: &str) -> u32 {
    match stop {
        _ if stop.ends_with("effects") => 3100,
        _ if stop.starts_with("320x2") || stop.starts_with("256") => 1500,
        _ if stop.contains("tweaked") || stop.contains("planar") => 2000,
        _ => 3100,
    }
}

fn check_tour(machine: Machine, expected: &[&str]) -> Result<()> {
    let script = expected.iter().fold(Script::new(), |script, stop| {
        let first = script.wait_for_mode().wait_ms(ready_ms(stop)).screenshot();
        // The slowest stop takes 150 ms a frame.
        first.wait_ms(100).screenshot().press(Key::Space)
    });
    let run = machine.command_with("DEMO /AUTO", script).run()?;
    assert_eq!(stops(&run[0]), expected);
    assert_eq!(run[0].screenshots.len(), 2 * expected.len());
    for (index, stop) in expected.iter().enumerate() {
        check_stop(&run[0], index, stop, POSTER_STOPS.contains(stop))?;
    }
    Ok(())
}

#[test]
fn tours_every_feature_route_and_depth_of_an_s3() -> Result<()> {
    let vesa_stops = [
        "640x480x8 banked",
        "800x600x8 linear",
        "640x480x15 banked",
        "640x480x16 linear",
        "640x480x24 banked",
        "640x480x32 linear",
    ];
    let s3 = pc("s3").set("video", "allow explicit 24bpp vesa modes", true);
    check_tour(s3, &[&FEATURE_STOPS[..], &VGA_STOPS, &vesa_stops, &POSTER_STOPS].concat())
}

#[test]
fn tours_a_plain_vga_with_2_mb() -> Result<()> {
    let vga = pc("vga").adapter("vgaonly").set("dosbox", "memsize", 2);
    check_tour(vga, &[&FEATURE_STOPS[..5], &VGA_STOPS, &POSTER_STOPS].concat())
}

#[test]
fn takes_smaller_modes_when_memory_is_short() -> Result<()> {
    let patient = Script::new().wait_for_mode().wait_ms(2000).press(Key::Space).repeat();
    let run = (pc("memory").set("dosbox", "memsize", 2).set("dosbox", "memsizekb", 256))
        .command_with("DEMO /AUTO /VIA:LINEAR", patient)
        .command("DEMO /MODE:640x480x32")
        .run()?;
    assert_eq!(stops(&run[0]).last(), Some(&"320x240x32 linear"));
    assert_eq!((run[1].exit_code, run[1].screen.mode), (1, 3));
    assert!(run[1].screen.text.contains("not enough memory"), "{}", run[1].screen.text);
    Ok(())
}

#[test]
fn keys_go_on_and_back_and_leave() -> Result<()> {
    let script = |keys: &[Key]| keys.iter().copied().fold(Script::new(), then);
    let run = (pc("keys").adapter("vgaonly"))
        .command_with("DEMO", script(&[Key::Space, Key::Right, Key::Left, Key::Esc]))
        .command_with("DEMO", script(&[Key::Left, Key::Space, Key::Esc]))
        .command_with("DEMO /AUTO", script(&[Key::Esc]))
        .run()?;
    assert_eq!(stops(&run[0]), FEATURE_STOPS[..3]);
    assert!(run[0].milliseconds < 8000, "the keys did not cut the stops short");
    // The tour is a ring, in both directions.
    assert_eq!(stops(&run[1]), [FEATURE_STOPS[0], POSTER_STOPS[1]]);
    assert_eq!(stops(&run[2]), FEATURE_STOPS[..1]);
    assert!(run[2].milliseconds < 2000);
    Ok(())
}

#[test]
fn loops_without_auto_and_fades_between_stops() -> Result<()> {
    let script = Script::new().wait_for_mode().wait_ms(3500).start_video().wait_ms(3000);
    let script = script.stop_video().press(Key::Esc);
    let run = pc("loop").command_with("DEMO /VIA:STANDARD", script).run()?;
    assert_eq!(stops(&run[0]), VGA_STOPS[..1]);
    let mut lights = Vec::new();
    for frame in run[0].videos[0].frames()? {
        lights.push(frame?.into_raw().into_iter().max().unwrap());
    }
    assert_eq!((lights.first(), lights.last()), (Some(&255), Some(&255)));
    assert!(lights.iter().any(|light| *light < 48), "{lights:?}");
    assert!(lights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 64), "{lights:?}");
    Ok(())
}

#[test]
fn switches_restrict_the_tour() -> Result<()> {
    let run = (pc("restrict"))
        .command_with("DEMO /AUTO /MODE:320x200x8", hurry())
        .command_with("DEMO -auto -via=Tweaked", hurry())
        .command_with("DEMO /AUTO /MODE:320x240x16 /VIA:banked", hurry())
        .run()?;
    let routes = ["standard", "tweaked", "banked", "linear"];
    assert_eq!(stops(&run[0]), routes.map(|route| format!("320x200x8 {route}")));
    assert_eq!(stops(&run[1]), VGA_STOPS[1..]);
    assert_eq!(stops(&run[2]), ["320x240x16 banked"]);
    Ok(())
}

#[test]
fn holds_the_refresh_rate_in_low_modes() -> Result<()> {
    let run = (pc("rate").cycles(60_000))
        .command_with("DEMO /AUTO /VIA:standard", hurry())
        .command_with("DEMO /AUTO /VIA:tweaked /MODE:320x240x8", hurry())
        .run()?;
    for (outcome, refresh) in run.outcomes.iter().zip([70.1, 59.9]) {
        assert!((rates(outcome)[0].1 - refresh).abs() < 1.5, "{}", outcome.stdout);
    }
    Ok(())
}

#[test]
fn bad_switches_get_one_line_and_help_gets_the_usage() -> Result<()> {
    let cases = [
        ("/MODE:640x480x8", "no 640x480x8 mode"),
        ("/MODE:320x240x8 /VIA:standard", "no 320x240x8 mode by the standard route"),
        ("/VIA:linear", "no mode by the linear route"),
        ("/MODE:big", "bad switch /MODE:big"),
        ("/VIA:air", "bad switch /VIA:air"),
        ("/AUTO:no", "unknown switch /AUTO:no"),
        ("/FAST", "unknown switch /FAST"),
        ("SUNSET", "unexpected argument SUNSET"),
    ];
    let machine = pc("switches").adapter("vgaonly").command("DEMO /?");
    let add = |machine: Machine, (line, _): &(&str, &str)| {
        machine.command(Command::new(format!("DEMO {line}")).on_screen())
    };
    let run = cases.iter().fold(machine, add).run()?;
    assert_eq!(run[0].exit_code, 0);
    assert!(run[0].stdout.contains("DEMO [/MODE:640x480x8] [/VIA:ROUTE] [/AUTO]"));
    for (outcome, (_, cause)) in run.outcomes[1..].iter().zip(cases) {
        let text = outcome.screen.text.trim();
        assert_eq!((outcome.exit_code, outcome.screen.mode), (1, 3), "{}", outcome.line);
        assert!(text.contains(cause) && text.lines().count() == 1, "{}: {text}", outcome.line);
    }
    Ok(())
}
