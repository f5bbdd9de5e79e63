//! Sums that need care on a 386 with no coprocessor. The host does them too, to compare.

use core::fmt::Arguments;
use core::hint::black_box;

/// Passes each line of results to `print`.
pub fn report(print: &mut dyn FnMut(Arguments)) {
    for word in [0x0123_4567_u32, 0xFF00_80FE, 1] {
        let long = u64::from(word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let swapped = [from_network(black_box(word.to_le_bytes())), by_shifts(black_box(word))];
        print(format_args!("{swapped:08x?} {:016x}", black_box(long).swap_bytes()));
    }
    let values = [0.1, -7.25, 3.0, 1e-310, 6.022e23, -0.0, f64::INFINITY, 16_777_217.0];
    for a in black_box(values) {
        for b in black_box(values) {
            print(format_args!(
                "{:?} {:?}",
                [a + b, a - b, a * b, a / b, a % b],
                a.partial_cmp(&b)
            ));
            let (a, b) = (a as f32, b as f32);
            print(format_args!("{:?} {}", [a + b, a - b, a * b, a / b, a % b], a < b));
        }
        let whole = (a as i32, a as u8, a as i64, a as u64, a as f32 as i32);
        let back = (whole.0 as f32, whole.2 as f64, whole.3 as f32, f64::from(a as f32));
        print(format_args!("{whole:?} {back:?} {a:9.3} {a:e}"));
    }
    print(format_args!("{:?}", black_box("2.5e-3").parse::<f32>()));
}

/// The usual way in which a program comes by a BSWAP.
#[inline(never)]
pub fn from_network(bytes: [u8; 4]) -> u32 {
    u32::from_be_bytes(bytes)
}

/// LLVM sees a BSWAP even in this.
#[inline(never)]
pub fn by_shifts(word: u32) -> u32 {
    word << 24 | (word & 0xFF00) << 8 | (word >> 8) & 0xFF00 | word >> 24
}
