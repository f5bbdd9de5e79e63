//! Every operation that needs a helper, at every width, on many edge cases.

use crate::Output;
use crate::trial::{Trial, run};

/// Each check gets 32 rounds of this many pairs.
const PAIRS: u8 = 8;

macro_rules! checks {
    ($($type:ty)*) => {
        [$(
            check!($type, |a, b| a.wrapping_mul(b)),
            check!($type, |a, b| a.checked_mul(b).unwrap_or(5)),
            check!($type, |a, b| a.checked_div(b).unwrap_or(5)),
            check!($type, |a, b| a.checked_rem(b).unwrap_or(5)),
            check!($type, |a, b| a.wrapping_shl(b as u32)),
            check!($type, |a, b| a.wrapping_shr(b as u32)),
            check!($type, |a, b| a.wrapping_add(b).max(a.wrapping_sub(b))),
        )*]
    };
}

macro_rules! check {
    ($type:ty, |$a:ident, $b:ident| $result:expr) => {
        |trial: &mut Trial| {
            for _ in 0..PAIRS {
                let ($a, $b): ($type, $type) = (trial.input(), trial.input());
                trial.note($result);
            }
        }
    };
}

/// Runs it.
pub fn main(out: &mut Output) {
    run(out, &checks!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128));
    // Fixed point has paths of its own. The last dividend makes the guesses at digits too high.
    run(
        out,
        &[
            check!(i64, |a, b| i64::from(a as i32) * i64::from(b as i32)),
            check!(i64, |a, b| a.checked_div((b as i32).into()).unwrap_or(5)),
            check!(u64, |a, b| a.checked_rem((b as u32).into()).unwrap_or(5)),
            check!(u64, |a, b| (b << 32).wrapping_sub(a >> 28) / u64::from(b as u32 | 1)),
        ],
    );
    // With its usual register allocator, LLVM leaves the high byte in each of these.
    run(
        out,
        &[
            check!(u16, |a, b| u16::from((a as u8).min(b as u8))),
            check!(u16, |a, b| u16::from(a as u8 >> (b & 1))),
            check!(u16, |a, b| u16::from((a as u8).saturating_sub(b as u8).max(b as u8))),
        ],
    );
}
