//! The name, in slanted strokes through which a copper bar rolls.

use alloc::vec;

use move2vid::prelude::*;

use super::Cycled;
use super::ink::{self, Ink};
use super::shape::Shape;
use super::stage::{Stage, WIDTH};
use crate::colors::{COPPER, COPPER_COUNT};

/// The paths of the pen, as columns and rows of a grid.
const STROKES: [&[[u8; 2]]; 10] = [
    &[[0, 8], [0, 0], [1, 0], [5, 5], [9, 0], [10, 0], [10, 8]],
    &[[16, 0], [21, 0], [22, 1], [22, 7], [21, 8], [16, 8], [15, 7], [15, 1], [16, 0]],
    &[[27, 0], [27, 3], [31, 8], [35, 3], [35, 0]],
    &[[47, 0], [41, 0], [40, 1], [40, 7], [41, 8], [47, 8]],
    &[[40, 4], [45, 4]],
    &[[52, 0], [58, 0], [59, 1], [59, 3], [58, 4], [53, 4], [52, 5], [52, 8], [59, 8]],
    &[[64, 0], [64, 3], [68, 8], [72, 3], [72, 0]],
    &[[77, 0], [77, 8]],
    &[[82, 0], [87, 0], [89, 2], [89, 6], [87, 8], [82, 8]],
    &[[82, 0], [82, 8]],
];

// In units.
const GRID: i32 = 5;
const PEN: Point = Point::new(15, 11);
const SIZE: Point = Point::new(89 * GRID + PEN.x + SLANT, 8 * GRID + PEN.y);
const SLANT: i32 = 14;
const TOP: i32 = 40;

pub struct Logo {
    shape: Shape,
    corner: Point,
}

impl Logo {
    /// Also paints its sides, which never change, on `sky`.
    #[inline(never)]
    pub fn new(stage: Stage, sky: &mut Canvas, ink: &Ink) -> Self {
        let corner = Point::new(stage.x(WIDTH - SIZE.x) / 2, stage.y(TOP));
        let shape = trace(stage);
        let thickness = stage.y(8);
        for back in (1..=thickness).rev() {
            let color = ink.solid(ink::sky(if back == thickness {
                0
            } else {
                1900 - back * 1000 / thickness
            }));
            for row in 0..shape.rows() {
                let x = corner.x + stage.x(stage.fine_y(back)) / 40;
                shape.draw_row(sky, row, Point::new(x, corner.y + row + back), color);
            }
        }
        Self { shape, corner }
    }

    pub fn draw(&self, canvas: &mut Canvas, colors: &Cycled) {
        let rows = self.shape.rows();
        for row in 0..rows {
            let color =
                colors[usize::from(COPPER) + (row * i32::from(COPPER_COUNT) / rows) as usize];
            self.shape.draw_row(canvas, row, Point::new(self.corner.x, self.corner.y + row), color);
        }
    }
}

fn trace(stage: Stage) -> Shape {
    let mut shape = Shape::default();
    let mut inside = vec![false; stage.x(SIZE.x) as usize + 2];
    for row in 0..stage.y(SIZE.y) {
        inside.fill(false);
        let y = (stage.fine_y(row) + stage.fine_y(row + 1)) / 2;
        let slant = SLANT * (SIZE.y * 16 - y) / SIZE.y;
        for line in STROKES.iter().flat_map(|stroke| stroke.windows(2)) {
            let fine =
                |[x, y]: [u8; 2]| Point::new(i32::from(x) * GRID * 16, i32::from(y) * GRID * 16);
            if let Some((left, right)) = sweep(fine(line[0]), fine(line[1]), y) {
                let column = |fine: i32| ((stage.x(fine + slant) + 8) / 16) as usize;
                inside[column(left)..column(right + PEN.x * 16)].fill(true);
            }
        }
        shape.push_row(inside.iter().copied());
    }
    shape
}

/// Between which columns the pen's corner goes while the pen touches row `y`.
fn sweep(from: Point, to: Point, y: i32) -> Option<(i32, i32)> {
    let first = (y - PEN.y * 16).max(from.y.min(to.y));
    let last = y.min(from.y.max(to.y));
    let x_at = |y: i32| ((to.x - from.x) * (y - from.y)).checked_div(to.y - from.y);
    let (a, b) = (x_at(first).unwrap_or(0), x_at(last).unwrap_or(to.x - from.x));
    (first <= last).then_some((from.x + a.min(b), from.x + a.max(b)))
}
