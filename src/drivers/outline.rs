//! Making polygons fit a driver, which wants them on the screen and counter-clockwise.

use super::kit::format::MOST_SIDES;
use crate::graphics::Point;

/// Beyond this, the products below would overflow.
const FARTHEST: i32 = 1 << 30;

/// Each of the screen's edges can add a corner.
type Corners = heapless::Vec<[i32; 2], { MOST_SIDES + 4 }>;

/// Calls `draw` with the part of a convex polygon that is on a screen whose last pixel is `last`,
/// in pieces of at most [`MOST_SIDES`] corners.
pub fn for_each_piece(corners: &[Point], last: [i32; 2], draw: &mut dyn FnMut(&[[i16; 2]])) {
    for (first, rest) in fan(corners) {
        let near = |at: &Point| [at.x.clamp(-FARTHEST, FARTHEST), at.y.clamp(-FARTHEST, FARTHEST)];
        let mut corners = Corners::new();
        for corner in core::iter::once(first).chain(rest) {
            let _ = corners.push(near(corner));
        }
        for (axis, last) in last.into_iter().enumerate() {
            cut(&mut corners, axis, 0, false);
            cut(&mut corners, axis, last, true);
        }
        let area: i32 = sides(&corners).map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
        if area > 0 {
            corners.reverse();
        }
        for (first, rest) in fan(&corners) {
            let mut piece = [[0; 2]; MOST_SIDES];
            for (to, &[x, y]) in piece.iter_mut().zip(core::iter::once(first).chain(rest)) {
                *to = [x as i16, y as i16];
            }
            draw(&piece[..=rest.len()]);
        }
    }
}

/// Pieces that all share the first corner, and each a side with the next.
fn fan<T>(corners: &[T]) -> impl Iterator<Item = (&T, &[T])> {
    let mut rest = corners.get(1..).unwrap_or_default();
    core::iter::from_fn(move || {
        let piece = rest.get(..rest.len().min(MOST_SIDES - 1)).filter(|piece| piece.len() >= 2)?;
        rest = &rest[piece.len() - 1..];
        Some((corners.first()?, piece))
    })
}

fn sides(corners: &[[i32; 2]]) -> impl Iterator<Item = ([i32; 2], [i32; 2])> {
    let mut before = corners.last().copied().unwrap_or_default();
    corners.iter().map(move |&corner| (core::mem::replace(&mut before, corner), corner))
}

fn cut(corners: &mut Corners, axis: usize, edge: i32, keeps_less: bool) {
    let is_out = |at: &[i32; 2]| if keeps_less { at[axis] > edge } else { at[axis] < edge };
    if !corners.iter().any(is_out) {
        return;
    }
    let mut kept = Corners::new();
    // Only a polygon that is not convex can have too many corners.
    for (from, to) in sides(corners) {
        if is_out(&from) != is_out(&to) {
            // From the inner end, so that two polygons agree on a side that they share.
            let [inner, outer] = if is_out(&from) { [to, from] } else { [from, to] };
            let span = |axis: usize| i64::from(outer[axis]) - i64::from(inner[axis]);
            let along = span(1 - axis) * (i64::from(edge) - i64::from(inner[axis])) / span(axis);
            let mut crossing = [edge; 2];
            crossing[1 - axis] = (i64::from(inner[1 - axis]) + along) as i32;
            let _ = kept.push(crossing);
        }
        if !is_out(&to) {
            let _ = kept.push(to);
        }
    }
    *corners = kept;
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn pieces(corners: &[(i32, i32)]) -> Vec<Vec<[i16; 2]>> {
        let corners: Vec<_> = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
        let mut pieces = Vec::new();
        for_each_piece(&corners, [99, 49], &mut |piece| pieces.push(piece.to_vec()));
        pieces
    }

    #[test]
    fn either_order_becomes_counter_clockwise_and_the_rest_is_cut_off() {
        assert_eq!(pieces(&[(0, 0), (0, 9), (9, 0)]), [[[0, 0], [0, 9], [9, 0]]]);
        assert_eq!(pieces(&[(9, 0), (0, 9), (0, 0)]), [[[0, 0], [0, 9], [9, 0]]]);
        assert_eq!(
            pieces(&[(-10, 10), (10, 30), (10, 10)]),
            [[[0, 10], [0, 20], [10, 30], [10, 10]]]
        );
        assert!(pieces(&[(-10, 10), (-1, 30), (-1, 10)]).is_empty());
    }

    #[test]
    fn many_sides_make_several_pieces() {
        let bowl: Vec<_> = (0..40).map(|x| (x * 2, 45 - (x - 20) * (x - 20) / 10)).collect();
        assert_eq!(pieces(&bowl).iter().map(Vec::len).collect::<Vec<_>>(), [20, 20, 4]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(6), cases: 200, failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn nothing_leaves_the_screen(
            corners in prop::collection::vec(prop_oneof![(-200..200, -200..200), any::<(i32, i32)>()], 0..50),
        ) {
            for [x, y] in pieces(&corners).concat() {
                prop_assert!((0..100).contains(&x) && (0..50).contains(&y));
            }
        }
    }
}
