//! Circles.
//!
//! A pixel belongs to a circle when its centre is less than `radius + ½` from the circle's:
//! `dx² + dy² ≤ radius² + radius`.

use core::ops::RangeInclusive;

use super::{Canvas, Color, Point, Rect};

impl Canvas {
    /// Draws a disc that is `2 * radius + 1` pixels across. A negative radius draws nothing.
    pub fn fill_circle(&mut self, center: Point, radius: i32, color: Color) {
        for row in CircleRows::new(center, radius, self.bounds()) {
            self.fill_mirrored(center, row.dy, -row.reach, row.reach, color);
        }
    }

    /// Draws the outermost pixels of that disc.
    pub fn draw_circle(&mut self, center: Point, radius: i32, color: Color) {
        for row in CircleRows::new(center, radius, self.bounds()) {
            let inner = row.reach.min(row.next_reach.saturating_add(1));
            self.fill_mirrored(center, row.dy, -row.reach, -inner, color);
            self.fill_mirrored(center, row.dy, inner, row.reach, color);
        }
    }

    /// Fills columns `left..=right` of the rows `dy` above and below, all counted from `center`.
    fn fill_mirrored(&mut self, center: Point, dy: i32, left: i32, right: i32, color: Color) {
        let left = center.x.saturating_add(left).max(0);
        let right = center.x.saturating_add(right).clamp(-1, self.width());
        for y in [center.y.saturating_sub(dy), center.y.saturating_add(dy)] {
            self.fill_span(Point::new(left, y), (right + 1).saturating_sub(left), color);
        }
    }
}

/// One row of the lower right quarter of a disc.
struct CircleRow {
    dy: i32,
    /// The greatest `dx` in the disc.
    reach: i32,
    /// The same for the row below; -1 if that is empty.
    next_reach: i32,
}

/// Walks the edge of a disc, but only where it can touch the canvas. That keeps the time in
/// proportion to the canvas, whatever the radius.
struct CircleRows {
    rows: RangeInclusive<i32>,
    /// Columns nearer the centre than this are off the canvas.
    nearest: i32,
    dx: i32,
    /// `radius² + radius - dx² - dy²`, which is not negative inside the disc.
    slack: i64,
}

impl CircleRows {
    fn new(center: Point, radius: i32, canvas: Rect) -> Self {
        let (nearest, farthest) = distances(center.x, canvas.width);
        let (first, last) = distances(center.y, canvas.height);
        // Starting just off the canvas draws the same pixels as starting at the true edge.
        let dx = (farthest + 1).min(radius.into()) as i32;
        let square = |value: i64| value * value;
        let mut walk = Self { rows: RangeInclusive::new(1, 0), nearest: 0, dx, slack: 0 };
        if nearest.max(first) <= radius.into() {
            walk.rows = first as i32..=last.min(radius.into()) as i32;
            walk.nearest = nearest as i32;
            walk.slack =
                square(radius.into()) + i64::from(radius) - square(dx.into()) - square(first);
            walk.step_inside();
        }
        walk
    }

    fn step_inside(&mut self) {
        while self.slack < 0 && self.dx >= self.nearest {
            self.slack += 2 * i64::from(self.dx) - 1;
            self.dx -= 1;
        }
    }
}

impl Iterator for CircleRows {
    type Item = CircleRow;

    fn next(&mut self) -> Option<CircleRow> {
        let dy = self.rows.next().filter(|_| self.dx >= self.nearest)?;
        let reach = self.dx;
        self.slack -= 2 * i64::from(dy) + 1;
        self.step_inside();
        Some(CircleRow { dy, reach, next_reach: self.dx })
    }
}

/// The least and greatest distance from `center` to a position in `0..size`.
fn distances(center: i32, size: i32) -> (i64, i64) {
    let (before, after) = (i64::from(center), i64::from(size) - 1 - i64::from(center));
    (-before.min(after).min(0), before.max(after))
}
