//! Fitting the scene to a mode.

use move2vid::prelude::*;

use super::math::sine;
use crate::caption;

/// The scene is laid out in square units, of which the 4:3 screen has this many in any mode.
pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 480;
pub const HORIZON: i32 = 296;
pub const SUN: Point = Point::new(372, 196);

/// The greatest sideways shift of a ripple, in units.
const SWELL: i32 = 12;

/// All in pixels.
#[derive(Clone, Copy)]
pub struct Stage {
    pub width: i32,
    pub height: i32,
    /// The lake's first row.
    pub horizon: i32,
    /// The caption's first row.
    pub bottom: i32,
}

impl Stage {
    #[inline(never)]
    pub fn new(width: i32, height: i32) -> Self {
        let bottom = height - caption::height(width, height);
        Self { width, height, horizon: HORIZON * height / HEIGHT, bottom }
    }

    /// The columns in so many units.
    #[inline(never)]
    pub fn x(self, units: i32) -> i32 {
        units * self.width / WIDTH
    }

    /// The rows in so many units.
    #[inline(never)]
    pub fn y(self, units: i32) -> i32 {
        units * self.height / HEIGHT
    }

    /// Sixteenths of a unit in so many columns.
    #[inline(never)]
    pub fn fine_x(self, columns: i32) -> i32 {
        columns * (WIDTH * 16) / self.width
    }

    /// Sixteenths of a unit in so many rows.
    #[inline(never)]
    pub fn fine_y(self, rows: i32) -> i32 {
        rows * (HEIGHT * 16) / self.height
    }

    pub fn lake_rows(self) -> i32 {
        self.bottom - self.horizon
    }

    /// Columns beyond each side of the screen that a ripple can bring into view.
    pub fn margin(self) -> i32 {
        self.x(SWELL) + 1
    }

    /// How many rows above the horizon the lake's row `depth` mirrors.
    pub fn mirrored(self, depth: i32) -> i32 {
        depth * 5 / 4
    }

    /// How far the waves shift the lake's row `depth`. Near ones are longer and higher.
    pub fn ripple(self, depth: i32, now: i32) -> Point {
        let near = depth * 256 / self.lake_rows();
        let phase = 2_600_000 / (near + 110);
        let wave = 2 * sine(phase + now * 3 / 4) + sine(phase * 7 / 3 - now / 2);
        let size = near + 24;
        let lift = sine(phase + now * 3 / 4 + 256);
        Point::new(self.x(wave * size * SWELL / 840) / 256, self.y(lift * size / 48) / 256)
    }
}
