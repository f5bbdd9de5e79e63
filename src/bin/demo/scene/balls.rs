//! Chrome balls that skip across the lake.

use alloc::vec::Vec;

use move2vid::prelude::*;

use super::ink::{self, Ink, Shade};
use super::math::{reach, sine};
use super::stage::{Stage, WIDTH};

/// The radius of each and the row where it meets the water, in units, from the back to the front.
const LANES: [[i32; 2]; 4] = [[9, 312], [14, 328], [20, 350], [30, 380]];
/// How far a ball goes before it comes round again, in units.
const LAP: i32 = WIDTH + 160;

pub struct Balls(Vec<Ball>);

struct Ball {
    lane: [i32; 2],
    /// In pixels.
    radius: Point,
    /// Half the width of each row.
    reaches: Vec<i16>,
    /// Dry and mirrored.
    faces: [Surface; 2],
    foam: [Color; 4],
}

impl Balls {
    #[inline(never)]
    pub fn new(stage: Stage, format: PixelFormat, inks: &mut [Ink; 2]) -> Result<Self> {
        let mut balls = Vec::new();
        for lane in LANES {
            balls.push(Ball::new(stage, format, inks, lane)?);
        }
        Ok(Self(balls))
    }

    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas, stage: Stage, now: i32) {
        for ball in &self.0 {
            ball.draw(canvas, stage, now);
        }
    }
}

impl Ball {
    #[inline(never)]
    fn new(stage: Stage, format: PixelFormat, inks: &mut [Ink; 2], lane: [i32; 2]) -> Result<Self> {
        let radius = Point::new(stage.x(lane[0]), stage.y(lane[0]));
        let (width, height) = (2 * radius.x + 1, 2 * radius.y + 1);
        let mut faces =
            [Surface::new(width, height, format)?, Surface::new(width, height, format)?];
        let mut shades = Vec::new();
        for y in 0..height {
            let across = |x: i32| (x - radius.x) * 512 / width;
            shades.clear();
            shades.extend((0..width).map(|x| chrome(across(x), (y - radius.y) * 512 / height)));
            inks.iter_mut().zip(&mut faces).for_each(|(ink, face)| ink.paint(face, y, &shades));
        }
        let reaches = (-radius.y..=radius.y).map(|dy| reach(radius, dy) as i16).collect();
        let foam = [3500, 3100, 2700, 2300].map(|heat| inks[1].solid(ink::sky(heat)));
        Ok(Self { lane, radius, reaches, faces, foam })
    }

    #[inline(never)]
    fn draw(&self, canvas: &mut Canvas, stage: Stage, now: i32) {
        let [size, water] = self.lane;
        let (hop_ms, water) = (900 + size * 14, stage.y(water));
        let now = now + size * 2311;
        let x_at = |time: i32| stage.x(time * (size + 8) / 16 % (LAP * 16) - 80 * 16) / 16;
        let (x, since) = (x_at(now), now % hop_ms);
        let flight = since * 512 / hop_ms;
        // Half a wave of `sine` is a parabola, which is just how a ball flies.
        let lift = stage.y(sine(flight) * size * 3) / 256;

        for row in 0..=2 * self.radius.y {
            let y = water + lift / 2 + 1 + row;
            if y < stage.bottom {
                let sway = stage.ripple(y - stage.horizon, now).x / 2;
                self.draw_row(canvas, 1, 2 * self.radius.y - row, Point::new(x + sway, y));
            }
        }
        self.draw_ring(canvas, Point::new(x_at(now - since), water), flight);
        for row in 0..=2 * self.radius.y {
            self.draw_row(canvas, 0, row, Point::new(x, water - lift - 2 * self.radius.y + row));
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, face: usize, row: i32, middle: Point) {
        let reach = i32::from(self.reaches[row as usize]);
        let part = Rect::new(self.radius.x - reach, row, 2 * reach + 1, 1);
        canvas.blit_part(&self.faces[face], part, Point::new(middle.x - reach, middle.y));
    }

    /// The wave that spreads from the last touch. `age` runs up to 512.
    fn draw_ring(&self, canvas: &mut Canvas, middle: Point, age: i32) {
        let Some(&color) = self.foam.get(age as usize / 100) else { return };
        let radius = Point::new(self.radius.x * (age + 60) / 190, self.radius.y * (age + 60) / 900);
        let mut inner = 0;
        for dy in (0..=radius.y).rev() {
            let outer = reach(radius, dy);
            for y in [middle.y - dy, middle.y + dy] {
                for x in [middle.x - outer, middle.x + inner] {
                    canvas.fill_span(Point::new(x, y), outer - inner + 1, color);
                }
            }
            inner = outer;
        }
    }
}

/// A polished ball of radius 256 mirrors the sky above a bent horizon, and the lake below it.
fn chrome(x: i32, y: i32) -> Shade {
    let rim = (x * x + y * y) / 256;
    let above = 70 - x * x / 700 - y;
    let world = if above > 0 { 3300 - above * 8 } else { 350 - above * 13 };
    let spot = |across: i32, down: i32, size: i32| {
        (256 - ((x - across).pow(2) + (y - down).pow(2)) / size).max(0).pow(2) / 16
    };
    ink::sky((world - rim * rim / 110 + spot(85, -125, 40)).min(4096))
}
