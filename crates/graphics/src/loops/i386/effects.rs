//! The loops of masked blits and effects for flat memory: the 386's, and the host's.
//!
//! # Safety
//! Every pixel that a loop is asked to read or draw must lie within its rows, and nothing that it
//! is given may be empty. Source and target must not overlap, unless the loop says otherwise.

mod mixing;
mod pixels;

pub use mixing::{blend, blend_bytes, blend_words, look_up, shade_bytes, shade_words};

use crate::Color;
use crate::loops::Rows;
use crate::loops::blits::{Blit, Cover};
use crate::loops::effects::{ColorKey, Column, Slant, Stretch};
use crate::loops::reference::rays::Ray;
use crate::loops::tuned;
use pixels::{Rectangles, by_key, copy, unroll};

/// The most pixels in one row of a [`Stretch`].
pub const STRIP: u16 = 320;
/// The entries that a table of columns needs room for.
pub const COLUMN_ENTRIES: usize = STRIP as usize + 16;
/// The size of the block on the stack, through which pixels go if they need two loops.
pub const BLOCK_BYTES: usize = 4096;
/// The largest pixels, in bits, that [`stretch`] can mask.
pub const DEEPEST_MASKED_STRETCH: u8 = 32;
/// Whether the loops that mix or convert direct colour do anything.
pub const CAN_MIX_CHANNELS: bool = true;

/// Whether [`column`] and [`slant`] can roam over `count` of these rows.
#[inline(always)]
pub fn can_roam(_rows: &Rows, _count: u16, _bits: u8) -> bool {
    true
}

/// Copies an area, except the pixels that are the key, which must be masked.
#[inline(always)]
pub unsafe fn copy_masked(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey) {
    // SAFETY: both areas lie within their rows, and each arm is for pixels of the key's size.
    unsafe {
        match key.bits {
            8 => tuned::blits::copy_masked(to, from, blit, key.pattern),
            _ => copy_masked_other(to, from, blit, &{ *key }),
        }
    }
}

#[inline(never)]
unsafe fn copy_masked_other(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey) {
    let area = |size| Rectangles::new(to, from, blit, size);
    // SAFETY: both areas lie within their rows, and each arm is for pixels of the key's size.
    unsafe {
        match key.bits {
            1 => copy_masked_small::<1>(to, from, blit, key.pattern),
            2 => copy_masked_small::<2>(to, from, blit, key.pattern),
            4 => copy_masked_small::<4>(to, from, blit, key.pattern),
            16 => copy_forwards::<2, true>(&area(2), key.color),
            24 => copy_forwards::<3, true>(&area(3), key.color),
            _ => copy_forwards::<4, true>(&area(4), key.color),
        }
    }
}

/// Copies a rectangle whose source pixels are `step()` pixels apart.
#[inline(always)]
unsafe fn copy_spaced<const SIZE: usize, const MASKED: bool>(
    area: &Rectangles,
    step: impl Fn() -> isize + Copy,
    key: Color,
) {
    area.for_each::<16>(
        move || [SIZE as isize, step() * SIZE as isize],
        #[inline(always)]
        // SAFETY: these are the addresses of a pixel of each rectangle.
        move |to, from| unsafe { copy::<SIZE, MASKED>(to, from, key) },
    );
}

#[inline(never)]
unsafe fn copy_forwards<const SIZE: usize, const MASKED: bool>(area: &Rectangles, key: Color) {
    // SAFETY: the source's pixels lie to the right of its first.
    unsafe { copy_spaced::<SIZE, MASKED>(area, || 1, key) }
}

#[inline(never)]
unsafe fn copy_backwards<const SIZE: usize, const MASKED: bool>(area: &Rectangles, key: Color) {
    // SAFETY: the source's pixels lie to the left of its first.
    unsafe { copy_spaced::<SIZE, MASKED>(area, || -1, key) }
}

#[inline(never)]
unsafe fn copy_masked_small<const BITS: u8>(to: &Rows, from: &Rows, blit: &Blit, key: u8) {
    let area = blit.to;
    let [cover, source] = [area.x, blit.from_x].map(|x| Cover::new(x, area.width, BITS));
    let [to_bit, from_bit] = [area.x, blit.from_x].map(|x| x % 8 * u16::from(BITS) % 8);
    // Each byte is cut from two neighbours. This is how far on the second of them is.
    let (ahead, shift) = (usize::from(from_bit > to_bit), (8 + to_bit - from_bit) % 8);
    let last = cover.bytes - 1;
    for row in 0..area.height {
        let to = to.address(cover.column, area.y + row).as_ptr();
        let from = from.address(source.column, blit.from_y + row).as_ptr();
        // SAFETY: only the bytes of the two covers are touched. Where the source has no second
        // neighbour for an end, its last byte stands in, and those bits are masked.
        unsafe {
            let mut pair = u32::from(*from);
            let mut merge = {
                #[inline(always)]
                |index: usize, next: usize, allowed: u8| {
                    pair = pair << 8 | u32::from(*from.add(next));
                    let new = (pair >> shift) as u8;
                    let opaque =
                        crate::masked::nonzero_pixels::<BITS>((new ^ key).into()) as u8 & allowed;
                    *to.add(index) ^= (*to.add(index) ^ new) & opaque;
                }
            };
            merge(0, ahead.min(source.bytes - 1), cover.masks[0]);
            for index in 1..last {
                merge(index, index + ahead, 0xFF);
            }
            if last > 0 {
                merge(last, (last + ahead).min(source.bytes - 1), cover.masks[1]);
            }
        }
    }
}

/// Copies every fourth one-byte pixel of the source to one plane of a split canvas.
#[inline(never)]
pub unsafe fn deal(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey) {
    let area = Rectangles::new(to, from, blit, 1);
    // SAFETY: every fourth pixel from the first lies within the source, for the area's width.
    unsafe {
        match key.is_masked {
            true => copy_spaced::<1, true>(&area, || 4, key.color),
            false => copy_spaced::<1, false>(&area, || 4, key.color),
        }
    }
}

/// Copies an area with its columns or rows in reverse, as `flips` says, so that the blit's source
/// corner is any of the four. Returns whether there is a loop for these pixels.
#[inline]
pub unsafe fn flip(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, flips: [bool; 2]) -> bool {
    if key.bits < 8 {
        return false;
    }
    let mut area = Rectangles::new(to, from, blit, usize::from(key.bits / 8));
    if flips[1] {
        area.from_pitch = area.from_pitch.wrapping_neg();
    }
    // SAFETY: the source's pixels lie from that corner on, in these directions.
    unsafe {
        if flips[0] {
            by_key!(key, copy_backwards(&area, key.color));
        } else if cfg!(target_os = "dos") && key.bits == 8 && key.is_masked {
            // The assembly takes a pitch that wraps round.
            let from = Rows { start: from.address(0, blit.from_y), pitch: area.from_pitch };
            tuned::blits::copy_masked(to, &from, &Blit { from_y: 0, ..*blit }, key.pattern);
        } else {
            by_key!(key, copy_forwards(&area, key.color));
        }
    }
    true
}

/// Turns the first `count` entries from source columns into what [`stretch`] takes, and returns how
/// many of those there are. Pixels of under 8 `bits` must fill whole bytes.
#[inline(always)]
pub fn prepare_columns(_table: &mut [u16; COLUMN_ENTRIES], count: usize, _bits: u8) -> usize {
    count
}

/// Draws a [`Stretch`]. Pixels of under 8 bits are never masked. If nothing is masked, a repeated
/// row is read back from the target.
#[inline(never)]
pub unsafe fn stretch(job: &mut Stretch, key: &ColorKey) {
    // SAFETY: the tables have their stated lengths, and name only pixels within the source.
    unsafe {
        match key.bits {
            1 => stretch_small::<1>(job),
            2 => stretch_small::<2>(job),
            4 => stretch_small::<4>(job),
            _ => by_key!(key, stretch_whole(job, key.color)),
        }
    }
}

/// Calls `draw(to, from)` for each row, or copies the `bytes` of the one above if it is the same.
#[inline(always)]
unsafe fn each_row(job: &Stretch, bytes: Option<usize>, draw: impl Fn(*mut u8, *const u8)) {
    let (mut to, mut above) = (job.to.start, u16::MAX);
    // SAFETY: the table of rows has `height` entries.
    for &row in unsafe { core::slice::from_raw_parts(job.rows, job.height) } {
        match bytes {
            // SAFETY: the row above is part of the rectangle, and has just been drawn.
            Some(bytes) if row == above => unsafe {
                to.as_ptr().copy_from_nonoverlapping(to.as_ptr().sub(job.to.pitch), bytes)
            },
            _ => draw(to.as_ptr(), job.from.address(0, row).as_ptr()),
        }
        (to, above) = (to.offset(job.to.pitch as u32), row);
    }
}

#[inline(never)]
unsafe fn stretch_whole<const SIZE: usize, const MASKED: bool>(job: &Stretch, key: Color) {
    // SAFETY: each row takes `width` entries of the table, and draws as many pixels.
    unsafe {
        let [bulk, end] = [job.width & !15, job.width].map(|count| job.columns.add(count));
        each_row(job, (!MASKED).then_some(job.width * SIZE), |mut to, from| {
            let mut columns = job.columns;
            while columns != bulk {
                unroll!(16, |x| copy::<SIZE, MASKED>(
                    to.add(x * SIZE),
                    from.add(usize::from(*columns.add(x)) * SIZE),
                    key
                ));
                (to, columns) = (to.add(16 * SIZE), columns.add(16));
            }
            while columns != end {
                copy::<SIZE, MASKED>(to, from.add(usize::from(*columns) * SIZE), key);
                (to, columns) = (to.add(SIZE), columns.add(1));
            }
        });
    }
}

/// Pixel `x` of a row of pixels that share bytes.
#[inline(always)]
unsafe fn load_small<const BITS: usize>(row: *const u8, x: usize) -> u8 {
    // SAFETY: the pixel lies within the row.
    let byte = unsafe { *row.add(x / (8 / BITS)) };
    byte >> bit_of::<BITS>(x) & ((1 << BITS) - 1)
}

#[inline(never)]
unsafe fn stretch_small<const BITS: usize>(job: &Stretch) {
    let bytes = job.width * BITS / 8;
    // SAFETY: the table has an entry for each pixel of `bytes` bytes, which each row has room for.
    unsafe {
        each_row(job, Some(bytes), |to, from| {
            for index in 0..bytes {
                let (columns, mut byte) = (job.columns.add(index * (8 / BITS)), 0);
                unroll!(8 / BITS, |x| byte =
                    byte << BITS | load_small::<BITS>(from, (*columns.add(x)).into()));
                *to.add(index) = byte;
            }
        });
    }
}

/// Draws a [`Column`], and may change it.
#[inline(always)]
pub unsafe fn column(to: &Rows, from: &Rows, job: &mut Column, key: &ColorKey) {
    let area = Rectangles::new(to, from, &job.blit, 1);
    // Rounded up to 32 bits, the fractions carry just where the exact ones do.
    let fixed = |part: u16| {
        let (part, whole) = (u32::from(part) << 16, u32::from(job.denominator));
        (part / whole) << 16 | ((part % whole) << 16).div_ceil(whole)
    };
    let mut ray = Ray {
        to: area.to,
        from: area.from.wrapping_add(job.first),
        count: area.height,
        key: key.color,
        stride: job.stride,
        carry: job.carry,
        down: [fixed(job.denominator - 1 - job.lacking), fixed(job.fraction)],
        right: [0; 2],
        to_step: area.to_pitch,
    };
    // SAFETY: the ray gives the addresses of the column's pixels and of their sources.
    unsafe {
        if key.bits >= 8 {
            return tuned::rays::column(&mut ray, key.bits / 8, key.is_masked);
        }
        let (shift, mask, key) = (job.shift.into(), job.mask, *key);
        ray.for_each(0, |to, from| {
            let new = (*from).rotate_left(shift);
            if !key.is_masked || (new ^ key.pattern) & mask != 0 {
                *to ^= (*to ^ new) & mask;
            }
        });
    }
}

/// Draws a [`Slant`].
#[inline(always)]
pub unsafe fn slant(to: &Rows, from: &Rows, job: &Slant, key: &ColorKey) {
    let ([x, y], [right, down], size) = (job.place, job.step, usize::from(key.bits / 8));
    let whole = |step: i32, bytes: usize| ((step >> 16) as usize).wrapping_mul(bytes);
    // SAFETY: every pixel along the line lies within the source, and the row within the target.
    unsafe {
        match key.bits {
            8.. => {
                // The fractions carry into the address, which saves a multiplication for each pixel.
                let mut ray = Ray {
                    to: to.address(usize::from(job.to.x) * size, job.to.y).as_ptr(),
                    from: from.address(whole(x, size), (y >> 16) as u16).as_ptr(),
                    count: job.to.width.into(),
                    key: key.color,
                    stride: whole(right, size).wrapping_add(whole(down, from.pitch)),
                    carry: from.pitch,
                    down: [(y << 16) as u32, (down << 16) as u32],
                    right: [(x << 16) as u32, (right << 16) as u32],
                    to_step: size,
                };
                tuned::rays::slant(&mut ray, size as u8, key.is_masked)
            }
            1 => slant_small::<1>(to, from, job, key.color),
            2 => slant_small::<2>(to, from, job, key.color),
            _ => slant_small::<4>(to, from, job, key.color),
        }
    }
}

#[inline(never)]
unsafe fn slant_small<const BITS: usize>(to: &Rows, from: &Rows, job: &Slant, key: Color) {
    let ([mut x, mut y], to) = (job.place, to.address(0, job.to.y).as_ptr());
    for at in usize::from(job.to.x)..usize::from(job.to.x + job.to.width) {
        // SAFETY: the place lies within the source, and pixel `at` within the target's row.
        unsafe {
            let row = from.address(0, (y >> 16) as u16).as_ptr();
            let pixel = load_small::<BITS>(row, (x >> 16) as usize);
            if Color::from(pixel) != key {
                let (byte, shift) = (to.add(at / (8 / BITS)), bit_of::<BITS>(at));
                *byte = *byte & !(((1 << BITS) - 1) << shift) | pixel << shift;
            }
        }
        (x, y) = (x.wrapping_add(job.step[0]), y.wrapping_add(job.step[1]));
    }
}

/// The position in its byte of the lowest bit of pixel `x`.
#[inline(always)]
fn bit_of<const BITS: usize>(x: usize) -> usize {
    !x % (8 / BITS) * BITS
}

/// Moves an area of pixels of 8 `bits` or more to the left within its own rows, which it may
/// overlap. Returns whether this CPU has such a loop.
pub unsafe fn slide_left(rows: &Rows, blit: &Blit, bits: u8) -> bool {
    let size = usize::from(bits / 8);
    let (area, bytes) = (blit.to, |pixels: u16| usize::from(pixels) * size);
    let (to, from) = (rows.at(bytes(area.x), area.y), rows.address(bytes(blit.from_x), area.y));
    // SAFETY: these are the two areas, of which the target is the one on the left.
    unsafe { tuned::rays::slide_rows(&to, from, bytes(area.width), area.height) };
    true
}

/// Draws each pixel of `FROM` bytes as one of `TO` bytes, which `convert` gives.
#[inline(always)]
pub unsafe fn convert<const FROM: usize, const TO: usize, const WIDEST: usize>(
    to: &Rows,
    from: &Rows,
    blit: &Blit,
    convert: impl Fn(&[u8; FROM]) -> Color + Copy,
) {
    let from_corner = Rectangles::new(to, from, blit, FROM).from;
    let area = Rectangles { from: from_corner, ..Rectangles::new(to, from, blit, TO) };
    area.for_each::<WIDEST>(
        || [TO as isize, FROM as isize],
        #[inline(always)]
        // SAFETY: these are the addresses of a pixel of each rectangle.
        move |to, from| unsafe { pixels::store::<TO>(to, convert(&*from.cast())) },
    );
}
