//! The menu example, against a rendering from the ROM's glyphs and the headline's picture file.

use anyhow::Result;
use dosbox::{Key, Precision, Script, compare};
use image::RgbImage;

use super::{color, machine_with, rom_glyph};

const CYAN: u8 = 11;
const MAGENTA: u8 = 13;
const WHITE: u8 = 15;
const ARROW: [&str; 12] = [
    "o", "oo", "o#o", "o##o", "o###o", "o####o", "o#####o", "o######o", "o####ooo", "o#oo#o",
    "oo  o#o", "     oo",
];

fn fill(picture: &mut RgbImage, [left, top, width, height]: [u32; 4], number: u8) {
    for (x, y) in (left..left + width).flat_map(|x| (top..top + height).map(move |y| (x, y))) {
        picture[(x, y)] = color(number);
    }
}

fn write(picture: &mut RgbImage, (left, top): (u32, u32), pitch: usize, text: &str, number: u8) {
    for (left, code) in (left..).step_by(pitch).zip(text.bytes()) {
        for (y, bits) in (top..).zip(rom_glyph(8, code)) {
            (0..8)
                .filter(|x| bits << x >= 0x80)
                .for_each(|x| picture[(left + x, y)] = color(number));
        }
    }
}

fn expected(name: &str, caret: u32, (arrow_x, arrow_y): (u32, u32)) -> Result<RgbImage> {
    let mut picture = RgbImage::new(320, 200);
    let sheet =
        image::load_from_memory(include_bytes!("../../../examples/menu-font.png"))?.into_rgba8();
    // Letters are 9 pixels and a gap, W is 11 and a gap, and the space is half a cell: 78 in all.
    for (left, letter) in [121, 131, 141, 159, 169, 179, 189].into_iter().zip("NEWHERO".chars()) {
        let cell = "EHNORW".find(letter).unwrap() as u32;
        for (x, y, pixel) in sheet.enumerate_pixels().filter(|it| it.0 / 12 == cell && it.2[3] > 0)
        {
            picture[(left + x % 12, 24 + y)].0 = [pixel[0], pixel[1], pixel[2]];
        }
    }
    let story = ["The gate-keeper dips", "her pen. \"And what", "shall I call you?\""];
    for (top, line) in (61..).step_by(10).zip(story) {
        write(&mut picture, (160 - 4 * line.len() as u32, top), 8, line, CYAN);
    }
    fill(&mut picture, [130, 140, 60, 20], MAGENTA);
    write(&mut picture, (148, 146), 12, "OK", WHITE);
    fill(&mut picture, [96, 110, 128, 10], CYAN);
    write(&mut picture, (97, 111), 8, name, 0);
    fill(&mut picture, [96 + 8 * caret, 110, 1, 10], MAGENTA);
    for (y, row) in (arrow_y..200).zip(ARROW) {
        for (x, pixel) in (arrow_x..320).zip(row.chars()).filter(|it| it.1 != ' ') {
            picture[(x, y)] = color(if pixel == '#' { WHITE } else { 0 });
        }
    }
    Ok(picture)
}

fn check(is_386: bool, adapter: &str) -> Result<()> {
    let press = |script, keys: &[Key]| keys.iter().copied().fold(script, Script::press);
    let [h, r, o, e, x, z] = ['H', 'r', 'o', 'e', 'x', 'Z'].map(Key::Char);
    let script = Script::new().wait_for_mode().wait_ms(if is_386 { 500 } else { 4000 });
    let script = press(script, &[h, r, o, Key::Left, Key::Left, e, Key::End, x, Key::Backspace]);
    let script =
        script.move_mouse(150, 25).wait_ms(100).move_mouse(141, 135).wait_ms(200).screenshot();
    let script = press(script.click(97, 112), &[Key::Delete, z]).move_mouse(317, 195);
    let script = script.wait_ms(200).screenshot().click(131, 159);
    let run = machine_with("form", is_386, adapter, "menu").command_with("MENU", script).run()?;
    for (shot, picture) in
        [expected("Hero", 4, (141, 135))?, expected("Zero", 1, (317, 195))?].iter().enumerate()
    {
        let actual = run[0].screenshot(shot)?.reduced(320, 200)?;
        compare(picture, &actual, Precision::VGA_DAC, run.dir().join(format!("form-{shot}")))?;
    }
    assert_eq!(run[0].stdout, "Welcome, Zero.\n");
    Ok(())
}

#[test]
fn a_name_is_edited_and_the_pointer_leaves_no_trail() -> Result<()> {
    check(true, "svga_s3")
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_form_works_on_an_8088_with_a_cga_or_an_ega() -> Result<()> {
    check(false, "cga")?;
    check(false, "ega")
}
