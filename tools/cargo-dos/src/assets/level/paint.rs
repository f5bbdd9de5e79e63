//! Merging the pictures of one cell.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::planes::Piece;
use super::scene::{Cutout, Pair, Scene, Stamp};
use crate::assets::color::Rgb;
use crate::assets::picture::{Picture, Pixel};

/// A pixel of a merged tile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dot {
    pub color: Rgb,
    /// The index that it had in its picture.
    pub index: u8,
    pub alpha: u8,
    pub is_front: bool,
}

/// The picture that stands for each of the editor's, in one version of a sheet.
pub type Pictures = HashMap<Rc<Path>, Rc<Picture>>;

/// The pixels of a `cell` with these `pieces`, so many milliseconds into their animations.
pub fn cell(
    scene: &Scene,
    pieces: &[Piece],
    pictures: &Pictures,
    (cell, paper): (Pair, Dot),
    time: u64,
) -> Vec<Dot> {
    let mut dots = vec![paper; (cell[0] * cell[1]) as usize];
    for piece in pieces {
        let Some(stamp) = &piece.view else { continue };
        let cutout = frame_at(&scene.arts[piece.art].frames, time).0;
        let picture = &pictures[&cutout.path];
        let mut tint = piece.layer.map_or([1.0; 4], |layer| scene.layers[layer].tint);
        tint[3] *= 1.0 - f32::from(stamp.fade) / 255.0;
        for (dot, at) in dots.iter_mut().zip(0..) {
            if let Some(pixel) = sample(stamp, cutout, picture, [at % cell[0], at / cell[0]]) {
                cover(dot, pixel, tint, piece.is_front);
            }
        }
    }
    dots
}

/// The frame that shows at `time`, and the milliseconds that it has left if it ever ends.
pub fn frame_at(frames: &[(Cutout, u32)], time: u64) -> (&Cutout, Option<u64>) {
    let mut time = time.checked_rem(period(frames)).unwrap_or(0);
    for (cutout, length) in frames {
        match time.checked_sub((*length).into()) {
            Some(later) => time = later,
            None => return (cutout, Some(u64::from(*length) - time)),
        }
    }
    (&frames[0].0, None)
}

pub fn period(frames: &[(Cutout, u32)]) -> u64 {
    frames.iter().map(|frame| u64::from(frame.1)).sum()
}

/// The pixel that `stamp` shows at `place`.
fn sample<'a>(
    stamp: &Stamp,
    cutout: &Cutout,
    picture: &'a Picture,
    place: Pair,
) -> Option<&'a Pixel> {
    let along = |axis: usize| {
        let (at, side) = (place[axis] - stamp.corner[axis], stamp.size[axis]);
        let at = if stamp.repeats[axis] { at.rem_euclid(side) } else { at };
        let at = if stamp.flips[axis] { side - 1 - at } else { at };
        (0..side).contains(&at).then_some((at, side))
    };
    let mut within = [along(0)?, along(1)?];
    if stamp.is_transposed {
        within.reverse();
    }
    let [x, y] = [0, 1].map(|axis| {
        let (at, side) = within[axis];
        let scaled = (2 * at + 1).saturating_mul(cutout.size[axis]) / (2 * side);
        usize::try_from(cutout.corner[axis] + scaled).ok()
    });
    let (x, y) = (x.filter(|x| *x < picture.width)?, y.filter(|y| *y < picture.height)?);
    Some(&picture.frames[0].pixels[y * picture.width + x]).filter(|it| Some(it.color) != cutout.key)
}

fn cover(dot: &mut Dot, pixel: &Pixel, tint: [f32; 4], is_front: bool) {
    let over = (f32::from(pixel.alpha) / 255.0 * tint[3]).min(1.0);
    if over <= 0.0 {
        return;
    }
    let under = f32::from(dot.alpha) / 255.0 * (1.0 - over);
    let color = [0, 1, 2].map(|at| {
        let (new, old) = (f32::from(pixel.color[at]) * tint[at], f32::from(dot.color[at]));
        ((new * over + old * under) / (over + under)).round() as u8
    });
    let alpha = ((over + under) * 255.0).round() as u8;
    let is_front = dot.is_front || is_front && over >= 0.5;
    *dot = Dot { color, index: pixel.index, alpha, is_front };
}

/// A cell's pixels, mirrored left to right and top to bottom as `flips` say.
pub fn flipped(mut dots: Vec<Dot>, width: usize, flips: [bool; 2]) -> Vec<Dot> {
    if flips[1] {
        dots.reverse();
    }
    if flips[0] != flips[1] {
        dots.chunks_mut(width).for_each(<[Dot]>::reverse);
    }
    dots
}
