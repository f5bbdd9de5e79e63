//! Fonts and text against a layout a pixel at a time.

use std::collections::HashMap;
use std::fmt::Write;

use move2vid_graphics::FontError;
use move2vid_graphics::{Canvas, Color, Font, PixelFormat, Point, Rect, Surface, TextStyle};
use move2vid_graphics::{draw_text, measure_text};
use move2vid_text::code_page;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::Model;
use crate::strategies::{direct_formats, point, seeded};
use crate::viewed::viewed;

const CHARACTERS: [char; 6] = ['A', 'b', ' ', '♥', '╬', '?'];

#[derive(Clone, Debug)]
enum Spacing {
    Fixed,
    Trimmed(u8),
    Given(Vec<u8>),
}

/// Random glyphs side by side, with some columns left empty.
#[derive(Clone, Debug)]
struct Design {
    sheet: Model,
    width: i32,
    spacing: Spacing,
}

fn design() -> impl Strategy<Value = Design> {
    let spacing = prop_oneof![
        Just(Spacing::Fixed),
        (0..3u8).prop_map(Spacing::Trimmed),
        vec(0..22u8, CHARACTERS.len()).prop_map(Spacing::Given),
    ];
    let width = prop_oneof![Just(8), 1..20];
    (width, 1..12, any::<u32>(), spacing).prop_map(|(width, height, seed, spacing)| {
        let mut sheet = Model::random(width * 6, height, PixelFormat::INDEXED1, seed);
        sheet.paint(|x, _| (seed >> (x % 29) & 1 == 0).then_some(0));
        Design { sheet, width, spacing }
    })
}

impl Design {
    fn is_ink(&self, glyph: usize, x: i64, y: i64) -> bool {
        x < self.width.into()
            && self.sheet.get(glyph as i64 * i64::from(self.width) + x, y) == Some(1)
    }

    /// Through a font file whose spare bits are set, or through a sheet of two rows.
    fn font(&self, sheet_format: Option<PixelFormat>) -> Font {
        let (width, height) = (i64::from(self.width), i64::from(self.sheet.height));
        let font = if let Some(format) = sheet_format {
            let mut sheet = Model::random(self.width * 4, self.sheet.height * 2, format, 0);
            sheet.paint(|x, y| {
                let glyph = (y / height * 4 + x / width) as usize;
                Some(if self.is_ink(glyph, x % width, y % height) { 0x7FFE } else { 0x7FFF })
            });
            Font::from_sheet(&sheet.surface(), 0x7FFF, self.width, self.sheet.height, CHARACTERS)
        } else {
            let rows = (0..6).flat_map(|glyph| (0..height).map(move |y| (glyph, y)));
            let bytes = rows.flat_map(|(glyph, y)| {
                let bit = |x| u8::from(x >= width || self.is_ink(glyph, x, y));
                test_pictures::pack_bits(&(0..(width + 7) / 8 * 8).map(bit).collect::<Vec<_>>(), 1)
            });
            Font::from_bytes(&bytes.collect::<Vec<_>>(), self.width, self.sheet.height, CHARACTERS)
        };
        match &self.spacing {
            Spacing::Fixed => font.unwrap(),
            Spacing::Trimmed(gap) => font.unwrap().proportional(*gap),
            Spacing::Given(widths) => font.unwrap().with_widths(widths).unwrap(),
        }
    }

    /// The columns of its cell that a glyph shows.
    fn columns(&self, glyph: usize) -> std::ops::Range<i64> {
        let is_inked = |x: &i64| (0..12).any(|y| self.is_ink(glyph, *x, y));
        let inked: Vec<_> = (0..20).filter(is_inked).collect();
        match (&self.spacing, inked.first().zip(inked.last())) {
            (Spacing::Fixed, _) => 0..self.width.into(),
            (Spacing::Given(widths), _) => 0..widths[glyph].into(),
            (Spacing::Trimmed(gap), Some((first, last))) => *first..last + 1 + i64::from(*gap),
            (Spacing::Trimmed(_), None) => 0..(i64::from(self.width) + 1) / 2,
        }
    }

    /// Whether each pixel of the characters' cells is ink.
    fn lay_out(&self, text: &str) -> HashMap<(i64, i64), bool> {
        let (mut cells, height) = (HashMap::new(), i64::from(self.sheet.height));
        for (row, line) in (0..).zip(text.replace('\r', "").split('\n')) {
            let mut columns: Vec<Option<(usize, i64)>> = Vec::new();
            for character in line.chars() {
                if character == '\t' {
                    let stop = (8 * self.columns(2).count()).max(1);
                    columns.resize((columns.len() + 1).next_multiple_of(stop), None);
                    continue;
                }
                let shown = if matches!(character, 'a' | 'Ä' | 'á') { 'A' } else { character };
                let glyph = CHARACTERS.iter().position(|found| *found == shown).unwrap_or(5);
                columns.extend(self.columns(glyph).map(|x| Some((glyph, x))));
            }
            for (x, column) in (0..).zip(columns) {
                let is_ink = |y| column.is_some_and(|(glyph, x)| self.is_ink(glyph, x, y));
                cells.extend((0..height).map(|y| ((x, row * height + y), is_ink(y))));
            }
        }
        cells
    }
}

fn text() -> impl Strategy<Value = String> {
    let characters: Vec<_> = "AAAAbbbb  ♥♥╬╬?aÄáB€😀\n\t\r".chars().collect();
    vec(select(characters), 0..40).prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn text_is_drawn_and_measured_as_the_model_lays_it_out(
        view in viewed(),
        design in design(),
        sheet_format in proptest::option::of(select([direct_formats(), vec![PixelFormat::INDEXED2]].concat())),
        pieces in [text(), text()],
        at in prop_oneof![point(), (-60..9, -12..9).prop_map(Point::from)],
        (color, background) in any::<(Color, Option<Color>)>(),
    ) {
        let (font, text) = (design.font(sheet_format), pieces.concat());
        let (style, cells) = (TextStyle { font: &font, color, background }, design.lay_out(&text));
        let size = font.measure(&text);
        prop_assert_eq!(i64::from(size.width), cells.keys().map(|(x, _)| x + 1).max().unwrap_or(0));
        let expected = |x, y| {
            let is_ink = cells.get(&(x - i64::from(at.x), y - i64::from(at.y)))?;
            if *is_ink { Some(color) } else { background }
        };
        let taken = size.translated(at);
        view.check(|canvas| assert_eq!(canvas.draw_text(at, style, &text), taken), expected);
        let [first, second] = &pieces;
        let in_pieces = |canvas: &mut Canvas| {
            assert_eq!(draw_text!(canvas, at, style, "{}{}", first, second), taken);
        };
        view.check(in_pieces, expected);
    }
}

/// Each glyph is one row: the bits of its own code.
fn barcodes() -> Font {
    Font::from_bytes(&Vec::from_iter(0..=255), 8, 1, code_page::glyphs()).unwrap()
}

fn shown(draw: impl FnOnce(&mut Canvas) -> Rect) -> Vec<u8> {
    let mut surface = Surface::new(2048, 1, PixelFormat::INDEXED1).unwrap();
    let width = draw(&mut surface).width;
    surface.pixels().unwrap()[..width as usize / 8].to_vec()
}

#[test]
fn strings_map_to_code_page_437() {
    let font = barcodes();
    let codes = |text: &str| {
        shown(|canvas| canvas.draw_text(Point::ORIGIN, TextStyle::new(&font, 1), text))
    };
    assert_eq!(
        codes("☺○◙♪►§▼⌂Çü░╬█ßβ²\u{A0}"),
        b"\x01\x09\x0A\x0D\x10\x15\x1F\x7F\x80\x81\xB0\xCE\xDB\xE1\xE1\xFD\xFF"
    );
    assert_eq!(codes("\u{FEFF}“it’s”\u{3}€\r\n"), b"\"it's\"\x03?");
    assert_eq!(codes(&String::from_iter(code_page::glyphs())), Vec::from_iter(0..=255));
}

#[test]
fn a_font_of_ascii_has_stand_ins() {
    let font = Font::from_bytes(&Vec::from_iter(b'!'..=b'~'), 8, 1, '!'..='~').unwrap();
    let text = "Señor Müller ╔═╗║┌─│█ «½» ☺";
    let codes = shown(|canvas| canvas.draw_text(Point::ORIGIN, TextStyle::new(&font, 1), text));
    assert_eq!(String::from_utf8(codes).unwrap().replace('\0', " "), "Senor Muller +=+|+-|# <?> ?");
}

#[test]
fn ufmt_and_core_fmt_both_draw_formatted_text() {
    let font = barcodes();
    let (at, style) = (Point::ORIGIN, TextStyle::new(&font, 1));
    let by_ufmt = |canvas: &mut Canvas| {
        draw_text!(
            canvas.clipped(canvas.bounds()),
            at,
            style,
            "{} {:x} {}",
            -12,
            255u8,
            move2vid_text::fmt!("{:.1}", 0.25)
        )
    };
    assert_eq!(shown(by_ufmt), b"-12 ff 0.2");
    let by_core = |canvas: &mut Canvas| {
        let mut writer = canvas.text_writer(at, style);
        write!(writer, "{:>4}|{:?}", 7, Some(1.5)).unwrap();
        writer.bounds()
    };
    assert_eq!(shown(by_core), b"   7|Some(1.5)");
    assert_eq!(measure_text!(font, "{}\n{}", 12345, 6), Rect::new(0, 0, 40, 2));
    let heights = ["", "a", "a\n", "\n", "a\n\n", "a\r\nb"].map(|text| font.measure(text).height);
    assert_eq!(heights, [0, 1, 1, 1, 2, 2]);
}

#[test]
fn bad_fonts_are_refused() {
    let refusal = |bytes: usize, width, height, characters: &str| {
        Font::from_bytes(&vec![0; bytes], width, height, characters.chars()).err()
    };
    for (width, height) in [(0, 8), (8, -1), (129, 8), (8, i32::MAX)] {
        assert_eq!(refusal(8, width, height, "A"), Some(FontError::BadSize));
    }
    assert_eq!(refusal(2048, 128, 128, "A"), None);
    assert_eq!(refusal(0, 8, 8, ""), Some(FontError::BadCount));
    assert_eq!(refusal(257, 8, 1, &"A".repeat(257)), Some(FontError::BadCount));
    assert_eq!(refusal(8, 8, 8, "€"), Some(FontError::UnknownCharacter('€')));
    assert_eq!(refusal(33, 9, 8, "AB"), Some(FontError::WrongLength { needed: 32 }));
    let widths = barcodes().with_widths(&[8]).unwrap_err();
    assert_eq!(widths.to_string(), "wrong number of widths: the font needs 256");
    let sheet = Surface::new(23, 8, PixelFormat::INDEXED8).unwrap();
    assert_eq!(Font::from_sheet(&sheet, 0, 8, 8, 'A'..='C').err(), Some(FontError::SheetTooSmall));
    let said = FontError::UnknownCharacter('€').to_string();
    assert_eq!(said, "code page 437 has no character U+20AC");
}
