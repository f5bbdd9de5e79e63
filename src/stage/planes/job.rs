//! What the inner loops need to know, laid out for asm/i8086/stage.asm.

use super::compiler::{Compiled, Target};
use super::cpu::{Cells, Entry};
use crate::graphics::Point;
use crate::sys::FarBox;

/// The most entries that a map's catalogue may have.
pub const MOST_TILES: usize = 1024;
/// Sprites are compiled in pieces of at most this many pixels a side, which bounds how far one can
/// reach beyond a page.
pub const PIECE_SIDE: u16 = 16;

/// With this added, the place of any sprite that touches the window is a small positive number.
pub const BIAS: u16 = 1 << 14;

/// A rectangle of the map. It counts bytes of a plane across, and rows of pixels down.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Block {
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
}

/// Addresses are offsets in each plane, and wrap round at 64 KB.
#[repr(C)]
pub struct Job {
    /// The part of the map that the pages hold.
    pub window: Block,
    /// A piece of a sprite needs no clipping if its byte and its row in the window are below these.
    pub inner: [u16; 2],
    /// A piece that starts below this address ends before the last.
    pub near_end: u16,
    /// Where the map's top left corner would be, on the page that tiles are copied to.
    pub origin: u16,
    /// Where the window starts on the page that sprites are drawn on.
    pub start: u16,
    /// The bytes from one row of a page to the next, below 256.
    pub pitch: u16,
    /// A tile's bytes across and its rows, which are powers of two; those less 1; and their
    /// logarithms.
    pub tile_size: [u8; 2],
    pub tile_masks: [u8; 2],
    pub tile_shifts: [u8; 2],
    /// The bytes from one row of a stored tile to the next.
    pub tile_pitch: u8,
    /// 2 if a byte holds four pixels, and 3 if it holds a bit of eight.
    pub pixel_shift: u8,
    /// What sprites must have been compiled for.
    pub target: Target,
    /// The map's pixel in the window's top left corner, less [`BIAS`] on each axis.
    pub corner: Point,
    /// Where the next piece of a sprite records the block that it covers. That stops at `last`,
    /// which may be written but is never kept.
    pub record: *mut Block,
    pub last: *mut Block,
    /// The catalogue's number for each cell of the map.
    pub cells: Cells,
    /// The table of the [`Copiers`](super::copiers::Copiers) to use.
    pub copiers: Entry,
    /// The variables of the assembly, which has no register to spare for its stack frame.
    pub scratch: [u16; 14],
    /// Where the picture of each catalogue number is stored.
    pub addresses: [u16; MOST_TILES],
}

/// A sprite to draw. A list may have further fields between these.
#[repr(C)]
pub struct Placed<'a> {
    pub at: Point,
    pub compiled: &'a Compiled,
}

/// A compiled piece of a sprite.
#[repr(C)]
pub struct Piece {
    /// Its top left corner in the sprite, in pixels, less [`BIAS`].
    pub x: u16,
    pub y: u16,
    /// Its width in pixels, plus one less than the pixels of a byte.
    pub reach: u16,
    pub height: u16,
    /// The code for an even address, and for an odd one.
    pub entries: [Entry; 2],
    /// Whether another piece of the sprite follows in memory.
    pub has_next: bool,
    /// Whether the code starts with a table of jumps, one for each position within a byte.
    pub is_preshifted: bool,
    pub code: FarBox,
}
