//! What is too far away to move: the sky, the sun, the clouds and the peaks.

use alloc::vec;
use alloc::vec::Vec;

use move2vid::prelude::*;

use super::ink::{self, Ink, Shade};
use super::math::{crag, jag, reach};
use super::stage::{HORIZON, SUN, Stage};

const SUN_RADIUS: i32 = 40;
/// No tongue of snow is longer than this many sixteenths of a unit.
const SNOW_REACH: i16 = 300;

/// Soft patches of light and dark: the middle, the two radii and the heat that each adds.
const GLOWS: [[i16; 5]; 2] =
    [[SUN.x as i16, 250, 460, 190, 700], [SUN.x as i16, SUN.y as i16, 130, 120, 750]];
/// The same, in front of the sun.
const CLOUDS: [[i16; 5]; 9] = [
    [300, 176, 130, 6, -520],
    [260, 169, 90, 6, -300],
    [450, 203, 120, 5, -750],
    [490, 196, 80, 5, -350],
    [520, 146, 150, 8, -330],
    [570, 137, 100, 7, -250],
    [110, 132, 160, 8, -300],
    [50, 122, 100, 7, -200],
    [330, 219, 80, 3, -520],
];

/// The column and height of each summit, and its haze, from the back to the front.
const PEAKS: [[i16; 3]; 8] = [
    [300, 76, 1500],
    [440, 72, 1500],
    [215, 108, 1200],
    [505, 104, 1200],
    [10, 118, 1050],
    [660, 110, 1050],
    [112, 146, 850],
    [580, 132, 850],
];

pub struct Backdrop {
    pub sky: Surface,
    /// Mirrored, and wider than the screen by the stage's margin on each side.
    lake: Surface,
}

impl Backdrop {
    pub fn blank(stage: Stage, format: PixelFormat) -> Result<Self> {
        let sky = Surface::new(stage.width, stage.horizon, format)?;
        let lake = Surface::new(stage.width + 2 * stage.margin(), stage.lake_rows(), format)?;
        Ok(Self { sky, lake })
    }

    #[inline(never)]
    pub fn paint(&mut self, stage: Stage, [dry, wet]: &mut [Ink; 2]) {
        let mut row = Row::new(stage);
        let mut depth = 0;
        for altitude in 0..stage.horizon {
            let y = stage.horizon - 1 - altitude;
            row.shade(y);
            dry.paint(&mut self.sky, y, &row.shades[stage.margin() as usize..]);
            if depth < stage.lake_rows() && stage.mirrored(depth) == altitude {
                wet.paint(&mut self.lake, depth, &row.shades);
                depth += 1;
            }
        }
    }

    pub fn draw_lake_row(&self, canvas: &mut Canvas, stage: Stage, depth: i32, to: Point) {
        let part = Rect::new(stage.margin() - to.x, depth, stage.width, 1);
        canvas.blit_part(&self.lake, part, Point::new(0, to.y));
    }
}

/// One row of the backdrop, with both margins.
struct Row {
    stage: Stage,
    shades: Vec<Shade>,
    /// A bell curve, from 255 in the middle to 0.
    bell: [u8; 256],
    /// How far the snow reaches below its mean in each column, in sixteenths of a unit.
    snow: Vec<i16>,
}

impl Row {
    fn new(stage: Stage) -> Self {
        let columns = stage.width + 2 * stage.margin();
        let bell = core::array::from_fn(|at| {
            let arch = 255 - (at as i32 * 2 - 255).pow(2) / 255;
            (arch * arch * arch / (255 * 255)) as u8
        });
        let snow = (0..columns).map(|x| (crag(stage.fine_x(x) * 2) * 3 / 2) as i16).collect();
        Self { stage, shades: vec![0; columns as usize], bell, snow }
    }

    #[inline(never)]
    fn shade(&mut self, y: i32) {
        let (stage, fine_y) = (self.stage, self.stage.fine_y(y));
        let down = fine_y / 16;
        self.shades.fill(ink::sky(200 + fine_y / 4 + fine_y * down / 1200));
        GLOWS.iter().for_each(|glow| self.add_glow(fine_y, glow.map(i32::from)));
        let (radius, dy) =
            (Point::new(stage.x(SUN_RADIUS), stage.y(SUN_RADIUS)), y - stage.y(SUN.y));
        if dy.abs() <= radius.y {
            let (middle, reach) = (stage.x(SUN.x), reach(radius, dy));
            let span = self.span(middle - reach, middle + reach + 1);
            self.shades[span].fill(ink::sky(3850 - dy * 300 / radius.y));
        }
        for cloud in CLOUDS {
            let [x, y, across, down, heat] = cloud.map(i32::from);
            self.add_glow(fine_y, [x, y, across, down, heat]);
            // The sun lights it from below.
            self.add_glow(fine_y, [x + 12, y + down * 2 / 3, across, down / 2 + 1, 420]);
        }
        PEAKS.iter().for_each(|peak| self.add_peak(fine_y, peak.map(i32::from)));
    }

    #[inline(never)]
    fn add_glow(&mut self, fine_y: i32, [x, y, across, down, heat]: [i32; 5]) {
        let Some(&height) = self.bell.get((128 + (fine_y - y * 16) * 8 / down) as usize) else {
            return;
        };
        let heat = heat * i32::from(height) / 256;
        let (left, right) = (self.stage.x(x - across), self.stage.x(x + across));
        let (span, step) = (self.span(left, right), (0xFFFF / (right - left)) as u16);
        let mut at = (span.start as i32 - self.stage.margin() - left) as u16 * step;
        // It is smooth enough to be worked out once for two columns.
        for [left, right] in self.shades[span].as_chunks_mut().0 {
            let more = ((heat * i32::from(self.bell[usize::from(at >> 8)])) >> 8) as Shade;
            [*left, *right] = [*left + more, *right + more];
            at = at.wrapping_add(step * 2);
        }
    }

    /// Two faces meet at a crooked spine, and the one towards the sun is lit.
    #[inline(never)]
    fn add_peak(&mut self, fine_y: i32, [x, height, haze]: [i32; 3]) {
        let below = fine_y - (HORIZON - height) * 16;
        if below < 0 {
            return;
        }
        let crook = |seed: i32| crag(below * 3 / 4 + x * 997 + seed) * below.min(500) / 500;
        let column = |fine: i32| self.stage.x(x * 16 + fine) / 16;
        let (left, right) = (-below * 5 / 4 + crook(0), below * 5 / 4 + crook(9000));
        let is_left = x < SUN.x;
        let lean = if is_left { below / 5 } else { -below / 5 };
        let spine = lean + crook(20_000) * 3 / 2 + jag(below * 3 + x) * below.min(300) / 900;
        let edges = [column(left), column(spine.clamp(left, right)), column(right) + 1];
        let mist = (fine_y - (HORIZON - 100) * 16).max(0) * (2000 - haze) / 1700;
        let snow_line = ((height - 66) * 9 - below) as i16;
        for (face, is_lit) in [(0, !is_left), (1, is_left)] {
            let rock = ink::land(haze + mist + if is_lit { 260 } else { -120 });
            let snow =
                if is_lit { ink::sky(3000 - below / 2) } else { ink::land(haze + mist / 2 + 330) };
            let span = self.span(edges[face], edges[face + 1]);
            if snow_line < -SNOW_REACH {
                self.shades[span].fill(rock);
                continue;
            }
            for (shade, reach) in self.shades[span.clone()].iter_mut().zip(&self.snow[span]) {
                *shade = if snow_line + reach > 0 { snow } else { rock };
            }
        }
    }

    /// Where the screen's columns from `left` up to `right` are in `shades`.
    #[inline(never)]
    fn span(&self, left: i32, right: i32) -> core::ops::Range<usize> {
        let place = |x: i32| (x + self.stage.margin()).clamp(0, self.shades.len() as i32) as usize;
        place(left)..place(right)
    }
}
