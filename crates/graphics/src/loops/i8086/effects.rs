//! The 8086's loops for masked blits and effects, from asm/i8086/effects.asm and mapping.asm.
//!
//! # Safety
//! Each loop has the rules of its namesake in ../i386/effects.rs, which says what it does.

use crate::loops::Rows;
use crate::loops::blits::Blit;
use crate::loops::effects::{ColorKey, ScaledColumn, Slant, Slants, Stretch};
use crate::store::Split;
use crate::{Area, Color};
use move2vid_far::FarBox;

pub const STRIP: u16 = 80;
pub const COLUMN_ENTRIES: usize = STRIP as usize * 4;
pub const BLOCK_BYTES: usize = 768;
pub const DEEPEST_MASKED_STRETCH: u8 = 8;
pub const SHORT_COLUMN: i32 = 0;
pub const CAN_MIX_CHANNELS: bool = false;

unsafe extern "C" {
    fn m2v_copy_masked(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey);
    fn m2v_copy_masked_small(to: &Rows, from: &Rows, bytes: &Blit, ragged: &Ragged);
    fn m2v_flip_masked(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, step: isize);
    #[link_name = "m2v_deal"]
    pub fn deal(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey);
    #[link_name = "m2v_look_up"]
    pub fn look_up(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: &[u8; 256]);
    fn m2v_blend(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, segment: u16);
    #[link_name = "m2v_stretch"]
    pub fn stretch(job: &mut Stretch, key: &ColorKey);
    #[link_name = "m2v_column"]
    pub fn column(to: &Rows, from: &Rows, job: &mut ScaledColumn, key: &ColorKey);
    #[link_name = "m2v_slant"]
    pub fn slant(to: &Rows, from: &Rows, job: &Slant, key: &ColorKey);
}

/// How the bytes of a masked blit of small pixels are shifted and masked.
#[repr(C)]
struct Ragged {
    shift: u8,
    pattern: u8,
    /// The blit's own bits in the first and in the last byte of a row.
    ends: [u8; 2],
    /// The offset of the table of masks for this size of pixel.
    table: u16,
}

#[inline(never)]
pub unsafe fn copy_masked(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey) {
    if key.bits >= 8 {
        // SAFETY: both areas lie within their rows, and the routine keeps to them.
        return unsafe { m2v_copy_masked(to, from, blit, key) };
    }
    let bits = u16::from(key.bits);
    let first = blit.to.x * bits;
    let last = first % 8 + blit.to.width * bits - 1;
    let source = blit.from_x * bits + 8 - first % 8;
    let [left, right] = [0xFF >> (first % 8), 0xFF << (7 - last % 8)];
    let ends = [if last < 8 { left & right } else { left }, right];
    let ragged =
        Ragged { shift: source as u8 % 8, pattern: key.pattern, ends, table: bits / 2 * 256 };
    let area = Area { x: first / 8, width: last / 8, ..blit.to };
    let bytes = Blit { to: area, from_x: source / 8, from_y: blit.from_y };
    // SAFETY: only the target area's own bits change, and real mode lets any byte be read.
    unsafe { m2v_copy_masked_small(to, from, &bytes, &ragged) }
}

/// The loops that roam never change their segment registers.
#[inline(always)]
pub fn can_roam(rows: &Rows, count: u16, bits: u8) -> bool {
    bits <= 8 && u32::from(count) * rows.pitch as u32 <= 0xFE00
}

#[inline(always)]
pub unsafe fn blend(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: &FarBox) {
    // SAFETY: the table starts its segment, and has a row for each pixel of the source.
    unsafe { m2v_blend(to, from, blit, key, table.segment()) }
}

/// A large pixel becomes the offsets of its bytes. A small one becomes the offset of its byte, and
/// then how far left to rotate that, below the mask of its bits in the target's byte.
#[inline(never)]
pub fn prepare_columns(table: &mut [u16; COLUMN_ENTRIES], count: usize, bits: u8) -> usize {
    let (size, count) = (usize::from(bits / 8), count.min(COLUMN_ENTRIES / 2));
    if bits < 8 {
        let (mut mask, mut bit) = (!(0xFF_u8 << bits), 8 - bits);
        for index in (0..count).rev() {
            let place = table[index] * u16::from(bits);
            table[index * 2] = place / 8;
            table[index * 2 + 1] = u16::from_le_bytes([(place as u8).wrapping_sub(bit) % 8, mask]);
            (mask, bit) = match mask.checked_mul(1 << bits) {
                Some(mask) => (mask, bit - bits),
                None => (!(0xFF << bits), 8 - bits),
            };
        }
        return count * usize::from(bits) / 8;
    }
    if size > 1 {
        for index in (0..count * size).rev() {
            table[index] = table[index / size] * size as u16 + (index % size) as u16;
        }
    }
    count * size
}

// Direct colour is rare on an 8086, so it is mixed a pixel at a time, and these are never called.
pub unsafe fn shade_words(_: &Rows, _: &Rows, _: &Blit, _: &ColorKey, _: &[u8; 256]) {}
pub unsafe fn blend_words(_: &Rows, _: &Rows, _: &Blit, _: &ColorKey, _: &FarBox) {}
pub unsafe fn look_up_bytes(_: &Rows, _: &Rows, _: &Blit, _: &ColorKey, _: &[u8; 256]) {}
pub unsafe fn shade_bytes(_: &Rows, _: &Rows, _: &Blit, _: &ColorKey, _: Color, _: u8) {}
pub unsafe fn blend_bytes(_: &Rows, _: &Rows, _: &Blit, _: &ColorKey, _: &FarBox) {}

pub unsafe fn convert<const FROM: usize, const TO: usize, const WIDEST: usize>(
    _: &Rows,
    _: &Rows,
    _: &Blit,
    _: impl Fn(&[u8; FROM]) -> Color,
) {
}

#[inline(always)]
pub unsafe fn slants(to: &Rows, from: &Rows, job: &Slants, key: &ColorKey) {
    // SAFETY: each row is valid, as all of them together are.
    job.for_each(|row| unsafe { slant(to, from, row, key) });
}

/// No column is short, so this is never called.
pub unsafe fn short_column(_: &Rows, _: &Rows, _: u16, _: u16, _: &ColorKey) {}

/// The 8086 deals to one plane at a time.
#[inline(always)]
pub unsafe fn deal_all(_: &Split, _: &Rows, _: &Blit) -> bool {
    false
}

/// The 8086 moves an area in bands, or by way of a block.
#[inline(always)]
pub unsafe fn move_area(_: &Rows, _: &Blit, _: u8) -> bool {
    false
}

/// The 8086 has no fast paths for a split canvas, so this is never called.
pub unsafe fn collect(_: &Rows, _: &Split, _: &Blit) {}

/// The 8086 passes a closure a run of pixels at a time.
#[inline(always)]
pub unsafe fn recolor(
    _: &Rows,
    _: &Rows,
    _: &Blit,
    _: &ColorKey,
    _: &impl Fn(Color) -> Color,
) -> bool {
    false
}

/// The 8086 has a loop only for masked one-byte pixels that swap left and right.
#[inline(always)]
pub unsafe fn flip(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, flips: [bool; 2]) -> bool {
    let Area { width, height, .. } = blit.to;
    let has_loop = key.bits == 8 && key.is_masked && flips[0];
    if !has_loop || !can_roam(to, height, 8) || !can_roam(from, height, 8) {
        return false;
    }
    let (from_y, step) = if flips[1] { (blit.from_y - (height - 1), -1) } else { (blit.from_y, 1) };
    let blit = Blit { from_x: blit.from_x - (width - 1), from_y, ..*blit };
    // SAFETY: that is the top left corner of the source's area, and both areas are in reach.
    unsafe { m2v_flip_masked(to, from, &blit, key, step) };
    true
}
