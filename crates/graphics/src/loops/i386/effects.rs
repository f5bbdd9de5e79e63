//! The loops of masked blits and effects for flat memory: the 386's, and the host's.
//!
//! # Safety
//! Every pixel that a loop is asked to read or draw must lie within its rows, and nothing that it
//! is given may be empty. Source and target must not overlap, unless the loop says otherwise.

mod mixing;
mod pixels;
pub mod plain_rays;

pub use mixing::{
    blend, blend_bytes, blend_words, look_up, look_up_bytes, shade_bytes, shade_words,
};

use crate::loops::Rows;
use crate::loops::blits::{Blit, Cover};
use crate::loops::effects::{ColorKey, ScaledColumn, Slant, Slants, Stretch};
use crate::loops::tuned;
#[cfg(target_os = "dos")]
use crate::loops::tuned::rays;
use crate::store::Split;
use crate::{Area, Color};
use pixels::{Rectangles, by_key, copy, unroll};
#[cfg(not(target_os = "dos"))]
use plain_rays as rays;
use plain_rays::{Fan, Ray};

/// The most pixels in one row of a [`Stretch`].
pub const STRIP: u16 = 320;
/// The entries that a table of columns needs room for.
pub const COLUMN_ENTRIES: usize = STRIP as usize + 16;
/// The size of the block on the stack, through which pixels go if they need two loops.
pub const BLOCK_BYTES: usize = 4096;
/// The largest pixels, in bits, that [`stretch`] can mask.
pub const DEEPEST_MASKED_STRETCH: u8 = 32;
/// [`short_column`] takes fewer rows than this.
pub const SHORT_COLUMN: i32 = 1024;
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

/// Copies an area of one-byte pixels to all four planes of a split canvas in one pass. Returns
/// whether this CPU has such a loop.
#[inline(always)]
pub unsafe fn deal_all(to: &Split, from: &Rows, blit: &Blit) -> bool {
    let (area, from) = (blit.to, from.at(blit.from_x.into(), blit.from_y));
    let (first, groups) = (to.first.at(0, area.y), usize::from(area.width / 4));
    let plane = |skipped: u32| {
        let x = u32::from(area.x) + skipped;
        Rows { start: first.start.offset(x % 4 * to.plane_bytes + x / 4), ..first }
    };
    // SAFETY: the groups, and then the columns after them, are just the pixels of the two areas.
    unsafe {
        if groups > 0 {
            let planes = [plane(0), plane(1), plane(2), plane(3)];
            rays::deal_groups(&planes, &from, groups, area.height);
        }
        for column in groups * 4..area.width.into() {
            tuned::copy_rows(&plane(column as u32), &from.at(column, 0), 1, area.height);
        }
    }
    true
}

/// Copies an area of a split canvas to rows of one-byte pixels.
#[inline(never)]
pub unsafe fn collect(to: &Rows, from: &Split, blit: &Blit) {
    for skipped in 0..blit.to.width.min(4) {
        let (x, width) = (blit.from_x + skipped, (blit.to.width - skipped).div_ceil(4));
        let part =
            Blit { to: Area { x: blit.to.x + skipped, width, ..blit.to }, from_x: x / 4, ..*blit };
        Rectangles::new(to, &from.plane(x as u8 % 4), &part, 1).for_each::<16>(
            || [4, 1],
            #[inline(always)]
            // SAFETY: these are the addresses of every fourth pixel of the area, and of its source.
            |to, from| unsafe { copy::<1, false>(to, from, 0) },
        );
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
        if flips[0] && key.bits == 8 {
            mixing::mirror_bytes(&area, key);
        } else if flips[0] {
            by_key!(key, [2, 3, 4], copy_backwards(&area, key.color));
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
            bits => rays::stretch(job, bits / 8, key.is_masked.then_some(key.color)),
        }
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
        job.for_each_row(Some(bytes), |to, from| {
            for index in 0..bytes {
                let (columns, mut byte) = (job.columns.add(index * (8 / BITS)), 0);
                unroll!(8 / BITS, |x| byte =
                    byte << BITS | load_small::<BITS>(from, (*columns.add(x)).into()));
                *to.add(index) = byte;
            }
        });
    }
}

/// Draws a [`ScaledColumn`], and may change it.
#[inline(always)]
pub unsafe fn column(to: &Rows, from: &Rows, job: &mut ScaledColumn, key: &ColorKey) {
    let area = Rectangles::new(to, from, &job.blit, 1);
    // Rounded up to 32 bits, the fractions carry just where the exact ones do.
    let fixed = |part: u16| {
        let (part, whole) = (u32::from(part) << 16, u32::from(job.denominator));
        (part / whole) << 16 | ((part % whole) << 16).div_ceil(whole)
    };
    let mut ray = Ray {
        to: area.to,
        to_pitch: area.to_pitch,
        from: area.from.wrapping_add(job.first),
        count: area.height,
        key: key.color,
        strides: [job.stride.wrapping_add(job.carry), job.stride],
        fraction: fixed(job.denominator - 1 - job.lacking),
        step: fixed(job.fraction),
    };
    // SAFETY: the ray gives the addresses of the column's pixels and of their sources.
    unsafe {
        if key.bits >= 8 {
            return rays::column(&mut ray, key.bits / 8, key.is_masked);
        }
        let (shift, mask, key) = (job.shift.into(), job.mask, *key);
        ray.for_each(|to, from| {
            let new = (*from).rotate_left(shift);
            if !key.is_masked || (new ^ key.pattern) & mask != 0 {
                *to ^= (*to ^ new) & mask;
            }
        });
    }
}

/// Scales the first `length` pixels of the first column of `from` to `height`. They have whole bytes,
/// and both numbers are below [`SHORT_COLUMN`].
#[inline(always)]
pub unsafe fn short_column(to: &Rows, from: &Rows, length: u16, height: u16, key: &ColorKey) {
    // Rounded up to 22 bits, so few fractions carry just where the exact ones do.
    let fixed = |rows: u16| (u32::from(rows) << 22).div_ceil(height.into());
    let (first, step) = (fixed(length / 2), fixed(length));
    let stride = (step >> 22) as usize * from.pitch;
    let mut ray = Ray {
        to: to.start.as_ptr(),
        to_pitch: to.pitch,
        from: from.address(0, (first >> 22) as u16).as_ptr(),
        count: height.into(),
        key: key.color,
        strides: [stride + from.pitch, stride],
        fraction: first << 10,
        step: step << 10,
    };
    // SAFETY: the ray gives the addresses of the column's pixels and of their sources.
    unsafe { rays::column(&mut ray, key.bits / 8, key.is_masked) }
}

/// Draws a [`Slant`].
#[inline(always)]
pub unsafe fn slant(to: &Rows, from: &Rows, job: &Slant, key: &ColorKey) {
    let (corner, extents) = ([job.to.x, job.to.y], &[[0, job.to.width]]);
    let rows = Slants { corner, extents, place: job.place, right: job.step, down: [0; 2] };
    // SAFETY: that is the same row.
    unsafe { slants(to, from, &rows, key) }
}

/// Draws [`Slants`].
#[inline(never)]
pub unsafe fn slants(to: &Rows, from: &Rows, job: &Slants, key: &ColorKey) {
    let (size, [across, down]) = (usize::from(key.bits / 8), job.right);
    if size == 0 {
        let slant = [slant_small::<1>, slant_small::<2>, slant_small::<4>];
        let slant = slant[usize::from(key.bits / 2)];
        // SAFETY: every pixel along each line lies within the source, and its row within the target.
        return job.for_each(|row| unsafe { slant(to, from, row, key.color) });
    }
    let whole = |step: i32, bytes: usize| ((step >> 16) as usize).wrapping_mul(bytes);
    let stride = whole(across, size).wrapping_add(whole(down, from.pitch));
    let (right, below) = (stride.wrapping_add(size), stride.wrapping_add(from.pitch));
    let mut fan = Fan {
        to: to.at(usize::from(job.corner[0]) * size, job.corner[1]),
        from: *from,
        extents: job.extents.as_ptr(),
        rows: job.extents.len(),
        key: key.color,
        place: job.place,
        right: job.right,
        down: job.down,
        fractions: [(across << 16) as u32, (down << 16) as u32],
        strides: [right, below.wrapping_add(size), stride, below],
    };
    // SAFETY: every pixel along each line lies within the source, and its row within the target.
    unsafe { rays::slants(&mut fan, size as u8, key.is_masked) }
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

/// Moves an area within one set of rows, where it may overlap its new place. Returns whether there
/// is a loop for pixels of that many `bits`.
#[inline]
pub unsafe fn move_area(rows: &Rows, blit: &Blit, bits: u8) -> bool {
    let (area, bytes) = (blit.to, |pixels: u16| usize::from(pixels) * usize::from(bits / 8));
    if bits >= 8 {
        let (to, from) =
            (rows.at(bytes(area.x), area.y), rows.address(bytes(blit.from_x), blit.from_y));
        // SAFETY: these are the two areas.
        unsafe { rays::move_rows(&to, from, bytes(area.width), area.height) };
    }
    bits >= 8
}

/// Draws each pixel as what `change` gives for it. The source may be the target itself. Returns
/// whether there is a loop for these pixels.
#[inline(always)]
pub unsafe fn recolor(
    to: &Rows,
    from: &Rows,
    blit: &Blit,
    key: &ColorKey,
    change: &impl Fn(Color) -> Color,
) -> bool {
    /// It goes row by row, which is the order that a closure with a state would expect.
    #[inline(never)]
    unsafe fn run<const SIZE: usize>(
        area: &Rectangles,
        key: &ColorKey,
        change: &impl Fn(Color) -> Color,
    ) {
        let (color, is_masked) = (key.color, key.is_masked);
        for row in 0..area.height {
            // SAFETY: these are the rows of the two rectangles, and the addresses of their pixels.
            unsafe {
                let (to, from) =
                    (area.to.add(row * area.to_pitch), area.from.add(row * area.from_pitch));
                let (places, old) =
                    (0..area.width, |x: usize| pixels::load::<SIZE>(from.add(x * SIZE)));
                let draw = |x: usize| pixels::store::<SIZE>(to.add(x * SIZE), change(old(x)));
                if is_masked {
                    for x in places {
                        if old(x) != color {
                            draw(x);
                        }
                    }
                } else {
                    for x in places {
                        draw(x);
                    }
                }
            }
        }
    }
    let area = Rectangles::new(to, from, blit, usize::from(key.bits / 8));
    // SAFETY: each arm is for pixels of the key's size.
    unsafe {
        match key.bits / 8 {
            0 => return false,
            1 => run::<1>(&area, key, change),
            2 => run::<2>(&area, key, change),
            3 => run::<3>(&area, key, change),
            _ => run::<4>(&area, key, change),
        }
    }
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
