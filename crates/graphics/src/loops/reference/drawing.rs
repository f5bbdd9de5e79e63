//! The drawing loops a pixel at a time.

use crate::loops::drawing::{Extent, Ink, Lettering, LineWalk, Scan};
use move2vid_far::FarPtr;

/// Fills `width` by `height` pixels.
///
/// # Safety
/// They must be readable and writable, and there must be at least one.
pub unsafe fn fill_block(ink: &Ink, width: u16, height: u16) {
    for y in 0..height {
        // SAFETY: the pixel is one of those.
        (0..width).for_each(|x| unsafe { plot(ink, x, y) });
    }
}

/// Fills an extent of each row from `top` down. If `reversed`, the last extent comes first.
///
/// # Safety
/// Those pixels must be readable and writable, and there must be at least one extent.
pub unsafe fn fill_extents(ink: &Ink, top: u16, extents: &[Extent], reversed: bool) {
    for (index, &[left, end]) in extents.iter().enumerate() {
        let y = top + if reversed { extents.len() - 1 - index } else { index } as u16;
        // SAFETY: the pixel is in this row's extent, which is readable and writable.
        (left..end).for_each(|x| unsafe { plot(ink, x, y) });
    }
}

/// Sets the pixels of a walk, which starts in row 0.
///
/// # Safety
/// They must be readable and writable.
pub unsafe fn draw_line(ink: &Ink, walk: &LineWalk) {
    let (mut x, mut y, mut slack) = (walk.x as u16, 0, walk.slack);
    for _ in 0..walk.count {
        // SAFETY: the pixel is one of the walk's `count`, which are readable and writable.
        unsafe { plot(ink, x, y) };
        let diagonal = slack < walk.rise;
        slack = slack.wrapping_sub(walk.rise);
        if diagonal {
            slack = slack.wrapping_add(walk.run);
        }
        if diagonal || walk.steep {
            y += 1;
        }
        if diagonal || !walk.steep {
            x = x.wrapping_add_signed(if walk.leftwards { -1 } else { 1 });
        }
    }
}

/// Draws a shape that is symmetrical about the pixel at `radii`, or only its outline. `reach` gives
/// the rows from that pixel's outwards, and then 0: how many pixels each has from there rightwards.
///
/// # Safety
/// The box with that centre must be readable and writable. No reach may leave it, or exceed the one
/// before it, and only the last may be 0.
pub unsafe fn mirror<const FILLED: bool>(
    ink: &Ink,
    [x, y]: [u16; 2],
    mut reach: impl FnMut() -> u16,
) {
    let mut next = reach();
    for dy in 0..=y {
        let end = core::mem::replace(&mut next, reach());
        for dx in if FILLED { 0 } else { next.min(end - 1) }..end {
            for (x, y) in [(x - dx, y - dy), (x + dx, y - dy), (x - dx, y + dy), (x + dx, y + dy)] {
                // SAFETY: `dx` is within the row's reach, and `dy` within the box.
                unsafe { plot(ink, x, y) };
            }
        }
    }
}

/// Sets the pixels of the glyphs of `codes` that lie in the lettering's box.
///
/// # Safety
/// The box must be readable and writable, and each strip have a readable byte for each of its rows.
pub unsafe fn stamp(ink: &Ink, lettering: &Lettering, codes: &[u8]) {
    lettering.for_each_strip(codes, |rows, x, mask| {
        for y in 0..lettering.height {
            // SAFETY: the strip has a readable byte for each row of the box.
            let bits = unsafe { rows.offset(y.into()).read::<u8>() } & mask;
            for column in (0..8).filter(|column| bits & 0x80 >> column != 0) {
                // SAFETY: the bit was under the strip's mask, so its pixel is in the box.
                unsafe { plot(ink, (x + column) as u16, y) };
            }
        }
    });
}

/// Counts the pixels of a scan that come before the first one that is not as it asks.
///
/// # Safety
/// All that it may look at must be readable.
pub unsafe fn count_alike(ink: &Ink, scan: &Scan) -> u16 {
    let is_alike = |step: &u16| {
        let mut is_inked = true;
        let x = if scan.leftwards { scan.x - step } else { scan.x + step };
        for_each_byte(ink, x, scan.y, |at, value, mask| {
            // SAFETY: this is a byte of one of the scan's pixels.
            is_inked &= (unsafe { at.read::<u8>() } ^ value) & mask == 0;
        });
        is_inked == scan.is_inked
    };
    (0..scan.most).take_while(is_alike).count() as u16
}

/// # Safety
/// The pixel must be readable and writable.
unsafe fn plot(ink: &Ink, x: u16, y: u16) {
    // SAFETY: these are the pixel's own bytes.
    for_each_byte(ink, x, y, |at, value, mask| unsafe {
        at.write(at.read::<u8>() & !mask | value & mask)
    });
}

/// Calls `each` with the address of each byte of a pixel, the ink's value for that byte, and the
/// mask of the pixel's bits in it.
fn for_each_byte(ink: &Ink, x: u16, y: u16, mut each: impl FnMut(FarPtr, u8, u8)) {
    let (x, y) = (ink.corner[0] as u32 + u32::from(x), ink.corner[1] as u16 + y);
    let (row, color, bits) = (ink.rows.address(0, y), ink.color, ink.bits as u32);
    match ink.bits {
        Ink::SPLIT => each(row.offset(x % 4 * ink.plane_bytes + x / 4), color as u8, 0xFF),
        1..8 => {
            let shift = 8 - bits - x * bits % 8;
            each(row.offset(x * bits / 8), (color as u8) << shift, !(0xFF << bits) << shift);
        }
        _ => (0..bits / 8).for_each(|byte| {
            each(row.offset(x * bits / 8 + byte), (color >> (byte * 8)) as u8, 0xFF)
        }),
    }
}
