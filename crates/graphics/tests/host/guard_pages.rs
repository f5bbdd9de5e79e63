//! Shapes, text, pixels and flood fill on rows that touch pages which may not be read or written.
//! A stray access ends the tests with a segmentation fault.

use std::ptr::null_mut;

use move2vid_far::FarPtr;
use move2vid_graphics::loops::Rows;
use move2vid_graphics::store::{Packed, Planar, Split};
use move2vid_graphics::{Canvas, Color, Font, PixelFormat, Point, Rect, TextStyle};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::strategies::{coordinate, point, rect, seeded};

/// A multiple of every host's page size, and more than any canvas here takes.
pub const PAGE: usize = 1 << 16;

/// A page of memory between two that cannot be touched.
pub struct Guarded(*mut libc::c_void);

impl Guarded {
    pub fn new() -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: this maps new memory, and changes the protection only of its middle.
        unsafe {
            let start = libc::mmap(null_mut(), 3 * PAGE, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(start, libc::MAP_FAILED);
            let access = libc::PROT_READ | libc::PROT_WRITE;
            assert_eq!(libc::mprotect(start.add(PAGE), PAGE, access), 0);
            Self(start)
        }
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the middle page is readable and writable, and belongs to this value.
        unsafe { std::slice::from_raw_parts_mut(self.0.add(PAGE).cast(), PAGE) }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: `new` mapped these pages, and nothing borrows them now.
        unsafe { libc::munmap(self.0, 3 * PAGE) };
    }
}

/// A format of packed pixels, or `None` for pixels that are split by plane.
fn format() -> impl Strategy<Value = Option<PixelFormat>> {
    use PixelFormat as F;
    let formats = [F::INDEXED1, F::INDEXED2, F::INDEXED4, F::planar(), F::INDEXED8];
    let formats = formats.into_iter().chain([F::RGB565, F::RGB888, F::XRGB8888]);
    prop::sample::select(formats.map(Some).chain([None]).collect::<Vec<_>>())
}

/// Anywhere, close to the canvas, or close to the limit of the quick way to fill polygons.
fn place() -> impl Strategy<Value = Point> {
    let limit = || prop_oneof![-8194..-8190, 8190..8194, -3..40];
    let near = (-3..40, -3..20).prop_map(Point::from);
    prop_oneof![1 => point(), 3 => near, 1 => (limit(), limit()).prop_map(Point::from)]
}

fn draw(canvas: &mut Canvas, points: &[Point], radii: [i32; 2], style: TextStyle, text: &str) {
    let ([a, b, c], color) = ([points[0], points[1], points[2]], style.color);
    canvas.fill_rect(Rect::from_corners(a, b), color);
    canvas.draw_rect(Rect::from_corners(b, c), !color);
    canvas.fill_span(c, radii[0], color);
    canvas.fill_circle(a, radii[0], color);
    canvas.draw_circle(b, radii[1], !color);
    canvas.fill_ellipse(c, radii[0], radii[1], color);
    canvas.draw_ellipse(a, radii[1], radii[0], !color);
    canvas.fill_triangle(a, b, c, color);
    canvas.fill_polygon(points, !color);
    canvas.draw_polygon(points, color);
    for &at in points {
        canvas.set_pixel(at, canvas.pixel(at).map_or(color, |old| !old));
        canvas.draw_text(at, style, text);
        canvas.flood_fill(at, color ^ 1).unwrap();
    }
    canvas.clear(color);
    canvas.flood_fill(Point::ORIGIN, !color).unwrap();
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_call_reaches_outside_its_store(
        (format, width, height, is_at_end) in (format(), 1..40u16, 1..20u16, any::<bool>()),
        window in proptest::option::of(rect()),
        points in vec(place(), 3..7),
        radii in [prop_oneof![0..12, coordinate()], prop_oneof![0..12, coordinate()]],
        (color, background) in any::<(Color, Option<Color>)>(),
        (side, text) in (1..20i32, "[?\t\n\r☺]{0,6}|\\?{70,90}"),
    ) {
        let glyph = vec![0xFF; (side as usize).div_ceil(8) * side as usize];
        let font = Font::from_bytes(&glyph, side, side, ['?']).unwrap();
        let line_bytes = usize::from(width.div_ceil(8));
        let pitch = match format {
            Some(format) if format.is_planar() => line_bytes * 4,
            Some(format) => format.row_bytes(width),
            None => width.div_ceil(4).into(),
        };
        let plane_bytes = pitch * usize::from(height);
        let bytes = plane_bytes * if format.is_some() { 1 } else { 4 };
        let (mut memory, first) = (Guarded::new(), if is_at_end { PAGE - bytes } else { 0 });
        let rows = Rows { start: FarPtr::from_mut_slice(&mut memory.bytes()[first..]), pitch };
        let split = Split { first: rows, plane_bytes: plane_bytes as u32 };
        // SAFETY: the memory holds every row, and is not used again until the canvas is gone.
        let mut canvas = unsafe {
            match format {
                Some(format) if format.is_planar() => {
                    Canvas::over(Planar { first: rows, line_bytes }, width, height, format)
                }
                Some(format) => Canvas::over(Packed(rows), width, height, format),
                None => Canvas::over(split, width, height, PixelFormat::INDEXED8),
            }
        };
        canvas.track_dirty_rects();
        let (window, style) = (window.unwrap_or(canvas.bounds()), TextStyle { font: &font, color, background });
        draw(&mut canvas.sub_surface(window), &points, radii, style, &text);
        prop_assert!(canvas.dirty_rects().iter().all(|it| it.right <= width && it.bottom <= height));
        drop(canvas);
        let beside = if is_at_end { first - 256..first } else { bytes..bytes + 256 };
        prop_assert!(memory.bytes()[beside].iter().all(|byte| *byte == 0));
    }
}
