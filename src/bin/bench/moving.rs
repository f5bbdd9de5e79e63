//! The workloads.

use core::hint::black_box;

use move2vid::prelude::*;
use move2vid::video::textbook;

use crate::stopwatch::{Time, time};

pub struct Case {
    pub name: &'static str,
    pub mode: Mode,
    pub route: Route,
    split: bool,
}

pub static CASES: [Case; 9] = [
    Case::moving(Mode::new(320, 200, 8), Route::STANDARD),
    Case::moving(Mode::new(320, 240, 8), Route::TWEAKED),
    Case {
        name: "move-split",
        split: true,
        ..Case::moving(Mode::new(320, 240, 8), Route::TWEAKED)
    },
    Case::moving(Mode::new(640, 480, 8), Route::BANKED),
    Case::moving(Mode::new(640, 480, 8), Route::LINEAR),
    Case::moving(Mode::new(320, 200, 4), Route::PLANAR),
    Case::moving(Mode::new(320, 200, 2), Route::CGA),
    Case::moving(Mode::new(320, 200, 4), Route::PCJR),
    Case::moving(Mode::new(320, 200, 4), Route::TANDY),
];

#[derive(Clone, Copy)]
pub struct Times {
    pub textbook: Time,
    pub move2vid: Time,
}

impl Case {
    const fn moving(mode: Mode, route: Route) -> Self {
        Self { name: "move", mode, route, split: false }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn measure(&self, clock: &Clock) -> Result<Times> {
        let setup = Setup::via(self.mode, self.route);
        let mut video = Video::open(if self.split { setup.split_buffer() } else { setup })?;
        draw_rings(video.buffer());
        let textbook = time(clock, || textbook::move_to_screen(black_box(&mut video)));
        video.screen().clear(0);
        let move2vid = time(clock, || black_box(&mut video).move_to_screen());
        Ok(Times { textbook, move2vid })
    }
}

/// Something to look at while the clock runs.
fn draw_rings(canvas: &mut Canvas) {
    let center = Point::new(canvas.width() / 2, canvas.height() / 2);
    for ring in (1..=24).rev() {
        canvas.fill_circle(center, ring * canvas.width() / 36, 31 + ring as Color);
    }
}
