//! The text example on each card, against the glyphs that the emulator's VGA BIOS hands out.

use anyhow::Result;
use dosbox::{Machine, assemble};
use image::RgbImage;

use super::{BLACK, CYAN, MAGENTA, WHITE, expect, machine_for};
use crate::support::folder;

const NO_UPPER_FONT: &str = "xor ax, ax\nmov ds, ax\nmov [7Ch], ax\nmov [7Eh], ax\nret";

/// Paints a glyph in the colours of its paper and its ink.
fn paint(picture: &mut RgbImage, (x, y): (u32, u32), rows: &[u8], colors: [[u8; 3]; 2]) {
    for (row, bits) in (0..).zip(rows) {
        for column in 0..8 {
            picture[(x + column, y + row)].0 = colors[usize::from(bits >> (7 - column) & 1)];
        }
    }
}

fn expected(fonts: &[u8], title_height: usize, has_upper_half: bool) -> RgbImage {
    let glyph = |height: usize, code: u8| {
        let table = 256 * [0, 8, 8 + 14][[8, 14, 16].binary_search(&height).unwrap()];
        &fonts[table + usize::from(code) * height..][..height]
    };
    let mut picture = RgbImage::new(320, 200);
    for (x, code) in (108..).step_by(8).zip(*b" High scores ") {
        let top = 20 - title_height as u32 / 2;
        paint(&mut picture, (x, top), glyph(title_height, code), [MAGENTA, WHITE]);
    }
    let lines: [&[u8]; 3] = match has_upper_half {
        true => {
            [b"\xC9\xCD\xCD\xCD\xBB", b"\xBA \x03 \xBA Zo\x89       12500", b"\xC8\xCD\xCD\xCD\xBC"]
        }
        false => [b"+===+", b"| \x03 | Zoe       12500", b"+===+"],
    };
    for (y, line) in (50..).step_by(8).zip(lines) {
        for (x, code) in (21..).step_by(8).zip(line) {
            paint(&mut picture, (x, y), glyph(8, *code), [BLACK, CYAN]);
        }
    }
    let mut x = 21;
    for rows in b"Little letters fit in.".map(|code| glyph(8, code)) {
        let ink = rows.iter().fold(0, |ink, row| ink | row);
        let moved: Vec<_> = rows.iter().map(|row| row << (ink.leading_zeros() % 8)).collect();
        paint(&mut picture, (x, 90), &moved, [BLACK, WHITE]);
        x += if ink == 0 { 4 } else { 9 - ink.leading_zeros() - ink.trailing_zeros() };
    }
    for (x, middle) in (21..).step_by(8).zip([0xFE, 0xFE, 0xFE, 0x86, 0x86]) {
        paint(&mut picture, (x, 110), &[0xFC, middle, middle, middle, 0xFC], [BLACK, MAGENTA]);
    }
    picture
}

#[test]
fn text_finds_the_fonts_of_each_card() -> Result<()> {
    let dump = Machine::new(folder("drawing-fonts"));
    let dump = dump.file("FONTS.COM", assemble(include_str!("fonts.asm"))?).command("FONTS");
    let fonts = dump.run()?.file("FONTS.BIN")?;
    expect(machine_for("text", "text", None), "TEXT", &expected(&fonts, 16, true))?;
    // Unlike a real one, the emulator's MCGA gives a null pointer for its 8x16 font.
    for (card, tallest) in [("vgaonly", 16), ("mcga", 8), ("ega", 14), ("pcjr", 8), ("tandy", 8)] {
        let adapter = Some(card);
        expect(machine_for("text", "text", adapter), "TEXT", &expected(&fonts, tallest, true))?;
    }
    let vcpi = machine_for("text", "text", None).adapter("tandy").set("dos", "ems", "emm386");
    let vcpi = vcpi.set("dos", "emm386 startup active", true);
    expect(vcpi, "TEXT", &expected(&fonts, 8, true))?;
    let bare = machine_for("text", "text", Some("cga")).file("BARE.COM", assemble(NO_UPPER_FONT)?);
    expect(bare.setup("BARE"), "TEXT", &expected(&fonts, 8, false)).map(drop)
}
