//! Printing floats.

use core::hint::black_box;

use crate::{Output, say};

/// Runs it.
pub fn main(out: &mut Output) {
    for number in black_box([0.1f32, -2.5e-7, 16_777_216.0, f32::MAX, f32::INFINITY]) {
        say!(out, "{number} {number:.3} {}", number % 0.75);
    }
}
