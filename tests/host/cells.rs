//! Drawing on a grid of text cells.

use move2vid::graphics::{Align, TextBox};
use move2vid::prelude::*;
use move2vid::sys::code_page;
use move2vid::video::{Attribute, CellGrid, TextCell};

const INK: Attribute = Attribute(0x1E);

fn dotted(columns: u8, rows: u8) -> CellGrid {
    let mut grid = CellGrid::new(columns, rows).unwrap();
    grid.cells_mut().fill(TextCell::new('.', Attribute::PLAIN));
    grid
}

fn rows(grid: &CellGrid) -> Vec<String> {
    let glyphs: Vec<_> = code_page::glyphs().collect();
    let text = |row: &[TextCell]| row.iter().map(|cell| glyphs[usize::from(cell.glyph)]).collect();
    grid.cells().chunks(grid.width() as usize).map(text).collect()
}

#[test]
fn text_is_clipped_at_every_edge() {
    let mut grid = dotted(10, 3);
    let taken = grid.draw_text(Point::new(-2, -1), INK, "hidden\nab♥€\r\n\tlong word\nx\nbelow");
    assert_eq!(rows(&grid), ["♥?........", "      long", ".........."]);
    assert_eq!(taken, Rect::new(-2, -1, 17, 5));
    assert_eq!(draw_text!(grid, Point::new(7, 2), INK, "{}{}", 12, "345"), Rect::new(7, 2, 5, 1));
    assert_eq!(rows(&grid)[2], ".......123");
    let before = rows(&grid);
    for far in [i32::MIN, -70_000, 256, i32::MAX] {
        grid.draw_text(Point::new(far, 0), INK, "a\nb");
        grid.draw_frame(Rect::new(0, far, 5, 5), INK);
        grid.blit(&dotted(2, 2), Point::new(far, far));
        grid.set(Point::new(far, 1), TextCell::BLANK);
    }
    assert_eq!(rows(&grid), before);
}

#[test]
fn a_window_is_framed_filled_and_taken_away_again() {
    let (mut grid, mut under) = (dotted(11, 5), CellGrid::new(9, 4).unwrap());
    let window = Rect::new(1, 1, 9, 4);
    grid.set(Point::new(3, 2), TextCell::new('@', INK));
    let before = grid.clone();
    under.blit(&grid, Point::new(-1, -1));
    grid.draw_frame(window, INK);
    let inside = TextBox::new(window.inflated(-1)).align(Align::Right);
    assert_eq!(grid.draw_text_in(inside, INK, "Open the door now"), "door now");
    assert_eq!(rows(&grid)[1..], [".┌───────┐.", ".│   Open│.", ".│    the│.", ".└───────┘."]);
    grid.blit(&under, window.top_left());
    assert_eq!(grid.cells(), before.cells());
}

#[test]
fn a_frame_over_the_edges_loses_only_the_sides_that_are_outside() {
    let mut grid = dotted(5, 3);
    grid.draw_frame(Rect::new(-1, -1, 3, 3), INK);
    grid.draw_frame(Rect::new(3, 1, 9, 9), INK);
    assert_eq!(rows(&grid), [" │...", "─┘.┌─", "...│ "]);
}

#[test]
fn scrolling_moves_only_its_rectangle() {
    let mut grid = dotted(3, 3);
    grid.draw_text(Point::ORIGIN, INK, "abc\ndef\nghi");
    grid.scroll_up(Rect::new(1, -4, 9, 9), TextCell::BLANK);
    assert_eq!(rows(&grid), ["aef", "dhi", "g  "]);
}
