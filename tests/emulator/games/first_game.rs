//! Follows docs/first-game.md.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dosbox::{Key, Precision, Script};
use image::RgbImage;

use super::{ROOT, cargo_dos, insert, output_of};
use crate::support::{folder, machine_8086};

const PAGE: &str = include_str!("../../../docs/first-game.md");

/// The page's blocks of Rust, one after another.
fn code() -> String {
    let blocks = PAGE.split("```rust").skip(1);
    blocks.filter_map(|block| block.split("```").next()).collect()
}

/// The left edge of the basket, which is all that is cyan on its top row.
fn basket(picture: &RgbImage) -> Option<u32> {
    (0..320).find(|x| Precision::VGA_DAC.matches(picture[(*x, 188)], [85, 255, 255].into()))
}

#[test]
fn the_walk_through_ends_in_a_game_on_a_floppy() -> Result<()> {
    let (root, project) = (Path::new(ROOT), folder("first-game-project").join("catch"));
    let _ = fs::remove_dir_all(&project);
    output_of(cargo_dos("").args(["new", "--cpu", "8086"]).arg(&project))?;
    fs::copy(root.join("Cargo.lock"), project.join("Cargo.lock"))?;
    fs::create_dir(project.join("art"))?;
    fs::copy(root.join("docs/images/star.png"), project.join("art/star.png"))?;
    fs::write(project.join("src/main.rs"), code())?;
    let (manifest, image) = (project.join("Cargo.toml"), project.join("catch.img"));
    let in_project = |command| {
        let mut cargo = cargo_dos("");
        cargo.args([command, "--release", "--manifest-path"]).arg(&manifest);
        cargo
    };
    let report = String::from_utf8(output_of(&mut in_project("test"))?)?;
    ensure!(report.contains("1 passed"), "{report}");
    output_of(in_project("floppy").arg("--output").arg(&image))?;

    let machine =
        machine_8086("first-game", "cga", &[]).cycles(315).file("A.IMG", fs::read(image)?);
    // The first star falls into the basket where that starts.
    let play = Script::new().wait_for_mode().wait_ms(6000).hold(Key::Left, 1200).screenshot();
    let leave = Script::new().wait_for_mode().wait_ms(3000).press(Key::Esc);
    let machine = insert(machine, "A.IMG", "").command_with("CATCH", play.press(Key::Esc));
    let run = machine.command_with("CATCH", leave).run()?;
    assert_eq!(basket(&run[0].screenshot(0)?.reduced(320, 200)?).context("no basket")?, 0);
    assert_eq!(run[0].stdout, "You caught 1. The best is 1.\n");
    assert_eq!(run[1].stdout, "You caught 0. The best is 1.\n");
    Ok(())
}
