//! The perspective-correct shader.
//!
//! Texture coordinates do not change evenly over the screen, but 1/z, u/z and v/z do. This divides
//! those at the ends of short pieces of each span, and walks evenly between. The pieces are as long
//! as they can be while each texel stays within a pixel of its true place.

use super::gradient::{Gradient, floor_div};
use super::polygon::Face;
use super::shaders::inset;
use super::target::Shader;
use super::triangle::Triangle;
use super::{Texture, with_pixel_size};
use crate::loops::raster::{self, TexelWalk, Texels};
use move2vid_far::FarPtr;

/// The nearest corner's 1/z is 2 to this power.
const NEAREST_BITS: u8 = 30;
/// The least 1/z, whose reciprocal just fits. It is for 32,767 times the nearest corner's depth.
const FARTHEST: i32 = (1 << 15) + 1;
/// A piece has 2 to the power of at most this many pixels.
const LONGEST_BITS: usize = 6;

pub fn fill(face: &mut Face) {
    let (Some(texture), triangle) = (face.material.texture, face.triangle) else { return };
    match face.format().bytes_per_pixel() {
        1 => face.draw_indexed(&Perspective::<1>(Mapping::new(texture, triangle))),
        size => {
            with_pixel_size!(size, N => face.draw(&Perspective::<N>(Mapping::new(texture, triangle))))
        }
    }
}

/// What changes evenly over a triangle. Coordinates are in 65,536ths of the texture's side.
struct Mapping {
    texels: Texels,
    /// 1/z.
    w: Gradient,
    /// u/z and v/z, scaled up to fill their 32 bits.
    s: Gradient,
    t: Gradient,
    /// The shift that takes that scale, and a reciprocal's, off again.
    scale_bits: u8,
    /// For each power of two, the least 1/z at which a piece of that many pixels may start.
    least_w: [u32; LONGEST_BITS + 2],
}

impl Mapping {
    #[inline(never)]
    fn new(texture: &Texture, triangle: &Triangle) -> Self {
        let (texels, z) = (texture.texels(), triangle.values(|corner| corner.z.max(1)));
        let nearest = i64::from(z[0].min(z[1]).min(z[2])) << NEAREST_BITS;
        let w = z.map(|z| (floor_div(nearest, z.into()) as i32).max(FARTHEST));
        // Whole repeats of the texture are dropped, to leave more bits for the fraction.
        let in_sides = |values: [i32; 3]| {
            let repeats = values[0] & (-1 << (16 + texels.side_bits));
            inset(values).map(|value| value.wrapping_sub(repeats) >> texels.side_bits)
        };
        let u = in_sides(triangle.values(|corner| corner.u));
        let v = in_sides(triangle.values(|corner| corner.v));
        let used =
            (0..3).fold(1 << 14, |used, at| used | u[at].unsigned_abs() | v[at].unsigned_abs());
        let spare_bits = used.leading_zeros().saturating_sub(2) as u8;
        let over_z = |values: [i32; 3]| {
            let at = |at: usize| {
                ((i64::from(values[at] << spare_bits) * i64::from(w[at])) >> NEAREST_BITS) as i32
            };
            Gradient::new(triangle, [at(0), at(1), at(2)])
        };
        let (s, t, w) = (over_z(u), over_z(v), Gradient::new(triangle, w));
        // The middle of a piece of n pixels is out by n² * |across| / 4w pixels, where w is the
        // middle's own.
        let mut least_w = [0, 0, 6, 20, 72, 272, 1056, u32::MAX];
        for least in &mut least_w[2..=LONGEST_BITS] {
            *least = least.saturating_mul(w.across.unsigned_abs());
        }
        Self { texels, w, s, t, scale_bits: 16 + spare_bits, least_w }
    }

    /// The coordinates at the pixel that has these values of 1/z, u/z and v/z.
    #[inline(always)]
    fn divide(&self, w: i32, s: i32, t: i32) -> (i32, i32) {
        // SAFETY: the divisor is over 2¹⁵, and the dividend's high half is 2¹⁴.
        let z =
            unsafe { raster::quotient(1 << (NEAREST_BITS + 16), w.max(FARTHEST) as u32) } as i32;
        let times_z =
            |value: i32| ((i64::from(value) * i64::from(z)) >> (self.scale_bits % 32)) as i32;
        (times_z(s), times_z(t))
    }
}

/// A texture in perspective, in pixels of `N` bytes.
struct Perspective<const N: usize>(Mapping);

impl<const N: usize> Shader for Perspective<N> {
    #[inline(always)]
    unsafe fn paint(&self, mut to: FarPtr, x: i32, y: i32, mut left: usize) {
        let Self(mapping @ Mapping { texels, .. }) = self;
        let (mut w, mut s, mut t) = (mapping.w.at(x, y), mapping.s.at(x, y), mapping.t.at(x, y));
        let (mut u, mut v) = mapping.divide(w, s, t);
        loop {
            let mut bits = LONGEST_BITS;
            while bits > 1 && (w as u32) < mapping.least_w[bits] {
                bits -= 1;
            }
            let (length, suitable) = (1 << bits, mapping.least_w[bits]..mapping.least_w[bits + 1]);
            if left <= length {
                break;
            }
            loop {
                w = w.wrapping_add(mapping.w.across << bits);
                s = s.wrapping_add(mapping.s.across << bits);
                t = t.wrapping_add(mapping.t.across << bits);
                let next = mapping.divide(w, s, t);
                // A step that is rounded toward zero never overshoots.
                let step = |from: i32, to: i32| {
                    let step = to.wrapping_sub(from) >> bits;
                    step - (step >> 31)
                };
                let walk = TexelWalk {
                    place: TexelWalk::place(u, v),
                    step: TexelWalk::step(step(u, next.0), step(v, next.1)),
                };
                // SAFETY: the piece is a part of the span, and is short enough.
                unsafe { raster::sample::<N>(to, length, texels, walk) };
                (to, left, (u, v)) = (to.offset((length * N) as u32), left - length, next);
                if left <= length || !suitable.contains(&(w as u32)) {
                    break;
                }
            }
        }
        // The last piece aims at its own last pixel, since the next is outside the triangle.
        let (steps, mut step) = (left as i32 - 1, 0);
        if steps > 0 {
            let on = |value: i32, gradient: &Gradient| {
                value.wrapping_add(gradient.across.wrapping_mul(steps))
            };
            let last = mapping.divide(on(w, &mapping.w), on(s, &mapping.s), on(t, &mapping.t));
            step = TexelWalk::step(last.0.wrapping_sub(u) / steps, last.1.wrapping_sub(v) / steps);
        }
        // SAFETY: the piece is the rest of the span, and is short enough.
        unsafe {
            raster::sample::<N>(to, left, texels, TexelWalk { place: TexelWalk::place(u, v), step })
        }
    }
}
