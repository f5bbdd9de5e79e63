//! The loops of blits and sprites in plain Rust.

use crate::cpu::machine_code::Entry;
use crate::loops::blits::{Band, Blit, Cover, Mirror, RunWindow, TileRun, TileSearch};
use crate::loops::{self, Pattern, Rows};
use crate::memory::push;
use crate::{Area, Tile};

/// Whether [`run_compiled`] works. The host cannot run code that was made for DOS.
pub const CAN_RUN_COMPILED: bool = false;

/// Copies an area of pixels that have `bits` bits each.
///
/// # Safety
/// Both areas must lie within their rows, and share no byte.
#[inline]
pub unsafe fn copy_area(to: &Rows, from: &Rows, blit: &Blit, bits: u8) {
    if bits < 8 {
        // SAFETY: both areas lie within their rows and share no byte, which is all that
        // `copy_small` needs.
        return unsafe { copy_small(to, from, blit, bits) };
    }
    let (area, bytes) = (blit.to, |pixels| usize::from(pixels) * usize::from(bits / 8));
    let (to, from) = (to.at(bytes(area.x), area.y), from.at(bytes(blit.from_x), blit.from_y));
    // SAFETY: these are the bytes of the two areas, which lie within their rows and do not overlap.
    unsafe { loops::copy_rows(&to, &from, bytes(area.width), area.height) }
}

#[inline(never)]
unsafe fn copy_small(to: &Rows, from: &Rows, blit: &Blit, bits: u8) {
    let area = blit.to;
    let cover = Cover::new(area.x, area.width, bits);
    let source = Cover::new(blit.from_x, area.width, bits);
    let (to, from) = (to.at(cover.column, area.y), from.at(source.column, blit.from_y));
    let [to_bit, from_bit] = [area.x, blit.from_x].map(|x| (x << (bits / 2)) % 8);
    // SAFETY: only the bytes of the two covers are touched, and those are the bytes under the two
    // areas.
    unsafe {
        if to_bit == from_bit {
            let (first, bytes) = cover.middle();
            loops::copy_rows(&to.at(first, 0), &from.at(first, 0), bytes, area.height);
            return cover.for_ragged_ends(|index, mask| {
                for row in 0..area.height {
                    merge(&to.at(index, 0), row, mask, from.address(index, row).read());
                }
            });
        }
        // Each byte is cut from two neighbours. This is how far on the second of them is.
        let (ahead, shift) = (usize::from(from_bit > to_bit), (8 + to_bit - from_bit) % 8);
        for row in 0..area.height {
            let (to, from) = (to.at(0, row), from.address(0, row));
            let mut pair = u32::from(from.read::<u8>());
            let mut next = |index: usize| {
                let is_there = index + ahead < source.bytes;
                let byte: u8 =
                    if is_there { from.offset((index + ahead) as u32).read() } else { 0 };
                pair = pair << 8 | u32::from(byte);
                (pair >> shift) as u8
            };
            merge(&to, 0, cover.masks[0], next(0));
            for index in 1..cover.bytes - 1 {
                to.address(index, 0).write(next(index));
            }
            if cover.bytes > 1 {
                merge(&to.at(cover.bytes - 1, 0), 0, cover.masks[1], next(cover.bytes - 1));
            }
        }
    }
}

/// Fills an area of pixels of up to 8 `bits` with the low bits of `index`.
///
/// # Safety
/// The area must lie within the rows.
pub unsafe fn fill_indexed(to: &Rows, area: &Area, bits: u8, index: u8) {
    let (pattern, width) = (Pattern::of(index.into(), bits), area.width.into());
    let cover = match bits {
        8 => Cover { column: area.x.into(), bytes: width, masks: [0xFF, 0] },
        _ => Cover::new(area.x, area.width, bits),
    };
    let (to, (first, bytes)) = (to.at(cover.column, area.y), cover.middle());
    // SAFETY: only the cover's bytes are touched, and those are the bytes under the area.
    unsafe {
        loops::fill_rows(&to.at(first, 0), &pattern, bytes, area.height);
        cover.for_ragged_ends(|index, mask| {
            (0..area.height)
                .for_each(|row| merge(&to.at(index, 0), row, mask, pattern.first_byte()));
        });
    }
}

/// Copies an area of one-byte pixels, except those that are `key`.
///
/// # Safety
/// Both areas must lie within their rows, and share no byte.
pub unsafe fn copy_masked(to: &Rows, from: &Rows, blit: &Blit, key: u8) {
    let area = blit.to;
    let (to, from) = (to.at(area.x.into(), area.y), from.at(blit.from_x.into(), blit.from_y));
    for row in 0..area.height {
        for column in 0..area.width.into() {
            // SAFETY: `column` and `row` stay within both areas, which lie within their rows.
            unsafe {
                let pixel: u8 = from.address(column, row).read();
                if pixel != key {
                    to.address(column, row).write(pixel);
                }
            }
        }
    }
}

/// Copies a run of tiles, and may change `run`.
///
/// # Safety
/// The tiles must lie within the picture, and their places within the target. On the 8086, the rows
/// of one tile must span at most 65,024 bytes of either.
pub unsafe fn copy_tiles(run: &mut TileRun) {
    // SAFETY: each tile fits its place.
    unsafe { each_tile(run, |to, from| loops::copy_rows(to, from, run.bytes, run.rows as u16)) }
}

/// Copies a run of tiles to `shift` bits (1 to 7) further right, and may change `run`. The rest of
/// the byte in which the last tile ends may change too.
///
/// # Safety
/// As for [`copy_tiles`], with one more byte in each row of the target.
pub unsafe fn shift_tiles(run: &mut TileRun, shift: u8) {
    let to = Area { x: shift.into(), y: 0, width: run.bytes as u16 * 8, height: run.rows as u16 };
    let blit = Blit { to, from_x: 0, from_y: 0 };
    // SAFETY: each tile fits its place, and the byte after that.
    unsafe { each_tile(run, |to, from| copy_area(to, from, &blit, 1)) }
}

/// Calls `each` with the place and the picture of each tile. The list must have them all.
#[inline(always)]
unsafe fn each_tile(run: &TileRun, each: impl Fn(&Rows, &Rows)) {
    for index in 0..run.count {
        // SAFETY: the list has `count` numbers.
        let tile = usize::from(unsafe { *run.tiles.add(index) });
        let (column, row) = (tile % run.per_row * run.bytes, tile / run.per_row * run.tile_height);
        each(&run.to.at(index * run.bytes, 0), &run.from.at(column, row as u16));
    }
}

/// Does the job.
///
/// # Safety
/// Its rows must be readable, and their places writable.
pub unsafe fn mirror(job: &Mirror) {
    for row in 0..job.rows {
        for index in 0..job.bytes {
            let column = if job.bits == 0 { index } else { job.bytes - 1 - index };
            // SAFETY: this is a byte of one of the rows.
            let mut byte: u8 = unsafe { job.from.address(column, row as u16).read() };
            for (size, low) in [(4, 0x0F), (2, 0x33), (1, 0x55)] {
                if (1..=size).contains(&job.bits) {
                    byte = (byte & low) << size | byte >> size & low;
                }
            }
            // SAFETY: this is a byte of that row's place.
            unsafe { job.to.offset(row as isize * job.step).add(index).write(byte) };
        }
    }
}

/// Writes the runs of at least one row of `band`, and of more until it ends or the cursor has passed
/// its limit. The bits of a byte that its mask leaves out may have any value.
///
/// # Safety
/// The band must have a row left, and room for the runs of a row after its limit.
pub unsafe fn encode_rows(band: &mut Band) {
    let (shift, last) = (band.shift, band.pitch - 1);
    // SAFETY: a run stops at the row's last mask, which is 0, and there is room for each row.
    unsafe {
        let shifted = |row: *const u8, at: usize| {
            let before = if at == 0 { 0 } else { *row.add(at - 1) };
            (u16::from_be_bytes([before, *row.add(at)]) >> shift) as u8
        };
        loop {
            band.index.write(band.origin.wrapping_add(band.cursor.addr() as u32).to_le_bytes());
            let (mut cursor, mut at) = (band.cursor, 0);
            while at < last {
                let (start, header) = (at, cursor.cast::<[u16; 3]>());
                let mut data = cursor.wrapping_add(size_of::<[u16; 3]>());
                while let mask @ 1.. = shifted(band.masks, at) {
                    (data, at) = (push(data, [shifted(band.pixels, at), mask]), at + 1);
                }
                if at > start {
                    header.write_unaligned([band.row, start as u16, (at - start) as u16]);
                    cursor = data;
                }
                at += 1;
            }
            (band.pixels, band.masks) = (band.pixels.add(band.pitch), band.masks.add(band.pitch));
            (band.cursor, band.index, band.row) = (cursor, band.index.add(1), band.row + 1);
            if band.row == band.end || cursor > band.limit {
                return;
            }
        }
    }
}

/// Copies the runs in `window`, whose corner goes to the start of `to`.
///
/// # Safety
/// The window must be on a list of runs with one byte of data for each, and those bytes of `to`
/// must be writable.
pub unsafe fn copy_runs(to: &Rows, window: &RunWindow) {
    // SAFETY: the window is on a list with one byte of data for each, and each run is cut to the
    // window, whose bytes are writable.
    unsafe {
        window.for_each(1, &mut |run, data| {
            loops::copy(to.address(run.column.into(), run.row), data, run.bytes.into());
        });
    }
}

/// Merges the runs in `window` into `to`, for pixels that share bytes. Each byte of a run is
/// followed by a mask of its opaque bits, and only the bits `allowed` of any byte change.
///
/// # Safety
/// The window must be on a list of runs with two bytes of data for each, and those bytes of `to`
/// must be readable and writable.
pub unsafe fn merge_runs(to: &Rows, window: &RunWindow, allowed: u8) {
    // SAFETY: the window is on a list with two bytes of data for each, and each run is cut to the
    // window, whose bytes are writable.
    unsafe {
        window.for_each(2, &mut |run, data| {
            let to = to.at(run.column.into(), run.row);
            for index in 0..run.bytes {
                let [new, opaque]: [u8; 2] = data.offset(u32::from(index) * 2).read();
                merge(&to.at(index.into(), 0), 0, opaque & allowed, new);
            }
        });
    }
}

/// Runs a compiled sprite, with its corner at byte `column` of row `row`.
///
/// # Safety
/// `code` must be such code, and all that it draws must lie within the rows, and on the 8086
/// within 65,280 bytes of the corner.
pub unsafe fn run_compiled(_to: &Rows, _column: usize, _row: u16, _code: &Entry) {
    unreachable!("sprites are compiled only for DOS")
}

/// Replaces the bits `mask` of the first byte of row `row`.
#[inline(always)]
unsafe fn merge(to: &Rows, row: u16, mask: u8, new: u8) {
    let byte = to.address(0, row);
    // SAFETY: every call passes a byte of an area or a run that lies within the rows.
    unsafe { byte.write(byte.read::<u8>() & !mask | new & mask) }
}

/// Whether any cell of the rectangle has a wanted tile. If so, the search is left at the first.
///
/// # Safety
/// The rectangle must lie on the map and have at least one cell, and `wanted` must have its bytes.
#[inline]
pub unsafe fn find_tile(search: &mut TileSearch) -> bool {
    for row in search.row..search.end_row {
        for column in search.column..search.end_column {
            // SAFETY: the cell is on the map, and the byte is among the wanted ones.
            let is_wanted = unsafe {
                let cell = search.cells.address(usize::from(column) * 2, row).read();
                let index = usize::from(Tile::from_bits(cell).index());
                index / 8 < search.wanted_bytes
                    && *search.wanted.add(index / 8) >> (index % 8) & 1 != 0
            };
            if is_wanted {
                (search.column, search.row) = (column, row);
                return true;
            }
        }
    }
    false
}
