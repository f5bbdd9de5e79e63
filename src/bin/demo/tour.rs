//! Choosing the stops from what the card has.

use alloc::vec::Vec;

use move2vid::prelude::*;
use move2vid::video::{self, ModeEntry, VideoError};

use crate::scene::Scene;

/// The ideal tour. Each wish gets the nearest size that the card has and memory holds.
const WISHES: [(Mode, Route); 11] = [
    (Mode::new(320, 200, 8), Route::STANDARD),
    (Mode::new(320, 240, 8), Route::TWEAKED),
    (Mode::new(256, 256, 8), Route::TWEAKED),
    (Mode::new(320, 400, 8), Route::TWEAKED),
    (Mode::new(360, 480, 8), Route::TWEAKED),
    (Mode::new(640, 480, 8), Route::BANKED),
    (Mode::new(800, 600, 8), Route::LINEAR),
    (Mode::new(640, 480, 15), Route::BANKED),
    (Mode::new(640, 480, 16), Route::LINEAR),
    (Mode::new(640, 480, 24), Route::BANKED),
    (Mode::new(640, 480, 32), Route::LINEAR),
];

pub struct Stop {
    pub mode: Mode,
    pub route: Route,
    /// Over all visits.
    pub rate: Rate,
}

/// Frames, and the time that they took.
#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub frames: u32,
    pub millis: u32,
}

impl Rate {
    pub fn count_frame(&mut self, millis: u32) {
        // Halving both keeps the rate, and keeps `tenths` from overflowing on a long run.
        let shift = u32::from(self.frames >= 100_000);
        self.frames = (self.frames >> shift) + 1;
        self.millis = (self.millis >> shift) + millis;
    }

    /// Frames in ten seconds.
    pub fn tenths(self) -> u32 {
        (self.frames * 10_000 + self.millis / 2) / self.millis.max(1)
    }
}

/// At least one stop. A `mode` is shown by each route that has it.
// Inlined, its long list of modes would stay on the stack for the whole show.
#[inline(never)]
pub fn plan(mode: Option<Mode>, route: Option<Route>) -> Result<Vec<Stop>> {
    let mut entries = video::modes();
    entries.retain(|entry| {
        mode.is_none_or(|mode| mode == entry.mode) && route.is_none_or(|route| route == entry.route)
    });
    let mut failure = match (mode, route) {
        (Some(mode), _) => VideoError::NoSuchMode { mode, route }.into(),
        (None, Some(route)) => error!("this video card has no mode by the {} route", route),
        (None, None) => error!("this program needs a VGA card"),
    };
    let mut stops = Vec::new();
    for (wished_mode, wished_route) in WISHES {
        let wish = (mode.unwrap_or(wished_mode), wished_route);
        while let Some(index) = nearest(&entries, wish) {
            let ModeEntry { mode, route, format } = entries[index];
            if stops.iter().any(|stop: &Stop| (stop.mode, stop.route) == (mode, route)) {
                break;
            }
            // Finding out now spares the viewer a flash of the text screen later.
            match Scene::check_memory(mode, format) {
                Ok(()) => {
                    stops.push(Stop { mode, route, rate: Rate::default() });
                    break;
                }
                Err(cause) => failure = cause,
            }
            entries.retain(|entry| entry.mode != mode);
        }
    }
    if stops.is_empty() { Err(failure) } else { Ok(stops) }
}

/// A 256-colour stop is there for its route. A direct-colour one is there for its depth.
fn nearest(entries: &[ModeEntry], (mode, route): (Mode, Route)) -> Option<usize> {
    let will_do =
        |entry: &ModeEntry| entry.mode.bits == mode.bits && (entry.route == route || mode.bits > 8);
    let distance = |Mode { width, height, .. }| {
        // A larger mode is slower, and may be beyond the monitor.
        (width > mode.width, width.abs_diff(mode.width), height.abs_diff(mode.height))
    };
    (0..entries.len())
        .filter(|index| will_do(&entries[*index]))
        .min_by_key(|index| (distance(entries[*index].mode), entries[*index].route != route))
}
