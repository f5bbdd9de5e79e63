//! Choosing the stops from what the card has.

use alloc::vec::Vec;

use move2vid::prelude::*;
use move2vid::video::{ModeEntry, VideoError};

use crate::features::{FEATURES, Feature};
use crate::pen;
use crate::scene::{Painting, Poster};

/// The ideal tour. Each wish gets the nearest size that the card has and memory holds.
static WISHES: [(Mode, Route); 22] = [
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
    (Mode::new(640, 480, 4), Route::PLANAR),
    (Mode::new(320, 200, 4), Route::PCJR),
    (Mode::new(320, 200, 4), Route::TANDY),
    (Mode::new(320, 200, 2), Route::CGA),
    (Mode::new(320, 200, 4), Route::PLANAR),
    (Mode::new(640, 200, 4), Route::PLANAR),
    (Mode::new(160, 200, 4), Route::PCJR),
    (Mode::new(160, 200, 4), Route::TANDY),
    (Mode::new(640, 200, 2), Route::PCJR),
    (Mode::new(640, 200, 2), Route::TANDY),
    (Mode::new(640, 200, 1), Route::CGA),
];
/// A tour that has 256 colours ends after so many wishes.
const VGA_WISHES: usize = 15;

pub struct Stop {
    pub mode: Mode,
    pub route: Route,
    pub style: Style,
    /// Over all visits.
    pub rate: Rate,
}

#[derive(Clone, Copy)]
pub enum Style {
    Painting,
    Poster,
    Feature(&'static Feature),
}

impl Stop {
    pub fn feature(&self) -> Option<&'static Feature> {
        match self.style {
            Style::Feature(feature) => Some(feature),
            _ => None,
        }
    }
}

/// Frames, and the time that they took.
#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub frames: u16,
    pub millis: u32,
}

impl Rate {
    #[inline(never)]
    pub fn count_frame(&mut self, millis: u16) {
        // Halving both keeps the rate on a long run.
        if self.frames == u16::MAX {
            (self.frames, self.millis) = (self.frames / 2, self.millis / 2);
        }
        self.frames += 1;
        self.millis += u32::from(millis);
    }

    /// Frames in ten seconds.
    #[inline(never)]
    pub fn tenths(self) -> u16 {
        ((u32::from(self.frames) * 10_000 + self.millis / 2) / self.millis.max(1)) as u16
    }
}

pub struct Tour {
    /// At least one.
    pub stops: Vec<Stop>,
    /// Whether a mode was passed over for lack of memory.
    pub is_tight: bool,
}

/// A `mode` is shown by each route that has it.
#[inline(never)]
pub fn plan(mode: Option<Mode>, route: Option<Route>, is_slow: bool) -> Result<Tour> {
    if route == Some(Route::DRIVER) {
        return plan_for_driver(mode, is_slow).map(|stops| Tour { stops, is_tight: false });
    }
    let mut entries = Vec::new();
    for listed in Route::ALL.iter().filter(|listed| route.is_none_or(|route| route == **listed)) {
        listed.for_each_mode(|entry| {
            if mode.is_none_or(|mode| mode == entry.mode) {
                entries.push(entry);
            }
        });
    }
    let is_vga = entries.iter().any(|entry| entry.mode.bits >= 8);
    let (mut stops, mut too_large) = (Vec::<Stop>::new(), None);
    if !is_slow && mode.is_none() && route.is_none() {
        stops.extend(FEATURES.iter().filter_map(|feature| {
            let ModeEntry { mode, route, .. } = *feature.choose(&entries)?;
            Some(Stop { mode, route, style: Style::Feature(feature), rate: Rate::default() })
        }));
    }
    let first_lake = stops.len();
    for &(wished_mode, wished_route) in &WISHES[..if is_vga { VGA_WISHES } else { WISHES.len() }] {
        let wished_mode = mode.unwrap_or(if is_slow { lighter(wished_mode) } else { wished_mode });
        while let Some(entry) = nearest(&mut entries, wished_mode, wished_route) {
            let ModeEntry { mode, route, format } = *entry;
            if stops.iter().skip(first_lake).any(|stop| stop.mode == mode && stop.route == route) {
                break;
            }
            // Finding out now spares the viewer a flash of the text screen later.
            if let Some(style) = fitting_style(mode, format, is_slow) {
                stops.push(Stop { mode, route, style, rate: Rate::default() });
                break;
            }
            too_large = Some(mode);
            // No wish is for this depth.
            entry.mode.bits = 0;
        }
    }
    match (stops.is_empty(), too_large, mode, route) {
        (false, ..) => Ok(Tour { stops, is_tight: too_large.is_some() }),
        (_, Some(mode), ..) => Err(shortage(mode, is_slow)),
        (_, _, Some(mode), _) => Err(VideoError::NoSuchMode { mode, route }.into()),
        (.., Some(route)) => Err(error!("this video card has no mode by the {} route", route)),
        _ => Err(error!("this program needs a colour card")),
    }
}

/// A driver has one mode.
fn plan_for_driver(wanted: Option<Mode>, is_slow: bool) -> Result<Vec<Stop>> {
    let mut found = None;
    Route::DRIVER.for_each_mode(|entry| found = Some(entry));
    let Some(ModeEntry { mode, route, format }) =
        found.filter(|it| wanted.is_none_or(|mode| mode == it.mode))
    else {
        let mode = wanted.unwrap_or(Mode::new(0, 0, 0));
        return Err(VideoError::NoSuchMode { mode, route: Some(Route::DRIVER) }.into());
    };
    let style = fitting_style(mode, format, is_slow).ok_or_else(|| shortage(mode, is_slow))?;
    Ok(alloc::vec![Stop { mode, route, style, rate: Rate::default() }])
}

/// What a slow machine wishes for instead of `mode`.
fn lighter(mode @ Mode { width, height, bits }: Mode) -> Mode {
    if bits < 4 { mode } else { Mode::new(width.min(320), height.min(240), bits.min(8)) }
}

/// The richest style that memory holds in `mode`.
#[inline(never)]
fn fitting_style(mode: Mode, format: PixelFormat, is_slow: bool) -> Option<Style> {
    // The list of a VESA card's modes holds this much, and is freed before anything is painted.
    let freed = if mode.bits > 8 { 2500 } else { 0 };
    let may_paint = mode.bits >= 8 && !is_slow && reserve_heap(Painting::heap_bytes(mode) - freed);
    // Direct colour is wasted on a poster, so a smaller mode is better.
    let may_be_poster = (mode.bits <= 8 || is_slow) && reserve_heap(Poster::heap_bytes(mode));
    // Earlier stops grow the heap, and a direct-colour stop has no poster to fall back on.
    let _margin = pen::surface(320, if mode.bits > 8 { 80 } else { 1 }, PixelFormat::INDEXED8)?;
    let _buffer = pen::surface(mode.width as i16, mode.height as i16, format)?;
    if may_paint && Painting::fits(mode, format) {
        return Some(Style::Painting);
    }
    (may_be_poster && Poster::fits(mode, format)).then_some(Style::Poster)
}

/// Grows the heap for good. A surface that only just fits would take an 8086's heap room, and a
/// `Vec` would then panic.
#[inline(never)]
fn reserve_heap(bytes: usize) -> bool {
    core::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// Says how much `mode` needs at the least, rounded up.
#[inline(never)]
pub fn shortage(mode: Mode, is_slow: bool) -> Error {
    let bits = if mode.bits == 15 { 16 } else { mode.bits };
    let buffer =
        (u32::from(mode.width / 8 * u16::from(bits)) * u32::from(mode.height) / 1024) as u16;
    let scene =
        if mode.bits <= 8 || is_slow { buffer / 16 + 14 } else { buffer + mode.height / 10 + 20 };
    error!("not enough memory: {} needs {} KB beside the program", mode, buffer + scene)
}

/// A stop with a palette is there for its route. A direct-colour one is there for its depth.
#[inline(never)]
fn nearest(entries: &mut [ModeEntry], mode: Mode, route: Route) -> Option<&mut ModeEntry> {
    let (mut found, mut least) = (None, [u16::MAX; 2]);
    for entry in entries {
        let (Mode { width, height, bits }, is_other) = (entry.mode, entry.route != route);
        // A larger mode is slower, and may be beyond the monitor.
        let across = if width > mode.width { width } else { mode.width - width };
        let down = height.abs_diff(mode.height) * 2 + u16::from(is_other);
        let is_nearer = across < least[0] || across == least[0] && down < least[1];
        if bits == mode.bits && (bits > 8 || !is_other) && is_nearer {
            (found, least) = (Some(entry), [across, down]);
        }
    }
    found
}
