//! The cases of the 386 build.

mod mixing;
mod triangles;

use move2vid::prelude::*;

use crate::case::Case;
use crate::{drawing, moving, scene};

pub static GROUPS: &[&[Case]] = &[
    moving::CASES,
    drawing::shapes::CASES,
    drawing::sprites::CASES,
    triangles::CASES,
    mixing::CASES,
    scene::CASES,
    // Real mode has no memory for a buffer and a background of this size.
    &[scene::scene(Mode::new(640, 480, 8), Route::BANKED)],
];
