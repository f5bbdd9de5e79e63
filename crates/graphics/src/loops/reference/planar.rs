//! The loops for bit planes in plain Rust, a group of eight pixels at a time.

use crate::Area;
use crate::loops::Rows;
use crate::loops::blits::{self, Blit, Cover};
use crate::loops::drawing::{self, Ink, Lettering, LineWalk};
use crate::loops::effects::ColorKey;
use crate::store::Planar;

/// A byte for each plane.
type Group = [u8; 4];

/// Copies an area of packed 4-bit pixels to bit planes, except those that `key` masks.
///
/// # Safety
/// The areas must lie on the planes and within the rows, and share no byte.
pub unsafe fn split_area(to: &Planar, from: &Rows, blit: &Blit, key: &ColorKey) {
    // SAFETY: only bytes that are under the source's area are read.
    unsafe {
        merge_groups(to, blit, |x, y| {
            let bits = read_bits::<5>(from, blit, x, y, 4);
            let group = core::array::from_fn(|plane| every_fourth_bit((bits >> plane) as u32));
            (group, opaque(group, key))
        })
    }
}

/// Copies an area between bit planes, except the pixels that `key` masks.
///
/// # Safety
/// Both areas must lie on their planes, and share no byte. The key must mask a colour.
pub unsafe fn copy_masked(to: &Planar, from: &Planar, blit: &Blit, key: &ColorKey) {
    // SAFETY: only bytes that are under the source's area are read.
    unsafe {
        merge_groups(to, blit, |x, y| {
            let group = [0, 1, 2, 3].map(|plane| read_line(from, plane, blit, x, y));
            (group, opaque(group, key))
        })
    }
}

/// Copies an area between bit planes, except the pixels that are 0 in the source's fifth plane.
///
/// # Safety
/// Both areas must lie on their planes, and share no byte. The source must have five.
pub unsafe fn copy_stencilled(to: &Planar, from: &Planar, blit: &Blit) {
    // SAFETY: only bytes that are under the source's area are read.
    unsafe {
        merge_groups(to, blit, |x, y| {
            let [group @ .., mask] = [0, 1, 2, 3, 4].map(|at| read_line(from, at, blit, x, y));
            (group, mask)
        })
    }
}

/// Packs the whole groups that `area` touches into the top left corner of `to`.
///
/// # Safety
/// The area must lie on the planes, and `to` must have four bytes for each group in each row.
pub unsafe fn join_groups(to: &Rows, from: &Planar, area: &Area) {
    let Cover { column, bytes, .. } = Cover::new(area.x, area.width, 1);
    for row in 0..area.height {
        for index in 0..bytes {
            let pixels = (0..4).fold(0, |pixels, plane| {
                // SAFETY: this byte is under the area.
                let byte =
                    unsafe { from.plane(plane).address(column + index, area.y + row).read() };
                pixels | to_every_fourth_bit(byte) << plane
            });
            // SAFETY: `to` has four bytes for this group.
            unsafe { to.address(index * 4, row).write(u32::to_be_bytes(pixels)) };
        }
    }
}

/// Fills `area` with the low four bits of `index`.
///
/// # Safety
/// The area must lie on the planes, and not be empty.
#[inline(never)]
pub unsafe fn fill_area(to: &Planar, area: &Area, mut index: u8) {
    let mut plane = to.first;
    for _ in 0..4 {
        // SAFETY: each plane has a bit for every pixel of the area.
        unsafe { blits::fill_indexed(&plane, area, 1, index) };
        (plane.start, index) = (plane.start.offset(to.line_bytes as u32), index >> 1);
    }
}

/// Does [`drawing::draw_line`] with the ink of [`Ink::for_planes`].
///
/// # Safety
/// The line's pixels must lie on the planes.
pub unsafe fn draw_line(ink: &Ink, walk: &LineWalk) {
    // SAFETY: each plane has a bit for every pixel.
    ink.each_plane(&mut |ink| unsafe { drawing::draw_line(ink, walk) });
}

/// Does [`drawing::stamp`] with the ink of [`Ink::for_planes`].
///
/// # Safety
/// The box must lie on the planes, and each strip have a readable byte for each of its rows.
pub unsafe fn stamp(ink: &Ink, lettering: &Lettering, codes: &[u8]) {
    // SAFETY: each plane has a bit for every pixel.
    ink.each_plane(&mut |ink| unsafe { drawing::stamp(ink, lettering, codes) });
}

/// Draws what `fetch` gives for each group of the target's area: its planes, and the mask of its
/// opaque pixels. `fetch` gets the source's column and row for the group's first pixel, which may
/// lie before the area.
#[inline(always)]
unsafe fn merge_groups(to: &Planar, blit: &Blit, fetch: impl Fn(isize, u16) -> (Group, u8)) {
    let Cover { column, bytes, masks } = Cover::new(blit.to.x, blit.to.width, 1);
    let first = blit.from_x as isize - (blit.to.x % 8) as isize;
    for row in 0..blit.to.height {
        for index in 0..bytes {
            let (group, opaque) = fetch(first + index as isize * 8, blit.from_y + row);
            let mask = match index {
                0 => opaque & masks[0],
                _ if index == bytes - 1 => opaque & masks[1],
                _ => opaque,
            };
            let mut at = to.first.address(column + index, blit.to.y + row);
            for new in group {
                // SAFETY: this byte is under the target's area.
                unsafe { at.write(at.read::<u8>() & !mask | new & mask) };
                at = at.offset(to.line_bytes as u32);
            }
        }
    }
}

/// The eight pixels from (`x`, `y`) on in one plane of a blit's source.
#[inline(always)]
unsafe fn read_line(from: &Planar, plane: u8, blit: &Blit, x: isize, y: u16) -> u8 {
    // SAFETY: the source's area lies on each plane.
    unsafe { read_bits::<2>(&from.plane(plane), blit, x, y, 1) as u8 }
}

/// The eight pixels of `bits` bits from (`x`, `y`) on in a blit's source, which lie within `BYTES`
/// bytes. They are in the result's low bits. Bytes that are not under the area count as 0.
#[inline(always)]
unsafe fn read_bits<const BYTES: isize>(
    from: &Rows,
    blit: &Blit,
    x: isize,
    y: u16,
    bits: u8,
) -> u64 {
    let (under, first) = (Cover::new(blit.from_x, blit.to.width, bits), x * isize::from(bits));
    let all = (0..BYTES).fold(0, |all, index| {
        let column = ((first >> 3) + index) as usize;
        let is_under = column.wrapping_sub(under.column) < under.bytes;
        // SAFETY: the byte is under the source's area.
        let byte: u8 = if is_under { unsafe { from.address(column, y).read() } } else { 0 };
        all << 8 | u64::from(byte)
    });
    all >> (8 - (first & 7))
}

/// The mask of the pixels that `key` lets through.
#[inline(always)]
fn opaque(group: Group, key: &ColorKey) -> u8 {
    let differs = |plane: usize| group[plane] ^ (key.pattern >> plane & 1).wrapping_neg();
    if key.is_masked { differs(0) | differs(1) | differs(2) | differs(3) } else { 0xFF }
}

/// Bits 0, 4, 8 and so on, side by side.
#[inline(always)]
fn every_fourth_bit(bits: u32) -> u8 {
    let pairs = (bits & 0x1111_1111 | (bits & 0x1111_1111) >> 3) & 0x0303_0303;
    let fours = (pairs | pairs >> 6) & 0x000F_000F;
    (fours | fours >> 12) as u8
}

/// The reverse of [`every_fourth_bit`].
#[inline(always)]
fn to_every_fourth_bit(byte: u8) -> u32 {
    let fours = (u32::from(byte) | u32::from(byte) << 12) & 0x000F_000F;
    let pairs = (fours | fours << 6) & 0x0303_0303;
    (pairs | pairs << 3) & 0x1111_1111
}
