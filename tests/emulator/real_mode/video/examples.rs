//! The examples that are meant for every card.

use std::fs;

use anyhow::Result;
use cargo_dos::Cpu;
use dosbox::{Key, Machine, Precision, Script, assemble, compare};
use image::RgbImage;
use test_programs::video::chips::rgbi;

use crate::support::{machine_8086, program_for};
use crate::video::vidtest::rgb;

/// Expects the CGA's colour `code(x, y)` at each pixel.
fn expect(machine: Machine, name: &str, code: impl Fn(i32, i32) -> u8) -> Result<()> {
    let script = Script::new().wait_for_idle().screenshot().press(Key::Esc);
    let run = machine.command_with(name, script).run()?;
    assert_eq!((run[0].exit_code, &*run[0].screen.text), (0, ""));
    let expected = RgbImage::from_fn(320, 200, |x, y| rgb(rgbi(code(x as i32, y as i32))));
    let actual = run[0].screenshot(0)?.reduced(320, 200)?;
    compare(&expected, &actual, Precision::VGA_DAC, run.dir().join(name))
}

#[test]
fn smallest_is_under_16_800_bytes_and_links_only_its_route() -> Result<()> {
    let exe = &program_for(Cpu::I8086, "smallest").exe;
    let bytes = fs::metadata(exe)?.len();
    assert!(bytes < 16_800, "it has {bytes} bytes");
    let symbols = fs::read_to_string(exe.with_file_name("symbols/SMALLEST.TXT"))?;
    assert!(symbols.contains("routes::cga") && symbols.contains("small::PaletteChip"));
    let routes = ["standard", "tweaked", "banked", "vesa", "planar", "junior", "bit_planes"];
    for part in routes.map(|route| format!("routes::{route}")) {
        assert!(!symbols.contains(&part), "it links {part}");
    }
    for part in ["dac::Dac", "mode_info", "pad_integral"] {
        assert!(!symbols.contains(part), "it links {part}");
    }
    Ok(())
}

#[test]
fn smallest_runs_on_a_pcjr_of_128_kb() -> Result<()> {
    let machine = machine_8086("8086-smallest", "pcjr", &["smallest"]);
    let machine = machine.set("dosbox", "memsize", 0).set("dosbox", "memsizekb", 128);
    expect(machine, "SMALLEST", |x, y| {
        if (110..210).contains(&x) && (60..140).contains(&y) { 13 } else { 0 }
    })
}

#[test]
fn anywhere_shows_its_rings_on_every_colour_card() -> Result<()> {
    for adapter in ["cga", "pcjr", "tandy", "ega", "mcga", "vgaonly"] {
        let machine = machine_8086(&format!("8086-anywhere-{adapter}"), adapter, &["anywhere"]);
        expect(machine, "ANYWHERE", |x, y| {
            let is_in = |radius: i32| (x - 160).pow(2) + (y - 100).pow(2) <= radius * (radius + 1);
            let rings = [(30, 11), (60, 13), (90, 15)];
            rings.into_iter().find(|(radius, _)| is_in(*radius)).map_or(0, |(_, code)| code)
        })?;
    }
    Ok(())
}

#[test]
fn a_hercules_card_gets_a_clear_error() -> Result<()> {
    let machine = machine_8086("8086-hercules", "hercules", &["anywhere"]);
    // DOSBox-X starts this card with the BIOS's fields as for mode 3, which no real BIOS does.
    let machine = machine.file("MODE7.COM", assemble("mov ax, 7\nint 10h\nret")?).setup("MODE7");
    let outcome = &machine.command("ANYWHERE").run()?[0];
    let refusal = "this video card has no 320x200x2 mode by the cga route";
    assert_eq!((outcome.exit_code, outcome.screen.mode, &*outcome.screen.text), (1, 7, refusal));
    Ok(())
}
