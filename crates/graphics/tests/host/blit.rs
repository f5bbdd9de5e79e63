//! Copies between canvases of one format.

use move2vid_graphics::{PixelFormat, Point, Rect, Surface};
use proptest::prelude::*;

use crate::model::Model;
use crate::strategies::{SMALL_FORMATS, model, model_of, point, rect, seeded};

fn pair() -> impl Strategy<Value = (Model, Model)> {
    model().prop_flat_map(|source| (model_of(source.format), Just(source)))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn blit_matches_the_model((mut target, source) in pair(), to in point()) {
        let (mut surface, from) = (target.surface(), source.surface());
        surface.blit(&from, to);
        target.paint(|x, y| source.blitted(from.bounds(), to, x, y));
        target.assert_matches(&surface);
    }

    #[test]
    fn blit_part_matches_the_model((mut target, source) in pair(), part in rect(), to in point(), in_place: bool) {
        // Moving both corners alike keeps even a part that starts far off in view.
        let to = if in_place { Point::new(part.x.saturating_add(3), part.y) } else { to };
        let mut surface = target.surface();
        surface.blit_part(&source.surface(), part, to);
        target.paint(|x, y| source.blitted(part, to, x, y));
        target.assert_matches(&surface);
    }
}

#[test]
fn small_pixels_are_copied_from_and_to_every_bit_offset() {
    for format in SMALL_FORMATS {
        // Pieces of 63 bytes are shifted at a time.
        let batch = 63 * 8 / i32::from(format.bits());
        let source = Model::random(2 * batch + 19, 2, format, 1);
        let from = source.surface();
        for (from_x, to_x) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
            for width in (1..=18).chain(batch - 1..=batch + 1).chain([2 * batch + 11]) {
                let mut target = Model::random(width + 13, 3, format, 2);
                let (part, to) = (Rect::new(from_x, 0, width, 2), Point::new(to_x, 1));
                let mut surface = target.surface();
                surface.blit_part(&from, part, to);
                target.paint(|x, y| source.blitted(part, to, x, y));
                target.assert_matches(&surface);
            }
        }
    }
}

#[test]
fn bit_planes_are_copied_from_and_to_every_bit_offset_of_either_layout() {
    for (from_planes, to_planes) in [(true, true), (true, false), (false, true)] {
        let source = Model { split: from_planes, ..Model::random(40, 2, PixelFormat::INDEXED4, 1) };
        let from = source.surface();
        for (from_x, to_x) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
            for (width, key) in (1..=26).zip([None, Some(5)].into_iter().cycle()) {
                let mut target = Model::random(width + 9, 3, PixelFormat::INDEXED4, 2);
                target.split = to_planes;
                let (part, to) = (Rect::new(from_x, 0, width, 2), Point::new(to_x, 1));
                let mut surface = target.surface();
                match key {
                    Some(key) => surface.blit_masked(&from, part, to, key),
                    None => surface.blit_part(&from, part, to),
                }
                target.paint(|x, y| source.blitted(part, to, x, y).filter(|it| Some(*it) != key));
                target.assert_matches(&surface);
            }
        }
    }
}

#[test]
fn the_tallest_planar_surfaces_keep_their_last_row() {
    for height in [Surface::MAX_SIDE - 1, Surface::MAX_SIDE] {
        let mut source = Surface::new(3, height, PixelFormat::planar()).unwrap();
        source.set_pixel(Point::new(1, height - 1), 9);
        let mut target = source.clone();
        target.blit(&source, Point::new(1, 0));
        assert_eq!(target.pixel(Point::new(2, height - 1)), Some(9));
    }
}

#[test]
#[should_panic(expected = "different pixel formats")]
fn a_blit_between_formats_panics() {
    let source = Surface::new(4, 4, PixelFormat::RGB555).unwrap();
    Surface::new(4, 4, PixelFormat::RGB565).unwrap().blit(&source, Point::ORIGIN);
}
