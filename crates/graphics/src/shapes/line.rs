//! Lines.
//!
//! A line has one pixel for each place along its longer axis: the one nearest to the true line. A
//! tie goes to the side of its lower end. Step `n` is thus `(n * rise + run / 2) / run` along the
//! shorter axis, and clipping solves that for the first and last step that can be seen.

use super::Brush;
use super::brush::StoreBrush;
use super::ramp::{divide, in_order, visible_run};
use crate::cpu::{self, HAS_FAST_PATHS, inline_by_cpu};
use crate::loops::drawing::{self, LineWalk};
use crate::loops::planar;
use crate::{Area, Canvas, Color, Point};

impl Canvas {
    /// Draws a line from `from` to `to`, including both ends. Swapping the ends gives the same
    /// pixels.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut surface = Surface::new(64, 48, PixelFormat::INDEXED8)?;
    /// surface.draw_line(Point::new(-1000, -500), Point::new(1000, 500), 9);
    /// assert_eq!(surface.pixel(Point::new(20, 10)), Some(9));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    #[inline(always)]
    pub fn draw_line(&mut self, from: Point, to: Point, color: Color) {
        self.line(&from, &to, color);
    }

    /// Draws a line from each point to the next. A single point gives one pixel.
    pub fn draw_polyline(&mut self, points: &[Point], color: Color) {
        let ends = points.iter().skip(usize::from(points.len() > 1));
        points.iter().zip(ends).for_each(|(from, to)| self.line(from, to, color));
    }

    /// Takes the ends by reference, which saves an 8086 from copying them.
    #[inline(never)]
    pub(super) fn line(&mut self, from: &Point, to: &Point, color: Color) {
        if HAS_FAST_PATHS {
            if !cpu::draw_whole_line(self, from, to, color) {
                self.clipped_line(from, to, color);
            }
            return;
        }
        let limits = &self.view.writable;
        if limits.pixel(*from).is_none() || limits.pixel(*to).is_none() {
            self.clipped_line(from, to, color);
            return;
        }
        let (mut x, mut y, mut leftwards) = (from.x as usize, from.y as usize, false);
        let (mut width, mut height) =
            ((to.x as usize).wrapping_sub(x) as isize, (to.y as usize).wrapping_sub(y) as isize);
        if width < 0 {
            (x, width, leftwards) = (to.x as usize, -width, true);
        }
        if height < 0 {
            (y, height, leftwards) = (to.y as usize, -height, !leftwards);
        }
        let area =
            Area { x: x as u16, y: y as u16, width: width as u16 + 1, height: height as u16 + 1 };
        let steep = height >= width;
        let (mut run, mut rise) = (width as usize, height as usize);
        if steep {
            (run, rise) = (rise, run);
        }
        let terms = [(run.wrapping_sub(1) / 2) as u32, rise as u32, run as u32];
        // SAFETY: the whole line leads from one corner of its box to the opposite one.
        unsafe { self.brush(area, color).walk(run + 1, terms, steep, leftwards) }
    }

    #[inline(never)]
    fn clipped_line(&mut self, from: &Point, to: &Point, color: Color) -> Option<()> {
        let (top, bottom) = in_order(from, to);
        let limits = &self.view.writable;
        let mut x = LineAxis::new(top.x, bottom.x, limits.x, limits.width)?;
        let mut y = LineAxis::new(top.y, bottom.y, limits.y, limits.height)?;
        let (steep, leftwards) = (y.length >= x.length, x.backwards);
        let (long, short) = if steep { (&mut y, &mut x) } else { (&mut x, &mut y) };
        let (run, rise) = (long.length, short.length);
        let mut remainder = run / 2;
        if rise != 0 {
            let last_step_at = |offset| divide(offset, run, (run - 1) / 2, rise).0;
            if short.first != 0 {
                long.first = long.first.max(last_step_at(short.first - 1) + 1);
            }
            if short.last != rise {
                long.last = long.last.min(last_step_at(short.last));
            }
            if long.first > long.last {
                return None;
            }
            if long.first != 0 {
                (short.first, remainder) = divide(long.first, rise, run / 2, run);
            }
            if long.last != run {
                short.last = divide(long.last, rise, run / 2, run).0;
            }
        }
        let count = long.count();
        let area = Area { x: x.least(), y: y.least(), width: x.count(), height: y.count() };
        let terms = [run.wrapping_sub(1 + remainder), rise, run];
        // SAFETY: the steps that can be seen lead from one corner of their box to the opposite one.
        unsafe { self.brush(area, color).walk(count.into(), terms, steep, leftwards) };
        Some(())
    }
}

impl Brush<'_> {
    /// Draws `count` pixels of a line. The terms are the slack, rise and run of a [`LineWalk`].
    ///
    /// # Safety
    /// The pixels must lead from one top corner of the box to the opposite corner.
    #[inline(always)]
    unsafe fn walk(&mut self, count: usize, terms: [u32; 3], steep: bool, leftwards: bool) {
        // SAFETY: the walk stays in the box, and is all of it if that is one pixel thick.
        unsafe {
            if self.area.width == 1 || self.area.height == 1 {
                return self.fill_box();
            }
            match (self.ink(), usize::try_from(terms[2])) {
                (Some(ink), Ok(run)) => {
                    let x = (usize::from(self.area.width) - 1) * usize::from(leftwards);
                    let (slack, rise) = (terms[0] as usize, terms[1] as usize);
                    drawing::draw_line(
                        ink,
                        &LineWalk { x, count, slack, rise, run, steep, leftwards },
                    );
                }
                _ => fill_runs(
                    &mut self.through_store(),
                    [terms[0], terms[1], terms[2]],
                    steep,
                    leftwards,
                ),
            }
        }
    }
}

/// A line as seen along one axis.
struct LineAxis {
    start: u16,
    length: u32,
    backwards: bool,
    /// The least and the greatest distance from the start that can be seen.
    first: u32,
    last: u32,
}

impl LineAxis {
    inline_by_cpu! {
        (i8086: inline(never))
        fn new(from: i32, to: i32, first: u16, room: u16) -> Option<Self> {
            let backwards = to < from;
            let (least, most) = if backwards { (to, from) } else { (from, to) };
            let (seen, count) = visible_run(least, most, first, room)?;
            let first = from.abs_diff(if backwards { seen + count - 1 } else { seen }.into());
            let (length, last) = (most.wrapping_sub(least) as u32, first + u32::from(count - 1));
            Some(Self { start: from as u16, length, backwards, first, last })
        }
    }

    fn least(&self) -> u16 {
        match self.backwards {
            true => self.start.wrapping_sub(self.last as u16),
            false => self.start.wrapping_add(self.first as u16),
        }
    }

    fn count(&self) -> u16 {
        (self.last - self.first) as u16 + 1
    }
}

/// Walks across the brush's box. Unless that is in bit planes, it fills each straight piece in one go.
#[inline(never)]
unsafe fn fill_runs(
    brush: &mut StoreBrush,
    [mut slack, rise, run]: [u32; 3],
    steep: bool,
    leftwards: bool,
) {
    let count = if steep { brush.area.height } else { brush.area.width };
    if let (Some(ink), Ok(run)) = (brush.planar_ink(), usize::try_from(run)) {
        let x = (usize::from(brush.area.width) - 1) * usize::from(leftwards);
        let (count, slack, rise) = (count.into(), slack as usize, rise as usize);
        let walk = LineWalk { x, count, slack, rise, run, steep, leftwards };
        // SAFETY: the walk leads from one corner of the box to the opposite one.
        return unsafe { planar::draw_line(&ink, &walk) };
    }
    let (mut start, mut across) = (0, 0);
    for end in 1..count + 1 {
        let diagonal;
        (slack, diagonal) = slack.overflowing_sub(rise);
        if diagonal || end == count {
            let (x, y, width, height) = match steep {
                true => (across, start, 1, end - start),
                false => (start, across, end - start, 1),
            };
            let x = if leftwards { brush.area.width - x - width } else { x };
            // SAFETY: the walk leads from one corner of the box to the opposite one, and this piece
            // of it is not empty.
            unsafe { brush.fill(x, y, width, height) };
            (slack, start, across) = (slack.wrapping_add(run), end, across + 1);
        }
    }
}
