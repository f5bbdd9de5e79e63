//! Telling a font's ink from its paper.

use super::*;

/// The bytes of the glyphs, in an opaque sheet of cells of 4x2 that is white where `rows` has `#`.
fn glyphs(rows: [&str; 2], mut options: Value) -> Result<Vec<u8>> {
    let pixels = rows.concat().into_bytes().into_iter().map(|it| [u8::from(it == b'#') * 255; 3]);
    options["cell"] = json!([4, 2]);
    let font = convert_one(&opaque_png(rows[0].len(), pixels), "Font", options)?;
    Ok(font.pixels[font.durations.len()..].into())
}

#[test]
fn bold_glyphs_are_not_inverted() {
    let file = include_bytes!("files/bold-digits.png");
    let font = convert_one(file, "Font", json!({ "cell": [8, 8] })).unwrap();
    let lit: Vec<_> = colors(file).into_iter().map(|it| u8::from(it == Some([255; 3]))).collect();
    let rows = test_pictures::pack_bits(&lit, 1);
    let glyph = |number| rows.iter().copied().skip(number).step_by(2);
    assert_eq!(font.pixels[2..], glyph(0).chain(glyph(1)).collect::<Vec<_>>());
}

#[test]
fn the_space_shows_the_paper() {
    let rows = ["########....", "###.####...."];
    assert_eq!(
        glyphs(rows, json!({ "characters": "AB " })).unwrap(),
        [0xF0, 0xE0, 0xF0, 0xF0, 0, 0]
    );
}

#[test]
fn dark_ink_on_light_paper_stays_ink() {
    assert_eq!(glyphs(["#.###..#", "###.####"], json!({})).unwrap(), [0x40, 0x10, 0x60, 0]);
}

#[test]
fn a_sheet_that_reads_either_way_must_name_its_paper() {
    let rows = ["###.", "###."];
    assert_refused(glyphs(rows, json!({})), "its background could be #ffffff or #000000");
    assert_eq!(glyphs(rows, json!({ "transparent": "#000000" })).unwrap(), [0xE0; 2]);
}

#[test]
fn a_colour_font_keeps_its_colours_and_masks_its_paper() {
    let sheet = opaque_png(8, [RED, GREEN, BLUE, BLUE, GREEN, BLUE, RED, RED]);
    let options = json!({ "cell": [2, 1], "characters": "♥ é", "colors4": ["#000000", "#ff0000", "#00ff00"] });
    let font = convert_one(&sheet, "ColorFont", options).unwrap();
    assert_eq!(font.durations, [3, 32, 0x82]);
    // Each glyph is a row of 2-bit pixels, and then a row of its mask.
    let glyphs = font.pixels.chunks(2).map(|it| [it[0] & it[1], it[1]]).collect::<Vec<_>>();
    assert_eq!(glyphs, [[0b0110_0000, 0xF0], [0, 0], [0b1000_0000, 0xC0]]);
    assert_refused(convert_one(&sheet, "ColorFont", json!({})), "`cell` must give");
}
