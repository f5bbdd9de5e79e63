//! The loops that shade and blend, for flat memory. The source may be the target itself.
//!
//! Under DOS, these are the routines of asm/i386/strips.s. The Rust here defines what
//! they must do, and is what the host runs.

use super::copy_backwards;
use super::pixels::{Rectangles, by_key};
use crate::loops::Rows;
use crate::loops::blits::Blit;
use crate::loops::effects::{ColorKey, WORD_COLUMNS};
use crate::{Color, color};
use move2vid_far::FarBox;

/// A routine's versions for no key, for the key 0 and for any other.
type Versions = [unsafe extern "C" fn(Rectangles, Color, *const u8); 3];

/// Runs the version for `key`, on pixels of `size` bytes.
#[inline(always)]
unsafe fn call(
    versions: &Versions,
    area: &Rectangles,
    size: usize,
    key: &ColorKey,
    table: *const u8,
) {
    let masking = if key.is_masked { 1 + usize::from(key.color != 0) } else { 0 };
    let key = if size == 1 { u32::from_le_bytes([key.pattern; 4]) } else { key.color };
    // SAFETY: the area and the table are those of these versions' loop.
    unsafe { versions[masking](*area, key, table) }
}

/// Copies one-byte pixels, whose sources lie from the first to the left.
#[inline(always)]
pub(super) unsafe fn mirror_bytes(area: &Rectangles, key: &ColorKey) {
    unsafe extern "C" {
        safe static m2v_mirror: Versions;
    }
    // SAFETY: both rectangles lie within their rows, and this routine reads no table.
    unsafe {
        if cfg!(target_os = "dos") {
            call(&m2v_mirror, area, 1, key, core::ptr::null())
        } else {
            by_key!(key, [1], copy_backwards(area, key.color))
        }
    }
}

/// Defines a loop that replaces each pixel by `$mix`, for pixels of the listed sizes in bytes.
/// `$entry` gives the bytes of its table.
macro_rules! table_loop {
    (
        $(#[$docs:meta])*
        $name:ident or $versions:ident for [$first:literal $(, $size:literal)*],
        |$over:ident, $under:ident, $entry:ident| $mix:expr
    ) => {
        $(#[$docs])*
        #[inline(always)]
        unsafe fn $name(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: *const u8) {
            #[inline(never)]
            unsafe fn run<const SIZE: usize, const MASKED: bool>(
                area: &Rectangles,
                key: Color,
                table: *const u8,
            ) {
                // SAFETY: both rectangles lie within their rows, and have pixels of `SIZE` bytes.
                // Each look-up stays within the table that the loop's docs describe.
                unsafe {
                    let $entry = move |index: Color| Color::from(*table.offset(index as i32 as isize));
                    area.mix::<SIZE, MASKED>(key, move |$over, $under| $mix)
                }
            }
            const SIZES: usize = [$first $(, $size)*].len();
            unsafe extern "C" {
                safe static $versions: [Versions; SIZES];
            }
            let size = if SIZES == 1 { $first } else { usize::from(key.bits / 8) };
            let area = Rectangles::new(to, from, blit, size);
            // SAFETY: the key gives the size of the pixels, which is one of the loop's.
            unsafe {
                if cfg!(target_os = "dos") {
                    call($versions.get_unchecked(size - $first), &area, size, key, table)
                } else {
                    by_key!(key, [$first $(, $size)*], run(&area, key.color, table))
                }
            }
        }
    };
}

table_loop! {
    /// Draws one-byte pixels as their entries of 256 bytes.
    look_up_at or m2v_look_up for [1],
    |over, _under, entry| entry(over)
}

table_loop! {
    /// Draws one-byte pixels as entry `under` of row `over` of rows of 256 bytes.
    blend_at or m2v_blend for [1],
    |over, under, entry| entry(over << 8 | under)
}

/// The three parts of a two-byte pixel that pick its levels, as [`WORD_COLUMNS`] describes.
#[inline(always)]
fn parts(pixel: Color) -> [Color; 3] {
    [pixel & 31, pixel >> 10, pixel >> 5 & 63]
}

/// The pixel that the `parts` of another pick, each from the row of levels that starts at `rows`.
#[inline(always)]
fn join_levels(rows: [Color; 3], parts: [Color; 3], entry: impl Fn(Color) -> Color) -> Color {
    let start = |part: usize| rows[part] + WORD_COLUMNS[part] as Color;
    let middle = start(2) + parts[2] * 2;
    entry(start(0) + parts[0])
        | entry(middle)
        | (entry(start(1) + parts[1]) | entry(middle + 1)) << 8
}

table_loop! {
    /// Draws two-byte pixels by one row of levels.
    shade_words_at or m2v_shade_words for [2],
    |over, _under, entry| join_levels([0; 3], parts(over), entry)
}

table_loop! {
    /// Blends two-byte pixels by 64 rows of levels. Each part of `over` picks a row.
    blend_words_at or m2v_blend_words for [2],
    |over, under, entry| join_levels(parts(over).map(|part| part << 8), parts(under), entry)
}

/// A pixel whose three channels are what `level` gives for the position of each.
#[inline(always)]
fn by_channel(level: impl Fn(u32) -> Color) -> Color {
    level(0) & 255 | (level(8) & 255) << 8 | (level(16) & 255) << 16
}

table_loop! {
    /// Draws each of a pixel's lowest three bytes as its entry of 256 bytes.
    look_up_bytes_at or m2v_look_up_bytes for [3, 4],
    |over, _under, entry| by_channel(|shift| entry(over >> shift & 255))
}

table_loop! {
    /// Adds to each of a pixel's lowest three bytes the entry for how far above it the source's is.
    /// The table is given by its middle, and has the entries from -255 to 255.
    blend_bytes_at or m2v_blend_bytes for [3, 4],
    |over, under, entry| by_channel(|shift| {
        let under = under >> shift & 255;
        under + entry((over >> shift & 255).wrapping_sub(under))
    })
}

table_loop! {
    /// Mixes each of a pixel's lowest three bytes by the four dwords of a [`Mix`](color::Mix).
    weigh_bytes_at or m2v_weigh_bytes for [3, 4],
    |over, _under, entry| by_channel(|shift| {
        let dword = |index: u32| (0..4).fold(0, |all, byte| all | entry(index * 4 + byte) << (8 * byte));
        ((over >> shift & 255) * dword(0) + dword(1 + shift / 8)) >> 16
    })
}

/// Draws one-byte pixels as their entries of `table`.
pub unsafe fn look_up(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: &[u8; 256]) {
    // SAFETY: the table has an entry for every byte.
    unsafe { look_up_at(to, from, blit, key, table.as_ptr()) }
}

/// Draws one-byte pixels as entry `under` of row `over` of `table`, whose rows have 256 bytes.
pub unsafe fn blend(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: &FarBox) {
    // SAFETY: the table has a row for each pixel of the source.
    unsafe { blend_at(to, from, blit, key, table.start().as_ptr()) }
}

/// Draws two-byte pixels by a row of levels, which [`WORD_COLUMNS`] describes.
pub unsafe fn shade_words(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, row: &[u8; 256]) {
    // SAFETY: every column is within the row.
    unsafe { shade_words_at(to, from, blit, key, row.as_ptr()) }
}

/// Blends two-byte pixels by a table of 64 rows of levels: one for each value of a source's part.
pub unsafe fn blend_words(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: &FarBox) {
    // SAFETY: no part has more than six bits.
    unsafe { blend_words_at(to, from, blit, key, table.start().as_ptr()) }
}

/// Draws pixels with a byte for each channel, each as its entry of `table`.
pub unsafe fn look_up_bytes(
    to: &Rows,
    from: &Rows,
    blit: &Blit,
    key: &ColorKey,
    table: &[u8; 256],
) {
    // SAFETY: the table has an entry for every byte.
    unsafe { look_up_bytes_at(to, from, blit, key, table.as_ptr()) }
}

/// Blends pixels with a byte for each channel. Entry 256 + `d` of the 512 in `table` is what a
/// channel gains if the source's is `d` higher.
pub unsafe fn blend_bytes(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey, table: &FarBox) {
    // SAFETY: two bytes differ by at most 255.
    unsafe { blend_bytes_at(to, from, blit, key, table.start().offset(256).as_ptr()) }
}

/// Draws pixels with a byte for each channel, mixed with `toward` by `amount` 255ths.
pub unsafe fn shade_bytes(
    to: &Rows,
    from: &Rows,
    blit: &Blit,
    key: &ColorKey,
    toward: Color,
    amount: u8,
) {
    let [low, middle, high, _] = toward.to_le_bytes();
    let mix = color::Mix::new([low, middle, high], amount);
    // SAFETY: a `Mix` is those four dwords.
    unsafe { weigh_bytes_at(to, from, blit, key, (&raw const mix).cast()) }
}
