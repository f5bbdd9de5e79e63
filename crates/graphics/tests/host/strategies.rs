//! Seeded inputs for the properties.

use move2vid_graphics::{Channel, PixelFormat, Point, Rect};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngAlgorithm, RngSeed};

use crate::model::Model;

/// The same `cases` in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    // The default generator is very slow in an unoptimised build.
    let (rng_algorithm, rng_seed) = (RngAlgorithm::XorShift, RngSeed::Fixed(0x13));
    ProptestConfig {
        cases,
        rng_algorithm,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Mostly near a small canvas, but also where 16-bit and 32-bit arithmetic overflows.
pub fn coordinate() -> impl Strategy<Value = i32> {
    let edges = vec![i32::MIN, -1 << 30, -65536, -32768, 32768, 65536, 1 << 30, i32::MAX];
    prop_oneof![
        8 => -6..24,
        2 => -200..300,
        2 => (select(edges), -20..20).prop_map(|(edge, by)| edge.saturating_add(by)),
        1 => any::<i32>(),
    ]
}

pub fn point() -> impl Strategy<Value = Point> {
    (coordinate(), coordinate()).prop_map(|(x, y)| Point::new(x, y))
}

pub fn rect() -> impl Strategy<Value = Rect> {
    (run(), run()).prop_map(|((x, width), (y, height))| Rect::new(x, y, width, height))
}

/// A start and a length. Some end on the canvas, however far off they start.
pub fn run() -> impl Strategy<Value = (i32, i32)> {
    prop_oneof![
        (coordinate(), coordinate()),
        (-3..3, 1..400),
        (coordinate(), 0..40i32).prop_map(|(start, end)| (start, end.saturating_sub(start))),
    ]
}

pub fn direct_formats() -> Vec<PixelFormat> {
    let direct = |bytes, channels: [(u8, u8); 3]| {
        let [red, green, blue] = channels.map(|(bits, shift)| Channel::new(bits, shift));
        PixelFormat::direct(bytes, red, green, blue).unwrap()
    };
    vec![
        PixelFormat::RGB555,
        PixelFormat::RGB565,
        PixelFormat::RGB888,
        PixelFormat::XRGB8888,
        direct(2, [(3, 1), (4, 6), (2, 14)]),
        direct(3, [(8, 0), (8, 8), (8, 16)]),
        direct(4, [(10, 22), (11, 11), (10, 0)]),
    ]
}

pub const SMALL_FORMATS: [PixelFormat; 3] =
    [PixelFormat::INDEXED1, PixelFormat::INDEXED2, PixelFormat::INDEXED4];

/// Random pixels of any format. Some are wider than the batches that blits work in.
pub fn model() -> impl Strategy<Value = Model> {
    let format = prop_oneof![
        1 => Just(PixelFormat::INDEXED8),
        1 => Just(PixelFormat::INDEXED4),
        2 => select(&SMALL_FORMATS),
        2 => select(direct_formats()),
    ];
    format.prop_flat_map(model_of)
}

pub fn model_of(format: PixelFormat) -> impl Strategy<Value = Model> {
    let wide = if format.bits() < 4 { 250..560 } else { 125..280 };
    let width = prop_oneof![4 => 1..40, 1 => wide];
    (width, 1..24, any::<bool>(), any::<u32>()).prop_map(move |(width, height, split, seed)| {
        Model {
            split: split && [4, 8].contains(&format.bits()),
            ..Model::random(width, height, format, seed)
        }
    })
}
