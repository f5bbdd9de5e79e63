//! Shapes and text.

use core::hint::black_box;

use super::{case, race};
use crate::case::Case;

pub const CASES: &[Case] = &[case("clear", |case, clock| {
    race(case, clock, |pixels| pixels.fill(black_box(7)), |canvas| canvas.clear(black_box(7)))
})];
