//! Floats, bit for bit.

use core::hint::black_box;

use crate::trial::{Trial, run};
use crate::{Output, say};

macro_rules! checks {
    ($float:ty, $bits:ty, $other:ty) => {{
        fn input(trial: &mut Trial) -> $float {
            match trial.input::<u8>() & 3 {
                0 => <$float>::from_bits(trial.input()),
                _ => trial.input::<i32>() as $float / 64.0,
            }
        }
        /// Processors disagree on which NaN comes out.
        fn note(trial: &mut Trial, result: $float) {
            trial.note::<$bits>(if result.is_nan() { 1 } else { result.to_bits() });
        }
        fn binary(trial: &mut Trial, operation: fn($float, $float) -> $float) {
            let result = black_box(operation)(input(trial), input(trial));
            note(trial, result);
        }
        fn compare(trial: &mut Trial, test: fn($float, $float) -> bool) {
            let outcome = black_box(test)(input(trial), input(trial));
            trial.note(u8::from(outcome));
        }
        [
            |trial| binary(trial, |a, b| a + b),
            |trial| binary(trial, |a, b| a - b),
            |trial| binary(trial, |a, b| a * b),
            |trial| binary(trial, |a, b| a / b),
            |trial| binary(trial, |a, b| -a.abs().min(b.abs()).max(0.5)),
            |trial| binary(trial, |a, _| black_box(a as $other) as $float),
            |trial| binary(trial, |a, _| black_box(a as i16).into()),
            |trial| binary(trial, |a, _| black_box(a as i32) as $float),
            |trial| binary(trial, |a, _| black_box(a as u32) as $float),
            |trial| binary(trial, |a, _| black_box(a as i64) as $float),
            |trial| binary(trial, |a, _| black_box(a as u64) as $float),
            |trial| compare(trial, |a, b| a < b),
            |trial| compare(trial, |a, b| a > b),
            |trial| compare(trial, |a, b| a == b),
            |trial| compare(trial, |a, b| a != b),
            |trial| compare(trial, |a, b| a <= b),
            |trial| compare(trial, |a, b| a >= b),
        ]
    }};
}

/// Runs it.
pub fn main(out: &mut Output) {
    run(out, &checks!(f32, u32, f64));
    run(out, &checks!(f64, u64, f32));
    let nan = black_box(f32::NAN);
    say!(out, "{} {} {} {}", nan < 1.0, nan > 1.0, nan as u8, nan as i32);
}
