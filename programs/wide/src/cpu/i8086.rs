//! What differs in the 8086 build, which has only indexed colour and little memory.

use move2vid::prelude::*;

use crate::watch::Watch;

/// The heap's blocks have this many sizes. 64 KB has room for only small ones.
pub const BLOCK_SIZES: u16 = 8;

/// Conversions that only this build times.
pub const CONVERSIONS: &[(&str, PixelFormat, PixelFormat)] = &[];

pub fn open(buffer: Option<&str>) -> Result<Video> {
    match buffer {
        None => Video::open_best(),
        Some(_) => Err(error!("/BUFFER needs the 386 build")),
    }
}

/// Drawing cases start from what the last one left.
pub fn prepare(_: &mut Canvas) {}

/// Gives the colour that stands for each index of the palette.
pub fn colors_of(_: PixelFormat) -> impl Fn(u8) -> Color {
    Color::from
}

/// With the code of this group too, 640 KB would not hold the tables of `effects`.
pub fn time_others(_: &mut Watch, _: &mut Video) -> Result<()> {
    Ok(())
}

/// The 8086 build has no picture cases of its own.
pub fn time_pictures(_: &mut Watch) -> Result<()> {
    Ok(())
}

/// The 8086 build has no arithmetic cases of its own.
pub fn time_arithmetic(_: &mut Watch) {}
