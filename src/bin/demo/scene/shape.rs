//! Outlines kept as runs of pixels, which draw quickly without a masked blit.

use alloc::vec::Vec;

use move2vid::prelude::*;

/// For each row, the first column and the length of each run.
#[derive(Default)]
pub struct Shape {
    runs: Vec<[i16; 2]>,
    /// Where each row's runs end.
    ends: Vec<usize>,
}

impl Shape {
    /// Adds a row, from whether each of its pixels is inside.
    pub fn push_row(&mut self, pixels: impl Iterator<Item = bool>) {
        let mut start = None;
        for (inside, x) in pixels.chain([false]).zip(0..) {
            if inside {
                start = start.or(Some(x));
            } else if let Some(start) = start.take() {
                self.runs.push([start, x - start]);
            }
        }
        self.ends.push(self.runs.len());
    }

    pub fn rows(&self) -> i32 {
        self.ends.len() as i32
    }

    /// The first column and the length of each run of `row`.
    pub fn runs(&self, row: i32) -> &[[i16; 2]] {
        let row = row as usize;
        &self.runs[row.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[row]]
    }

    pub fn draw_row(&self, canvas: &mut Canvas, row: i32, to: Point, color: Color) {
        for &[x, length] in self.runs(row) {
            canvas.fill_span(Point::new(to.x + i32::from(x), to.y), length.into(), color);
        }
    }
}
