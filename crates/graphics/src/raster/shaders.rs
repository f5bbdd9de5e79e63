//! The flat, Gouraud and affine shaders.

use super::gradient::Gradient;
use super::polygon::Face;
use super::target::Shader;
use super::{Texture, with_pixel_size};
use crate::loops::raster::{self, LONGEST, Ramp, TexelWalk, Texels};
use crate::{Channel, Color};
use move2vid_far::FarPtr;

pub fn fill_flat(face: &mut Face) {
    let color = face.material.color;
    match face.format().bytes_per_pixel() {
        1 => face.draw_indexed(&Flat::<1>(color)),
        size => with_pixel_size!(size, N => face.draw(&Flat::<N>(color))),
    }
}

/// One colour, in pixels of `N` bytes.
struct Flat<const N: usize>(Color);

impl<const N: usize> Shader for Flat<N> {
    #[inline(always)]
    unsafe fn paint(&self, to: FarPtr, _: i32, _: i32, count: usize) {
        // SAFETY: `to` has room for `count` pixels.
        unsafe {
            match N {
                1 => move2vid_far::fill(to, self.0 as u8, count),
                _ => {
                    (0..count).for_each(|at| raster::store::<N>(to.offset((at * N) as u32), self.0))
                }
            }
        }
    }
}

pub fn fill_gouraud(face: &mut Face) {
    let (format, triangle) = (face.format(), face.triangle);
    if format.is_indexed() {
        let mask = (format.palette_size() - 1) as u8;
        return face.draw_indexed(&Indices(triangle.blend(|corner| corner.color as u8 & mask)));
    }
    let channels =
        format.channels().map(|it| (it, triangle.blend(|corner| it.unpack(corner.color))));
    with_pixel_size!(format.bytes_per_pixel(), N => face.draw(&RgbShader::<N>(channels)))
}

/// Blended palette indices.
struct Indices(Gradient);

impl Shader for Indices {
    #[inline(always)]
    unsafe fn paint(&self, to: FarPtr, x: i32, y: i32, count: usize) {
        // SAFETY: `to` has room for `count` bytes, and that is at least one.
        unsafe { raster::ramp(to, count, Ramp { value: self.0.at(x, y), step: self.0.across }) }
    }
}

/// Blended red, green and blue, in pixels of `N` bytes.
struct RgbShader<const N: usize>([(Channel, Gradient); 3]);

impl<const N: usize> Shader for RgbShader<N> {
    unsafe fn paint(&self, mut to: FarPtr, x: i32, y: i32, count: usize) {
        // Each level is kept turned, so that one mask cuts its top bits out where the pixel wants
        // them.
        let start = |(channel, level): &(Channel, Gradient)| {
            let (turn, mask) = (u32::from(channel.bits + channel.shift), channel.pack(255));
            (level.at(x, y) << 8, level.across << 8, turn, mask)
        };
        let next = |(level, step, turn, mask): &mut (i32, i32, u32, u32)| {
            core::mem::replace(level, level.wrapping_add(*step)).rotate_left(*turn) as u32 & *mask
        };
        let (mut red, mut green, mut blue) =
            (start(&self.0[0]), start(&self.0[1]), start(&self.0[2]));
        for _ in 0..count {
            // SAFETY: the pixel is one of the `count`.
            unsafe { raster::store::<N>(to, next(&mut red) | next(&mut green) | next(&mut blue)) };
            to = to.offset(N as u32);
        }
    }
}

pub fn fill_affine(face: &mut Face) {
    let (Some(texture), triangle) = (face.material.texture, face.triangle) else { return };
    let u = Gradient::new(triangle, inset(triangle.values(|corner| corner.u)));
    let v = Gradient::new(triangle, inset(triangle.values(|corner| corner.v)));
    match face.format().bytes_per_pixel() {
        1 => face.draw_indexed(&Affine::<1>::new(texture, u, v)),
        size => with_pixel_size!(size, N => face.draw(&Affine::<N>::new(texture, u, v))),
    }
}

/// Pulls the outermost texture coordinates in by a 32nd of a texel, so that rounding never shows
/// the texels beyond a polygon's own.
pub fn inset([a, b, c]: [i32; 3]) -> [i32; 3] {
    const MARGIN: i32 = 1 << 11;
    let (least, most) =
        (a.min(b).min(c).saturating_add(MARGIN), a.max(b).max(c).saturating_sub(MARGIN));
    let within = |value: i32| value.min(most).max(least);
    [within(a), within(b), within(c)]
}

/// A texture that is stretched evenly, in pixels of `N` bytes.
pub struct Affine<const N: usize> {
    texels: Texels,
    /// The coordinates in 2³²ths of the texture's side.
    u: Gradient,
    v: Gradient,
    step: u32,
    /// A walk of this many pixels strays by less than a quarter of a texel.
    longest: usize,
}

impl<const N: usize> Affine<N> {
    /// Takes the coordinates in 16.16 fixed point. The shader must not outlive the texture.
    #[inline]
    pub fn new(texture: &Texture, u: Gradient, v: Gradient) -> Self {
        let texels = texture.texels();
        let bits = texels.side_bits;
        let step = TexelWalk::step(toward_zero(u.across, bits), toward_zero(v.across, bits));
        let (u, v) = (u.shifted(16 - bits), v.shifted(16 - bits));
        Self { texels, u, v, step, longest: LONGEST.min(1 << (14 - bits)) }
    }

    #[inline(always)]
    unsafe fn paint_piece(&self, to: FarPtr, x: i32, y: i32, count: usize) {
        let place = TexelWalk::place(self.u.at(x, y) >> 16, (self.v.at(x, y) as u32 >> 16) as i32);
        // SAFETY: `to` has room for the piece, which is no longer than `longest`.
        unsafe {
            raster::sample::<N>(to, count, &self.texels, TexelWalk { place, step: self.step })
        }
    }

    #[inline(never)]
    unsafe fn paint_pieces(&self, to: FarPtr, x: i32, y: i32, count: usize) {
        let mut done = 0;
        while done < count {
            let (to, piece) = (to.offset((done * N) as u32), self.longest.min(count - done));
            // SAFETY: the piece is a part of the span.
            unsafe { self.paint_piece(to, x + done as i32, y, piece) };
            done += piece;
        }
    }
}

impl<const N: usize> Shader for Affine<N> {
    #[inline(always)]
    unsafe fn paint(&self, to: FarPtr, x: i32, y: i32, count: usize) {
        // SAFETY: `to` has room for `count` pixels, and that is at least one.
        unsafe {
            match count <= self.longest {
                true => self.paint_piece(to, x, y, count),
                false => self.paint_pieces(to, x, y, count),
            }
        }
    }
}

/// Divides by 2 to the power of `bits`. A step that is rounded toward zero never overshoots.
#[inline(always)]
fn toward_zero(value: i32, bits: u8) -> i32 {
    (value + (value >> 31 & ((1 << bits) - 1))) >> bits
}
