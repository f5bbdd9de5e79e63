//! What the inner loops need to know, laid out for asm/i8086/banks.asm.

use super::cpu::{Address, Machine};

/// The bytes of each bank of video memory.
pub const BANK: u16 = 0x2000;

/// A rectangle of the screen, in bytes across and rows down. Its right and bottom lie just outside.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Edges {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Edges {
    #[inline(always)]
    pub const fn new(left: i16, top: i16, right: i16, bottom: i16) -> Self {
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}

/// A [`Shape`](super::Shape) in its place on the screen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stamp {
    pub edges: Edges,
    /// After the CPU's header, each row has `pitch` bytes with the bits to keep, and then as many
    /// with the bits to set.
    pub rows: Address,
    pub pitch: u16,
}

#[repr(C)]
pub struct Job {
    /// The part of the screen that tiles and stamps are cut to. It starts and ends on whole words
    /// whenever tiles are drawn.
    pub clip: Edges,
    /// The map's byte and row in the screen's top left corner.
    pub camera: [u16; 2],
    /// The byte of each bank at which the picture starts.
    pub start: u16,
    /// The bytes of a row of the screen, and of the buffer.
    pub pitch: u16,
    /// A tile's bytes across and its rows, which are powers of two, and their logarithms.
    pub tile_size: [u16; 2],
    pub tile_shifts: [u8; 2],
    /// The logarithm of the number of banks.
    pub bank_shift: u16,
    /// Where the picture of each catalogue number is.
    pub pictures: *const Address,
    pub machine: Machine,
}
