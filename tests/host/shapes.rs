//! Pixels, rows and shapes against their definitions.

use std::time::{Duration, Instant};

use move2vid::graphics::{Canvas, Color, PixelFormat, Point, Rect, Surface};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::model::{Model, contains};
use crate::strategies::{coordinate, model, point, rect, run, seeded};

/// Checks that `draw` sets the pixels that are `inside`, and no others.
fn check(
    mut model: Model,
    color: Color,
    draw: impl FnOnce(&mut Canvas),
    inside: impl Fn(i64, i64) -> bool,
) {
    let mut surface = model.surface();
    draw(&mut surface);
    model.paint(|x, y| inside(x, y).then_some(color));
    model.assert_matches(&surface);
}

fn outline(inside: impl Fn(i64, i64) -> bool) -> impl Fn(i64, i64) -> bool {
    move |x, y| {
        inside(x, y)
            && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1))
    }
}

fn disc(center: Point, radius: i32) -> impl Fn(i64, i64) -> bool {
    move |x, y| {
        let dx = i128::from(x) - i128::from(center.x);
        let dy = i128::from(y) - i128::from(center.y);
        radius >= 0 && 4 * (dx * dx + dy * dy) < (2 * i128::from(radius) + 1).pow(2)
    }
}

/// Any circle, or one whose edge crosses the canvas however far off its centre is.
fn circle() -> impl Strategy<Value = (Point, i32)> {
    let grazing = (point(), -20.0..20.0).prop_map(|(center, by): (Point, f64)| {
        (center, (f64::from(center.x).hypot(center.y.into()) + by) as i32)
    });
    prop_oneof![(point(), coordinate()), grazing]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn set_pixel(model in model(), at in point(), color: Color) {
        let inside = |x, y| (x, y) == (at.x.into(), at.y.into());
        check(model, color, |canvas| canvas.set_pixel(at, color), inside);
    }

    #[test]
    fn pixel(model in model(), at in point()) {
        prop_assert_eq!(model.surface().pixel(at), model.get(at.x.into(), at.y.into()));
    }

    #[test]
    fn clear(model in model(), color: Color) {
        check(model, color, |canvas| canvas.clear(color), |_, _| true);
    }

    #[test]
    fn fill_span(model in model(), (x, length) in run(), y in coordinate(), color: Color) {
        let span = Rect::new(x, y, length, 1);
        let draw = |canvas: &mut Canvas| canvas.fill_span(Point::new(x, y), length, color);
        check(model, color, draw, |x, y| contains(span, x, y));
    }

    #[test]
    fn fill_rect(model in model(), rect in rect(), color: Color) {
        check(model, color, |canvas| canvas.fill_rect(rect, color), |x, y| contains(rect, x, y));
    }

    #[test]
    fn draw_rect(model in model(), rect in rect(), color: Color) {
        let inside = outline(|x, y| contains(rect, x, y));
        check(model, color, |canvas| canvas.draw_rect(rect, color), inside);
    }

    #[test]
    fn fill_circle(model in model(), (center, radius) in circle(), color: Color) {
        let draw = |canvas: &mut Canvas| canvas.fill_circle(center, radius, color);
        check(model, color, draw, disc(center, radius));
    }

    #[test]
    fn draw_circle(model in model(), (center, radius) in circle(), color: Color) {
        let draw = |canvas: &mut Canvas| canvas.draw_circle(center, radius, color);
        check(model, color, draw, outline(disc(center, radius)));
    }

    #[test]
    fn write_row(mut model in model(), at in point(), bytes in vec(any::<u8>(), 0..300)) {
        let mut surface = model.surface();
        surface.write_row(at, &bytes);
        let size = model.format.bytes_per_pixel().into();
        model.paint(|x, y| {
            let pixel = bytes.chunks_exact(size).nth((x - i64::from(at.x)).try_into().ok()?)?;
            let color = pixel.iter().rfold(0, |color, byte| color << 8 | u32::from(*byte));
            (y == at.y.into()).then_some(color)
        });
        model.assert_matches(&surface);
    }

    #[test]
    fn read_row(model in model(), at in point(), mut bytes in vec(any::<u8>(), 0..300)) {
        let size = model.format.bytes_per_pixel().into();
        let mut expected = bytes.clone();
        for (x, pixel) in (at.x.into()..).zip(expected.chunks_exact_mut(size)) {
            if let Some(color) = model.get(x, at.y.into()) {
                pixel.copy_from_slice(&color.to_le_bytes()[..size]);
            }
        }
        model.surface().read_row(at, &mut bytes);
        prop_assert_eq!(bytes, expected);
    }

    #[test]
    fn the_slice_is_row_major(model in model()) {
        let (size, bits) = (model.format.bytes_per_pixel().into(), model.storage_bits());
        let bytes = model.pixels.chunks(model.width as usize).flat_map(|row| {
            let bytes: Vec<_> = row.iter().flat_map(|color| color.to_le_bytes()[..size].to_vec()).collect();
            test_pictures::pack_bits(&bytes, bits.min(8))
        });
        let expected = (!model.split).then(|| bytes.collect::<Vec<_>>());
        prop_assert_eq!(model.surface().pixels().ok().map(<[u8]>::to_vec), expected);
    }
}

#[test]
fn huge_circles_are_quick() {
    let mut surface = Surface::new(64, 48, PixelFormat::INDEXED8).unwrap();
    let places = [i32::MIN, -1_518_500_249, -70_000, 0, 70_000, 1_518_500_249, i32::MAX];
    let start = Instant::now();
    for center in places.into_iter().flat_map(|x| places.map(|y| Point::new(x, y))) {
        for radius in [1 << 30, i32::MAX - 1, i32::MAX] {
            surface.fill_circle(center, radius, 1);
            surface.draw_circle(center, radius, 2);
        }
    }
    // Walking the whole edge of even one of them would take seconds.
    assert!(start.elapsed() < Duration::from_secs(2));
}

/// A signed 16-bit offset overflows from pixel (128, 102) of 320x200, an unsigned one at 64 KB.
#[test]
fn offsets_past_16_bits_do_not_wrap() {
    let cases = [(127, 102, 32767), (128, 102, 32768), (319, 199, 63999), (256, 204, 65536)];
    for (x, y, offset) in cases {
        let mut surface = Surface::new(320, 240, PixelFormat::INDEXED8).unwrap();
        surface.set_pixel(Point::new(x, y), 7);
        let set = (0..).zip(surface.pixels().unwrap()).filter(|(_, index)| **index != 0);
        assert_eq!(set.collect::<Vec<_>>(), [(offset, &7)]);
    }
}
