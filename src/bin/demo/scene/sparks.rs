//! Stars, and glints on the water. Cycling the palette makes them twinkle.

use move2vid::prelude::*;

use super::Cycled;
use super::math::{random, sine};
use super::stage::{SUN, Stage};
use crate::colors::{SPARK_COUNT, SPARKS};

const STARS: i32 = 56;
const GLINTS: i32 = 40;

fn spark(colors: &Cycled, number: i32) -> Color {
    colors[usize::from(SPARKS + number as u8 % SPARK_COUNT)]
}

pub fn draw_stars(canvas: &mut Canvas, stage: Stage, colors: &Cycled) {
    let arm = Point::new(stage.x(2).max(1), stage.y(2).max(1));
    for star in 0..STARS {
        let x = (star * 256 + random(star)) * stage.width / (STARS * 256);
        // They thin out towards the glow.
        let down = random(star + 500);
        let y = stage.y(down * (down + 200) / 1000 + 3);
        if star % 9 == 4 {
            canvas.fill_rect(Rect::new(x - arm.x, y, 2 * arm.x + 1, 1), spark(colors, star + 1));
            canvas.fill_rect(Rect::new(x, y - arm.y, 1, 2 * arm.y + 1), spark(colors, star + 1));
        }
        canvas.fill_span(Point::new(x, y), 1, spark(colors, star));
    }
}

pub fn draw_glints(canvas: &mut Canvas, stage: Stage, now: i32, colors: &Cycled) {
    for glint in 0..GLINTS {
        let near = 50 + glint * 205 / GLINTS;
        let length = stage.x(sine(now * 2 / 3 + random(glint) * 4) * (near + 60) / 256) / 18;
        let x = stage.x(SUN.x + (random(glint + 900) - 128) * (near + 40) / 420) - length / 2;
        let y = stage.horizon + near * stage.lake_rows() / 256;
        canvas.fill_span(Point::new(x, y), length, spark(colors, glint % 3 + 1));
    }
}
