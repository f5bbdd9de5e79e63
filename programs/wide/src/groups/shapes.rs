//! Shapes and single pixels.

use alloc::vec::Vec;
use core::hint::black_box as hide;

use move2vid::prelude::*;

use crate::inputs::{Random, at, points};
use crate::watch::Watch;

pub fn run(watch: &mut Watch, video: &mut Video) -> Result<()> {
    single_shapes(watch, video.buffer());
    many_shapes(watch, video.buffer());
    pixels(watch, video.buffer());
    Ok(())
}

fn single_shapes(watch: &mut Watch, c: &mut Canvas) {
    watch.draw("line-tuned-64", c, &mut |c| {
        (0..64).for_each(|i| c.draw_line(at(160, 100), at(5 * i, 0), hide(2)))
    });
    watch.draw("circle", c, &mut |c| c.draw_circle(at(160, 100), hide(40), hide(2)));
    watch.draw("ellipse", c, &mut |c| c.draw_ellipse(at(160, 100), hide(70), hide(40), hide(2)));
    watch.draw("fill-ellipse", c, &mut |c| {
        c.fill_ellipse(at(160, 100), hide(70), hide(40), hide(2))
    });
    watch.draw("fill-circle-3", c, &mut |c| c.fill_circle(at(160, 100), hide(3), hide(2)));
    let corners = [
        (139, 50),
        (181, 50),
        (210, 79),
        (210, 121),
        (181, 150),
        (139, 150),
        (110, 121),
        (110, 79),
    ]
    .map(Point::from);
    watch.draw("octagon", c, &mut |c| c.fill_polygon(hide(&corners), hide(2)));
    let quad = [(100, 50), (118, 54), (114, 70), (97, 66)].map(Point::from);
    watch.draw("quad", c, &mut |c| c.fill_polygon(hide(&quad), hide(2)));
    watch.draw("rect-outline", c, &mut |c| c.draw_rect(hide(Rect::new(33, 20, 100, 60)), hide(2)));
    watch.draw("rect-4", c, &mut |c| c.fill_rect(hide(Rect::new(33, 20, 4, 4)), hide(2)));
}

fn many_shapes(watch: &mut Watch, c: &mut Canvas) {
    let mut random = Random(1);
    let small: Vec<[Point; 3]> = (0..200)
        .map(|_| {
            let corner = random.point(304, 184);
            [0; 3].map(|_| corner + random.point(16, 16))
        })
        .collect();
    watch.draw("triangles-200", c, &mut |c| {
        hide(&small).iter().for_each(|it| c.fill_triangle(it[0], it[1], it[2], 2))
    });
    watch.draw("short-lines-200", c, &mut |c| {
        hide(&small).iter().for_each(|it| c.draw_line(it[0], it[1], 2))
    });
    let columns = || {
        (0..hide(320u16))
            .map(|x| (i32::from(x), i32::from(40 + x % 128), i32::from(80 - x % 128 / 2)))
    };
    watch.draw("columns-line", c, &mut |c| {
        for (x, height, top) in columns() {
            c.draw_line(Point::new(x, top), Point::new(x, top + height - 1), 2);
        }
    });
    watch.draw("columns-rect", c, &mut |c| {
        columns().for_each(|(x, height, top)| c.fill_rect(Rect::new(x, top, 1, height), 2))
    });
}

fn pixels(watch: &mut Watch, c: &mut Canvas) {
    let dots = points(1000, 320, 200);
    watch.draw("get-1000", c, &mut |c| {
        hide(hide(&dots).iter().fold(0, |all, at| all ^ c.pixel(*at).unwrap_or(0)));
    });
    watch.draw("set-1000", c, &mut |c| hide(&dots).iter().for_each(|at| c.set_pixel(*at, 2)));

    let mut color = 1;
    for (case, blocks) in [("flood-empty", 0), ("flood-blocks", 150)] {
        c.clear(0);
        dots[..blocks].iter().for_each(|at| c.fill_rect(Rect::new(at.x + 1, at.y + 1, 8, 8), 3));
        watch.time(case, &mut || {
            color ^= 3;
            _ = hide(c.flood_fill(at(0, 0), color));
        });
    }
}
