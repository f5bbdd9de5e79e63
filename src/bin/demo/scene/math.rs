//! Waves and noise, in whole numbers. Inlined, their many uses would swell the EXE.

use move2vid::prelude::Point;

/// From -256 to 256, with 1024 steps to a turn. It is two parabolas, which the eye cannot tell.
#[inline(never)]
pub fn sine(angle: i32) -> i32 {
    let part = angle & 511;
    let arch = (part * (512 - part)) >> 8;
    if angle & 512 == 0 { arch } else { -arch }
}

/// From 0 to 255, and always the same for one `seed`.
#[inline(never)]
pub fn random(seed: i32) -> i32 {
    let mixed = (seed as u32).wrapping_add(77).wrapping_mul(0x2C9B_5A4D);
    ((mixed ^ mixed >> 15).wrapping_mul(0x6B43_A9B5) >> 24) as i32
}

/// A jagged line from -128 to 127, with a corner at every 256th `at`.
#[inline(never)]
pub fn jag(at: i32) -> i32 {
    let (from, to) = (random(at >> 8), random((at >> 8) + 1));
    from + (((to - from) * (at & 255)) >> 8) - 128
}

/// A jagged line with finer jags on it, from about -200 to 200.
#[inline(never)]
pub fn crag(at: i32) -> i32 {
    jag(at) + jag(at * 3) / 3 + jag(at * 7) / 6
}

/// Half the width of an ellipse that is `radius` wide, at `dy` from its middle row.
pub fn reach(radius: Point, dy: i32) -> i32 {
    let down = dy * 512 / (2 * radius.y + 1);
    (radius.x * ((65536 - down * down).max(0) as u32).isqrt() as i32 + 128) >> 8
}
