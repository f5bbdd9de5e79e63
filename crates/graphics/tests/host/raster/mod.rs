//! 3D polygons and raycasters' strips, held against plain floating-point renderings.

mod coverage;
mod hostile;
mod interpolation;
mod strips;

use move2vid_graphics::{
    Canvas, Color, Palette, PixelFormat, Point, Rgb, ShadeTable, Surface, Vertex,
};
use proptest::prelude::*;
use proptest::sample::select;

const WIDTH: i32 = 300;
const HEIGHT: i32 = 24;

/// A format of packed pixels, or `None` for pixels that are split by plane.
type Kind = Option<PixelFormat>;

fn kind() -> impl Strategy<Value = Kind> {
    use PixelFormat as F;
    let indexed = [F::INDEXED1, F::INDEXED2, F::INDEXED4, F::planar(), F::INDEXED8];
    let formats = indexed.into_iter().chain([F::RGB555, F::RGB565, F::RGB888, F::XRGB8888]);
    select(Vec::from_iter(formats.map(Some).chain([None])))
}

fn surface(kind: Kind, width: i32, height: i32) -> Surface {
    match kind {
        Some(format) => Surface::new(width, height, format).unwrap(),
        None => Surface::split_by_plane(width, height).unwrap(),
    }
}

fn points(canvas: &Canvas) -> impl Iterator<Item = Point> + use<> {
    let width = canvas.width();
    (0..canvas.height()).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
}

/// A picture whose pixels have no pattern.
fn noise(format: PixelFormat, width: i32, height: i32) -> Surface {
    let mut picture = Surface::new(width, height, format).unwrap();
    for at in points(&picture) {
        let mixed = ((at.y * width + at.x + 1) as u32).wrapping_mul(0x9E37_79B9);
        let [r, g, b, _] = (mixed ^ mixed >> 13).wrapping_mul(0x85EB_CA6B).to_be_bytes();
        picture.set_pixel(
            at,
            if format.is_indexed() { r.into() } else { format.pack(Rgb::new(r, g, b)) },
        );
    }
    picture
}

/// A table of 9 levels toward a pale grey, for a palette of greys.
fn fog(format: PixelFormat) -> ShadeTable {
    let step = 255 / (format.palette_size() - 1) as u8;
    let greys = Palette::from_fn(|index| Rgb::WHITE.scale(index.wrapping_mul(step)));
    ShadeTable::new(format, &greys, Rgb::new(200, 200, 200), 9).unwrap()
}

/// Whether two pixels are the same or, in direct colour, a step apart in each channel.
fn are_alike(format: PixelFormat, a: Color, b: Color) -> bool {
    let is_close = |it: move2vid_graphics::Channel| {
        let level = |pixel: Color| pixel >> it.shift & ((1 << it.bits) - 1);
        level(a).abs_diff(level(b)) <= 1
    };
    if format.is_indexed() { a == b } else { format.channels().into_iter().all(is_close) }
}

/// Anywhere round the canvas, and often exactly on a pixel's centre.
fn corner() -> impl Strategy<Value = Vertex> {
    let place =
        |side: i32| prop_oneof![-300..side * 16 + 300, (-2..side + 2).prop_map(|at| at * 16 + 8)];
    (place(WIDTH), place(HEIGHT)).prop_map(|(x, y)| Vertex::subpixel(x, y))
}

/// How much each corner counts at a place, in pixels. The products are exact.
fn weights(corners: &[Vertex; 3], x: f64, y: f64) -> [f64; 3] {
    let sides = [0, 1, 2].map(|at| {
        let [a, b] = [1, 2].map(|next| corners[(at + next) % 3]);
        f64::from(b.x - a.x) * (y * 16.0 - f64::from(a.y))
            - f64::from(b.y - a.y) * (x * 16.0 - f64::from(a.x))
    });
    sides.map(|side| side / sides.iter().sum::<f64>())
}

fn center(at: Point) -> (f64, f64) {
    (f64::from(at.x) + 0.5, f64::from(at.y) + 0.5)
}

/// Whether a pixel's centre is inside. One that is on an edge goes with what lies to its right or,
/// failing that, below.
fn covers(corners: &[Vertex; 3], at: Point) -> bool {
    let (x, y) = center(at);
    let [here, right, below] =
        [(x, y), (x + 1.0, y), (x, y + 1.0)].map(|(x, y)| weights(corners, x, y));
    let is_inside = |side: usize| {
        [here, right, below].iter().map(|it| it[side]).find(|it| *it != 0.0) > Some(0.0)
    };
    (0..3).all(|side| here[side].is_finite() && is_inside(side))
}

/// The value at a place of what is `value` at each corner.
fn blend(corners: &[Vertex; 3], (x, y): (f64, f64), value: impl Fn(&Vertex) -> f64) -> f64 {
    weights(corners, x, y).iter().zip(corners).map(|(weight, corner)| weight * value(corner)).sum()
}
