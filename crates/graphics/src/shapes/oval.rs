//! Circles and ellipses.
//!
//! A pixel belongs to one when its centre is inside the true curve with radii that are ½ longer.
//! For a circle, that is `dx² + dy² ≤ radius² + radius`.
//!
//! A centre outside the visible box is moved onto its edge, and the distances that this hides are
//! taken off. The rows are then mirrored round it in 16 bits, whatever the shape's true size.

use super::Brush;
use super::ramp::visible_run;
use crate::cpu::{HAS_FAST_PATHS, inline_by_cpu, keep_jump};
use crate::loops::drawing::{self, Extent};
use crate::{Area, Canvas, Color, Point, Rect};

/// How many rows are worked out before they are filled.
const BATCH_ROWS: usize = 48;
/// Up to this radius, the terms of a [`OvalWalk`] fit 32 bits.
const LONGEST_WALK: u32 = 511;

/// Whether the pixel at these distances from the centre, neither beyond its radius, is inside.
type Contains = fn(&[u32; 2], radii: &[u32; 2]) -> bool;

impl Canvas {
    /// Fills a circle that is `2 * radius + 1` pixels across. A negative radius draws nothing.
    pub fn fill_circle(&mut self, center: Point, radius: i32, color: Color) {
        self.oval::<true>(center, [radius; 2], color, in_circle);
    }

    /// Draws the outline of a circle that is `2 * radius + 1` pixels across. A negative radius
    /// draws nothing.
    pub fn draw_circle(&mut self, center: Point, radius: i32, color: Color) {
        self.oval::<false>(center, [radius; 2], color, in_circle);
    }

    /// Fills an ellipse that is `2 * radius_x + 1` pixels wide and `2 * radius_y + 1` high. A
    /// negative radius draws nothing.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut surface = Surface::new(64, 48, PixelFormat::INDEXED8)?;
    /// surface.fill_ellipse(Point::new(32, 24), 30, 10, 9);
    /// assert_eq!(surface.pixel(Point::new(2, 24)), Some(9));
    /// assert_eq!(surface.pixel(Point::new(32, 13)), Some(0));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    pub fn fill_ellipse(&mut self, center: Point, radius_x: i32, radius_y: i32, color: Color) {
        self.oval::<true>(center, [radius_x, radius_y], color, in_ellipse);
    }

    /// Draws the outline of an ellipse that is `2 * radius_x + 1` pixels wide and `2 * radius_y +
    /// 1` high. A negative radius draws nothing.
    pub fn draw_ellipse(&mut self, center: Point, radius_x: i32, radius_y: i32, color: Color) {
        self.oval::<false>(center, [radius_x, radius_y], color, in_ellipse);
    }

    /// Draws a shape that is wholly visible in one loop, and any other in batches of rows.
    #[inline(always)]
    fn oval<const FILLED: bool>(
        &mut self,
        center: Point,
        radii: [i32; 2],
        color: Color,
        contains: Contains,
    ) {
        if HAS_FAST_PATHS && (radii[0] | radii[1]) as u32 <= LONGEST_WALK {
            // A corner that wraps round is off every canvas, as the true one is.
            let (x, y) = (center.x.wrapping_sub(radii[0]), center.y.wrapping_sub(radii[1]));
            let rect = Rect::new(x, y, 2 * radii[0] + 1, 2 * radii[1] + 1);
            if let Some(ink) = self.whole_brush(rect, color).as_ref().and_then(Brush::ink) {
                let [a, b] = [radii[0] as u16, radii[1] as u16];
                let mut walk = OvalWalk::new(a, b, 0);
                // SAFETY: the walk's reach falls from the box's edge, and is 0 after its last row.
                return unsafe { drawing::mirror::<FILLED>(ink, [a, b], move || walk.next()) };
            }
        }
        self.clipped_oval(center, radii, color, contains, if FILLED { fill } else { outline });
    }

    #[inline(never)]
    fn clipped_oval(
        &mut self,
        center: Point,
        radii: [i32; 2],
        color: Color,
        contains: Contains,
        draw: fn(&mut Brush, &mut Oval),
    ) {
        let limits = &self.view.writable;
        let Some(x) = VisibleSpan::new(center.x, radii[0], limits.x, limits.width) else { return };
        let Some(y) = VisibleSpan::new(center.y, radii[1], limits.y, limits.height) else { return };
        let (radii, hidden) = ([radii[0] as u32, radii[1] as u32], [x.hidden, y.hidden]);
        let edge = if radii[0] | radii[1] <= LONGEST_WALK {
            let mut walk = OvalWalk::new(radii[0] as u16, radii[1] as u16, x.hidden as u16);
            (0..y.hidden as u16).for_each(|_| _ = walk.next());
            OvalEdge::Walk(walk)
        } else {
            OvalEdge::Search(Search { radii, corner: hidden, reach: x.length + 1, contains })
        };
        let area = Area { x: x.first, y: y.first, width: x.length, height: y.length };
        draw(&mut self.brush(area, color), &mut Oval { x: x.center, y: y.center, edge });
    }
}

fn in_circle(&[dx, dy]: &[u32; 2], &[radius, _]: &[u32; 2]) -> bool {
    // Both sides are less dy².
    let room = u64::from(radius - dy) * u64::from(radius + dy) + u64::from(radius);
    u64::from(dx) * u64::from(dx) <= room
}

fn in_ellipse(&[dx, dy]: &[u32; 2], radii: &[u32; 2]) -> bool {
    #[inline(never)]
    fn squared_product(a: u32, b: u32) -> u128 {
        u128::from(u64::from(a) * u64::from(b)).pow(2)
    }
    let (width, height) = (2 * radii[0] + 1, 2 * radii[1] + 1);
    squared_product(2 * dx, height)
        < squared_product(width, height) - squared_product(2 * dy, width)
}

/// What can be seen of a shape along one axis.
struct VisibleSpan {
    first: u16,
    length: u16,
    /// The place nearest to the centre, counted from `first`.
    center: u16,
    /// How far that is from the true centre.
    hidden: u32,
}

impl VisibleSpan {
    inline_by_cpu! {
        (i386: inline(always), i8086: inline(never))
        fn new(center: i32, radius: i32, first: u16, room: u16) -> Option<Self> {
            if radius < 0 {
                return None;
            }
            // An end that would overflow is off every canvas either way.
            let least = center.max(0) - radius;
            let most = center.min(i32::MAX - radius) + radius;
            let (first, length) = visible_run(least, most, first, room)?;
            let nearest = center.max(first.into()).min((first + length - 1).into());
            Some(Self {
                first,
                length,
                center: nearest as u16 - first,
                hidden: center.abs_diff(nearest),
            })
        }
    }
}

/// A shape whose centre is in the brush's box.
struct Oval {
    x: u16,
    y: u16,
    edge: OvalEdge,
}

enum OvalEdge {
    Walk(OvalWalk),
    Search(Search),
}

impl Oval {
    inline_by_cpu! {
        (i386: inline(always), i8086: inline(never))
        /// The next row's reach: how many pixels it has from the centre's column to the right.
        fn next(&mut self) -> u16 {
            match &mut self.edge {
                OvalEdge::Walk(walk) => walk.next(),
                OvalEdge::Search(search) => search.next(),
            }
        }
    }

    /// How many rows there are from the centre's to the further edge of the box.
    fn rows(&self, brush: &Brush) -> u16 {
        (brush.area.height - self.y).max(self.y + 1)
    }

    /// Fills the rows from `done` below the centre down, and those from `done` above it up.
    ///
    /// # Safety
    /// The extents must be within the box's width.
    unsafe fn mirror(&self, brush: &mut Brush, done: u16, extents: &[Extent]) {
        let part = |rows: u16| &extents[..extents.len().min(rows.saturating_sub(done).into())];
        let (below, above) = (part(brush.area.height - self.y), part(self.y + 1));
        let top = (self.y + 1).wrapping_sub(done + above.len() as u16);
        // SAFETY: the extents are within the box's width, and `part` cuts the rows to its height.
        unsafe {
            brush.fill_rows(self.y + done, below, false);
            brush.fill_rows(top, above.get(usize::from(done == 0)..).unwrap_or_default(), true);
        }
    }
}

fn fill(brush: &mut Brush, oval: &mut Oval) {
    let mut extents = [[0; 2]; BATCH_ROWS];
    let (x, width, rows, mut done) = (oval.x, brush.area.width, oval.rows(brush), 0);
    while done < rows {
        let batch = &mut extents[..usize::from(rows - done).min(BATCH_ROWS)];
        for extent in &mut *batch {
            let reach = oval.next();
            *extent = [(x + 1).saturating_sub(reach), (x + reach).min(width)];
        }
        // SAFETY: no extent ends beyond the width.
        unsafe { oval.mirror(brush, done, batch) };
        done += batch.len() as u16;
    }
}

fn outline(brush: &mut Brush, oval: &mut Oval) {
    let (mut lefts, mut rights) = ([[0; 2]; BATCH_ROWS], [[0; 2]; BATCH_ROWS]);
    let (x, width, rows, mut done) = (oval.x, brush.area.width, oval.rows(brush), 0);
    let mut next = oval.next();
    while done < rows {
        let count = usize::from(rows - done).min(BATCH_ROWS);
        for (left, right) in lefts[..count].iter_mut().zip(&mut rights) {
            let reach = core::mem::replace(&mut next, oval.next());
            let inner = reach.saturating_sub(1).min(next);
            *left = [(x + 1).saturating_sub(reach), (x + 1).saturating_sub(inner)];
            *right = [x + inner, (x + reach).min(width)];
        }
        for side in [&lefts, &rights] {
            // SAFETY: no extent ends beyond the width.
            unsafe { oval.mirror(brush, done, &side[..count]) };
        }
        done += count as u16;
    }
}

/// Follows the edge of a shape of ordinary size by additions.
///
/// With a width of `w` and a height of `h`, `slack` is `(w²h² - 1) / 4 - dx²h² - dy²w²` at the
/// row's last pixel. That is not negative inside.
#[derive(Clone, Copy)]
struct OvalWalk {
    reach: u16,
    slack: i32,
    /// What the next step inwards adds, and the next step down takes.
    gain: i32,
    loss: i32,
    /// How each step changes those.
    gain_change: i32,
    loss_change: i32,
}

impl OvalWalk {
    fn new(radius_x: u16, radius_y: u16, hidden_x: u16) -> Self {
        let squared = |radius: u16| i32::from(2 * radius + 1) * i32::from(2 * radius + 1);
        let (width_squared, height_squared) = (squared(radius_x), squared(radius_y));
        let product = height_squared * i32::from(radius_x);
        Self {
            reach: radius_x + 1 - hidden_x,
            slack: product + (height_squared >> 2),
            gain: 2 * product - height_squared,
            loss: width_squared,
            gain_change: 2 * height_squared,
            loss_change: 2 * width_squared,
        }
    }

    inline_by_cpu! {
        (i386: inline(always), i8086: inline(never))
        fn next(&mut self) -> u16 {
            let reach = self.reach;
            // It can wrap only once the reach is 0 for good.
            self.slack = self.slack.wrapping_sub(self.loss);
            self.loss += self.loss_change;
            let mut is_outside = self.slack < 0 && reach != 0;
            while is_outside {
                self.slack += self.gain;
                self.gain -= self.gain_change;
                self.reach -= 1;
                if self.slack >= 0 {
                    break;
                }
                keep_jump();
                is_outside = self.reach != 0;
            }
            reach
        }
    }
}

/// Finds the edge of a large shape by testing a few pixels of each visible row.
struct Search {
    radii: [u32; 2],
    /// The distances from the true centre to the next row's first pixel.
    corner: [u32; 2],
    /// The last row's, which is at most one more than the box is wide.
    reach: u16,
    contains: Contains,
}

impl Search {
    #[inline(never)]
    fn next(&mut self) -> u16 {
        let (mut enough, mut too_much, mut stride) = (0, self.reach + 1, 1u16);
        // The edge is mostly near the last row's, so strides start short.
        while too_much - enough > 1 {
            let reach = too_much - stride.min((too_much - enough) / 2);
            let pixel = [self.corner[0] + u32::from(reach - 1), self.corner[1]];
            let is_near = pixel[0] <= self.radii[0] && pixel[1] <= self.radii[1];
            if is_near && (self.contains)(&pixel, &self.radii) {
                enough = reach;
            } else {
                too_much = reach;
            }
            stride = stride.saturating_add(stride);
        }
        (self.reach, self.corner[1]) = (enough, self.corner[1] + 1);
        enough
    }
}
