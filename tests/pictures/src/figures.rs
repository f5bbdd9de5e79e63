//! Shapes as tests of single pixels, straight from their definitions.

/// A column and a row.
pub type Corner = (i32, i32);

/// The pixels of a shape that have a neighbour outside it.
pub fn outline(inside: impl Fn(i64, i64) -> bool) -> impl Fn(i64, i64) -> bool {
    move |x, y| {
        inside(x, y)
            && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1))
    }
}

/// The pixels inside the ellipse whose radii are ½ longer than these.
pub fn ellipse(center: Corner, radius_x: i32, radius_y: i32) -> impl Fn(i64, i64) -> bool {
    move |x, y| {
        let [dx, dy] = [x - i64::from(center.0), y - i64::from(center.1)].map(i64::abs);
        if dx > radius_x.into() || dy > radius_y.into() {
            return false;
        }
        let [width, height] = [radius_x, radius_y].map(|radius| 2 * radius as u128 + 1);
        let sum = (2 * dx as u128 * height).pow(2).checked_add((2 * dy as u128 * width).pow(2));
        sum.is_some_and(|sum| sum < (width * height).pow(2))
    }
}

/// For each place along the longer axis, the nearest pixel. Ties go towards the lower end.
pub fn line(a: Corner, b: Corner) -> impl Fn(i64, i64) -> bool {
    let (top, bottom) = if a.1 <= b.1 { (a, b) } else { (b, a) };
    move |x, y| {
        let mirror = if bottom.0 < top.0 { -1 } else { 1 };
        let offset = |x: i128, y: i128| (mirror * (x - i128::from(top.0)), y - i128::from(top.1));
        let (width, height) = offset(bottom.0.into(), bottom.1.into());
        let (x, y) = offset(x.into(), y.into());
        let (along, long, across, short) =
            if width > height { (x, width, y, height) } else { (y, height, x, width) };
        let twice_the_error = 2 * (across * long - along * short);
        let is_nearest = -long < twice_the_error && twice_the_error <= long;
        (0..=long).contains(&along) && (is_nearest || (x, y) == (0, 0))
    }
}

fn edges(corners: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The lines round a polygon.
pub fn border(corners: &[Corner]) -> impl Fn(i64, i64) -> bool {
    move |x, y| edges(corners).any(|(a, b)| line(a, b)(x, y))
}

/// Those, and the pixels from which a ray to the right meets an odd number of edges.
pub fn polygon(corners: &[Corner]) -> impl Fn(i64, i64) -> bool {
    move |x, y| {
        let offset =
            |(cx, cy): Corner| (i128::from(cx) - i128::from(x), i128::from(cy) - i128::from(y));
        let met = edges(corners)
            .map(|(a, b)| (offset(a), offset(b)))
            .filter(|(a, b)| (a.1 < 0) != (b.1 < 0) && (a.0 * b.1 - a.1 * b.0 > 0) == (b.1 > a.1));
        met.count() % 2 == 1 || border(corners)(x, y)
    }
}

/// The pixels that can be reached from `start` through `open` ones, which must be finitely many.
pub fn region(
    start: (i64, i64),
    open: impl Fn(i64, i64) -> bool,
) -> std::collections::BTreeSet<(i64, i64)> {
    let (mut reached, mut next) = (std::collections::BTreeSet::new(), vec![start]);
    while let Some((x, y)) = next.pop() {
        if open(x, y) && reached.insert((x, y)) {
            next.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    reached
}
