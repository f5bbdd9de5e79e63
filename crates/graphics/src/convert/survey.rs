//! Finding the nearest colour for every cell of colour space at once.
//!
//! Space is halved along each axis, again and again, and each cube keeps only the entries that are
//! nearest somewhere in it. The smallest cubes are left with a handful.

use super::search::Candidate;
use crate::cpu::keep_jump;
use crate::memory::near_array;
use crate::{Rgb, SurfaceError};

/// From the middle of one cell to that of the next.
const CELL: i16 = 8;
/// The side of the smallest cubes, which have four cells each way.
const SMALLEST: i16 = 4 * CELL;

/// A number for each cell of one of the smallest cubes, by red and green and then by blue. Its low
/// byte is an index.
pub type Scores = [[i32; 4]; 16];

#[derive(Clone, Copy, Default)]
struct Contender {
    color: [i16; 3],
    index: u8,
    /// The squared distance from the centre of the cube in hand.
    distance: i32,
}

/// Calls `found(first, scores)` for each of the smallest cubes, with the middle of its first cell,
/// and what [`Palette::nearest`] gives for the middle of each.
///
/// [`Palette::nearest`]: crate::Palette::nearest
pub fn survey(entries: &[Candidate], found: &dyn Fn(Rgb, &Scores)) -> Result<(), SurfaceError> {
    let mut contenders = near_array(entries.len() as u32, Contender::default())?;
    for (contender, &Candidate { color, index }) in contenders.iter_mut().zip(entries) {
        (contender.color, contender.index) = ([color.r, color.g, color.b].map(i16::from), index);
    }
    halve(&mut contenders, [CELL / 2; 3], 128, found);
    Ok(())
}

/// Surveys the eight cubes, each `side` long, of the one whose first cell has its middle at
/// `first`.
fn halve(entries: &mut [Contender], first: [i16; 3], side: i16, found: &dyn Fn(Rgb, &Scores)) {
    for part in 0..8 {
        let step = |bit: u8| if part & bit == 0 { 0 } else { side };
        let first @ [r, g, b] = [first[0] + step(4), first[1] + step(2), first[2] + step(1)];
        let half = (side - CELL) / 2;
        let kept = keep_contenders(entries, [r + half, g + half, b + half], side - CELL);
        if side == SMALLEST {
            let mut best = [[i32::MAX; 4]; 16];
            entries[..kept].iter().for_each(|entry| compete(entry, first, &mut best));
            found(Rgb::new(r as u8, g as u8, b as u8), &best);
        } else {
            halve(&mut entries[..kept], first, side / 2, found);
        }
    }
}

#[inline(always)]
fn offsets(from: [i16; 3], to: [i16; 3]) -> [i32; 3] {
    let offset = |axis: usize| i32::from(to[axis]) - i32::from(from[axis]);
    [offset(0), offset(1), offset(2)]
}

#[inline(always)]
fn squared([r, g, b]: [i32; 3]) -> i32 {
    r * r + g * g + b * b
}

/// Moves to the front, and counts, all but the entries that the one nearest to the cube's centre
/// beats throughout the cube.
#[inline(never)]
fn keep_contenders(entries: &mut [Contender], center: [i16; 3], side: i16) -> usize {
    let (least, leader) = measure(entries, center);
    let mut kept = 0;
    for at in 0..entries.len() {
        let [r, g, b] = offsets(entries[at].color, leader);
        // The most that it gains on the leader, which is in the corner on its own side.
        let gain = i32::from(side) * (r.abs() + g.abs() + b.abs());
        if entries[at].distance - gain <= least {
            entries.swap(kept, at);
            kept += 1;
        }
    }
    kept
}

/// Notes each entry's distance from `center`. Returns the least, and that entry's colour.
#[inline(never)]
fn measure(entries: &mut [Contender], center: [i16; 3]) -> (i32, [i16; 3]) {
    let (mut least, mut leader) = (i32::MAX, center);
    for entry in entries {
        entry.distance = squared(offsets(entry.color, center));
        if entry.distance < least {
            keep_jump();
            (least, leader) = (entry.distance, entry.color);
        }
    }
    (least, leader)
}

/// Lets one entry try for every cell of one of the smallest cubes. A score is the distance above
/// the index, so that the least is that of the first of the nearest.
#[inline(never)]
fn compete(entry: &Contender, first: [i16; 3], best: &mut Scores) {
    let away = offsets(entry.color, first);
    // What the next cell adds to the distance, less what it adds for every entry alike.
    let step = |axis: usize| (away[axis] * 2 * i32::from(CELL)) << 8;
    let (red, green, blue) = (step(0), step(1), step(2));
    let mut start = squared(away) << 8 | i32::from(entry.index);
    for square in best.as_chunks_mut::<4>().0 {
        let mut score = start;
        for [a, b, c, d] in square {
            let try_cell = |best: &mut i32, score: i32| {
                if score < *best {
                    keep_jump();
                    *best = score;
                }
                score + blue
            };
            try_cell(d, try_cell(c, try_cell(b, try_cell(a, score))));
            score += green;
        }
        start += red;
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::super::search::SortedPalette;
    use super::*;
    use crate::Palette;

    #[test]
    fn every_cell_gets_the_first_of_its_nearest() {
        let scattered = |i: u8| Rgb::new(i.wrapping_mul(97), i.wrapping_mul(i), i ^ i << 3);
        // Many cells lie just between two of these.
        let lattice = |i: u8| Rgb::new(!i / 32 * 24, i % 4 * 8, i / 4 % 8 * 8);
        for palette in [Palette::from_fn(scattered), Palette::from_fn(lattice), Palette::BLACK] {
            let (sorted, cells) = (SortedPalette::new(&palette).unwrap(), Cell::new(0));
            let check = |first: Rgb, scores: &Scores| {
                for (cell, score) in (0..).zip(scores.as_flattened()) {
                    let [r, g, b] = [cell / 16, cell / 4 % 4, cell % 4].map(|cells: u8| cells * 8);
                    let middle = Rgb::new(first.r + r, first.g + g, first.b + b);
                    assert_eq!(*score as u8, palette.nearest(middle), "{middle:?}");
                    cells.set(cells.get() + 1);
                }
            };
            survey(sorted.entries(), &check).unwrap();
            assert_eq!(cells.get(), 32 * 32 * 32);
        }
    }
}
