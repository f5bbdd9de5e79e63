//! Polygons with any number of corners, and no memory but a little stack.
//!
//! Most [convex](super::convex) ones are filled in a quicker way. For the others, a band of rows
//! has a bit for each pixel. Each edge flips the bit where it crosses a row, and the row is then
//! filled from every odd set bit to the next.

use super::Brush;
use super::ramp::{EdgeRamp, column, in_order, visible_box, visible_run};
use crate::cpu::{BitWord, HAS_FAST_PATHS};
use crate::{Area, Canvas, Color, Point, Surface};

/// Enough for one row of the widest canvas.
const BAND_WORDS: usize = Surface::MAX_SIDE as usize / WORD_BITS as usize;
const WORD_BITS: u16 = BitWord::BITS as u16;

impl Canvas {
    /// Draws the outline of the triangle with corners `a`, `b` and `c`, one pixel wide.
    pub fn draw_triangle(&mut self, a: Point, b: Point, c: Point, color: Color) {
        self.draw_polygon(&[a, b, c], color);
    }

    /// Fills the triangle with corners `a`, `b` and `c`, including its outline.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut surface = Surface::new(64, 48, PixelFormat::INDEXED8)?;
    /// surface.fill_triangle(Point::new(30, 0), Point::new(0, 40), Point::new(60, 40), 9);
    /// assert_eq!(surface.pixel(Point::new(60, 40)), Some(9));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    #[inline(always)]
    pub fn fill_triangle(&mut self, a: Point, b: Point, c: Point, color: Color) {
        self.fill_polygon(&[a, b, c], color);
    }

    /// Draws the outline of a polygon: a line from each corner to the next, and from the last to
    /// the first.
    pub fn draw_polygon(&mut self, corners: &[Point], color: Color) {
        edges(corners).for_each(|(from, to)| self.line(from, to, color));
    }

    /// Fills a polygon, including its outline. It may be concave and may cross itself: a pixel is
    /// inside if an odd number of edges lie to its left (the even-odd rule).
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let star = [(20, 0), (32, 38), (0, 14), (40, 14), (8, 38)].map(Point::from);
    /// let mut surface = Surface::new(64, 48, PixelFormat::INDEXED8)?;
    /// surface.fill_polygon(&star, 14);
    /// assert_eq!(surface.pixel(Point::new(20, 8)), Some(14));
    /// assert_eq!(surface.pixel(Point::new(20, 20)), Some(0));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    #[inline]
    pub fn fill_polygon(&mut self, corners: &[Point], color: Color) {
        if !self.fill_if_convex(corners, color) {
            self.fill_even_odd(corners, color);
        }
    }

    #[inline(never)]
    fn fill_even_odd(&mut self, corners: &[Point], color: Color) {
        let Some(area) = visible_box(corners, &self.view.writable) else { return };
        let mut brush = self.brush(area, color);
        let mut flips = [0; BAND_WORDS];
        let pitch = usize::from(area.width.div_ceil(WORD_BITS));
        let mut done = 0;
        while done < area.height {
            let height = (area.height - done).min((BAND_WORDS / pitch) as u16);
            let band = Area { y: area.y + done, height, ..area };
            edges(corners).for_each(|(from, to)| flip_crossings(&mut flips, &band, from, to));
            for row in flips.chunks_mut(pitch).take(height.into()) {
                // SAFETY: the row is in the box, and no bit beyond its width is set.
                unsafe { fill_between_flips(&mut brush, done, row) };
                done += 1;
            }
        }
        self.draw_polygon(corners, color);
    }
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (&Point, &Point)> {
    let mut previous = corners.last();
    corners.iter().map(move |corner| (previous.replace(corner).unwrap_or(corner), corner))
}

/// Flips the first pixel at or after the edge, in each of its rows but the lowest.
#[inline(never)]
fn flip_crossings(flips: &mut [BitWord], band: &Area, from: &Point, to: &Point) {
    let (top, bottom) = in_order(from, to);
    if top.y == bottom.y {
        return;
    }
    let Some((y, rows)) = visible_run(top.y, bottom.y - 1, band.y, band.height) else { return };
    let bias = if bottom.x < top.x { 0 } else { top.y.abs_diff(bottom.y) - 1 };
    let mut ramp = EdgeRamp::new(top, bottom, y.into(), bias);
    let pitch = usize::from(band.width.div_ceil(WORD_BITS));
    let mut row = usize::from(y - band.y) * pitch;
    for _ in 0..rows {
        let x = column(ramp.x, band.x.into(), band.width);
        if x < band.width {
            flips[row + usize::from(x / WORD_BITS)] ^= 1 << (x % WORD_BITS);
        }
        ramp.step_down();
        row += pitch;
    }
}

/// Fills row `y`, and clears its bits for the next band.
unsafe fn fill_between_flips(brush: &mut Brush, y: u16, flips: &mut [BitWord]) {
    let mut start = None;
    for (index, word) in flips.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
        let (mut bits, mut x) = (core::mem::take(word), index as u16 * WORD_BITS);
        while bits != 0 {
            if HAS_FAST_PATHS {
                let skipped = bits.trailing_zeros();
                (bits, x) = (bits >> skipped, x + skipped as u16);
            }
            if bits & 1 != 0 {
                match start.take() {
                    // SAFETY: row `y` is in the box, and `x` is a set bit, which lies within the
                    // box's width.
                    Some(left) => unsafe { brush.fill_rows(y, &[[left, x]], false) },
                    None => start = Some(x),
                }
            }
            (bits, x) = (bits >> 1, x + 1);
        }
    }
    if let Some(left) = start {
        // SAFETY: row `y` is in the box, and the extent ends at the box's edge.
        unsafe { brush.fill_rows(y, &[[left, brush.area.width]], false) }
    }
}
