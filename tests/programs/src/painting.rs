//! A picture that takes every entry of a video driver. DRVTEST draws it, and the tests have their
//! own idea of each step.
#![allow(missing_docs, reason = "the names are those of `Painter`'s methods")]

use move2vid::drivers::Mix;
use move2vid::graphics::{Point, Rect};

#[derive(Clone, Copy)]
pub enum Step {
    /// Counted back from the card's last.
    Page(u16),
    Mix(Mix),
    Clear(u8),
    ClearBlock(Rect, u8),
    CopyPage(u16),
    CopyBlock(u16, Rect, Point),
    Polygon(&'static [Point], u8),
    Patterned(&'static [Point], u16, u8, u8),
    Line(Point, Point, u8),
    Clip(Rect),
    ClippedLine(Point, Point, u8),
    Dot(Point, u8),
    Text(Point, &'static str, u8, bool),
    Cursor(Point, u8, u8),
    EraseCursor(u8),
}

const fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// It ends on the last page. What crosses the screen's edge does so at 45 degrees.
pub static STEPS: &[Step] = &[
    Step::Page(1),
    Step::Clear(2),
    Step::Polygon(&[at(30, 10), at(5, 60), at(41, 93), at(90, 71), at(77, 22)], 45),
    Step::Page(0),
    Step::Clear(1),
    Step::CopyPage(1),
    Step::ClearBlock(Rect::new(107, 5, 30, 21), 7),
    Step::Polygon(&[at(150, 30), at(203, 30), at(190, 80), at(161, 80)], 99),
    Step::Polygon(&[at(-30, 150), at(10, 110), at(50, 150), at(10, 190)], 201),
    Step::Polygon(&[at(210, 5), at(250, 5), at(230, 5)], 9),
    Step::Patterned(&[at(220, 20), at(215, 75), at(300, 60)], 0x3C, 0xFF, 0),
    Step::Patterned(&[at(220, 90), at(301, 95), at(270, 140)], 0x153, 0x33, 0xFF),
    Step::Mix(Mix::Xor),
    Step::Polygon(&[at(60, 40), at(70, 120), at(181, 55)], 0x33),
    Step::Line(at(3, 3), at(310, 101), 0xFF),
    Step::Mix(Mix::And),
    Step::Polygon(&[at(10, 50), at(33, 70), at(58, 45)], 0x0C),
    Step::Mix(Mix::Or),
    Step::Polygon(&[at(171, 60), at(140, 99), at(215, 110)], 0x81),
    Step::Mix(Mix::Put),
    Step::Line(at(100, 190), at(93, 125), 15),
    Step::Line(at(131, 195), at(60, 195), 13),
    Step::Line(at(260, -20), at(300, 20), 11),
    Step::Clip(Rect::new(110, 130, 50, 40)),
    Step::ClippedLine(at(-40, 100), at(400, 199), 5),
    Step::ClippedLine(at(0, 140), at(319, 140), 3),
    Step::Dot(at(319, 199), 15),
    Step::Dot(at(-1, 5), 15),
    Step::Text(at(170, 150), "Rg", 15, false),
    Step::Text(at(230, 150), "Rg", 17, true),
    Step::Cursor(at(75, 68), 14, 1),
    Step::Cursor(at(203, 171), 15, 2),
    Step::EraseCursor(1),
    Step::CopyBlock(1, Rect::new(8, 40, 48, 30), at(256, 160)),
    Step::CopyBlock(0, Rect::new(144, 25, 128, 30), at(152, 28)),
];

/// The pixel that DRVTEST puts in the buffer: long runs, short ones and single pixels.
pub fn pattern(x: u16, y: u16) -> u8 {
    (if x < 24 { x / (y % 3 + 1) } else { (x + y) / 37 + y / 5 * 3 }) as u8
}

/// The levels of DRVTEST's palette.
pub fn levels(index: u8) -> [u8; 3] {
    [index.wrapping_mul(13) % 64, index / 4, index.wrapping_mul(23) % 64]
}
