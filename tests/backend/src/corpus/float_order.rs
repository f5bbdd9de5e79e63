//! Everything that compares floats, for every pair of awkward values.

use core::cmp::Ordering;
use core::hint::black_box;

use crate::Output;

macro_rules! compare_all {
    ($out:expr, $float:ty) => {{
        let one = (1.0 as $float).to_bits();
        let infinity = <$float>::INFINITY.to_bits();
        // Each word of a float decides between some of these.
        let sizes = [0, 1, 1 << 16, one, one + 1, one + (1 << 16), one + (one >> 20), infinity - 1];
        let sizes = sizes.into_iter().chain([infinity, infinity + 1, infinity + (1 << 16)]);
        let sizes = sizes.map(<$float>::from_bits).chain([<$float>::NAN]);
        let values = sizes.flat_map(|size| [size, -size]);
        // The optimiser makes each of LLVM's fourteen predicates of the first of these.
        let tests: &[fn($float, $float) -> bool] = &[
            |a, b| a == b,
            |a, b| a > b,
            |a, b| a >= b,
            |a, b| a < b,
            |a, b| a <= b,
            |a, b| a < b || a > b,
            |a, b| !a.is_nan() && !b.is_nan(),
            |a, b| a.is_nan() || b.is_nan(),
            |a, b| !(a < b || a > b),
            |a, b| !(a <= b),
            |a, b| !(a < b),
            |a, b| !(a >= b),
            |a, b| !(a > b),
            |a, b| a != b,
            |a, b| a.partial_cmp(&b).is_none(),
            |a, b| black_box(a.partial_cmp(&b)) == Some(Ordering::Less),
            |a, b| black_box(a.partial_cmp(&b)) == Some(Ordering::Equal),
            |a, b| black_box(a.partial_cmp(&b)) == Some(Ordering::Greater),
            |a, b| [a, 1.0] <= [b, 0.0],
            |a, b| (0.0..=1.0).contains(&a) ^ (1.0 >= b),
            |a, b| if a >= b { black_box(true) } else { black_box(b) <= 0.0 },
            |a, b| black_box(a.clamp(-1.0, 1.0)) == b,
            // Which NaN these two give for a signalling one is left open.
            |a, b| black_box((a * black_box(1.0)).min(b * black_box(1.0))) == a,
            |a, b| black_box((a * black_box(1.0)).max(b * black_box(1.0))) == a,
            |a, b| black_box(a as i16) < black_box(b as u8).into(),
            |a, b| black_box(a as u32) as i64 > black_box(b as i64),
            |a, b| black_box(a as u64) > black_box(b as i32) as u64,
        ];
        for test in tests {
            let mut digest = 0u16;
            for a in values.clone() {
                for b in values.clone() {
                    digest = digest.wrapping_mul(3) ^ u16::from(black_box(test)(a, b));
                }
            }
            $out.hex_line(digest);
        }
    }};
}

/// Runs it.
#[allow(clippy::neg_cmp_op_on_partial_ord, clippy::double_comparisons, reason = "NaN is the point")]
pub fn main(out: &mut Output) {
    compare_all!(out, f32);
    compare_all!(out, f64);
}
