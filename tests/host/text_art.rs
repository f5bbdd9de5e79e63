//! Small shapes, pixel for pixel.

use move2vid::graphics::{Canvas, PixelFormat, Point, Rect, Surface};

#[track_caller]
fn assert_draws(draw: impl FnOnce(&mut Canvas), art: &str) {
    let rows: Vec<_> = art.split_whitespace().collect();
    let (width, height) = (rows[0].len() as i32, rows.len() as i32);
    let mut surface = Surface::new(width, height, PixelFormat::INDEXED8).unwrap();
    draw(&mut surface);
    let symbol = |index: &u8| if *index == 0 { '.' } else { '#' };
    let drawn = surface.pixels().unwrap().chunks(rows[0].len());
    let drawn: Vec<String> = drawn.map(|row| row.iter().map(symbol).collect()).collect();
    assert!(drawn == rows, "drew\n{}", drawn.join("\n"));
}

#[test]
fn discs() {
    let draw = |canvas: &mut Canvas| {
        for (x, radius) in [(0, 0), (3, 1), (8, 2), (15, 3)] {
            canvas.fill_circle(Point::new(x, 3), radius, 1);
        }
    };
    let art = "
        ..............###..
        .......###...#####.
        ..###.#####.#######
        #.###.#####.#######
        ..###.#####.#######
        .......###...#####.
        ..............###..";
    assert_draws(draw, art);
}

#[test]
fn rings() {
    let draw = |canvas: &mut Canvas| {
        for (x, radius) in [(0, 0), (3, 1), (8, 2), (15, 3)] {
            canvas.draw_circle(Point::new(x, 3), radius, 1);
        }
    };
    let art = "
        ..............###..
        .......###...#...#.
        ..###.#...#.#.....#
        #.#.#.#...#.#.....#
        ..###.#...#.#.....#
        .......###...#...#.
        ..............###..";
    assert_draws(draw, art);
}

#[test]
fn clipped_shapes_get_no_new_edges() {
    let draw = |canvas: &mut Canvas| {
        canvas.draw_circle(Point::ORIGIN, 3, 1);
        canvas.draw_rect(Rect::new(6, 1, 9, 9), 1);
    };
    let art = "
        ...#.....
        ...#..###
        ..#...#..
        ##....#..";
    assert_draws(draw, art);
}

#[test]
fn rectangles_and_spans() {
    let draw = |canvas: &mut Canvas| {
        canvas.draw_rect(Rect::new(0, 0, 4, 3), 1);
        canvas.fill_rect(Rect::new(5, 1, 3, 2), 1);
        canvas.draw_rect(Rect::new(9, 0, 1, 2), 1);
        canvas.draw_rect(Rect::new(9, 3, 0, 2), 1);
        canvas.fill_span(Point::new(-2, 4), 5, 1);
    };
    let art = "
        ####.....#
        #..#.###.#
        ####.###..
        ..........
        ###.......";
    assert_draws(draw, art);
}
