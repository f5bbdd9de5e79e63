//! Wrapped text, letter spacing, colour fonts and the mouse pointer, against plain renderings.

use move2vid_graphics::{Align, ColorFont, MousePointer, TextBox};
use move2vid_graphics::{Canvas, Font, PixelFormat, Point, Rect, Sprite, Surface, TextStyle};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::strategies::seeded;

/// Every character is a block of 4x2 pixels, and the space is empty.
fn blocks() -> Font {
    Font::from_bytes(&[0xF0, 0xF0, 0, 0], 4, 2, "? ".chars()).unwrap()
}

fn wrapped(columns: i32, text: &str) -> Vec<&str> {
    let font = blocks();
    TextBox::new(Rect::new(0, 0, 4 * columns, i32::MAX)).lines(&font, text).map(|it| it.1).collect()
}

/// Each row as text, with a dot for colour 0 and a digit for the others.
fn art(canvas: &Canvas) -> Vec<String> {
    let pixel = |x, y| b".123456789"[canvas.pixel(Point::new(x, y)).unwrap() as usize] as char;
    (0..canvas.height()).map(|y| (0..canvas.width()).map(|x| pixel(x, y)).collect()).collect()
}

fn from_art(rows: &[&str], format: PixelFormat) -> Surface {
    let mut surface = Surface::new(rows[0].len() as i32, rows.len() as i32, format).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, pixel) in (0..).zip(row.chars()) {
            surface.set_pixel(Point::new(x, y), pixel.to_digit(10).unwrap_or(0));
        }
    }
    surface
}

#[test]
fn lines_break_at_blanks_hyphens_and_line_ends() {
    assert_eq!(wrapped(7, "one two   three"), ["one two", "three"]);
    assert_eq!(wrapped(7, "a well-known -5"), ["a well-", "known", "-5"]);
    assert_eq!(wrapped(7, "one \r\n\r\n  two\n"), ["one", "", "  two"]);
    assert_eq!(wrapped(3, "a Überlänge"), ["a", "Übe", "rlä", "nge"]);
    assert_eq!(wrapped(4, "10\u{A0}kg"), ["10\u{A0}k", "g"]);
    assert_eq!(wrapped(9, "a\tb c"), ["a\tb", "c"]);
    assert_eq!(wrapped(-1, "ab c"), ["a", "b", "c"]);
    assert_eq!(wrapped(5, ""), [""; 0]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_line_takes_as_many_words_as_fit(words in vec("[a-z♥]{1,6}", 1..30), columns in 6..30) {
        let mut expected = vec![words[0].clone()];
        for word in &words[1..] {
            let longer = format!("{} {word}", expected.last().unwrap());
            match longer.chars().count() as i32 <= columns {
                true => *expected.last_mut().unwrap() = longer,
                false => expected.push(word.clone()),
            }
        }
        let text = words.join(" ");
        prop_assert_eq!(wrapped(columns, &text), expected);
    }
}

#[test]
fn text_goes_to_each_side_and_corner() {
    use Align::*;
    let font = blocks();
    let rows = [[TopLeft, Top, TopRight], [Left, Center, Right], [BottomLeft, Bottom, BottomRight]];
    for (aligns, top) in rows.into_iter().zip([2, 5, 8]) {
        for (align, lefts) in aligns.into_iter().zip([[1, 1], [2, 6], [3, 11]]) {
            let frame = TextBox::new(Rect::new(1, 2, 14, 11)).align(align).line_gap(1);
            let mut expected = Surface::new(16, 16, PixelFormat::INDEXED4).unwrap();
            let mut drawn = expected.clone();
            expected.fill_rect(Rect::new(lefts[0], top, 12, 2), 7);
            expected.fill_rect(Rect::new(lefts[1], top + 3, 4, 2), 7);
            assert_eq!(drawn.draw_text_in(frame, TextStyle::new(&font, 7), "abc d"), "");
            assert_eq!(art(&drawn), art(&expected), "{align:?}");
            assert_eq!(frame.measure(&font, "abc d"), Rect::new(lefts[0], top, 12, 5));
        }
    }
}

#[test]
fn a_box_that_is_too_small_clips_and_still_turns_the_page() {
    let (font, mut drawn) = (blocks(), Surface::new(5, 3, PixelFormat::INDEXED8).unwrap());
    assert_eq!(drawn.draw_text_in(Rect::new(1, 1, 3, 1), TextStyle::new(&font, 1), "ab"), "b");
    assert_eq!(art(&drawn), [".....", ".111.", "....."]);
    let huge = Rect::new(i32::MAX, i32::MIN, i32::MAX, i32::MAX);
    let huge = TextBox::new(huge).align(Align::BottomRight).line_gap(255);
    assert_eq!(drawn.draw_text_in(huge, TextStyle::new(&font, 1), "a\nb"), "");
}

#[test]
fn letter_spacing_widens_characters_or_trims_them() {
    let spaced = |pixels| {
        let font = Font::from_bytes(&[0b1011_0000], 4, 1, ['?']).unwrap();
        let (font, mut drawn) =
            (font.with_letter_spacing(pixels), from_art(&["............."], PixelFormat::INDEXED8));
        drawn.draw_text(Point::ORIGIN, TextStyle::new(&font, 1).on(2), "ab");
        art(&drawn).remove(0)
    };
    assert_eq!([2, -1, -9].map(spaced), ["121122121122.", "121121.......", "11..........."]);
}

#[test]
fn a_colour_font_draws_its_glyphs_with_every_kind_of_spacing() {
    for format in [PixelFormat::INDEXED2, PixelFormat::INDEXED8, PixelFormat::RGB565] {
        let sheet = from_art(&[".12.3...", ".21.33.."], format);
        let font = || ColorFont::from_sheet(&sheet, 0, 4, 2, "AB".chars()).unwrap();
        let drawn = |font: ColorFont, width| {
            let mut canvas = Surface::new(12, 2, format).unwrap();
            assert_eq!(
                canvas.draw_color_text(Point::ORIGIN, &font, "aB\rA"),
                Rect::new(0, 0, width, 2)
            );
            assert_eq!(font.measure("ABA\nA"), Rect::new(0, 0, width, 4));
            art(&canvas)
        };
        assert_eq!(drawn(font(), 12), [".12.3....12.", ".21.33...21."]);
        assert_eq!(drawn(font().proportional(1), 9), ["12.3..12....", "21.33.21...."]);
        assert_eq!(drawn(font().with_letter_spacing(-2), 6), [".13..12.....", ".233.21....."]);
        assert_eq!(
            drawn(font().with_widths(&[3, 2]).unwrap(), 8),
            [".123..12....", ".2133.21...."]
        );

        let mut canvas = Surface::new(5, 2, format).unwrap();
        let frame = TextBox::new(canvas.bounds()).align(Align::Right);
        assert_eq!(canvas.draw_color_text_in(frame, &font(), "A B"), "B");
        assert_eq!(art(&canvas), ["..12.", "..21."]);
    }
}

#[test]
fn the_pointer_leaves_no_trace_even_over_the_edges() {
    let scene = ["12121", "21212", "12121"];
    for format in [PixelFormat::INDEXED2, PixelFormat::INDEXED8, PixelFormat::RGB888] {
        let sprite = Sprite::new(&from_art(&["33.", ".33"], format), 0).unwrap();
        let mut pointer = MousePointer::new(sprite, Point::new(1, 1)).unwrap();
        let mut canvas = from_art(&scene, format);
        for (x, y) in (-2..8).flat_map(|x| (-2..6).map(move |y| (x, y))) {
            pointer.show(&mut canvas, Point::new(x, y));
            let mut expected = from_art(&scene, format);
            for (right, down) in [(-1, -1), (0, -1), (0, 0), (1, 0)] {
                expected.set_pixel(Point::new(x + right, y + down), 3);
            }
            assert_eq!(art(&canvas), art(&expected), "at {x}, {y}");
        }
        pointer.show(&mut canvas, Point::new(2, 1));
        pointer.hide(&mut canvas);
        assert_eq!(art(&canvas), scene);
    }
}
