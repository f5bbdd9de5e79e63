//! Angles, and their sines without floats.

use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

/// An angle in 65,536ths of a turn. Sums wrap round.
///
/// ```
/// # use move2vid::prelude::*;
/// assert_eq!(Angle::degrees(-90), Angle(0xC000));
/// assert_eq!((Angle::degrees(45) + Angle::degrees(45)).sin(), 65_536);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

const QUARTER: u16 = 0x4000;
const STEP: u16 = 64;

/// How far the sine lies above the straight line from 0 to 1, at each [`STEP`] of a quarter turn.
/// That is small enough for 16 bits to hold two more binary places than the result has.
static BULGE: [u16; (QUARTER / STEP) as usize + 2] = {
    let (mut table, mut index) = ([0; _], 0);
    while index < QUARTER / STEP {
        let line = (index * STEP) as f64 / QUARTER as f64;
        let bulge = taylor_sine(line * core::f64::consts::FRAC_PI_2) - line;
        table[index as usize] = (bulge * 4.0 * 65_536.0 + 0.5) as u16;
        index += 1;
    }
    table
};

/// The sine of up to a quarter turn. It runs only at build time.
const fn taylor_sine(radians: f64) -> f64 {
    let (mut sum, mut term, mut power) = (0.0, radians, 1.0);
    while power < 20.0 {
        sum += term;
        term *= -radians * radians / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

impl Angle {
    /// The angle that is nearest to `degrees`, which may be negative or over 360.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 0x1_0000 + 180) / 360) as u16)
    }

    /// The sine in 16.16 fixed point, from -65,536 to 65,536. The error is at most 1.
    #[inline(never)]
    pub fn sin(self) -> i32 {
        let in_half = self.0 % (2 * QUARTER);
        let x = if in_half > QUARTER { 2 * QUARTER - in_half } else { in_half };
        let (index, past) = (usize::from(x / STEP), (x % STEP * (256 / STEP)) as i16);
        // SAFETY: `x` is at most a quarter turn, and the table goes one step further.
        let [before, after] = unsafe { *BULGE.as_ptr().add(index).cast::<[u16; 2]>() };
        let rise = (i32::from(after.wrapping_sub(before) as i16) * i32::from(past)) >> 8;
        let sine = i32::from(x) * 4 + i32::from(before.wrapping_add((rise + 2) as u16) / 4);
        if self.0 == in_half { sine } else { -sine }
    }

    /// The cosine in 16.16 fixed point, from -65,536 to 65,536. The error is at most 1.
    pub fn cos(self) -> i32 {
        (self + Self(QUARTER)).sin()
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
