//! Three ranges that slide by, the nearest the fastest.

use alloc::vec::Vec;

use move2vid::prelude::*;

use super::ink::{self, Ink};
use super::math::{crag, random, sine};
use super::shape::Shape;
use super::stage::{Stage, WIDTH};

/// How one range looks. Lengths are in units.
struct Look {
    height: i32,
    /// How far it rises above that and falls below.
    swing: i32,
    /// The height of its pines, if it has any.
    pines: i32,
    /// At the top and at the foot.
    haze: [i32; 2],
    /// Units in a second.
    speed: i32,
}

const LOOKS: [Look; 3] = [
    Look { height: 38, swing: 16, pines: 0, haze: [750, 1500], speed: 10 },
    Look { height: 17, swing: 15, pines: 0, haze: [400, 950], speed: 26 },
    Look { height: -1, swing: 12, pines: 50, haze: [60, 220], speed: 60 },
];

/// Units from one pine to the next.
const PINE_SPACING: i32 = 16;

/// How many columns each range has moved to the left.
pub type Scrolls = [i32; LOOKS.len()];

pub struct Hills([Range; LOOKS.len()]);

/// Its rows count up from the horizon. It is as wide as the screen, and its ends meet.
struct Range {
    shape: Shape,
    /// For each row, dry and mirrored.
    colors: Vec<[Color; 2]>,
}

impl Hills {
    #[inline(never)]
    pub fn new(stage: Stage, inks: &[Ink; 2]) -> Self {
        Self(core::array::from_fn(|index| Range::new(stage, inks, &LOOKS[index], index as i32)))
    }

    pub fn scrolls(&self, stage: Stage, now: i32) -> Scrolls {
        LOOKS.each_ref().map(|look| stage.x(now * look.speed % (WIDTH * 1000)) / 1000)
    }

    pub fn draw(&self, canvas: &mut Canvas, stage: Stage, scrolls: Scrolls) {
        for (range, scroll) in self.0.iter().zip(scrolls) {
            for (row, [dry, _]) in (0..).zip(&range.colors) {
                range.draw_row(canvas, row, Point::new(-scroll, stage.horizon - 1 - row), *dry);
            }
        }
    }

    pub fn draw_mirrored_row(&self, canvas: &mut Canvas, row: i32, scrolls: Scrolls, to: Point) {
        for (range, scroll) in self.0.iter().zip(scrolls) {
            if let Some([_, wet]) = range.colors.get(row as usize) {
                range.draw_row(canvas, row, Point::new(to.x - scroll, to.y), *wet);
            }
        }
    }
}

impl Range {
    #[inline(never)]
    fn new(stage: Stage, inks: &[Ink; 2], look: &Look, seed: i32) -> Self {
        let outline: Vec<_> = (0..stage.width).map(|x| look.at(stage.fine_x(x), seed)).collect();
        let top = outline.iter().map(|[ground, pine]| *ground.max(pine)).max().unwrap_or(0);
        let rows = stage.y(top.into()) / 16 + 1;
        let mut range = Self { shape: Shape::default(), colors: Vec::new() };
        for row in 0..rows {
            let level = stage.fine_y(row) as i16;
            // A saw-tooth in the pines' height gives them tiers of branches.
            let branch = level + level % 112 * 3 / 2;
            let is_inside = |&[ground, pine]: &[i16; 2]| ground >= level || pine >= branch;
            range.shape.push_row(outline.iter().map(is_inside));
            let [top, foot] = look.haze;
            let shade = ink::land(foot + (top - foot) * row / rows);
            range.colors.push(inks.each_ref().map(|ink| ink.solid(shade)));
        }
        range
    }

    /// What slides off one side of the screen comes back on the other.
    fn draw_row(&self, canvas: &mut Canvas, row: i32, to: Point, color: Color) {
        let width = canvas.width();
        let shift = to.x.rem_euclid(width);
        for &[x, length] in self.shape.runs(row) {
            let (x, length) = (shift + i32::from(x), i32::from(length));
            if x < width {
                canvas.fill_span(Point::new(x, to.y), length, color);
            }
            if x + length > width {
                canvas.fill_span(Point::new(x - width, to.y), length, color);
            }
        }
    }
}

impl Look {
    /// The height of the ground and of the pines at `x`, all in sixteenths of a unit.
    fn at(&self, x: i32, seed: i32) -> [i16; 2] {
        let rise = |x: i32| {
            let turn = x * 64 / WIDTH + seed * 300;
            (3 * sine(turn * 2) + 2 * sine(turn * 3 + seed * 410) + sine(turn * 7)) / 5
        };
        let ground = |x: i32| self.height * 16 + self.swing * rise(x) / 16;
        let pine = |number: i32| {
            let chance = random(number.rem_euclid(WIDTH / PINE_SPACING));
            let trunk = number * PINE_SPACING * 16 + chance % 16 * 8;
            // They grow only on the islands, and best in the middle.
            let height = self.pines * (rise(trunk).min(160) + 120) * (200 + chance) / 8000;
            if ground(trunk) > 0 { ground(trunk) + height - (x - trunk).abs() * 4 } else { -1 }
        };
        let nearest = x / (PINE_SPACING * 16);
        let pines = (nearest - 1..nearest + 3).filter(|_| self.pines > 0).map(pine).max();
        // The roughness dies away at the ends, so that they meet.
        let rough = crag(x * 2 / 3 + seed * 5000) * x.min(WIDTH * 16 - x).min(256) / 900;
        [(ground(x) + rough) as i16, pines.unwrap_or(-1) as i16]
    }
}
