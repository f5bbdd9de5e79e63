//! Text modes and 160x100 on each card, against renderings from the ROM's glyphs.

use anyhow::{Context, Result, ensure};
use dosbox::{Command, Key, Precision, Script, assemble, compare};
use image::RgbImage;
use move2vid::sys::code_page;

use super::{color, machine_with, rom_glyph};
use crate::devices::printed;

const BRICKS: [u8; 8] = [0xFE, 0xFE, 0xFE, 0x00, 0xEF, 0xEF, 0xEF, 0x00];
/// The dungeon example from its third row on, after a click and a step down.
const ROOM: [&str; 9] = [
    " ##################  ┌────────────────┐",
    " #················#  │Water drips from│",
    " #················#  │the roof. There │",
    " #················#  │is no way out.  │",
    " #···········☺····#  │                │",
    " #················#  └────────────────┘",
    " #················#",
    " #················#",
    " ##################",
];
const STATUS: &str = "At 13,6 >";

/// A screen's columns, rows, and lines in a row.
type Size = (usize, usize, usize);

fn dungeon((columns, rows, height): Size, adapter: &str, has_cursor: bool) -> RgbImage {
    let has_bricks = matches!(adapter, "svga_s3" | "ega");
    let title = format!("{:^columns$}", "The cellar");
    let lines = rows * height;
    RgbImage::from_fn(8 * columns as u32, lines as u32, |x, y| {
        let (column, row, line) = (x as usize / 8, y as usize / height, y as usize % height);
        let text = match row {
            0 => &title,
            2..11 => ROOM[row - 2],
            _ if row == rows - 1 => STATUS,
            _ => "",
        };
        let character = text.chars().nth(column).unwrap_or(' ');
        let attribute = match (character, column, row) {
            (_, _, 0) => 0xE4,
            (_, 21..39, 2..8) => 0x1B,
            (_, 13, 5) if adapter != "pcjr" => 0x70,
            ('#', ..) => 0x86,
            ('☺', ..) => 0x0F,
            _ => 0x07,
        };
        let bits = match character {
            _ if has_cursor && (column, row) == (STATUS.len(), rows - 1) => 0xFF,
            '#' if has_bricks => BRICKS[((line as f64 + 0.5) / height as f64 * 8.0) as usize],
            _ => rom_glyph(height, code_page::glyph(character).unwrap())[line],
        };
        color(if bits << (x % 8) >= 0x80 { attribute & 15 } else { attribute >> 4 })
    })
}

fn check_dungeon(is_386: bool, adapter: &str, sizes: &[Size]) -> Result<()> {
    const SHOTS: usize = 5;
    let script = Script::new().wait_for_mode().wait_ms(800);
    let script = match adapter {
        // The emulator's PCjr has no mouse.
        "pcjr" => script.scancodes(&[0x4D; 11]).scancodes(&[0xCD, 0x50, 0x50, 0xD0]),
        _ => script.click(13, 5),
    };
    let script = script.press(Key::Down).wait_ms(500);
    let script = (0..SHOTS).fold(script, |script, _| script.screenshot()).press(Key::Esc);
    let visit = |(columns, rows, _): &Size| {
        Command::new(format!("DUNGEON {columns}x{rows}")).script(script.clone())
    };
    let machine = machine_with("dungeon", is_386, adapter, "dungeon");
    let run =
        sizes.iter().map(visit).fold(machine, |machine, visit| machine.command(visit)).run()?;
    for (outcome, &size) in run.outcomes.iter().zip(sizes) {
        let pictures = [false, true].map(|has_cursor| dungeon(size, adapter, has_cursor));
        let mut seen = [false; 2];
        for shot in 0..SHOTS {
            let actual =
                outcome.screenshot(shot)?.reduced(pictures[0].width(), pictures[0].height())?;
            let cursor = (8 * STATUS.len() as u32, (size.1 * size.2 - size.2 / 2) as u32);
            let blink = usize::from(actual[cursor].0 != [0; 3]);
            seen[blink] = true;
            compare(&pictures[blink], &actual, Precision::VGA_DAC, run.dir().join("dungeon"))
                .with_context(|| format!("{size:?} on {adapter}"))?;
        }
        ensure!(seen == [true; 2], "the cursor does not blink in {size:?} on {adapter}");
        assert_eq!((outcome.exit_code, outcome.screen.mode, outcome.screen.rows), (0, 3, 25));
    }
    Ok(())
}

const VGA_SIZES: [Size; 4] = [(80, 25, 16), (40, 25, 16), (80, 43, 8), (80, 50, 8)];

#[test]
fn the_dungeon_shows_in_every_size_on_a_vga() -> Result<()> {
    check_dungeon(true, "svga_s3", &VGA_SIZES)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_dungeon_shows_on_every_card_of_an_8086() -> Result<()> {
    check_dungeon(false, "svga_s3", &VGA_SIZES)?;
    check_dungeon(false, "ega", &[(80, 25, 14), (40, 25, 14), (80, 43, 8)])?;
    check_dungeon(false, "cga", &[(80, 25, 8), (40, 25, 8)])?;
    check_dungeon(false, "pcjr", &[(80, 25, 8)])?;
    check_dungeon(false, "mcga", &[(80, 25, 16)])?;
    check_dungeon(false, "tandy", &[(80, 25, 8)])
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_size_that_the_card_lacks_is_named() -> Result<()> {
    for (adapter, size, cause) in [
        ("ega", "80x50", "80x50 text needs a VGA"),
        ("cga", "80x43", "80x43 text needs a VGA, or an EGA with its enhanced monitor"),
        ("hercules", "80x25", "text modes need a colour card"),
        ("vgaonly", "0x60", "a text mode is 40x25, 80x25, 80x43 or 80x50"),
    ] {
        let run = machine_with("lacking", false, adapter, "dungeon")
            // DOSBox-X starts a Hercules card in mode 3, where text goes nowhere.
            .file(
                "TEXT.COM",
                assemble(&format!(
                    "mov ax, {}\nint 10h\nret",
                    if adapter == "hercules" { 7 } else { 3 }
                ))?,
            )
            .setup("TEXT")
            .command(format!("DUNGEON {size}"))
            .run()?;
        assert_eq!((run[0].exit_code, &*run[0].screen.text), (1, cause));
    }
    Ok(())
}

fn check_low_resolution(is_386: bool, adapter: &str) -> Result<()> {
    let script = Script::new().wait_for_mode().wait_for_idle().press(Key::Space).wait_ms(400);
    let machine = machine_with("lowres", is_386, adapter, "lowres");
    let run = machine.command_with("LOWRES", script.screenshot().press(Key::Esc)).run()?;
    let expected = RgbImage::from_fn(160, 100, |x, y| {
        let is_ball = (f64::from(x) - 48.0).hypot(f64::from(y) - 50.0) < 20.5;
        color(if is_ball { 15 } else { x as u8 / 10 })
    });
    let actual = run[0].screenshot(0)?.reduced(160, 100)?;
    compare(&expected, &actual, Precision::VGA_DAC, run.dir().join("lowres"))
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn every_card_shows_16_colours_in_160x100() -> Result<()> {
    check_low_resolution(true, "svga_s3")?;
    check_low_resolution(true, "cga")?;
    ["cga", "pcjr", "tandy", "ega", "vgaonly"]
        .into_iter()
        .try_for_each(|card| check_low_resolution(false, card))
}

#[test]
fn only_the_cells_that_differ_are_written() -> Result<()> {
    for (is_386, adapter) in [(true, "svga_s3"), (false, "vgaonly"), (false, "cga")] {
        let run =
            machine_with("changes", is_386, adapter, "menus").command("MENUS changes").run()?;
        assert_eq!(printed(&run[0]), "0:1778 1998:7120 1999:7120", "{adapter}");
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_cga_shows_snow_only_if_that_is_allowed() -> Result<()> {
    let script = Script::new().wait_for_mode().wait_ms(700).start_video().wait_ms(400).stop_video();
    let jobs = ["cells", "pixels", "cells snow", "pixels snow"];
    // At 315 cycles, one poll of the status and one store take all of the gap between two lines.
    for (is_386, cycles) in [(false, 400), (true, 1500)] {
        let machine = machine_with("snow", is_386, "cga", "menus")
            .cycles(cycles)
            .set("video", "cgasnow", true);
        let churn =
            |job| Command::new(format!("MENUS {job}")).script(script.clone().hold(Key::Esc, 300));
        let run =
            jobs.map(churn).into_iter().fold(machine, |machine, job| machine.command(job)).run()?;
        for (outcome, job) in run.outcomes.iter().zip(jobs) {
            printed(outcome);
            let frames = outcome.videos[0].frames()?.collect::<Result<Vec<_>>>()?;
            let specks = |frame: &RgbImage| {
                let upper = frame.enumerate_pixels().filter(|it| it.1 < frame.height() * 3 / 4);
                upper.filter(|it| it.2.0 != [0; 3]).count()
            };
            let specks: usize = frames.iter().map(specks).sum();
            ensure!(frames.iter().any(|frame| *frame != frames[0]), "`{job}` drew nothing");
            ensure!(
                (specks > 0) == job.ends_with("snow"),
                "`{job}` has {specks} specks at {cycles} cycles"
            );
        }
    }
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn an_exit_without_destructors_restores_the_mode_and_the_font() -> Result<()> {
    for (is_386, adapter) in [(true, "svga_s3"), (false, "ega"), (false, "cga")] {
        let script = Script::new().wait_for_idle().screenshot().press(Key::Esc);
        let sample = Command::new("MENUS sample").on_screen().script(script);
        let machine = machine_with("restore", is_386, adapter, "menus").command(sample.clone());
        let crash = |machine: dosbox::Machine, job| {
            machine.command(Command::new(job).keep_screen()).command(sample.clone())
        };
        let run =
            ["MENUS crash-text", "MENUS crash-pixels"].into_iter().fold(machine, crash).run()?;
        // The cursor blinks in the fourth cell.
        let picture = |command: usize| {
            let mut picture = run[command].screenshot(0)?.image()?;
            let cell = picture.width() / 80;
            picture
                .enumerate_pixels_mut()
                .filter(|it| it.0 / cell == 3)
                .for_each(|it| it.2.0 = [0; 3]);
            anyhow::Ok(picture)
        };
        for crash in [1, 3] {
            assert_eq!((run[crash].exit_code, &run[crash].screen), (7, &run[0].screen));
            compare(
                &picture(0)?,
                &picture(crash + 1)?,
                Precision::RGB888,
                run.dir().join("restored"),
            )?;
        }
    }
    Ok(())
}
