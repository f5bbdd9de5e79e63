//! Exact steps along an edge, for any coordinates.

use crate::cpu::{inline_by_cpu, keep_jump};
use crate::{Area, Point};

/// The low 32 bits of the quotient, and the remainder, of `(a * b + bias) / divisor`.
#[inline(never)]
pub fn divide(a: u32, b: u32, bias: u32, divisor: u32) -> (u32, u32) {
    let dividend = u64::from(a) * u64::from(b) + u64::from(bias);
    let quotient = match u32::try_from(dividend) {
        Ok(small) => small / divisor,
        Err(_) => (dividend / u64::from(divisor)) as u32,
    };
    (quotient, (dividend as u32).wrapping_sub(quotient.wrapping_mul(divisor)))
}

/// A column that follows an edge down, row by row.
#[derive(Clone, Copy)]
pub struct EdgeRamp {
    /// It wraps round, so it is right whenever the true column fits.
    pub x: i32,
    /// 1 if the edge leads right, and -1 if left.
    direction: i32,
    whole: i32,
    fraction: u32,
    slack: u32,
    height: u32,
}

impl EdgeRamp {
    /// Starts in row `y`. The column `n` rows below `top` is `(n * width + bias) / height` away
    /// from it, rounded down. `bottom` must be lower than `top`.
    pub fn new(top: &Point, bottom: &Point, y: i32, bias: u32) -> Self {
        let (width, height) = (top.x.abs_diff(bottom.x), top.y.abs_diff(bottom.y));
        let (gone, remainder) = divide(top.y.abs_diff(y), width, bias, height);
        let (mut gone, mut whole, mut direction) = (gone as i32, (width / height) as i32, 1);
        if bottom.x < top.x {
            (gone, whole, direction) = (gone.wrapping_neg(), whole.wrapping_neg(), -1);
        }
        let (fraction, slack) = (width % height, height - 1 - remainder);
        Self { x: top.x.wrapping_add(gone), direction, whole, fraction, slack, height }
    }

    #[inline(always)]
    pub fn step_down(&mut self) {
        let borrowed;
        (self.slack, borrowed) = self.slack.overflowing_sub(self.fraction);
        self.x = self.x.wrapping_add(self.whole);
        if borrowed {
            keep_jump();
            self.slack = self.slack.wrapping_add(self.height);
            self.x = self.x.wrapping_add(self.direction);
        }
    }
}

/// The higher point, and then the lower.
#[inline(always)]
pub fn in_order<'a>(a: &'a Point, b: &'a Point) -> (&'a Point, &'a Point) {
    if a.y <= b.y { (a, b) } else { (b, a) }
}

/// How far `x` is past `left`, kept within `0..=width`.
#[inline(always)]
pub fn column(x: i32, left: i32, width: u16) -> u16 {
    let offset = x.wrapping_sub(left) as u32;
    if offset > width.into() {
        keep_jump();
        return if x < left { 0 } else { width };
    }
    offset as u16
}

/// The part within `limits` of the smallest box that holds all the points.
#[inline(never)]
pub fn visible_box(points: &[Point], limits: &Area) -> Option<Area> {
    let (mut least, mut most) = (*points.first()?, points[0]);
    for point in points {
        least = Point::new(least.x.min(point.x), least.y.min(point.y));
        most = Point::new(most.x.max(point.x), most.y.max(point.y));
    }
    let (x, width) = visible_run(least.x, most.x, limits.x, limits.width)?;
    let (y, height) = visible_run(least.y, most.y, limits.y, limits.height)?;
    Some(Area { x, y, width, height })
}

inline_by_cpu! {
    (i386: inline(always), i8086: inline(never))
    /// The start and length of the part of `least..=most` that is in the `room` places from `first`
    /// on.
    pub fn visible_run(least: i32, most: i32, first: u16, room: u16) -> Option<(u16, u16)> {
        let (least, most) = (least.max(first.into()), most.min(i32::from(first + room) - 1));
        (least <= most).then(|| (least as u16, (most - least) as u16 + 1))
    }
}
