//! Finding the best mode for a picture.

use move2vid::prelude::*;
use move2vid::video::{self, ModeEntry};

pub fn set(mode: Mode, route: Option<Route>) -> Result<Video> {
    Video::open(route.map_or(Setup::new(mode), |route| Setup::via(mode, route)))
}

/// Sets the mode that was asked for, or the best one that works.
pub fn open(picture: &Canvas, mode: Option<Mode>, route: Option<Route>) -> Result<Video> {
    if let Some(mode) = mode {
        return set(mode, route);
    }
    let mut entries = video::modes();
    entries.retain(|entry| route.is_none_or(|route| route == entry.route));
    let mut failure = match route {
        Some(route) => error!("this video card has no mode by the {} route", route),
        None => error!("this program needs a VGA card"),
    };
    // A mode whose buffer does not fit in memory makes way for the next best.
    while let Some(best) = entries.iter().min_by_key(|entry| drawbacks(picture, entry)) {
        let mode = best.mode;
        match set(mode, route) {
            Ok(video) => return Ok(video),
            Err(cause) => failure = cause,
        }
        entries.retain(|entry| entry.mode != mode);
    }
    Err(failure)
}

/// What is wrong with a mode for this picture, worst first. Less is better.
fn drawbacks(picture: &Canvas, entry: &ModeEntry) -> [u32; 6] {
    let (width, height) = (i32::from(entry.mode.width), i32::from(entry.mode.height));
    let (wanted, bits) = (picture.format().bits(), entry.mode.bits);
    let is_exact = (width, height) == (picture.width(), picture.height());
    // Monitors are 4:3. Any other shape squashes pictures that were not drawn for that very mode,
    // and a BIOS lists large modes that the monitor may be unable to show.
    let is_usual = is_exact || (width * 3 == height * 4 && width <= 1024);
    let shown = picture.width().min(width) * picture.height().min(height);
    let hidden = picture.width() * picture.height() - shown;
    let lost_bits = match (wanted, bits) {
        (8, 8) => 0,
        // A palette has 18 bits of colour.
        (8, _) => 18u8.saturating_sub(bits),
        _ => wanted.saturating_sub(bits),
    };
    let needs_palette = wanted > 8 && bits == 8;
    [
        (!is_usual).into(),
        needs_palette.into(),
        hidden as u32,
        lost_bits.into(),
        (width * height) as u32,
        bits.abs_diff(wanted).into(),
    ]
}
